"""Records and content, as users save, edit and damage them."""

import json

import pytest

from pmgames.cli import main
from pmgames.core import Player, load_content
from pmgames.core.content import export_content
from pmgames.errors import InputError
from pmgames.games import new_match, replay
from pmgames.games.float_game import GAME
from pmgames.tables import Source

MATCH = new_match("float", [Player("Zoë", "trader")] * 3, seed=1, settings={"length": "short"}).play_bots()
RECORD = MATCH.record().to_json()
PRINTED = export_content(GAME).decode()


def changed(**fields):
    return json.dumps(json.loads(RECORD) | fields).encode()


STEPS = json.loads(RECORD)["steps"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (RECORD[:900], "is damaged"),
        (b"\x89PNG\x00\x01\x02\x03", "is not text"),
        (b"[" * 100_000, "is damaged"),
        (b"[1, 2]", "not a saved game"),
        (b" " * 5_000_001, "too big"),
        (changed(format_version=2), "newer pmgames"),
        (changed(rules_version=2), "newer rules"),
        (changed(game="chess"), "'chess'"),
        (changed(seed="x"), "seed"),
        (changed(players=[]), "not 0"),
        (changed(content={}), "needs the field"),
        (changed(steps=[*STEPS[:12], {"chance": 7}]), "Step 13 .* Chance cannot give 7"),
        (changed(steps=[*STEPS[:12], {"seat": 9, "action": {"do": "roll"}}]), "Step 13"),
        (changed(steps=[*STEPS, STEPS[-1]]), "The game is over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_record_is_refused_with_its_name_and_the_cause(data, message):
    with pytest.raises(InputError, match=f"^game.json.*{message}"):
        replay(Source("game.json", data))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_records_and_content_open_however_an_editor_saved_them(encoding):
    text = json.dumps(json.loads(RECORD), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    again = replay(Source("game.json", text.encode(encoding)))
    assert (again.state, again.players) == (MATCH.state, MATCH.players)
    assert load_content(GAME, Source("own.toml", PRINTED.replace("\n", "\r\n").encode(encoding))) == MATCH.content


def own(old, new):
    assert old in PRINTED
    return Source("own.toml", PRINTED.replace(old, new, 1).encode())


def test_a_record_keeps_the_content_it_was_played_with(tmp_path):
    match = new_match("float", list("ABC"), content=own("starting_capital = 10", "starting_capital = 25"))
    match.save(tmp_path / "game.json")
    assert replay(tmp_path / "game.json").content.starting_capital == 25


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "days = 2, dollars = 2",
            'days = "two", dollars = 2',
            'events "Medium Delay", field days: expected a whole number',
        ),
        ("days = 2, dollars = 2", "days = 2", 'events "Medium Delay": .* field dollars'),
        ("days = 2, dollars = 2", "days = 2, dolars = 2", "events \"Medium Delay\": .*no such field as 'dolars'"),
        (
            'kind = "skip"',
            'kind = "nap"',
            "events \"Unforeseen Event\", field kind: cannot be 'nap'. Choose from: bonus, delay, .*, skip",
        ),
        ("days = 2, dollars = 2", "days = 9, dollars = 2", "field days: can be at most 3"),
        ("days = 2, dollars = 2", "days = 2, Dollars = 2", "Did you mean 'dollars'"),
        ('"Survey"', f'"{"x" * 61}"', "field name: has 61 characters, and the limit is 60"),
        ('"Survey"', "2030-01-02", "field name: expected text, got a date"),
        (
            '"Survey", sequence = 3',
            '"Survey", sequence = 4',
            'phases "Subsurface", activities "Survey", field sequence',
        ),
        ('"Survey"', '" "', "activities number 9, field name: must not be blank"),
        ('"Survey"', '"Excavate"', '2 cards have "Excavate"'),
        ('"Survey"', "“Survey”", "not valid TOML.*line"),
        ('game = "float"', 'game = "mawc"', "content for 'mawc'"),
        ("format_version = 1", "format_version = 2", "newer pmgames"),
    ],
)
def test_a_fault_in_content_names_the_card_and_the_field(old, new, message):
    with pytest.raises(InputError, match=f"^own.toml.*{message}"):
        load_content(GAME, own(old, new))


def test_a_deck_too_small_for_the_table_is_refused_at_the_start():
    content = own('{ name = "Roofing", sequence = 3 },', "")
    assert new_match("float", list("ABCDE"), content=content).waiting_for
    with pytest.raises(InputError, match='"Finishes" has 5 cards in play, too few for 6'):
        new_match("float", list("ABCDEF"), content=content)


def run(monkeypatch, capsys, *arguments):
    monkeypatch.setattr("sys.argv", ["pmgames", *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        main()
    return "".join(capsys.readouterr()) + str(stop.value.code)


def test_no_command_passes_a_names_escapes_to_the_terminal(tmp_path, monkeypatch, capsys):
    name = r"Zo\u001b[2J\u009b1A\u0007\re"
    files = {
        "game.json": RECORD.decode().replace("Zoë", name),
        "sound.toml": PRINTED.replace("The printed game", name),
        "faulty.toml": PRINTED.replace('"Survey", sequence = 3', f'"{name}", sequence = 9'),
    }
    for file, text in files.items():
        (tmp_path / file).write_text(text, encoding="utf-8")
        command = ["replay"] if file == "game.json" else ["content", "check", "float"]
        said = run(monkeypatch, capsys, *command, tmp_path / file)
        assert "Zo\ufffd[2J" in said and not set(said) & set("\x1b\x9b\x07\r")


def test_a_save_that_fails_says_so(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        MATCH.save(tmp_path / "no such folder" / "game.json")
