"""Tries each documented limit in a process of its own, under caps on memory and CPU time. Linux only.

    python -m benchmarks.limits [NAME...]

At the limit the input must work. Just past it, the refusal must name the limit within `QUICK` seconds.
"""

import os
import resource
import sys
import time
from contextlib import chdir
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tfaai
from benchmarks.limit_cases import LIMITS

SECONDS = 90
QUICK = 10


class Outcome(NamedTuple):
    kind: str  # works, refused or failed
    message: str
    seconds: float
    megabytes: float  # resident at the peak, with the interpreter and the engine


def capped(case, size, memory):
    """Forks, so the engine is loaded only once. The parent has started no thread."""
    receiver, sender = get_context("fork").Pipe(duplex=False)
    with TemporaryDirectory() as folder:
        process = get_context("fork").Process(target=lambda: sender.send(_attempt(case, size, memory, folder)))
        process.start()
        sender.close()
        try:
            return receiver.recv()
        except EOFError:
            return Outcome("failed", "The process was killed.", SECONDS, 0)
        finally:
            process.join()


def _attempt(case, size, memory, folder):
    os.chdir(folder)
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + memory, held + memory))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    use, start, kind, message = case(size), time.process_time(), "works", ""
    try:
        use()
    except Exception as error:
        kind, message = ("refused", str(error)) if isinstance(error, tfaai.TfaaiError) else ("failed", repr(error))
    return Outcome(
        kind, message, time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    )


def main(names):
    with TemporaryDirectory() as folder, chdir(folder):
        for warming in {"name", "fll", "bodies"} & {"name", *names}:  # imports are no cost of a limit
            LIMITS[warming].case(4)()
    faults = 0
    print(f"{'limit':<14}{'size':>12}{'at it':>19}{'past it':>19}")
    for name in names:
        most, case, cause, past, gigabytes = LIMITS[name]
        at, beyond = (capped(case, size, gigabytes * 2**30) for size in (most, past or most + 1))
        figures = "".join(f"{outcome.seconds:8.2f} s{outcome.megabytes:6.0f} MB" for outcome in (at, beyond))
        print(f"{name:<14}{most:>12,}{figures}", flush=True)
        is_clear = beyond.kind == "refused" and cause in beyond.message and beyond.seconds < QUICK
        for side, outcome, is_right in (("at", at, at.kind == "works"), ("past", beyond, is_clear)):
            if not is_right:
                faults += 1
                print(f"    WRONG {side} the limit: {outcome.kind} {outcome.message[:300]}", flush=True)
    return faults


if __name__ == "__main__":
    sys.exit(1 if main(sys.argv[1:] or list(LIMITS)) else 0)
