"""Nobody touches the laptop that serves a class, so left alone it would fall asleep mid-game."""

import threading
from collections.abc import Callable

LOOK_SECONDS = 2


def stay_awake(class_is_on: Callable[[], bool], stopping: threading.Event) -> None:
    """Run it on a thread of its own, since on Windows the request belongs to the thread that made it."""
    while not stopping.wait(LOOK_SECONDS):
        if class_is_on():
            from wakepy import keep

            with keep.running(on_fail="pass"):  # a server with no desktop has no sleep to prevent
                while class_is_on() and not stopping.wait(LOOK_SECONDS):
                    pass
