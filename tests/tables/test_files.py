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
