"""A party game whose cards and markers a test can set."""

from msgspec.structs import replace

from pmgames.core import Match, load_content
from pmgames.games.snafu import GAME, Answer, Choose, FirstLead, Pass
from pmgames.games.snafu.content import DoCard, PlanCard, Query
from pmgames.games.snafu.state import Pile

STANDARD = load_content(GAME)
NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]


class Table(Match):
    """Every query is `query`, every review has one effect, and nobody has a Stuff Happens card until given one."""

    def __init__(self, players=4, query="Why ____?", draw=0, plan="draw_stuff", do="draw_stuff", lead=0, **settings):
        content = replace(
            STANDARD,
            starting_stuff=0,
            queries=(Query(query, draw),),
            plan=(PlanCard("Plan.", plan), PlanCard("Spare.", "forward")),
            do=(DoCard("Do.", do),),
        )
        super().__init__(GAME, NAMES[:players], seed=settings.pop("seed", 1), settings=settings, content=content)
        piles = self.state.piles
        self.set(piles=replace(piles, stuff=replace(piles.stuff, deck=()), plan=replace(piles.plan, deck=(0,))))
        self.act(0, FirstLead(lead))

    def set(self, **changes):
        self.state = replace(self.state, **changes)
        self.pending = GAME.pending(self.state)

    def give(self, seat, name, to="stuff"):
        card = next(number for number, card in enumerate(STANDARD.stuff) if card.name == name)
        hands = list(self.state.hands)
        hands[seat] = replace(hands[seat], **{to: (*getattr(hands[seat], to), card)})
        self.set(hands=tuple(hands))
        return card

    def stock(self, *cards):
        """Leave these as the only Stuff Happens cards to draw."""
        self.set(piles=replace(self.state.piles, stuff=Pile(cards)))

    def put(self, seat, name, zone=None):
        spaces = enumerate(self.state.board)
        markers = list(self.state.markers)
        markers[self.state.marker(seat)] = next(at for at, s in spaces if s.name == name and zone in (None, s.zone))
        self.set(markers=tuple(markers))

    def hand(self, seat):
        return self.state.hands[seat].answers

    def residents(self, seat):
        return [stuff.card.name for stuff in self.view().seats[seat].residents]

    def where(self, seat):
        return self.view().space(seat).name

    def answer_all(self):
        while self.state.stage == "answer":
            seat = self.waiting_for[0]
            first = self.legal(seat)[0]
            self.act(seat, Answer(self.hand(seat)[: len(first.cards)]) if isinstance(first, Answer) else first)

    def win(self, seat=None):
        """Play a turn as far as its Stuff Happens window. By default the Team Lead's left-hand neighbour wins."""
        self.answer_all()
        seat = (self.state.lead + 1) % len(self.players) if seat is None else seat
        self.act(self.state.lead, Choose([given.seat for given in self.state.given].index(seat)))

    def window(self, moves=()):
        """Everyone who is asked passes, but for `moves`, by seat."""
        moves = dict(moves)
        assert set(moves) <= set(self.waiting_for)
        for seat in self.waiting_for:
            self.act(seat, moves.get(seat, Pass()))

    def facts(self, kind):
        return [event.facts for event in self.events if event.kind == kind]
