"""Details go to the teacher's terminal and log file, from the server, its kernels and its workers alike."""

import logging
import os
import sys

LOG_VARIABLE = "PMGAMES_LOG"


def keep_log() -> None:
    log = logging.getLogger("pmgames")
    if log.handlers or LOG_VARIABLE not in os.environ:
        return
    log.propagate = False  # a kernel's own standard error goes to the page
    to_file = logging.FileHandler(os.environ[LOG_VARIABLE], encoding="utf-8", delay=True)
    for handler in (logging.StreamHandler(sys.__stderr__), to_file):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    logging.raiseExceptions = False  # a full disk also stops the log
