"""`tfaai inspect --follow`, on a replay that is being written."""

import json
import os

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import tfaai
from tfaai.cli.main import app
from tfaai.inspector import follower
from tfaai.inspector.follower import Follower
from tfaai.replay.container import END

SCOUT = "agent: {select: {margin: 0.1}, states: {watch: {desire: 0.4}, hide: {desire: A}}}"


class Game:
    def __init__(self, brain, path, seed=0, **options):
        self.world = tfaai.World(seed)
        self.scout = self.world.add_agent(brain)
        self.recording = self.world.record(path, **options)

    def play(self, steps, threat=0):
        self.scout["A"] = threat
        for _ in range(steps):
            self.world.step(0.1)
        self.recording.flush()


def shown(following):
    """The replay that a page would get now."""
    following.look()
    return following.find(following.status()["take"]).film._replay


def troubles(following):
    following.look()
    return " ".join(problem["message"] for problem in following.status()["problems"])


def test_page_waits_for_the_game_keeps_up_holds_when_moved_back_and_outlives_a_restart(visit, serve, brain, tmp_path):
    path = tmp_path / "game.replay"
    page = visit(serve(path, "--follow"), ready="#problems article")
    body, status = page.locator("body"), page.locator("#masthead .status")
    active = page.locator(".candidate.active .name > :first-child").first
    expect(page.locator("#problems")).to_contain_text("is not there")

    game = Game(brain(SCOUT), path)
    game.play(10)
    expect(body).to_have_attribute("data-shown", "agent 0 10")
    expect(page.locator("#problems")).to_be_hidden()
    game.play(600, threat=1)
    expect(body).to_have_attribute("data-shown", "agent 0 610")
    expect(active).to_have_text("hide")

    page.keyboard.press("ArrowLeft")
    expect(status).to_contain_text("Held")
    game.play(10)
    page.wait_for_timeout(1000)
    expect(body).to_have_attribute("data-shown", "agent 0 609")
    page.keyboard.press("End")
    expect(body).to_have_attribute("data-shown", "agent 0 620")
    expect(active).to_have_text("watch")

    os.utime(path, (0, 0))  # as if the game had crashed long ago
    expect(status).to_contain_text("No new frames since")
    game.recording.close()
    expect(status).to_have_text("The recording has ended")

    again = Game(brain(SCOUT.replace("watch", "patrol")), path)
    again.play(5)
    expect(body).to_have_attribute("data-shown", "agent 0 5")
    expect(active).to_have_text("patrol")
    os.utime(path, (2**32, 2**32))  # however slow this machine is
    expect(status).to_have_text("Live")
    again.recording.close()


def test_a_file_that_arrives_in_pieces_of_any_size_shows_its_whole_blocks(brain, tmp_path):
    game = Game(brain(SCOUT), source := tmp_path / "source.replay")
    ends = [source.stat().st_size]
    for threat in (0, 1, 0):
        game.play(4, threat)
        ends.append(source.stat().st_size)
    game.recording.close()
    data, path = source.read_bytes(), tmp_path / "game.replay"
    following = Follower(path)
    for size, words in [(0, "still empty"), (5, "still empty"), (ends[0] - 1, "before its first whole block")]:
        path.write_bytes(data[:size])
        assert words in troubles(following) and following.status()["take"] is None
    for size in [end + more for end in ends for more in (0, 1, 11)]:
        for cut in (size, min(size + 500, len(data) - 1)):
            path.write_bytes(data[:cut])
            assert len(shown(following)) == 1 + 4 * sum(end <= cut for end in ends[1:]) and not troubles(following)
    assert following.status()["quiet"] is None
    path.write_bytes(data)
    assert shown(following).verify() is None and following.status()["quiet"] == "The recording has ended"
    assert shown(following).switches == tfaai.load_replay(source).switches


def test_what_has_been_read_is_kept_until_another_game_is_written_over_it(brain, tmp_path):
    game = Game(brain(SCOUT), path := tmp_path / "game.replay")
    game.play(5)
    following = Follower(path)
    before = shown(following)
    game.world.reload(brain(SCOUT.replace("0.4", "0.5")))
    game.play(5)
    assert shown(following).brains[0] is before.brains[0] and len(shown(following).brains) == 2
    game.recording.close()

    other = Game(brain(SCOUT), source := tmp_path / "other.replay", seed=1)
    for _ in range(6):
        other.play(5, threat=1)
    other.recording.close()
    path.write_bytes(source.read_bytes()[: -len(END)])  # in place, and longer, between two looks
    assert (len(shown(following)), shown(following).verify()) == (31, None)

    with path.open("ab") as file:
        file.write(b"not a block" * 9)
    assert "damaged" in troubles(following) and len(shown(following)) == 31
    path.unlink()
    assert "is not there" in troubles(following) and len(shown(following)) == 31


def test_the_page_says_when_flushes_will_soon_fill_the_file(brain, tmp_path, monkeypatch):
    monkeypatch.setattr(follower, "LARGEST_FILE", 2**30)
    notes = {}
    for flush_every in (1e-3, 1):
        world, path = tfaai.World(), tmp_path / f"{flush_every}.replay"
        world.add_agent(brain(SCOUT))
        with world.record(path, flush_every):
            for _ in range(20):
                world.step(flush_every)
        following = Follower(path)
        notes[flush_every] = " ".join(json.loads(following.find(following.status()["take"]).index)["notes"])
    assert "min: flush less often" in notes[1e-3] and "flush" not in notes[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mp/ctf", "this is a scenario"),
        ("mp/bot", "this is a brain"),
        ("game.replay --export a.html", "goes only with"),
    ],
)
def test_only_a_served_replay_can_be_followed(words, cause):
    result = CliRunner().invoke(app, ["inspect", *words.split(), "--follow"])
    assert result.exit_code == 2 and cause in result.output
