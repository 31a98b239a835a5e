import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    return pytest.importorskip("pygame", reason="the game needs pygame-ce")


@pytest.fixture(scope="session")
def script():
    """Runs an example as `python` would, with its folder on the path, and gives its names."""

    def run(name, run_name=None, *arguments):
        path = EXAMPLES / name / f"{name}.py"
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(path.parent)
            patch.setattr("sys.argv", [str(path), *arguments])
            return SimpleNamespace(**runpy.run_path(str(path), run_name=run_name))

    return run


@pytest.fixture
def frames(pygame, monkeypatch):
    """What a window shows. It is closed after three frames."""
    shown = []

    def flip():
        shown.append(pygame.display.get_surface().copy())
        if len(shown) == 3:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    return shown
