from pmgames_widgets.games.float_game.face import FloatFace

FACE = FloatFace
