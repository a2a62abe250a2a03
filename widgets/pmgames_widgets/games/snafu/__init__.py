from pmgames_widgets.games.snafu.face import SnafuFace

FACE = SnafuFace
