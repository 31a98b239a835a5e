"""The adapters play an upgraded brain, with keys of version 2, as they play the bundled one."""

import shutil
from pathlib import Path

import pytest

import tfaai
from tests.cli.conftest import cli  # noqa: F401
from tests.games.doom.conftest import Dummy, routes  # noqa: F401
from tests.games.smax.test_smax_brain import Battle, Unit
from tfaai.files import BUNDLE
from tfaai.games.doom.player import Player
from tfaai.games.smax.fit import check_fit

KEYS = "\n  Spot: {type: point, writer: brain}\n  Age: {type: score, writer: brain, rate: 0.01}\n"


@pytest.fixture
def upgraded(cli):  # noqa: F811
    def upgraded(name):
        for folder in ("assets", "contracts"):
            shutil.copytree(BUNDLE / folder, folder)
        path = Path(f"assets/{name}.brain.yaml")
        assert cli("upgrade", path).status == 0
        head, _, rest = path.read_text("utf-8").partition("\nkeys:\n")
        path.write_text(f"{head}\nkeys:{KEYS}{rest}", "utf-8")
        return path

    return upgraded


def test_doom(upgraded, routes):  # noqa: F811
    old, new = (
        Dummy(Player(tfaai.load_brain(each), routes, "godlike", 1)) for each in ("mp/doom", upgraded("mp/doom"))
    )
    pressed = new.play(40, enemies={1: 200 + 50j})
    assert pressed == old.play(40, enemies={1: 200 + 50j}) and len(set(pressed)) > 1 and new.agent["Age"] > 0


def test_smax(upgraded):
    check_fit(tfaai.load_brain(path := upgraded("smax/squad")))
    old, new = Battle(2), Battle(2, path)
    scene = [Unit(8 + 16j), Unit(9 + 14j)], [Unit(12 + 16j)]
    assert new.act(*scene) == old.act(*scene) and new.pilot.crowd["Age"].all()
