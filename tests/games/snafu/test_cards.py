"""The shipped decks, how answers read in blanks, and decks of one's own."""

import json
import re
from typing import get_args

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from pmgames.core import Match, load_content
from pmgames.core.content import check_content, export_content
from pmgames.errors import InputError
from pmgames.games.snafu import GAME
from pmgames.games.snafu.content import Effect
from pmgames.games.snafu.story import query_orders, stuff_orders
from pmgames.games.snafu.wording import filled, terms_in
from pmgames.tables import Source, xlsx_bytes
from tests.games.snafu.table import NAMES, STANDARD


def test_the_decks_are_big_enough_and_hold_every_kind_of_card():
    sizes = {"queries": 60, "answers": 250, "stuff": 30, "plan": 12, "do": 12}
    assert all(len(getattr(STANDARD, deck)) >= size for deck, size in sizes.items())
    kinds = {"Play 1", "Play 2", "Draw 3, Play 2, Discard 1", "Draw 3, Play 3"}
    assert set(map(query_orders, STANDARD.queries)) == kinds
    assert any("_" not in query.text for query in STANDARD.queries)
    assert {card.effect for card in STANDARD.stuff} == set(get_args(Effect))
    assert all(stuff_orders(card.effect, card.amount) for card in STANDARD.stuff)


def test_no_query_depends_on_an_answers_number_or_article():
    depends = re.compile(r"(^|[.:!?] )_+ (is|are|was|were|has|have|does|do)\b|\b(a|an|the|my|our|your) _", re.I)
    assert [query.text for query in STANDARD.queries if depends.search(query.text)] == []
    assert [answer for answer in STANDARD.answers if re.search(r"^(An?|The) |[.!?]$", answer)] == []


def test_every_term_is_on_a_card():
    cards = [*STANDARD.queries, *STANDARD.stuff, *STANDARD.plan, *STANDARD.do]
    texts = [*STANDARD.answers, *(card.text for card in cards), *(card.name for card in STANDARD.stuff)]
    assert set(terms_in(texts, STANDARD.glossary)) == set(STANDARD.glossary)


def test_the_longest_term_is_found_in_any_case_and_in_the_plural():
    text = "Scope creep, DEPENDENCIES, risk registers, a telescope and a brisk walk"
    assert [term.name for term in terms_in([text], STANDARD.glossary)] == ["scope creep", "dependency", "risk register"]


@pytest.mark.parametrize(
    ("query", "answer", "reads"),
    [
        ("Why?", ["a goose"], "Why? A goose."),
        ("____: late. ____ won.", ["a goose", "vibes"], "A goose: late. Vibes won."),
        ("Blame _.", ["A big goose."], "Blame a big goose."),
        ("Blame ____ today.", ["The Beatles."], "Blame The Beatles today."),
        ("We met at ____.", ["3 a.m."], "We met at 3 a.m."),
        ("____ and ____.", ["iPads", "____ \\1"], "iPads and ____ \\1."),
        ("____ and ____.", ["vibes"], "Vibes and ____."),
        ("Ask file_name for ____.", ["Bees!"], "Ask file_name for Bees!"),
        ("Why ____?", ["."], "Why .?"),
    ],
)
def test_answers_are_set_into_blanks(query, answer, reads):
    assert filled(query, answer) == reads


@pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
def test_exported_cards_load_as_they_were(suffix):
    assert load_content(GAME, Source(f"mine{suffix}", export_content(GAME, None, suffix))) == STANDARD


def csv(text):
    return Source("mine.csv", text.encode())


def book(**sheets):
    return Source("mine.xlsx", xlsx_bytes(sheets))


@pytest.mark.parametrize(
    "file",
    [
        csv('deck,text\nqueries,"Well, why ____?"\nanswers,a crêpe\nanswers,bees\n'),
        csv("Answers\n\nText;Type;Author\nWell, why ____?;Question;Al\na crêpe;Answer card;Bo\nbees;ANSWER;\n"),
        csv("Our cards\nTime\tQueries\tAnswers\n9:00\tWell, why ____?\ta crêpe\n9:01\t\tbees\n"),
        book(
            Notes=[["By 4B"]],
            Queries=[["text", "draw"], ["Well, why ____?", 0]],
            Answers=[["Answers"], ["a crêpe"], ["bees"]],
        ),
    ],
)
def test_sheets_as_people_lay_them_out_replace_only_the_decks_that_they_hold(file):
    content = load_content(GAME, file)
    assert [query.text for query in content.queries] == ["Well, why ____?"]
    assert content.answers == ("a crêpe", "bees")
    assert replace(content, title=STANDARD.title, queries=STANDARD.queries, answers=STANDARD.answers) == STANDARD


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (csv("deck,text\nanswers,a\nanswrs,b\n"), 'row 3: there is no deck "answrs"'),
        (csv("deck,text\nanswers,a\n,b\n"), 'row 3: "b" has no deck'),
        (csv("deck,text\nanswers,a\nanswers,\n"), "row 3: a card in answers needs the field text"),
        (csv("deck,text\nanswers,a\nanswers,b, and c\n"), 'row 3: "and c" is under no heading'),
        (csv("deck,text,draw\nqueries,Why?,three\n"), r'row 2 \("Why\?"\): the field draw must be a whole number'),
        (csv("deck,text,effect\nanswers,bees,back\n"), r'\("bees"\): answers has no use for the field effect'),
        (csv("deck,text,effect\nplan,Oops,check\n"), "plan \"Oops\", field effect: cannot be 'check'"),
        (csv("deck,name,effect\nstuff,Gift,Extra\n"), 'stuff "Gift": .* at least 1 in the field amount'),
        (csv("deck,text,text\nanswers,a,b\n"), 'two columns are headed "text"'),
        (csv("deck,text\nanswers,bees\nanswers,bees\n"), '2 answers have "bees" in the field text'),
        (csv("deck,text\nanswers,Why ____?\n"), "belongs among the queries"),
        (csv("deck,text\nqueries,__ __ __ __\n"), 'queries "__ __ __ __": the field text has 4 blanks'),
        (csv("deck,text,effect\nplan,Oops,back\n"), "might never end"),
        (csv("deck,name,effect\nstuff,Oops,stall\n"), "might never end"),
        (csv("bees\ngeese\n"), "no cards under a header"),
        (book(Answers=[["bees"], ["geese"]]), 'sheet "Answers" has no header'),
        (book(Ours=[["text"], ["geese"]]), 'sheet "Ours", row 2: "geese" has no deck'),
    ],
)
def test_a_fault_names_the_card_and_the_field(file, message):
    with pytest.raises(InputError, match=f"{file.name}.*{message}"):
        load_content(GAME, file)


@pytest.mark.parametrize("spaces", [["Build"], ["Project Review"], ["Project Review", "Project Review", "Launch"]])
def test_a_board_needs_a_do_review_with_room_for_act(spaces):
    raw = to_builtins(STANDARD)
    raw["boards"]["short"]["do"] = spaces
    with pytest.raises(InputError, match=r"short: .*field do.*Project Review"):
        check_content(GAME, raw, "mine.toml")


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        ({"answers": STANDARD.answers[:98]}, "6 players need 99 Answer cards.* has 98"),
        ({"stuff": STANDARD.stuff[:11]}, "6 players need 12 Stuff Happens cards.* has 11"),
    ],
)
def test_a_deck_too_small_for_the_table_is_refused_at_the_start(decks, message):
    content = replace(STANDARD, **decks)
    assert Match(GAME, NAMES[:5], content=content).waiting_for
    with pytest.raises(InputError, match=message):
        Match(GAME, NAMES, content=content)


def test_the_command_plays_with_a_spreadsheet_and_its_records_can_be_debriefed(pmgames, tmp_path):
    (tmp_path / "ours.csv").write_text("Queries\nWhere is ____?\n", encoding="utf-8")
    arguments = ["--players", 5, "--games", 3, "--seed", 1, "--content", "ours.csv", "--record", "games", "--json"]
    result = json.loads(pmgames("simulate", "snafu", *arguments).stdout)
    assert (len(result["wins"]), sum(result["wins"])) == (5, 3)
    assert result["mean_turns"] > 5
    told = json.loads(pmgames("debrief", next((tmp_path / "games").iterdir()), "--json").stdout)
    assert {won["query"] for won in told["winning_answers"]} == {"Where is ____?"}
    refused = pmgames("simulate", "snafu", "--players", 5, "--teams", "pairs")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "4 or 6 players" in refused.stderr
