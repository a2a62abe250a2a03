"""The program that each page's kernel runs: IPython's kernel, without what only a programmer would use."""

import logging
import os
import sys
from pathlib import Path

LOG_NAME = "pmgames.log"


def keep_log(folder: Path) -> None:
    """Send details to the teacher's terminal and log file. A kernel's own standard error goes to the page."""
    log = logging.getLogger("pmgames")
    log.propagate = False
    for handler in (
        logging.StreamHandler(sys.__stderr__),
        logging.FileHandler(folder / LOG_NAME, encoding="utf-8", delay=True),
    ):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    logging.raiseExceptions = False  # a full disk also stops the log


def main() -> None:
    for unused in ("debugpy", "jedi"):  # both are optional, and cost megabytes in every kernel
        sys.modules[unused] = None  # type: ignore[assignment]
    keep_log(Path(os.environ["PMGAMES_DATA"]))

    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance()


if __name__ == "__main__":
    main()
