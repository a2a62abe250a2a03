from pmgames.games.overrun import GAME

from pmgames_widgets.games.face import Face


class OverrunFace(Face):
    game = GAME
    blurb = "Allow spare days for each job, and finish in the fewest."

    def progress(self):
        return f"Jobs left: {self.view.jobs_left}"

    def prompt(self):
        if self.sight.winners:
            return f"Won by {self.who(self.sight.winners)}."
        return "How many spare days will you allow?"


FACE = OverrunFace
