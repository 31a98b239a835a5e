"""These tests install the packages of dist/ as their users would. `make test-engines` builds those and runs them."""

import os
import sys
from pathlib import Path

import pytest

from distribution import ROOT
from distribution.toolchains import run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.engines)


@pytest.fixture(scope="session")
def dist():
    folder = Path(os.environ.get("TFAAI_DIST") or ROOT / "dist").resolve()
    assert folder.is_dir(), f"{folder} is missing. Run `make dist` first."
    return folder


@pytest.fixture(scope="session")
def scripts(tmp_path_factory):
    """The folder of the NAME.script files, and of the .tfb files that they name."""
    folder = tmp_path_factory.mktemp("scripts")
    run(sys.executable, "-m", "tests.engines.scripts", folder, cwd=ROOT)
    return folder
