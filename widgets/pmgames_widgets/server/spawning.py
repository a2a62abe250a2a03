"""How a kernel's process is started: forked from a nursery on Linux, and as a fresh Python elsewhere."""

import asyncio
import json
import os
import subprocess
import sys
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from pmgames_widgets.server.kernel import NURSERY

PROGRAM = [sys.executable, "-P", "-m", "pmgames_widgets.server.kernel"]
# Jupyter remembers the signature of every message, to refuse a replayed one. Its own limit is a lesson's worth.
SIGNATURES_KEPT = 100
QUIET = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False", "--log-level=ERROR"]
# macOS has `fork`, but its system libraries are not safe to use after one.
FORKING = sys.platform == "linux" and not os.environ.get("PMGAMES_NO_FORK")


class ThisPython(KernelSpecManager):
    """Always the interpreter that pmgames is installed in, whatever kernels the user has registered."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [*PROGRAM, "-f", "{connection_file}", *QUIET, f"--Session.digest_history_size={SIGNATURES_KEPT}"]
        return KernelSpec(argv=argv, language="python", display_name="pmgames")


class Nursery:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def fork(self, arguments: list[str], environment: dict[str, str]) -> int:
        async with self._one_at_a_time:
            if self._process is None or self._process.poll() is not None:
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(
                    [*PROGRAM, NURSERY], stdin=pipe, stdout=pipe, text=True, env=environment, start_new_session=True
                )
            assert self._process.stdin and self._process.stdout
            print(json.dumps(arguments), file=self._process.stdin, flush=True)
            return int(await asyncio.to_thread(self._process.stdout.readline))

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


nursery = Nursery()


class Forked(psutil.Process):
    """What Jupyter expects of a child process, for one that is the nursery's child."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return None if self.is_running() else 0

    def wait(self, timeout: float | None = None) -> int:
        return 0


class ForkProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        pid = await nursery.fork(cmd[len(PROGRAM) :], kwargs["env"])
        self.process, self.pid = Forked(pid), pid
        return self.connection_info

    async def send_signal(self, signum: int) -> None:
        try:
            await super().send_signal(signum)
        except psutil.NoSuchProcess:
            return


class ForkingKernelManager(ServerKernelManager):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.provisioner = ForkProvisioner(kernel_spec=self.kernel_spec, parent=self)
