import gc
import pickle
from pathlib import Path

import numpy as np
import pytest

import tfaai
from tests.running.drive import drive
from tests.running.forging import resealed, stored_rows

SAMPLE = Path(__file__).parents[1] / "samples" / "world.v1.snapshot"


def test_a_snapshot_in_mid_wait_and_mid_reaction_goes_on_alike_in_a_new_process(busy_world, elsewhere):
    world = busy_world()

    def in_the_middle():
        agents = stored_rows(world.snapshot(), world.crowds[0].brain)["agent"]
        waiting = (agents["tasks"]["status"] == 1) & (agents["tasks"]["mark"] > world.time)
        return waiting.any() and (agents["choices"]["pending"] >= 0).any()

    drive(world, 30)
    while not in_the_middle():
        drive(world, 1)
        assert world.tick < 500
    world.crowds[0].agents[1].send("bang")
    assert elsewhere(world.snapshot(), 1000) == drive(world, 1000)


def test_a_rollback_replays_exactly(busy_world):
    world = busy_world()
    drive(world, 25)
    data, future = world.snapshot(), drive(world, 50)
    world.restore(data)
    assert (world.snapshot(), drive(world, 50)) == (data, future)


def test_a_twin_carries_its_brains_and_a_pickle_is_a_twin(wolves, everything):
    world = tfaai.World()
    world.add_agent(everything)
    world.add_squad(wolves, "hard").add_agent("runt")["Self.HP"] = 0.25
    for twin in (tfaai.World.from_snapshot(world.snapshot()), pickle.loads(pickle.dumps(world))):
        wolf = twin.squads[1].agents[0]
        assert (wolf.brain, wolf["Self.HP"], wolf.difficulty, wolf.genome["caution"]) == (wolves, 0.25, "hard", 0.9)
        assert twin.digest() == world.digest()


def test_handles_survive_a_rollback_except_those_spawned_since(wolves):
    world = tfaai.World()
    pack = world.add_squad(wolves)
    kept, removed = pack.add_agent(), pack.add_agent()
    early = world.snapshot()
    kept["Self.HP"] = 0.5
    removed.remove()
    spawned, crowd = pack.add_agent(), world.add_crowd(wolves, 1, 1)
    late = world.snapshot()
    world.restore(early)
    assert (kept["Self.HP"], pack.agents) == (1, [kept, removed])
    world.restore(late)
    assert (spawned.alive, len(crowd)) == (True, 1)
    world.restore(early)
    again = pack.add_agent()
    world.add_crowd(wolves, 1, 1)
    assert again.id == spawned.id
    for use in (lambda: spawned.__setitem__("Self.HP", 0.1), lambda: spawned.tactic, lambda: crowd.tactics):
        with pytest.raises(tfaai.TfaaiError, match="spawned after"):
            use()
    assert again["Self.HP"] == 1


def test_the_digest_follows_the_state_and_not_the_way_there(wolves):
    def history(order, peek):
        world = tfaai.World()
        pack = world.add_squad(wolves)
        agents = [pack.add_agent() for _ in range(3)]
        for index in order:
            agents[index].remove()
            peek(world)
        pack.add_agent()["Threat.LOS"] = -0.0 if order[0] else 0
        return world

    one, other = history([0, 1], tfaai.World.snapshot), history([1, 0], id)
    assert one.digest() == other.digest()
    other.squads[0].agents[0]["Threat.LOS"] = 1e-300
    assert one.digest() != other.digest()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:10], "cut short"),
        (lambda data: b"", "not a tfaai snapshot"),
        (lambda data: data + b"\0", "checksum"),
        (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "checksum"),
        (lambda data: resealed(data[:8] + b"\3" + data[9:]), "version 3"),
        (lambda data: resealed(data[:-40]), "shorter"),
        (lambda data: resealed(data.replace(b'"dazed"', b'"dozed"', 1)), "does not load"),
        (lambda data: data.decode("latin-1"), "bytes"),
    ],
)
def test_a_damaged_or_newer_snapshot_is_refused_and_the_world_is_untouched(busy_world, damage, cause):
    world = busy_world()
    data, before = world.snapshot(), drive(world, 5)
    with pytest.raises(tfaai.SnapshotError, match=cause):
        world.restore(damage(data))
    assert world.digest() == before


def test_a_forged_snapshot_is_refused_or_runs(busy_world):
    world, random, refused = busy_world(squads=1), np.random.default_rng(0), 0
    drive(world, 30)
    data = world.snapshot()
    state = data.index(b'"dazed","on":"bang"')
    for _ in range(400):
        forged = bytearray(data)
        forged[random.integers(state, len(data)) if random.random() < 0.9 else random.integers(16, 200)] = (
            random.integers(256)
        )
        try:
            world.restore(resealed(forged))
        except tfaai.SnapshotError:
            refused += 1
            continue
        for _ in range(3):
            assert all(request.status == "open" for agent in world.squads[0].agents for request in agent.requests)
            world.step(0.3)
    assert 50 < refused < 400


def test_the_version_1_sample_opens_and_goes_on_as_it_did():
    world = tfaai.World.from_snapshot(SAMPLE.read_bytes())
    assert world.tick == 40
    drive(world, 30)
    assert world.crowds[0].tactics.tolist() == [1, 0, 1, 0, -1, 0, 2, 1, 2, 0]


@pytest.mark.parametrize(
    ("scope", "array", "field", "row", "value", "cause"),
    [
        ("agent", "agent", "home", 0, 1, "a crowd lacks its members"),
        ("agent", "agent", "home", 10, 0, "a crowd lacks its members"),
        ("squad", "squad", "home", 2, 0, "a crowd lacks its members"),
        ("squad", "squad", "solo", 2, 1, "a lone agent has company"),
        ("agent", "agent", "id", 11, 12, "the same id"),
        ("agent", "arguments", None, 0, np.nan, "a parameter"),
        ("agent", "pledges", None, 0, np.inf, "a pledge"),
        ("agent", "aims", "score", 0, 2, "a target's score"),
    ],
)
def test_a_snapshot_whose_parts_disagree_is_refused(
    busy_world, everything, wolves, scope, array, field, row, value, cause
):
    world = busy_world()
    pair = world.add_squad(everything)
    pair.add_agent(), pair.add_agent(), world.add_agent(wolves)
    data = bytearray(world.snapshot())
    cells = stored_rows(data, everything)[scope][array]
    (cells[field] if field else cells)[row] = value
    with pytest.raises(tfaai.SnapshotError, match=cause):
        world.restore(resealed(data))


def test_a_rollback_survives_the_collection_of_handles_that_it_undoes(brain):
    world, thresholds = tfaai.World(), gc.get_threshold()
    walker = brain("verbs: [walk]\nagent: {states: {only: {do: walk}}}")
    world.add_agent(walker)
    saved = world.snapshot()
    world.restore(saved)
    crowd = world.add_crowd(walker, 400, 5)
    world.step(0.1)
    gc.disable()
    try:
        assert all(agent.requests for agent in crowd.agents)  # a handle and its requests refer to each other
        gc.set_threshold(gc.get_count()[0] + 500)  # so that they are collected in the middle of the rollback
        gc.enable()
        world.restore(saved)
    finally:
        gc.set_threshold(*thresholds)
        gc.enable()
    assert world.snapshot() == saved
