"""Everything in FLOAT! lies open, but for offers of float until every seller has answered."""

from msgspec.structs import replace

from pmgames.games.float_game.state import Offer


def disguise(state, seat, rng):
    own = tuple(offer for offer in state.sealed if offer.seller == seat)
    return replace(state, sealed=(*own, Offer(-1, "Excavate", rng.randint(1, 3))))
