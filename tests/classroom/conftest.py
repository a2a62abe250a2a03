import time

import pytest

from pmgames.classroom import Classroom, Store


@pytest.fixture(params=["sqlite", "postgresql"])
def where(request, tmp_path):
    """Every store test runs on both databases."""
    return tmp_path if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def open_store(where):
    """Opens the same store again, as another page or server would."""
    opened = []
    yield lambda: opened.append(Store(where)) or opened[-1]
    for store in opened:
        store.close()


@pytest.fixture
def store(open_store):
    return open_store()


@pytest.fixture
def room(store):
    return Classroom.create(store, "Period 3")


@pytest.fixture
def clock(monkeypatch):
    """`clock(30)` lets thirty seconds pass, for this machine and for the database's."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(Store, "_check_clock", lambda store, db: None)
    return lambda seconds: now.append(now.pop() + seconds)
