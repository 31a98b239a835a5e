"""The tools take a .tfb, and say so if it was built without the source that they need."""

import json
from pathlib import Path

import pytest

import tfaai

WEAK = "agent: {select: {margin: 0.3, dwell: 3}, states: {idle: {desire: 0.2}, weak: {desire: 0.1}}}"


@pytest.fixture
def build(cli, brain_file):
    """Leaves `weak.tfb`, and `weak.replay` of one agent that runs it."""

    def run(*flags):
        assert cli("build", brain_file(WEAK), "--out", "weak.tfb", *flags).status == 0
        world = tfaai.World()
        world.add_agent(tfaai.load_brain("weak.tfb"))
        with world.record("weak.replay"):
            world.step(0.1)

    return run


def test_a_built_brain_is_analysed_explained_and_inspected(cli, build):
    build()
    (found,) = json.loads(cli("analyze", "weak.tfb", "--samples", 100, "--json").out)["findings"]
    assert (found["code"], found["states"], found["file"]) == ("never-wins", ["weak", "idle"], "weak.tfb")
    assert json.loads(cli("explain", "weak.replay", "--agent", 0, "--json").out)["after"] == ["idle"]
    for subject in ("weak.tfb", "weak.replay"):
        assert cli("inspect", subject, "--export", f"{subject}.html").status == 0
        assert '"path":"weak"' in Path(f"{subject}.html").read_text("utf-8")


@pytest.mark.parametrize(
    "words",
    [
        ("analyze", "weak.tfb"),
        ("explain", "weak.replay", "--agent", 0),
        ("inspect", "weak.tfb", "--export", "page.html"),
        ("inspect", "weak.replay", "--export", "page.html"),
        ("inspect", "weak.tfb", "--port", 0),
        ("inspect", "weak.replay", "--port", 0),
    ],
)
def test_a_stripped_brain_or_its_replay_gets_one_clear_line(cli, build, words):
    build("--strip")
    outcome = cli(*words)
    assert (outcome.status, outcome.out) == (1, "") and not Path("page.html").exists()
    assert "needs the brain's source, and it was built with --strip" in outcome.err and outcome.err.count("\n") == 1
