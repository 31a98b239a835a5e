"""A handle's short cuts in C give what the long way gives."""

import math
import sys
from fractions import Fraction

import numpy as np
import pytest

import tfaai
from tfaai.api.world import link_of

KEYS = "keys: {N: {type: number, min: -5, max: 1e20}, F: {type: flag}}\nagent: {states: {only: {}}}"
VALUES = [0.25, 1.0, -0.0, 1 + 1e-7, 1.5, -3.0, 1, -7, True, 2**62 + 1, 2**64, 10**400, math.inf, math.nan, None, "0.5"]
VALUES += [np.float64(0.5), np.float32(0.1), np.int64(1), np.array([0.5]), Fraction(1, 3), 0.5j]


def outcome(world, write, *arguments):
    before = world.snapshot()
    try:
        write(*arguments)
    except tfaai.ContractError as error:
        assert world.snapshot() == before
        return str(error)
    after = world.digest()
    world.restore(before)
    return after


def test_the_top_state_follows_its_row_when_the_arrays_move(brain):
    world = tfaai.World()
    squad = world.add_squad(brain("agent: {select: {margin: 0}, states: {calm: {desire: 0.5}, cross: {desire: A}}}"))
    first, second = squad.add_agent(), squad.add_agent()
    second["A"] = 1
    assert second.tactic is None
    world.step(0.1)
    assert (first.tactic, second.tactic) == ("calm", "cross")
    first.remove()
    world.snapshot()  # closes the gap
    assert second.tactic == "cross"
    with pytest.raises(tfaai.TfaaiError, match="no longer in its world"):
        _ = first.tactic


def test_a_write_gives_the_result_of_the_full_check(brain):
    world = tfaai.World()
    agent = world.add_crowd(brain(KEYS), 1, 3).agents[1]
    agent.update({"A": 0.75, "N": 2})
    for key in ("A", "N", "F", "S", "Role.Weight", "Nothing", 3, ["A"]):
        for value in VALUES:
            assert outcome(world, agent.__setitem__, key, value) == outcome(world, agent._write, key, value)


def test_an_update_gives_the_result_of_the_full_check(brain):
    world = tfaai.World()
    agent = world.add_crowd(brain(KEYS), 1, 3).agents[1]
    for key in ("A", "N", "F", "S", "Role.Weight", "Nothing", 3):
        for value in VALUES:
            assert outcome(world, agent.update, {key: value}) == outcome(world, agent._write, key, value)


def test_a_handle_lets_go_of_its_world(brain):
    world = tfaai.World()
    crowd, core = world.add_crowd(brain(KEYS), 1, 3), link_of(world).core
    held, agents = sys.getrefcount(core), crowd.agents
    assert [agent["A"] for agent in agents] == [0, 0, 0]
    assert sys.getrefcount(core) > held
    del agents
    assert sys.getrefcount(core) == held
