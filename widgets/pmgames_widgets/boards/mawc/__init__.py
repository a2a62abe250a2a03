from pmgames_widgets.boards.mawc.face import MawcFace

FACE = MawcFace
