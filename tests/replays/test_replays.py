import struct
import subprocess
import sys
import zlib
from pathlib import Path

import msgpack
import numpy as np
import pytest

import tfaai
from tests.replays.forging import repacked, rewritten
from tfaai.replay import container
from tfaai.replay.comparing import Comparison
from tfaai.replay.playback import Playback

SAMPLE = Path(__file__).parents[1] / "samples" / "replay-v1.replay"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


@pytest.fixture
def recorded(troop, host, path):
    """Records a game, and returns the replay with the digest of each frame."""

    def record(steps, seed=0, restless=False):
        world = tfaai.World(seed)
        with world.record(path):
            digests = [world.digest()]
            digests += [world.digest() for _ in host(world, troop(), seed, restless).play(steps)]
        return tfaai.load_replay(path), digests

    return record


@pytest.mark.parametrize("seed", range(3))
def test_every_kind_of_input_is_played_back(recorded, seed):
    replay, digests = recorded(300, seed, restless=True)
    assert [world.digest() for _, world in replay.play()] == digests
    assert replay.verify() is None and replay.complete


def test_any_frame_can_be_sought(recorded):
    replay, digests = recorded(270, restless=True)
    for frame in (270, 0, 256, 257, 255, 1):
        assert replay.world(frame).digest() == digests[frame]
    with pytest.raises(tfaai.ContractError, match="from 0 to 270"):
        replay.world(271)


def test_recording_changes_no_decision(recorded, troop, host):
    world = tfaai.World(4)
    for _ in host(world, troop(), 4, restless=True).play(100):
        pass
    assert recorded(100, 4, restless=True)[1][-1] == world.digest()


def test_switches_tell_the_active_states_of_every_frame(recorded):
    replay, _ = recorded(280, 1, restless=True)
    told = {}
    for frame, world in replay.play():
        told |= {(s.scope, s.id): s.active for s in replay.switches if s.frame == frame}
        real = {("squad", squad.id): tuple(squad.active) for squad in world.squads}
        real |= {("agent", agent.id): tuple(agent.active) for squad in world.squads for agent in squad.agents}
        assert {who: paths for who, paths in told.items() if paths} == {who: p for who, p in real.items() if p}
        assert real.keys() <= {member[:2] for member in replay.cast}


def test_recording_can_begin_in_mid_game_and_span_a_reload(troop, host, path):
    world, edit = tfaai.World(), troop(("    stunned: {", "    doze: {desire: 0.9}\n    stunned: {"))
    game = host(world, troop())
    list(game.play(20))
    with world.record(path):
        list(game.play(20))
        world.reload(edit)
        list(game.play(20))
    replay = tfaai.load_replay(path)
    assert replay.verify() is None and replay.world(40).digest() == world.digest()
    assert replay.ticks[0] == 20 and replay.brains == [troop(), edit]
    assert any(switch.active == ("doze",) for switch in replay.switches)


def test_what_controllers_do_is_recorded(troop, path):
    world = tfaai.World()
    squad = world.add_squad(troop())
    first, second = squad.add_agent(), squad.add_agent()
    handlers = dict.fromkeys(first.brain.verbs, lambda **_: None) | {"yell": second.remove}
    tfaai.Controller(first, perceive=lambda: {"Threat.LOS": float(world.time > 1)}, handlers=handlers)
    with world.record(path):
        for _ in range(30):
            world.step(0.1)
    replay = tfaai.load_replay(path)
    assert replay.verify() is None and len(replay.world(30).squads[0].agents) == 1


def test_crashed_game_opens_up_to_its_last_whole_block(brain_file, path):
    game = f"""
import os, tfaai
world = tfaai.World()
agent = world.add_agent(tfaai.load_brain({str(brain_file())!r}))
world.record({str(path)!r})
for step in range(300):
    agent["Self.HP"] = step / 300
    world.step(0.1)
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", game], check=True, cwd=Path(__file__).parents[2])
    replay = tfaai.load_replay(path)
    assert (len(replay), replay.complete, replay.verify()) == (257, False, None)


@pytest.mark.parametrize("filler", [b"", b"\0" * 9000])
def test_file_cut_anywhere_opens_or_is_refused(recorded, path, filler):
    _, digests = recorded(260)
    data, lengths = path.read_bytes(), set()
    for size in [*range(12, len(data), len(data) // 60), len(data) - 1]:
        path.write_bytes(data[:size] + filler)
        try:
            replay = tfaai.load_replay(path)
        except tfaai.SnapshotError as error:
            assert "cut short" in str(error)
        else:
            if len(replay) not in lengths:
                assert replay.world(len(replay) - 1).digest() == digests[len(replay) - 1]
            lengths.add(len(replay))
    assert lengths == {1, 257, 261}


def test_altered_byte_is_refused_wherever_it_is(recorded, path):
    recorded(20)
    data = path.read_bytes()
    for place in [*range(30), *range(30, len(data) - 12, 97)]:
        path.write_bytes(data[:place] + bytes([data[place] ^ 16]) + data[place + 1 :])
        with pytest.raises(tfaai.SnapshotError, match=r"damaged|not a tfaai replay|version"):
            tfaai.load_replay(path)


def test_newer_or_missing_file_is_refused(path):
    with pytest.raises(tfaai.SnapshotError, match="cannot be read"):
        tfaai.load_replay(path)
    path.write_bytes(container.MAGIC + struct.pack("<I", 3))
    with pytest.raises(tfaai.SnapshotError, match=r"version 3.*Upgrade"):
        tfaai.load_replay(path)


def test_verify_names_the_first_step_that_differs(recorded, path):
    recorded(20)

    @repacked
    def lengthen_a_step(steps):
        steps[6][0] += 1
        return steps

    assert rewritten(path, acts=lengthen_a_step).verify() == 7


@pytest.mark.parametrize(
    "sections",
    [
        {"acts": lambda acts: acts.replace(b"add_squad", b"__class__")},
        {"acts": repacked(lambda steps: [[-dt, *acts] for dt, *acts in steps])},
        {"acts": lambda acts: acts.replace(msgpack.packb(["squad", 0]), msgpack.packb(["squad", 9]))},
        {"inputs": lambda rows: rows[:-40] + b"\x7f" * 40},
        {"inputs": lambda rows: rows[:-3]},
        {"outline": lambda _: b"[]"},
        {"snapshot": lambda data: zlib.compress(data)},
    ],
)
def test_nonsense_under_a_good_checksum_is_refused(recorded, path, sections):
    recorded(20)
    with pytest.raises(tfaai.SnapshotError, match="not sound"):
        rewritten(path, **sections).world(20)


def test_scene_holds_the_map_the_names_and_each_frames_bodies(troop, path):
    world = tfaai.World()
    agent = world.add_agent(troop())
    with world.record(path) as recording:
        recording.name(agent, "Ann")
        recording.map(["##", "#."], cell=2, teams=["us"])
        for step in range(1, 300):
            world.step(0.1)
            if step == 290:
                recording.draw({"id": [0, -2], "x": [1, 2], "y": [3, 4], "target": [-2, -1], "label": ["", "player"]})
            elif step < 290:
                recording.draw({"x": [step], "y": [0.5]})
    replay = tfaai.load_replay(path)
    scene = replay.scene
    assert (scene.rows, scene.cell, scene.teams, scene.ids.tolist()) == (("##", "#."), 2, ("us",), [-2, 0])
    assert np.isnan(scene.bodies["x"][0]).all() and np.isnan(scene.bodies["x"][:290, 0]).all()
    assert scene.bodies["x"][1:290, 1].tolist() == list(range(1, 290))
    assert scene.bodies["y"][299].tolist() == [4, 3] and scene.labels[int(scene.bodies["label"][299, 0])] == "player"
    assert [member.name for member in replay.cast] == ["squad 0", "Ann"]


@pytest.mark.parametrize(
    "bodies", [None, {"x": [1]}, {"x": [1], "y": [1, 2]}, {"x": [1], "y": [np.nan]}, {"x": [1], "y": [1], "z": [1]}]
)
def test_bad_bodies_are_refused(path, bodies):
    with tfaai.World().record(path) as recording, pytest.raises(tfaai.ContractError):
        recording.draw(bodies)
    assert tfaai.load_replay(path).scene is None


def test_world_goes_on_when_it_cannot_record(tmp_path, path):
    world = tfaai.World()
    with pytest.raises(tfaai.TfaaiError, match="cannot be written"):
        world.record(tmp_path / "missing" / "game.replay")
    with world.record(path) as recording, pytest.raises(tfaai.ContractError, match="already recording"):
        world.record(path)
    world.step(1)
    with pytest.raises(tfaai.ContractError, match="closed"):
        recording.draw({"x": [], "y": []})
    assert len(tfaai.load_replay(path)) == 1


def test_inputs_that_stand_still_take_almost_no_room(troop, path):
    world = tfaai.World()
    world.add_crowd(troop(), squads=4, size=4)["Self.HP"] = np.linspace(0, 1, 16)
    with world.record(path):
        for _ in range(1000):
            world.step(1 / 30)
    assert path.stat().st_size < 50 * 1000


@pytest.mark.parametrize(
    "edit",
    [
        ("name: troop", "name: troop\ndoc: The same."),
        ("  Day.Light:", "  Self.Spare: {type: flag}\n  Day.Light:"),
        ("values: [up, down]", "values: [down, up], default: up"),
        ("max: 3", "max: 5"),
    ],
)
def test_edit_that_changes_no_decision_shows_no_difference(recorded, troop, edit):
    assert recorded(150, 2, restless=True)[0].compare(troop(edit)) == []


def test_edited_brain_shows_where_its_decisions_first_differ(brain, path):
    text = "agent: {cadence: 0, states: {rest: {desire: 0.5}, run: {desire: Threat.LOS}}}"
    world = tfaai.World()
    agents = [world.add_agent(brain(text)) for _ in range(3)]
    with world.record(path):
        for step in range(1, 11):
            agents[1]["Threat.LOS"], agents[2]["Threat.LOS"] = step / 20, step / 10
            world.step(1)
    found = tfaai.load_replay(path).compare(brain(text, ("0.5", "0.25")))
    assert found == [(3, "agent", 2, "states", ["rest"], ["run"]), (6, "agent", 1, "states", ["rest"], ["run"])]


def test_answers_reach_an_edited_brain_whose_request_ids_differ(brain, path):
    text = """
    verbs: [go, yell]
    agent:
      states:
        errand: {desire: 1, states: {out: {do: go}, home: {}}, edges: [{from: out, to: home, on: success}]}
    """
    world = tfaai.World()
    agent = world.add_agent(brain(text))
    with world.record(path):
        for _ in range(5):
            world.step(1)
            for request in agent.requests:
                request.succeed()
    comparison = Comparison(Playback(path), brain(text, ("desire: 1,", "desire: 1, on_enter: yell,")))
    list(comparison.play())
    assert comparison.edited.squads[0].agents[0].active == ["errand", "errand.home"]
    with pytest.raises(tfaai.ContractError, match="no brain 'test/other'"):
        tfaai.load_replay(path).compare(brain(text + "name: other"))


def test_version_1_sample_still_plays():
    replay = tfaai.load_replay(SAMPLE)
    assert (len(replay), len(replay.brains), replay.verify()) == (82, 2, None)
    assert "Ann" in [member.name for member in replay.cast] and replay.scene.labels == ("hello",)


def test_request_that_a_reload_makes_is_played_back_with_the_key_that_it_read(brain, path):
    text = "verbs: {say: [hp]}\nagent: {states: {rest: {states: {sit: {}}}}}"
    world = tfaai.World()
    agent = world.add_agent(brain(text))
    with world.record(path):
        world.step(0.1)
        agent["Self.HP"] = 0.25
        world.reload(brain(text, ("sit: {}", "lie: {on_enter: {say: $Self.HP}}")))
        agent["Self.HP"] = 0.5
        world.step(0.1)
    replay = tfaai.load_replay(path)
    assert [request.params for request in replay.world(2).squads[0].agents[0].requests] == [{"hp": 0.25}]
    assert replay.verify() is None


def test_lowering_the_level_of_detail_is_not_explained_as_a_decision(brain, path):
    keys = "keys: {Detail: {type: number, min: 1, max: 8, default: 8}}\n"
    world = tfaai.World()
    agent = world.add_agent(brain(keys + "agent: {cadence: 1, lod: Detail, states: {rest: {desire: Self.HP}}}"))
    with world.record(path):
        world.step(0.1)
        agent.update({"Detail": 1, "Self.HP": 0.25})
        world.step(0.1)
    replay = tfaai.load_replay(path)
    assert agent.scores == {"rest": 1}
    assert replay.explain("agent", agent.id, 2) == replay.explain("agent", agent.id, 1)
