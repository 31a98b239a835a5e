"""A real Dask scheduler and workers, each a process that can use only 127.0.0.1. Tests and benchmarks share it."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HOST = "127.0.0.1"
ROOT = Path(__file__).parents[1]


class LoopbackCluster:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.processes: list[subprocess.Popen[str]] = []
        self.scheduler = self._spawn()
        self.address = self._address_of(self.scheduler)

    def add_workers(self, count: int) -> list[subprocess.Popen[str]]:
        """Returns once they have joined."""
        workers = [self._spawn(self.address) for _ in range(count)]
        for worker in workers:
            self._address_of(worker)
        return workers

    def _spawn(self, *arguments: str) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", "benchmarks.evolution_cluster", *arguments]
        settings = {"PYTHONPATH": str(ROOT), "DASK_LOGGING__DISTRIBUTED": "critical", "PYTHONHASHSEED": "random"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.processes.append(subprocess.Popen(command, cwd=self._folder, env=os.environ | settings, **pipes))
        return self.processes[-1]

    @staticmethod
    def _address_of(process: subprocess.Popen[str]) -> str:
        address = process.stdout.readline().strip()
        if not address.startswith(f"tcp://{HOST}:"):
            raise RuntimeError(f"Dask did not start on {HOST}: {address!r}")
        return address


@contextmanager
def loopback_cluster() -> Iterator[LoopbackCluster]:
    with tempfile.TemporaryDirectory() as folder:
        cluster = LoopbackCluster(folder)
        try:
            yield cluster
        finally:
            for process in cluster.processes:
                process.kill()
                process.communicate()


def keep_to_loopback() -> None:
    """Dask learns its own address from the route to a public one. Tell it instead, and refuse every other host."""
    import distributed.utils

    def refuse_other_hosts(event: str, arguments: tuple) -> None:
        if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple) and arguments[1][0] != HOST:
            raise RuntimeError(f"{event} to {arguments[1]}")

    distributed.utils._get_ip = lambda *_, **__: HOST
    sys.addaudithook(refuse_other_hosts)


async def serve(scheduler: str | None = None) -> None:
    """A scheduler, or one worker of it. It ends when its parent does."""
    from distributed import Scheduler, Worker

    where = {"host": HOST, "port": 0, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    async with Worker(scheduler, nthreads=1, local_directory=".", **where) if scheduler else Scheduler(**where) as node:
        print(node.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    keep_to_loopback()
    asyncio.run(serve(*sys.argv[1:]))
