"""The usual scales' words. Each point lists its spellings between bars, the usual one first; `*` stands for a word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Wording(NamedTuple):
    family: str  # scales with two sides have one, and may come without their midpoint
    points: Sequence[str]  # lowest first


Step = tuple[str, str]  # a point on the low side, and its mirror


def _ladders(family: str, middle: str, *ladders: Sequence[Step]) -> list[Wording]:
    """Each ladder runs from the ends of the scale towards its middle."""
    return [
        Wording(family, [*(low for low, _ in steps), middle, *(high for _, high in reversed(steps))])
        for steps in ladders
    ]


def _two_sided(no: str, yes: str, strong: str, alone: bool = True) -> list[Wording]:
    """Without `alone`, the bare words are no labels: “Clear” or “Positive” is as likely a heading."""

    def worded(patterns: str) -> Step:
        return patterns.replace("*", no), patterns.replace("*", yes)

    extreme = worded(f"{strong} *|very *|completely *|totally *|extremely *|* very much|* a lot|* a great deal")
    plain = worded("*")
    mild = worded("somewhat *|slightly *|mildly *|moderately *|partly *|mostly *|rather *|tend to *")
    a_bit = worded("* a bit|* a little" if yes == "agree" else "a bit *|a little *")
    printed = worded("* strongly") if yes == "agree" else extreme
    graded = worded("moderately *|mostly *|* a moderate amount"), worded("slightly *|somewhat *|mildly *|* a little")
    middle = f"neutral|neither|undecided|uncertain|neither {yes} nor {no}|neither {yes} or {no}"
    if not alone:
        return _ladders(yes, middle, (extreme, mild), (extreme, *graded))
    ladders = (extreme, plain), (extreme, mild), (printed, a_bit), (plain, mild), (extreme, plain, mild)
    return _ladders(yes, middle, *ladders, (extreme, *graded))


def _agreement(middle: str, extreme: Step, plain: Step, mild: Step) -> list[Wording]:
    return _ladders("agree", middle, (extreme, plain), (extreme, mild), (plain, mild), (extreme, plain, mild))


def _each(patterns: str, no: str, yes: str) -> Step:
    return patterns.replace("*", no), patterns.replace("*", yes)


def _german(verb: str, subject: str) -> list[Wording]:
    def worded(*points: str) -> Step:
        low, high = (
            "|".join(f"{who}{verb} {word} zu".replace("  ", " ") for word in point.split("|") for who in ("", subject))
            for point in points
        )
        return low, high

    extreme = worded("überhaupt nicht|gar nicht|ganz und gar nicht", "voll und ganz|voll|völlig|vollkommen|sehr|stark")
    middle = "teils, teils|weder noch|neutral|unentschieden|stimme weder zu noch nicht zu|stimme weder zu noch lehne ab"
    plain, mild = worded("nicht", ""), worded("eher nicht|weniger", "eher|teilweise|etwas")
    return _agreement(
        middle,
        (extreme[0] + "|lehne stark ab|lehne völlig ab", extreme[1]),
        (plain[0] + "|lehne ab", plain[1]),
        (mild[0] + "|lehne eher ab", mild[1]),
    )


def _one_sided(quality: str, alone: bool = True) -> Iterator[Wording]:
    none, little = "not at all *|not *", "slightly *|a little *|not very *|not so *|not too *"
    ladders = (
        (none, little, "moderately *|somewhat *|fairly *", "very *|quite *", "extremely *|completely *"),
        (none, little, "somewhat *", "moderately *|fairly *", "extremely *|completely *|very *"),
        (none, little, "moderately *|somewhat *|fairly *", "*", "very *"),
    )
    for ladder in ladders if alone else ladders[:1]:
        yield Wording("", [point.replace("*", quality) for point in ladder])


def _compared(low: str, high: str, middle: str, far: str) -> list[Wording]:
    steps = [_each(f"{degree} *", low, high) for degree in (far, "somewhat", "moderately", "slightly")]
    return _ladders(high, middle, steps[:2], (steps[0], steps[3]), (steps[0], *steps[2:]))


def _listed(points: str) -> Wording:
    return Wording("", points.split(", "))


_OPPOSITES = (
    "inappropriate appropriate, incompetent competent, bad good, negative positive, unreasonable reasonable, "
    "displeased pleased, unhappy happy, inadequate adequate, unclear clear, ineffective effective, dislike like, "
    "useless useful"
)
_QUALITIES = "effective interesting knowledgeable challenging accurately well helpful clear likely satisfied prepared"

# The likelier scale comes first.
WORDINGS = (
    *_two_sided("disagree", "agree", "strongly"),
    *_two_sided("unfamiliar", "familiar", "very"),
    *_two_sided("dissatisfied", "satisfied", "very"),
    *_two_sided("unlikely", "likely", "very"),
    *(scale for word in ("familiar", "confident", "important", "useful", "interested") for scale in _one_sided(word)),
    _listed("never, rarely|seldom, sometimes|occasionally, often|frequently|usually, always|very often"),
    _listed("very poor, poor, fair|average, good, very good|excellent"),
    _listed("poor, fair, good, very good, excellent"),
    # Qualtrics' stock scales.
    _listed("none at all, a little, a moderate amount, a lot, a great deal"),
    _listed("never, sometimes, about half the time, most of the time, always"),
    _listed("never, once a week, 2-3 times a week, 4-6 times a week, daily"),
    _listed("terrible, poor, average, good, excellent"),
    _listed("definitely not, probably not, might or might not, probably yes, definitely yes"),
    _listed("definitely will not, probably will not, might or might not, probably will, definitely will"),
    _listed("definitely false, probably false, neither true nor false, probably true, definitely true"),
    _listed(
        "does not describe me, describes me slightly well, describes me moderately well, describes me very well, "
        "describes me extremely well"
    ),
    _listed(
        "far short of expectations, short of expectations, equals expectations, exceeds expectations, "
        "far exceeds expectations"
    ),
    *_two_sided("difficult", "easy", "extremely"),
    *_two_sided("uncomfortable", "comfortable", "extremely"),
    *(scale for no, yes in map(str.split, _OPPOSITES.split(", ")) for scale in _two_sided(no, yes, "extremely", False)),
    *(scale for word in _QUALITIES.split() for scale in _one_sided(word, alone=False)),
    *_compared("worse", "better", "about the same", "much"),
    *_compared("lower", "higher", "about the same", "much"),
    *_compared("less", "more", "about the same", "much"),
    *_compared("below average", "above average", "average", "far"),
    *_compared("too little", "too much", "neither too much nor too little", "far"),
    *_agreement(
        "ni de acuerdo ni en desacuerdo|neutral|neutro|indiferente|indeciso",
        _each("totalmente *|muy *|completamente *|fuertemente *", "en desacuerdo", "de acuerdo"),
        ("en desacuerdo", "de acuerdo"),
        _each("algo *|parcialmente *|un poco *|bastante *|más bien *|ligeramente *", "en desacuerdo", "de acuerdo"),
    ),
    *_agreement(
        "ni d'accord ni en désaccord|ni d'accord ni pas d'accord|neutre|indécis",
        (
            "pas du tout d'accord|tout à fait en désaccord|fortement en désaccord|totalement en désaccord",
            "tout à fait d'accord|totalement d'accord|fortement d'accord|entièrement d'accord|complètement d'accord",
        ),
        ("pas d'accord|en désaccord", "d'accord|en accord"),
        ("plutôt pas d'accord|plutôt en désaccord|pas vraiment d'accord", "plutôt d'accord|plutôt en accord"),
    ),
    *_german("stimme", "ich "),
    *_german("trifft", "das "),
    *_agreement(
        "nem concordo nem discordo|não concordo nem discordo|neutro|indiferente|indeciso",
        _each("* totalmente|* fortemente|* plenamente|* completamente|* muito", "discordo", "concordo"),
        ("discordo", "concordo"),
        _each("* parcialmente|* em parte|* um pouco", "discordo", "concordo"),
    ),
)
