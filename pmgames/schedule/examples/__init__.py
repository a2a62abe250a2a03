"""Invented projects to learn on. Every duration and cost is made up."""

from dataclasses import replace
from importlib.resources import files

from pmgames.display import listed
from pmgames.errors import InputError
from pmgames.schedule.project import Project
from pmgames.schedule.readers import parse

TITLES = {
    "treehouse": "A treehouse",
    "festival": "A school music festival",
    "pipeline": "A water main, with overlaps and lags",
    "house": "A family house",
    "merge": "Four crews and one opening day",
}


def example(name: str) -> Project:
    """One of: treehouse, festival, pipeline, house, merge."""
    if name not in TITLES:
        raise InputError(f"There is no example {name!r}. Choose {listed(TITLES, 'or')}.")
    text = (files(__name__) / f"{name}.csv").read_text(encoding="utf-8")
    return replace(parse(text), name=TITLES[name])
