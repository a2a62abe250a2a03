"""Doing a job, wherever that is: in a kernel's thread, or in one of a server's workers."""

import inspect
import logging
import time
from collections.abc import Callable
from typing import Any

from pmgames.errors import InputError
from pmgames_widgets.screen import Job

REPORT_SECONDS = 0.3
FAILED = "This could not be worked out. The details are in the log."

News = dict[str, Any]
"""New values for a job's fields."""

log = logging.getLogger("pmgames")


class Dropped(BaseException):
    """Not an `Exception`, so that no task takes it for a failure of its own."""


def is_long(task: Callable[..., Any]) -> bool:
    return "progress" in inspect.signature(task).parameters


def perform(task: Callable[..., Any], arguments: tuple[Any, ...], tell: Callable[[News], None]) -> News:
    """Do a task, telling of its progress now and then. Return how it ended."""
    told = time.monotonic()

    def progress(done: int, total: int, so_far: Any = None) -> None:
        nonlocal told
        if time.monotonic() - told > REPORT_SECONDS:
            told = time.monotonic()
            tell({"so_far": so_far, "percent": 100 * done // total})

    try:
        return {"result": task(*arguments, **({"progress": progress} if is_long(task) else {}))}
    except InputError as error:
        return {"problem": str(error)}
    except Exception:
        log.exception("A job failed")
        return {"problem": FAILED}


def see_through(job: Job[Any], changed: Callable[[], None], do: Callable[..., News] = perform) -> None:
    """Keep a job up to date, from its start to its end. `do` is `perform`, or has that done elsewhere."""

    def tell(news: News) -> None:
        if job.dropped:
            raise Dropped
        vars(job).update(news)
        changed()

    try:
        tell({})
        vars(job).update(do(job.task, job.arguments, tell))
    except Dropped:
        pass
    finally:
        job.ended = True
        changed()
