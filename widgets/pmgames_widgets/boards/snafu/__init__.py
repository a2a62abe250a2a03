from pmgames_widgets.boards.snafu.face import SnafuFace

FACE = SnafuFace
