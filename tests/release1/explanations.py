"""Asks for explanations at random moments, and compares them with the pinned ones."""

import json

from tests.release1.dice import Dice
from tests.release1.driver import host_keys, range_of
from tests.release1.pins import require_same

EXPLAINED = ("monster_pack", "mp_bot", "everything", "sample", "random0", "random2", "random26", "random30")
STEPS = 32
SWITCHES_EXPLAINED = 10


def live_explanations(history, folder):
    """By the question that was asked."""
    driver, found = history.start(folder), {}
    for number in range(1, STEPS + 1):
        dt = driver.act(number)
        if number % 4 == 0:
            dice = Dice(history.name, "explain", number)
            squad = dice.pick(driver.world.squads)
            who = dice.pick([squad, *squad.agents])
            question = _question(dice, who) if number % 16 == 0 else {}
            found[f"{type(who).__name__} {who.id} before step {number} {question}"] = who.explain(**question)
        driver.world.step(dt)
    return json.loads(json.dumps(found))


def recorded_explanations(name, replay):
    """Of some switches. The first is also asked why it did not stay in, or take, its brain's first state."""
    found = {}
    switches = [switch for switch in replay.switches if switch.frame and switch.active]
    for switch in Dice(name, "explain").some(switches, SWITCHES_EXPLAINED, SWITCHES_EXPLAINED):
        question = {}
        if switch.scope == "agent" and not any("why_not" in asked for asked in found):
            squads = replay.world(switch.frame).squads
            (agent,) = [agent for squad in squads for agent in squad.agents if agent.id == switch.id]
            question = {"why_not": agent.brain.tactics[0], "given": {"Self.HP": 0.35}}
        asked = f"{switch.scope} {switch.id} at frame {switch.frame} {question}"
        found[asked] = replay.explain(switch.scope, switch.id, switch.frame, **question)
    return json.loads(json.dumps(found))


def _question(dice, who):
    brain = who.brain
    states = brain.tactic_paths if hasattr(who, "tactic") else brain.intent_paths
    others = [path for path in states if path not in who.active and not path.endswith("fork")]
    numbers = [key for key in host_keys(brain, "agent") if brain.keys[key].type in ("score", "number")]
    given = {key: dice.number(*range_of(brain, key)) for key in dice.some(numbers, 0, 3)}
    return {"given": given} | ({"why_not": dice.pick(others)} if others else {})


def require_same_explanations(what, pinned, present):
    """A later release may add keys, and may say more of a switch that has landed after a reaction time."""
    assert list(present) == list(pinned)
    for question, explanation in pinned.items():
        for old, new in zip(explanation["levels"], present[question]["levels"], strict=False):
            if old["reason"] == "landed":
                _drop_additions([old, *old["candidates"]], [new, *new["candidates"]])
        require_same(f"In {what}, the explanation of {question}", explanation, present[question], may_grow=True)


def _drop_additions(pinned, present):
    for old, new in zip(pinned, present, strict=False):
        if old["text"] and (new["text"] or "").startswith(old["text"].removesuffix(".")):
            new["text"] = old["text"]
