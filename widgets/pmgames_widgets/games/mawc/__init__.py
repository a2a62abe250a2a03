from pmgames_widgets.games.mawc.face import MawcFace

FACE = MawcFace
