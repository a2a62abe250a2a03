"""Every shared colour, stated once. Style sheets have each as a variable: `HIVIS_PALE` is `var(--hivis-pale)`."""

INK, SOFT, LINE = "#17233b", "#4d5870", "#cfc8b8"
PAPER, CARD, WHITE = "#f6f1e6", "#fffdf8", "#ffffff"
HIVIS, HIVIS_PALE = "#ffcb2f", "#fff2c4"
BLUEPRINT, SKY, BLUE_PALE = "#174a7e", "#b9d4ee", "#e1edf8"
GOOD, GOOD_PALE = "#14694a", "#dff2e7"
BAD, BAD_PALE = "#b3301c", "#fde5df"
RUST = "#b04a0c"
PRINTED_INK, PRINTED_SHADE = "#000000", "#e8e8e8"  # a kit must survive a black-and-white printer

SEATS = ("#ffb13d", "#7cc7f5", "#5fd0a5", "#f0a3cb", "#f5ec6b", "#bfb0f7", "#ff9585", "#c9ced6", "#b7dd5a", "#d9b48f")


def seat_colour(seat: int) -> str:
    """Colours come round again, so a seat always has its letter too."""
    return SEATS[seat % len(SEATS)]


def mixed(colour: str, percent: float) -> str:
    """So much of a colour, and the rest white."""
    return "#" + bytes(round(255 + (part - 255) * percent / 100) for part in bytes.fromhex(colour[1:])).hex()


def css() -> str:
    """The variables, as declarations to go inside a rule."""
    named = {name: value for name, value in globals().items() if name.isupper() and isinstance(value, str)}
    named |= {f"SEAT_{seat}": colour for seat, colour in enumerate(SEATS)}
    return " ".join(f"--{name.lower().replace('_', '-')}: {colour};" for name, colour in named.items())
