"""Reading a kit back from its PDF, as a printer would see it."""

import atexit
import re
import unicodedata

import pypdfium2

from pmgames.core import load_content
from pmgames.games import get_game
from pmgames.survey import load_questionnaire
from pmgames_widgets.printing.kit import make_kit

MM = 72 / 25.4
WIDE, TALL = 186, 248


def squeezed(text):
    """Without what breaking a line adds or takes away."""
    return re.sub(r"[\s\-−\xad\x02\ufffe]", "", unicodedata.normalize("NFKC", text))


class Printed:
    def __init__(self, game, content=None, survey=None, paper="a4"):
        game = get_game(game)
        self.content = content or load_content(game)
        self.kit = make_kit(game, self.content, survey or load_questionnaire(), paper)
        self.pdf = pypdfium2.PdfDocument(self.kit.pdf)
        atexit.register(self.pdf.close)  # or the library lists it as left open

    def pages(self, title):
        [part] = [part for part in self.kit.parts if part.title.startswith(title)]
        return [self.pdf[number - 1] for number in range(part.first_page, part.last_page + 1)]

    def text(self, title):
        return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in self.pages(title)).split())

    def cards(self, title, across=3, height=62):
        """The text that is left on each card once it has been cut out."""
        found = []
        for page in self.pages(title):
            (width, length), text = page.get_size(), page.get_textpage()
            for row in range(int(TALL / height)):
                for column in range(across):
                    left = (width - WIDE * MM) / 2 + column * WIDE / across * MM
                    top = (length + TALL * MM) / 2 - (2 + row * height) * MM
                    box = left + MM, top - (height - 1) * MM, left + (WIDE / across - 1) * MM, top - MM
                    found.append(squeezed(text.get_text_bounded(*box)))
        return list(filter(None, found))


def holding(cards, *texts):
    """How many cards have all of these on them."""
    return sum(all(squeezed(text) in card for text in texts) for card in cards)
