"""The program in each page's kernel: IPython's kernel, without what only a programmer would use.

With `--nursery` it imports everything once, then forks a kernel for each line on its standard input.
Forked kernels start in a fraction of the time, and share most of their memory.
"""

import json
import logging
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from pmgames_widgets.served import served

LOG_NAME = "pmgames.log"
NURSERY = "--nursery"
# Imported by a kernel only once it runs.
LATE_IMPORTS = (
    "IPython.core.completerlib",
    "IPython.core.magics.execution",
    "IPython.core.magics.script",
    "IPython.extensions.storemagic",
    "ipykernel.debugger",
    "ipykernel.kernelapp",
)


def keep_log(folder: Path) -> None:
    """Send details to the teacher's terminal and log file. A kernel's own standard error goes to the page."""
    log = logging.getLogger("pmgames")
    log.propagate = False
    to_file = logging.FileHandler(folder / LOG_NAME, encoding="utf-8", delay=True)
    for handler in (logging.StreamHandler(sys.__stderr__), to_file):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    logging.raiseExceptions = False  # a full disk also stops the log


def run_kernel(arguments: list[str]) -> None:
    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance(arguments)


def run_nursery() -> None:
    """Ends when the server does, since that closes standard input; the kernels watch for it and follow."""
    from pmgames_widgets.server.warm_up import load_ahead

    for module in LATE_IMPORTS:
        try:
            import_module(module)
        except ImportError:
            continue  # another version of IPython, which is only a little slower
    load_ahead()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # leaves no zombies
    nursery = os.getpid()
    for line in sys.stdin:
        if child := os.fork():
            print(child, flush=True)
            continue
        try:
            os.setsid()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(2, 1)
            run_kernel([*json.loads(line), f"--IPKernelApp.parent_handle={nursery}"])
        except Exception:
            logging.getLogger("pmgames").exception("A kernel failed")
        finally:
            os._exit(0)


def main() -> None:
    for unused in ("debugpy", "jedi"):  # both are optional, and cost megabytes in every kernel
        sys.modules[unused] = None  # type: ignore[assignment]
    keep_log(Path(served().data))
    if sys.argv[1:] == [NURSERY]:
        run_nursery()
    else:
        run_kernel(sys.argv[1:])


if __name__ == "__main__":
    main()
