import shutil
import sys
from pathlib import Path

import pytest

from tests.installing.environments import ROOT, install, require_working, run

pytestmark = pytest.mark.installs


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install(tmp_path_factory.mktemp("installed"), "pyinstaller")


def test_an_install_uses_the_machines_compiler_and_fetches_no_other(installed, tmp_path):
    programs, said = installed
    assert "ziglang" not in said
    require_working(programs, tmp_path)


def test_a_default_pyinstaller_build_of_a_game_runs_and_does_what_the_script_does(installed, tmp_path):
    programs, _ = installed
    shutil.copy(Path(__file__).with_name("game.py"), tmp_path)
    shutil.copy(ROOT / "tests/cases/everything.yaml", tmp_path / "guard.yaml")
    run(programs / "tfaai", "build", "mp/bot", "--out", "bot.tfb", cwd=tmp_path)
    run(programs / "pyinstaller", "game.py", cwd=tmp_path)
    told = run(tmp_path / "dist/game/game", cwd=tmp_path, PATH="")
    assert "verified 21 frames" in told
    assert told == run(sys.executable, "game.py", cwd=tmp_path, PYTHONPATH=str(ROOT))
