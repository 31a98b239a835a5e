import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tfaai

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def everything(cases):
    return tfaai.load_brain(cases / "everything.yaml")


@pytest.fixture
def busy_world(everything):
    def make(squads=2, threads=1):
        world = tfaai.World(seed=5, threads=threads)
        genes = np.random.default_rng(0).random((squads * 5, 11))
        world.add_crowd(everything, squads, 5, genes).squads[0].difficulty = "slow"
        return world

    return make


@pytest.fixture
def elsewhere(tmp_path):
    """Drives a snapshot on in a new process, and returns the digest."""

    def run(snapshot, steps, **environment):
        (tmp_path / "saved").write_bytes(snapshot)
        command = [sys.executable, HERE / "drive.py", tmp_path / "saved", str(steps)]
        environment = os.environ | {"PYTHONPATH": str(HERE.parents[1])} | environment
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.strip()

    return run
