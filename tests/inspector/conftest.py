import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tfaai
from tfaai.cli.main import app

ROOT = Path(__file__).parents[2]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]


def call(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    """The page of a subject, made once for each set of arguments."""
    pages = {}

    def run(*arguments):
        if arguments not in pages:
            pages[arguments] = tmp_path_factory.mktemp("export") / "page.html"
            call("inspect", *arguments, "--export", pages[arguments])
        return pages[arguments]

    return run


@pytest.fixture(scope="session")
def hunt(tmp_path_factory):
    """A replay of a sandbox match."""
    path = tmp_path_factory.mktemp("hunt") / "hunt.replay"
    call("run", "monster/hunt", "--seed", 1, "--record", path)
    return path


@pytest.fixture(scope="session")
def alarm(tmp_path_factory):
    """Five guards of version 2 and one bed. An enemy is near from frame 11, far from 31 and gone from 41."""
    world, guard = tfaai.World(), tfaai.load_brain(ROOT / "tests/explaining/guard.yaml")
    squad, path = world.add_squad(guard), tmp_path_factory.mktemp("alarm") / "alarm.replay"
    agents = [squad.add_agent() for _ in range(5)]
    with world.record(path):
        world.offer(guard, "bed", {7: {"Bed.Comfort": 0.9}})
        for frame in range(1, 61):
            for agent in agents[1:4]:
                agent.update({"Threat.LOS": 10 < frame <= 40, "Enemy.Position": (1, 2) if frame <= 30 else (12, 9)})
            if frame == 50:
                agents[3].send("shot_at")
            if frame == 52:
                agents[3]["Self.HP"] = 0.2
            agents[3]["Threat.LOS"] = 10 < frame <= 40 or frame > 52
            world.step(0.25)
    return path


@pytest.fixture
def wolves(tmp_path):
    return Path(shutil.copy(ROOT / "tests/cases/wolves.yaml", tmp_path))


@pytest.fixture
def serve():
    """Starts `tfaai inspect` on a free port, and gives its address."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "tfaai", "inspect", *map(str, arguments), "--port", "0"]
            process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
            stack.callback(process.terminate)
            return process.stdout.readline().partition(" at ")[2].split()[0]

        yield start


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Browser tests need chromium on the PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    unsanitized = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}  # or it never starts
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE, env=unsanitized)


@pytest.fixture
def visit(browser, serve):
    """Opens a file or an address. The test fails if the page logs an error or asks for anything from elsewhere.

    It depends on `serve` so that pages close before their servers stop.
    """
    faults, contexts = [], []

    def open_page(place, fragment="", ready="body[data-shown]", **options):
        address = place.as_uri() if isinstance(place, Path) else place
        contexts.append(browser.new_context(viewport={"width": 1440, "height": 900}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)  # the server may have to compile
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: line.type == "error" and "410" not in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url))
        page.goto(address + fragment)
        page.wait_for_selector(ready)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
