import json

import pytest
from rich.console import Console
from typer.testing import CliRunner

from tfaai.cli.main import app
from tfaai.sandbox import Match, load_scenario
from tfaai.sandbox.screen import draw
from tfaai.sandbox.story import Narrator

MARKUP = """\
kind: scenario
version: 1
product: mp
mode: deathmatch
map: mp/foundry
score_limit: 1
squads:
  red: {brain: mp/bot, spawn: A, members: [{body: bot, name: "[/bold]"}]}
  blue: {brain: mp/bot, spawn: B, members: [{body: bot}]}
beats: [{at: 0, tell: "[red]go :smile:"}]
"""


def call(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_piped_demo_tells_the_hunt_and_sums_it_up(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    told = call("demo").stdout
    assert "\x1b" not in told
    places = [told.index(words) for words in ("shadow", "surround", "strikes", "Strongest genes", "Winner")]
    assert places == sorted(places)


def test_run_prints_the_same_json_every_time():
    printed = call("run", "monster/raid", "--seed", "3", "--json").stdout
    assert printed == call("run", "monster/raid", "--seed", "3", "--json", "--watch").stdout
    assert json.loads(printed)["digest"] == Match(load_scenario("monster/raid"), 3).play().digest


def test_ladder_json_lists_each_pair():
    pairs = json.loads(
        call("ladder", "monster/hunt", "--matches", "2", "--workers", "1", "--map", "monster/marsh", "--json").stdout
    )["pairs"]
    assert [(pair["higher"], pair["lower"]) for pair in pairs] == [("forest", "meadow"), ("deepwood", "forest")]
    assert all(pair["interval"][0] <= pair["win_rate"] <= pair["interval"][1] for pair in pairs)


@pytest.mark.parametrize(
    "arguments", [("run", "mp/duel", "--difficulty", "hard"), ("ladder", "mp/duel", "--matches", "0")]
)
def test_wrong_call_exits_with_2(arguments):
    assert call(*arguments).exit_code == 2


def test_bundled_assets_pass_a_strict_check():
    assert call("check", "--strict", "assets", "contracts").exit_code == 0


def test_names_that_look_like_markup_stay_text(tmp_path):
    (tmp_path / "a.scenario.yaml").write_text(MARKUP)
    told = call("run", str(tmp_path / "a.scenario.yaml"), "--watch").stdout
    assert told.count("[/bold]") == 2 and "[red]go :smile:" in told


@pytest.mark.parametrize(("name", "shown"), [("monster/hunt", "Runt"), ("mp/ctf", "red 4"), ("mp/dom", "red 4")])
@pytest.mark.parametrize(("width", "height"), [(80, 24), (40, 16), (200, 60)])
def test_frame_fits_the_terminal(name, shown, width, height):
    narrator, console = Narrator(Match(load_scenario(name))), Console(width=width)
    for _ in range(300):
        narrator.step()
    with console.capture() as capture:
        console.print(draw(narrator, width, height))
    lines = capture.get().splitlines()
    assert len(lines) <= height and max(map(len, lines)) <= width
    assert any(line.startswith(shown) for line in lines)
