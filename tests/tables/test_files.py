import os
import threading
from pathlib import Path

import pytest

from pmgames import schedule
from pmgames.errors import InputError
from pmgames.tables import Source
from pmgames.tables.files import write_whole
from pmgames.tables.toml import read_toml

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.write_text("id,na")
        raise OSError(28, "No space left on device")

    plan = tmp_path / "plan.csv"
    plan.write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match=r"plan\.csv cannot be written: No space"):
        schedule.write(schedule.parse("id,duration\nA,1"), plan)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"plan.csv": "earlier"}


@posix
def test_saving_through_a_link_changes_the_file_behind_it(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_bytes() == b"new"


@posix
def test_a_pipe_is_written_to(tmp_path):
    pipe, heard = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: heard.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_whole(pipe, b"new")
    reader.join(30)
    assert heard == [b"new"] and pipe.is_fifo()


def test_a_word_processors_spaces_do_not_spoil_toml():
    assert read_toml(Source.pasted('title\xa0=\xa0"Mine"'), "content")[1] == {"title": "Mine"}
    assert read_toml(Source.pasted('title = "5\xa0kg"'), "content")[1] == {"title": "5\xa0kg"}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("cost = 12,500", "plain digits"),
        ("cost = $12500", "plain digits"),
        ("cost = 12 500", "plain digits"),
        ("cost = 5%", "plain digits"),
        ("cost = 007", "plain digits"),
        ('card = { cost = 12,500, name = "A" }', "plain digits"),
        ("card = { cost = 1,250,000 }", "plain digits"),
        ('card = { name = "A" cost = 5 }', "comma is missing"),
        ('card = { cost = 5 name = "A" }', "comma is missing"),
        ('cards = ["A" "B"]', "comma is missing"),
        ('cards = ["A",, "B"]', "one comma too many"),
        ("name = Dig", 'straight "quotes"'),
        ("name = “Dig”", "Curly"),
        ('name = "Dig', "never closed"),
        ('name = "The "big" dig"', "single quotes"),
        (r'name = "C:\plans"', "backslash"),
        ("big = True", "small letters"),
        ("cost =", "value is missing"),
        ("cost: 5", "an = sign"),
        ('title = "Again"', "overwrite"),
    ],
)
def test_a_slip_in_toml_gets_its_own_advice_and_its_line(line, advice):
    with pytest.raises(InputError, match=f"line 2. .*{advice}") as refusal:
        read_toml(Source.pasted(f'title = "Mine"\n{line}\nlast = 1\n'), "content")
    assert str(refusal.value).endswith(line)


def test_a_missing_comma_is_shown_on_the_line_that_lacks_it():
    with pytest.raises(InputError, match=r"line 2\. A comma is missing.*\{ days = 1 \}$"):
        read_toml(Source.pasted("cards = [\n  { days = 1 }\n\n  { days = 2 },\n]"), "content")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 20 + "a = 1", "nested too deeply"),
        ("a = " + "1" * 5000, "too long a number"),
        ("a = [" + "1," * 200_000 + "]", "the limit is 200,000"),
    ],
    ids=["lists", "keys", "digits", "entries"],
)
def test_toml_that_would_be_slow_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_toml(Source.pasted(text), "content")
