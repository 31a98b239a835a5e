"""Explains one turn of an agent or a squad, from the trace of a rehearsal."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from tfaai import _core
from tfaai.arrays import Array
from tfaai.blackboard.columns import Column, Value
from tfaai.brain import Brain, loaded_of
from tfaai.codes import AGENT, EVERYONE, NONE, id_of, scope_of, struct
from tfaai.errors import ContractError, index_of, printable
from tfaai.explaining import wording
from tfaai.explaining.levels import Levels
from tfaai.explaining.ranges import is_input
from tfaai.explaining.rehearsal import Rehearsal
from tfaai.explaining.why_not import Trial
from tfaai.explaining.why_not import why_not as find_changes


class Explanation(dict[str, Any]):
    """Plain JSON data, which prints as text."""

    def __str__(self) -> str:
        return "\n".join(map(printable, wording.lines(self)))


def explain(
    world: _core.World,
    who: int,
    brain: Brain,
    why_not: str | None,
    given: Mapping[str, Value] | None,
    dt: float | None = None,
) -> Explanation:
    """What the world's next step of `dt` does or, with none, what would happen if the whole squad decided now."""
    loaded, scope = loaded_of(brain), "agent" if scope_of(who) == AGENT else "squad"
    squad, _, _, difficulty, *_, is_alive = world.describe(who)
    supposed = _checked(brain, {} if given is None else given)
    state = None if why_not is None else index_of(why_not, loaded.paths(scope), f"a state of the {scope} graph")
    found = Explanation(
        scope=scope,
        id=id_of(who),
        brain=brain.name,
        time=world.describe_world()[2] + (dt or 0.0),
        moment="now" if dt is None else "recorded",
        note=None,
        difficulty=None if difficulty == NONE else brain.difficulties[difficulty],
        given={column.name: column.decode(value) for column, value in supposed.items()},
        **dict.fromkeys(("role", "why_not")),
        **{name: [] for name in ("intent", "before", "after", "levels", "edges", "trees", "targets", "roles")},
        hints=[],
        genome={},
        keys={},
    )
    leader = world.leader(squad)
    if leader == EVERYONE or not is_alive:
        return Explanation(found, note="It is dead." if scope == "agent" else "Nobody is alive, so it idles.")
    if scope == "squad" and not brain.intents:
        return Explanation(found, note="The brain has no squad graph. Each agent decides alone.")
    if scope == "squad" and loaded.is_led:
        who = leader
        found["note"] = f"Its intent is the tactic of its leader, agent {id_of(leader)}, whose decision this is."
    ids = np.frombuffer(world.members(squad, AGENT), struct("tfaai_member"))["id"].tolist()

    def rehearse(copies: int) -> Rehearsal:
        rehearsal = Rehearsal(world.rehearse(squad, copies), brain, None if who == squad else ids.index(id_of(who)))
        for column, value in supposed.items():
            rehearsal.suppose(column, value)
        return rehearsal

    trial = Trial(rehearse, ["due"] if dt is None else [], dt or 0.0)
    found |= _account(trial, ids)
    if state is not None:
        found["why_not"] = find_changes(trial, state, found)
    return found


def _checked(brain: Brain, given: Mapping[str, Value]) -> dict[Column, float]:
    definition = loaded_of(brain).definition
    if not isinstance(given, Mapping):
        raise ContractError(f"'given' is a mapping from key to value, not {type(given).__name__}.")
    columns = [definition.contract.readable(key) for key in given]
    for column in columns:
        if not is_input(definition, column):
            raise ContractError(f"'{column.name}' is no input. Give a key of the host, a signal or a target's key.")
    return {column: column.encode(given[column.name]) for column in columns}


def _account(trial: Trial, ids: Sequence[int]) -> dict[str, Any]:
    """What the subject's turn saw and did. `ids` are those that its squad's agents have in the real world."""
    rehearsal = trial.rehearse(1)
    loaded, scope, subject = loaded_of(rehearsal.brain), rehearsal.scope, int(rehearsal.subjects[0])

    def active(of: str, row: int) -> list[str]:
        return list(compress(loaded.paths(of), rehearsal.active(of)[row]))

    before = active(scope, subject)
    rehearsal.follow("turns", "idle_turns", "reasons", "choices")
    sheets = rehearsal.step(trial.flags, trial.dt)
    if scope not in sheets or not len(sheets[scope].turns):
        raise ContractError("The brain's tables give it no turn, so they are not those of its source. Build it again.")
    turn = sheets[scope].turns[-1]
    sensed = zip(loaded.columns, turn["keys"].tolist(), strict=True)
    keys = {key.name: key.decode(value) for key, value in sensed if scope == "agent" or key.scope != "agent"}
    levels = Levels(loaded.maps[scope], turn, keys)
    return {
        "time": float(turn["turn"]["time"]),
        "intent": active("squad", 0),
        "role": keys.get("Role.Tag"),
        "genome": dict(zip(rehearsal.brain.genes, turn["genes"].tolist(), strict=True)),
        "keys": keys,
        "before": before,
        "after": active(scope, subject),
        "levels": levels.levels(),
        "edges": levels.edges(),
        "trees": levels.trees(),
        "hints": levels.hints(),
        "targets": _targets(rehearsal, sheets["agent"].candidates, keys) if scope == "agent" else [],
        "roles": _roles(rehearsal.brain, sheets["agent"].weights, ids) if "agent" in sheets else [],
    }


def _targets(rehearsal: Rehearsal, candidates: Array, keys: Mapping[str, Any]) -> list[dict[str, Any]]:
    contract, found = loaded_of(rehearsal.brain).contract, []
    agent = rehearsal.core.handle_of(AGENT, int(rehearsal.subjects[0]))
    for number, (kind, facts) in enumerate(rehearsal.brain.targets.items()):
        cells = np.frombuffer(rehearsal.core.read_offered(agent, number)).reshape(-1, facts.max)
        listed = [
            {
                "id": int(candidate["id"]),
                "desire": float(candidate["desire"]),
                "gate": float(candidate["gate"]),
                "keys": {
                    key: contract[key].decode(row[candidate["place"]])
                    for key, row in zip(facts.keys, cells, strict=True)
                },
            }
            for candidate in candidates[candidates["target"] == number]
        ]
        found.append({"kind": kind, "chosen": keys[kind], "candidates": listed})
    return found


def _roles(brain: Brain, weights: Array, ids: Sequence[int]) -> list[dict[str, Any]]:
    """Each living agent's role and weights, if the step has handed out roles."""
    return [
        {
            "agent": ids[own[0]["agent"]],
            "role": None if own[0]["assigned"] == NONE else brain.roles[own[0]["assigned"]],
            "pinned": bool(own[0]["is_pinned"]),
            "weights": dict(zip(brain.roles, own["weight"].tolist(), strict=True)),
        }
        for own in (weights.reshape(-1, len(brain.roles)) if len(weights) else ())
    ]
