"""Points, parameters and keys that the brain writes, as a host meets them."""

import pickle

import numpy as np
import pytest

import tfaai
from tests.patches.conftest import brain, brain_file, cli  # noqa: F401

WALKER = """
params: {pace: 2, home: [1, 2]}
keys:
  At: {type: point}
  Camp: {type: point, scope: squad, writer: brain, default: [5, 5]}
  Sun: {type: point, scope: world}
  Gap: {type: number, min: 0, max: 99, value: "distance(At, Camp)"}
  Seen: {type: point, value: At}
verbs: {walk: [to, pace]}
agent: {states: {go: {do: {sequence: [{walk: {to: $At, pace: $pace}}, {walk: {to: $home, pace: 1}}]}}}}
"""


@pytest.fixture
def walker(brain):  # noqa: F811
    return brain(WALKER)


@pytest.mark.parametrize("point", [(2, 1), [2.0, 1.0, 0], np.array([2, 1], np.float32), (np.int8(2), True)])
def test_a_point_is_written_with_two_or_three_numbers_and_read_with_three(walker, point):
    world = tfaai.World()
    agent = world.add_agent(walker)
    agent["At.z"] = 9
    agent["At"] = world["Sun"] = point
    world.step(0.1)
    assert (agent["At"], agent["Seen"], agent["Sun"], world["Sun"]) == ((2, 1, 0),) * 4
    assert (agent["Gap"], agent["At.y"], agent["Camp"]) == (5, 1, (5, 5, 0))


@pytest.mark.parametrize(
    "value", [3, (1,), (1, 2, 3, 4), "12", {0: 1, 1: 2}, {1, 2}, None, (1, "2"), (1, np.nan), (1, 2, 1e101), np.eye(2)]
)
def test_what_is_no_point_is_refused_whole(walker, value):
    world = tfaai.World()
    agent, crowd = world.add_agent(walker), world.add_crowd(walker, 1, 3)
    digest = world.digest()
    for holder, key in [(agent, "At"), (agent.squad, "Camp"), (world, "Sun"), (crowd, "At")]:
        with pytest.raises(tfaai.ContractError, match=f"'{key}"):
            holder[key] = value
    with pytest.raises(tfaai.ContractError, match="'At"):
        agent.update({"Self.HP": 0.5, "At": value})
    assert world.digest() == digest


def test_a_wrong_key_is_named(walker):
    agent = tfaai.World().add_agent(walker)
    for key, cause in [("Seen", "written by the runtime"), ("Camp", "squad scope"), ("Camb", "Did you mean 'Camp'")]:
        with pytest.raises(tfaai.ContractError, match=cause):
            agent[key] = (1, 2)


def test_a_crowd_reads_agents_by_three_and_writes_by_two_or_three(walker):
    world = tfaai.World()
    crowd = world.add_crowd(walker, 2, 1)
    crowd["At"], crowd["Camp"] = [[1, 2], [3, 4]], (7, 8, 9)
    world.step(0.1)
    assert crowd["At"].tolist() == [[1, 2, 0], [3, 4, 0]] and crowd["Camp"].tolist() == [[7, 8, 9]] * 2
    assert crowd.read(["At.y", "Seen"]).tolist() == [[2, 4], [1, 3], [2, 4], [0, 0]]
    columns = [walker.params.index(name) for name in ("to.x", "to.y", "to.z", "pace")]
    assert crowd.requests.params[:, columns].tolist() == [[1, 2, 0, 2], [3, 4, 0, 2]]


def test_requests_and_handlers_get_a_point_as_a_tuple(walker):
    world, calls = tfaai.World(), []
    agent = world.add_agent(walker)
    tfaai.Controller(
        agent, perceive=lambda: {"At": (3, 4)}, handlers={"walk": lambda to, pace: calls.append((to, pace))}
    )
    for _ in range(2):
        world.step(0.1)
    assert calls == [((3, 4, 0), 2), ((1, 2, 0), 1)]


def test_a_brain_lists_a_point_once(walker):
    assert [(name, key.type) for name, key in walker.keys.items() if name.startswith("At")] == [("At", "point")]
    assert walker.keys["Camp"] == ("point", "squad", "brain", ())


def test_parameters_can_be_given_to_a_source_and_to_a_built_brain(brain_file, cli):  # noqa: F811
    path = brain_file(WALKER)
    cli("build", path, "--out", "full.tfb")
    cli("build", path, "--out", "bare.tfb", "--strip")
    brisk = tfaai.load_brain(path, params={"pace": 3})
    assert brisk == tfaai.load_brain("full.tfb", {"pace": 3}) != tfaai.load_brain(path)
    assert brisk.settings == pickle.loads(pickle.dumps(brisk)).settings == {"pace": 3, "home": (1, 2, 0)}
    assert tfaai.load_brain("bare.tfb").settings == {"pace": 2, "home": (1, 2, 0)}
    with pytest.raises(tfaai.AssetError, match="--strip"):
        tfaai.load_brain("bare.tfb", {"pace": 3})
    for params, cause in [({"pase": 3}, "Did you mean 'pace'"), ([3], "maps the brain's parameters")]:
        with pytest.raises(tfaai.ContractError, match=cause):
            tfaai.load_brain(path, params)
