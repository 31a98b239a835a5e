"""The page's numbers and reasons are read from the trace of the played steps. These tests hold them to `explain`."""

import base64
import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest

import tfaai
from tfaai.inspector.packing import pack
from tfaai.inspector.sheet import CODES, CONTEST_CODES

SAMPLES = Path(__file__).parents[1] / "samples"
SOLDIER = Path(__file__).with_name("soldier.yaml")


def unpack(packed):
    planes = np.frombuffer(zlib.decompress(base64.b64decode(packed["data"])), np.uint8).reshape(packed["width"], -1)
    coded = sum(plane.astype(np.int64) << 8 * place for place, plane in enumerate(planes))
    cells = np.cumsum((coded >> 1) ^ -(coded & 1)).reshape(-1, packed["rows"])
    scales = {int(channel): scale for channel, scale in packed["scales"].items()}
    divisors = [[scales.get(channel, packed["scale"])] for channel in range(len(cells))]
    return np.where(cells == packed["absent"], np.nan, cells / divisors)


def fill(form, row):
    if isinstance(form, list):
        return [fill(part, row) for part in form]
    if not isinstance(form, dict):
        return form
    if "$" not in form:
        return {name: fill(part, row) for name, part in form.items()}
    value = row[form["$"]]
    if np.isnan(value) or ("of" in form and value < 0):
        return None
    return form["of"][int(value)] if "of" in form else value


def decisions_in(page):
    """Each (scope, id, frame, a function that gives the decision) of an exported page."""
    data = {name: json.loads(text) for name, text in re.findall(r'json" id="(.*?)">(.*?)</script>', page.read_text())}
    film = data.pop("film")
    for part in (part for reel in data.values() for part in reel["parts"] if "decisions" in part):
        mind = film["minds"][part["mind"]]
        form = film["forms"][f"{part['brain']} {mind['scope']}"]
        for row in unpack(part["decisions"]).T:
            yield mind["scope"], mind["id"], int(row[0]), lambda form=form, row=row: shown(fill(form, row))


def shown(decision):
    """What `explain` has too."""
    del decision["memberships"]
    for level in decision["levels"]:
        del level["cause"]
        if level["picked"]["time"] is None:
            level["picked"] = None
    return decision | {"levels": [level for level in decision["levels"] if level["chosen"]]}


def differences(ours, theirs, path=""):
    if isinstance(ours, dict) and theirs is not None:
        return [found for name in ours for found in differences(ours[name], theirs[name], f"{path}.{name}")]
    if isinstance(ours, list) and len(ours) == len(theirs):
        return [found for i, each in enumerate(ours) for found in differences(each, theirs[i], f"{path}[{i}]")]
    close = isinstance(ours, float) and theirs is not None and abs(ours - theirs) <= 0.00501
    return [] if close or ours == theirs else [(path, ours, theirs)]


def codes_in(decision):
    levels = decision["levels"]
    kept_out = {("kept out", each["kept_out"]) for level in levels for each in level["candidates"]}
    return kept_out | {(level["owner"], level["reason"]) for level in levels}


def compare(path, page, each_code=2):
    """Check the first few decisions that show each reason at each level, and return the reasons."""
    replay, seen = tfaai.load_replay(path), []
    for scope, identity, frame, read in decisions_in(page):
        decision = read()
        if rare := [code for code in codes_in(decision) if seen.count((scope, code)) < each_code]:
            seen += [(scope, code) for code in rare]
            assert differences(decision, replay.explain(scope, identity, frame)) == [], (scope, identity, frame)
    return {code for _, (_, code) in seen}


def skirmish(path, seed, steps):
    world, dice = tfaai.World(seed), np.random.default_rng(seed)
    squads = [world.add_squad(tfaai.load_brain(SOLDIER), difficulty) for difficulty in (None, "green", "elite")]
    agents = [squad.add_agent(genome) for squad in squads for genome in ("bold", "wary")]
    scores = ("Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Ammo")
    with world.record(path):
        for _ in range(steps):
            for agent in agents:
                if dice.random() < 0.08:
                    agent.update({key: float(np.clip(dice.uniform(-0.5, 1.3), 0, 1)) for key in scores})
                    agent.update({"Noise.Level": dice.uniform(0, 80), "Self.Nerve": dice.uniform(-0.5, 2)})
                    agent["Self.Stance"] = "prone" if dice.random() < 0.4 else "standing"
                    agent.squad["Radio.Up"], world["Day.Light"] = dice.random() < 0.5, dice.uniform(0.5, 1)
                if dice.random() < 0.005:
                    agent.send("flashbang")
                agent.alive = bool(dice.random() > (0.002 if agent.alive else 0.8))
                for request in agent.requests:
                    if dice.random() < 0.2:
                        request.succeed()
            world.step(0.05)


def test_every_reason_and_its_numbers_are_those_of_explain(tmp_path, export):
    skirmish(path := tmp_path / "skirmish.replay", seed=1, steps=600)
    assert compare(path, export(path)) == {*CODES, None}


def test_a_version_2_brain_has_the_numbers_of_explain(alarm, export):
    assert {*CONTEST_CODES, "gate", "wait", "edge"} <= compare(alarm, export(alarm), each_code=6)


def test_a_sandbox_match_has_the_numbers_of_explain(hunt, export):
    assert {"best", "margin", "dwell"} <= compare(hunt, export(hunt), each_code=1)


@pytest.mark.parametrize(("squads", "size"), [(100, 3), (1, 300)])
def test_a_crowd_too_large_for_the_lanes_is_heard_from_the_first_agent_asked_for(tmp_path, export, squads, size):
    world, dice = tfaai.World(), np.random.default_rng(0)
    crowd = world.add_crowd(tfaai.load_brain(SOLDIER), squads, size)
    with world.record(path := tmp_path / "crowd.replay"):
        for _ in range(12):
            crowd["Threat.LOS"], crowd["Self.HP"] = dice.random((2, 300))
            world.step(0.2)
    page = export(path, "--first-agent", "100")
    assert {who for scope, who, _, _ in decisions_in(page) if scope == "agent"} == set(range(100, 164))
    assert "64 of 300 agents" in page.read_text()
    assert "best" in compare(path, page, each_code=1)


def test_a_leader_and_its_followers_have_the_numbers_of_explain(tmp_path, export):
    (tmp_path / "led.yaml").write_text(re.sub(r"(?s)squad:\n.*?\nagent:", "squad: leader\nagent:", SOLDIER.read_text()))
    world = tfaai.World()
    squad = world.add_squad(tfaai.load_brain(tmp_path / "led.yaml"))
    agents = [squad.add_agent(genome) for genome in ("wary", "bold", None)]
    with world.record(path := tmp_path / "led.replay"):
        for step in range(12):
            agents[step % 3]["Threat.LOS"] = step / 12
            world.step(0.3)
    page = export(path)
    assert {who for _, who, _, _ in decisions_in(page)} == {0, 1, 2}
    assert "best" in compare(path, page, each_code=4)


def test_packing_keeps_large_ids_late_clocks_and_gaps():
    table = np.array([[2.0**49 + 1, 7, np.nan], [2_592_000.25, -0.01, np.inf], [1e300, 0, -1e300]])
    found = unpack(pack(table, [1, 100, 100]))
    np.testing.assert_array_equal(found[:2], [[2.0**49 + 1, 7, np.nan], [2_592_000.25, -0.01, np.nan]])
    np.testing.assert_allclose(found[2], table[2])


@pytest.mark.parametrize("path", [SAMPLES / "replay-v1.replay", SAMPLES / "release1" / "replays" / "camp.replay"])
def test_a_replay_of_version_1_has_the_numbers_of_explain(path, export):
    assert "best" in compare(path, export(path), each_code=1)


def test_decisions_keep_their_frames_through_restores(tmp_path, export):
    world = tfaai.World()
    agent = world.add_agent(tfaai.load_brain(SOLDIER))
    with world.record(path := tmp_path / "rollback.replay"):
        saved = world.snapshot()
        for step in range(1, 81):
            if step % 25 == 0:
                world.restore(saved)
            agent["Threat.LOS"] = step / 100
            world.step(1)
    seen = {
        frame: read()["keys"]["Threat.LOS"] for scope, _, frame, read in decisions_in(export(path)) if scope == "agent"
    }
    assert seen == {step: step / 100 for step in range(1, 81)}
