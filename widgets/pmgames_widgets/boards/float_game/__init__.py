from pmgames_widgets.boards.float_game.face import FloatFace

FACE = FloatFace
