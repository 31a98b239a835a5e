import math
import struct
import tracemalloc

import numpy as np
import pytest

import tfaai
from tests.running.forging import NEXT_AGENT_ID, resealed

DWELLER = "agent: {cadence: 0, select: {dwell: 0.6}, states: {a: {desire: A}, b: {desire: B}}}"


def test_a_respawn_starts_afresh(wolves):
    world = tfaai.World()
    wolf = world.add_agent(wolves)
    wolf.update({"Pressure.Suppression": 1, "Self.HP": 0, "Prey.Distance": 1})
    world.step(5)
    wolf.alive = False
    world.step(1)
    assert (wolf.tactic, wolf.active, wolf["Wolf.Fear"], wolf["Self.HP"]) == (None, [], 0, 0)
    wolf.update({"Pressure.Suppression": 0, "Self.HP": 1, "Prey.Distance": 60})
    wolf.alive = True
    world.step(0)
    assert wolf.tactic == "wander"


def test_a_crowd_dies_and_respawns_by_mask(wolves):
    world = tfaai.World()
    crowd = world.add_crowd(wolves, squads=2, size=2)
    crowd.alive = np.array([True, False, False, False])
    world.step(0.1)
    assert (crowd.tactics.tolist(), crowd.intents.tolist()) == ([0, -1, -1, -1], [0, -1])
    crowd.alive = ~crowd.alive
    world.step(0.1)
    assert crowd.tactics.tolist() == [-1, 0, 0, 0]
    with pytest.raises(ValueError, match="read-only"):
        crowd.alive[0] = True


def test_a_removed_leader_has_a_deterministic_successor_and_its_handle_raises(wolves):
    world = tfaai.World()
    pack = world.add_squad(wolves)
    second, alpha, _ = pack.add_agent(), pack.add_agent("alpha"), pack.add_agent()
    alpha.remove()
    world.digest()  # this closes the gap, so the newcomer takes a used row
    newcomer = pack.add_agent()
    assert (pack.leader, newcomer.id, len(pack.agents)) == (second, 3, 3)
    for use in (
        lambda: alpha.tactic,
        lambda: alpha.__setitem__("Self.HP", 0.5),
        alpha.remove,
        lambda: alpha["Self.HP"],
    ):
        with pytest.raises(tfaai.TfaaiError, match="Agent 1 is no longer"):
            use()
    assert [agent["Self.HP"] for agent in pack.agents] == [1, 1, 1]


def test_an_empty_squad_idles(wolves):
    world = tfaai.World()
    pack = world.add_squad(wolves)
    world.step(1)
    assert (pack.intent, pack.leader) == (None, None)
    wolf = pack.add_agent()
    world.step(1)
    wolf.remove()
    world.step(1)
    assert (pack.intent, pack.agents, world.squads) == ("roam", [], [pack])


def test_handles_and_crowds_follow_their_rows_as_others_come_and_go(wolves):
    world = tfaai.World()
    doomed, loners = world.add_crowd(wolves, 30, 5), [world.add_agent(wolves) for _ in range(100)]
    crowd, keeper = world.add_crowd(wolves, 2, 2), world.add_agent(wolves)
    crowd["Self.HP"] = [0.1, 0.2, 0.3, 0.4]
    doomed.remove()
    for loner in loners:
        loner.remove()
    keeper["Self.HP"] = 0.7
    world.step(0.1)
    assert (crowd["Self.HP"].tolist(), keeper["Self.HP"]) == ([0.1, 0.2, 0.3, 0.4], 0.7)
    assert (world.crowds, world.squads) == ([crowd], [*crowd.squads, keeper.squad])
    with pytest.raises(tfaai.TfaaiError, match="removed"):
        doomed["Self.HP"] = 1
    with pytest.raises(tfaai.ContractError, match="fixed"):
        crowd.agents[0].remove()


def test_memory_stays_flat_as_agents_spawn_and_are_removed(wolves):
    world = tfaai.World()
    pack = world.add_squad(wolves)

    def churn(rounds):
        for _ in range(rounds):
            crowd, wolf = world.add_crowd(wolves, 1000, 5), pack.add_agent()
            world.step(0.1)
            crowd.remove()
            wolf.remove()
        return tracemalloc.get_traced_memory()[0]

    churn(1)
    tracemalloc.start()
    try:
        early, late = churn(3), churn(20)
    finally:
        tracemalloc.stop()
    assert late - early < 100_000  # bytes, after 100,000 more agents


@pytest.mark.parametrize("dt", [-1e-9, math.nan, math.inf, "1", None])
def test_an_odd_dt_raises_and_the_clock_stands(dt):
    world = tfaai.World()
    with pytest.raises(tfaai.ContractError, match="dt"):
        world.step(dt)
    assert (world.time, world.tick) == (0, 0)


def test_steps_of_no_time_and_of_an_hour_work(solo):
    ant = solo(DWELLER)
    assert [ant.step(0, A=1), ant.step(0, A=0, B=1), ant.step(3600)] == list("aab")


@pytest.mark.parametrize("days", [0, 30, 3000])
def test_a_dwell_stays_exact_on_an_old_clock(solo, days):
    ant = solo(DWELLER)
    ant.step(days * 86_400 + 0.123, A=1)
    for tactic in "bababab":
        assert ant.steps(36, 1 / 60, A=tactic == "a", B=tactic == "b").index(tactic) == 35


@pytest.mark.parametrize(
    "call",
    [
        lambda world, brain: world.add_squad("wolves.yaml"),
        lambda world, brain: world.add_squad(brain, "hardest"),
        lambda world, brain: world.add_agent(brain, "beta"),
        lambda world, brain: world.add_agent(brain, seed=0.5),
        lambda world, brain: world.add_agent(brain, role="Boss"),
        lambda world, brain: world.add_crowd(brain, 0, 5),
        lambda world, brain: world.add_crowd(brain, 10**6, 10**6),
        lambda world, brain: world.add_crowd(brain, 1, 2, np.zeros((2, 5))),
        lambda world, brain: world.add_crowd(brain, 1, 2, np.full((2, 11), np.nan)),
    ],
)
def test_a_bad_spawn_changes_nothing(wolves, call):
    world = tfaai.World()
    with pytest.raises(tfaai.ContractError):
        call(world, wolves)
    assert world.digest() == tfaai.World().digest()


def test_squads_keep_their_agents_when_an_empty_squad_before_them_goes(wolves):
    world = tfaai.World()
    empty, *packs = [world.add_squad(wolves) for _ in range(3)]
    members = [[pack.add_agent()] for pack in packs]
    assert [pack.agents for pack in packs] == members
    empty.remove()
    world.snapshot()  # which closes the gap
    assert [pack.agents for pack in packs] == members


def test_a_world_that_has_used_up_its_ids_refuses_to_spawn_and_still_restores(wolves):
    world = tfaai.World()
    pack = world.add_squad(wolves)
    data = bytearray(world.snapshot())
    struct.pack_into("<i", data, NEXT_AGENT_ID, 2**31 - 2)
    world.restore(resealed(data))
    assert pack.add_agent().id == 2**31 - 2
    full = world.snapshot()
    for spawn in (pack.add_agent, lambda: world.add_agent(wolves), lambda: world.add_crowd(wolves, 1, 1)):
        with pytest.raises(tfaai.ContractError, match="at most 2,147,483,647 agents"):
            spawn()
    assert world.snapshot() == full == tfaai.World.from_snapshot(full).snapshot()
