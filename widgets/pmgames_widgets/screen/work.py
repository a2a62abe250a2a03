"""Slow work that a page shows the progress of."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from pmgames.errors import InputError

REPORT_SECONDS = 0.3
FAILED = "This could not be worked out. The details are in the log."

Result = TypeVar("Result")
log = logging.getLogger("pmgames")


class _Dropped(Exception):
    pass


class Work(Generic[Result]):
    """Runs `task` on a thread of its own, so that the page still answers, and calls `changed` as it goes.

    The task is given a function to tell how much is done, and of how much.
    """

    def __init__(self, task: Callable[[Callable[[int, int], None]], Result], changed: Callable[[], None]) -> None:
        self.result: Result | None = None
        self.problem = ""
        self.percent = 0
        self._task, self._changed = task, changed
        self._dropped, self._reported = False, time.monotonic()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def drop(self) -> None:
        """Nobody wants the result any more."""
        self._dropped = True

    def _progress(self, done: int, total: int) -> None:
        if self._dropped:
            raise _Dropped
        self.percent = 100 * done // total
        if time.monotonic() - self._reported > REPORT_SECONDS:
            self._reported = time.monotonic()
            self._changed()

    def _run(self) -> None:
        try:
            self.result = self._task(self._progress)
        except _Dropped:
            return
        except InputError as error:
            self.problem = str(error)
        except Exception:
            log.exception("A debrief failed")
            self.problem = FAILED
        self._changed()
