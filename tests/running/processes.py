"""Runs a test's body in a process of its own, where it may crash, hang, fork or run out of memory."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 240  # seconds after which a process counts as hung


def run_in_a_process(function, *arguments):
    """`function` stands at the top of its module, and its arguments are literals. It fails by raising."""
    module = ".".join(Path(function.__code__.co_filename).relative_to(ROOT).with_suffix("").parts)
    program = f"import {module} as tests; tests.{function.__name__}(*{arguments!r})"
    command = [sys.executable, "-X", "faulthandler", "-c", program]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            _, complaints = process.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 0, f"It ended with status {process.returncode}:\n{complaints[-3000:]}"
