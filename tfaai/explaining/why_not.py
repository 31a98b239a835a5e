"""The smallest change of one input that would make a state the choice. Every value is tried on the core's own step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.brain import loaded_of
from tfaai.codes import AGENT, EVERYONE, NONE, struct
from tfaai.explaining.ranges import landmarks_of, round_values, span_of
from tfaai.explaining.rehearsal import Rehearsal

MOST_AGENTS = 20_000  # in one rehearsal


class Trial(NamedTuple):
    """How to try the subject's decision again."""

    rehearse: Callable[[int], Rehearsal]  # gives that many copies of it, about to decide
    flags: Sequence[str]
    dt: float

    def takes(self, rehearsal: Rehearsal, state: int) -> Array:
        """Whether each copy ends up in the state, when nothing makes it hesitate."""
        rehearsal.follow()
        rehearsal.step([*self.flags, "decisive"], self.dt)
        return rehearsal.active(rehearsal.scope)[rehearsal.subjects, state]


def why_not(trial: Trial, state: int, explained: Mapping[str, Any]) -> dict[str, Any]:
    one = trial.rehearse(1)
    chart, definition = loaded_of(one.brain).maps[one.scope].chart, loaded_of(one.brain).definition
    path = chart.paths[state]
    if path in explained["after"]:
        return {"state": path, "obstacle": None, "text": f"{path} is chosen.", "changes": []}
    candidates = {candidate["state"]: candidate for level in explained["levels"] for candidate in level["candidates"]}
    outer = next(candidates[chart.paths[above]] for above in chart.lineage(state) if chart.paths[above] in candidates)
    lead = f"{path} is kept out" if outer["state"] == path else f"{path} lies in {outer['state']}, which is kept out"
    found = {"state": path, "obstacle": outer["kept_out"], "text": f"{lead}: {outer['text']}.", "changes": []}
    if trial.takes(one, state)[0]:
        return found | {"text": f"{found['text']} It is already the best choice, so no input needs to change."}

    one, marks = trial.rehearse(1), landmarks_of(definition)
    tries = {key: round_values(definition.contract[key], marks[key], one.core.describe_world()[2]) for key in marks}
    keys = np.repeat(np.arange(len(tries)), [len(values) for values in tries.values()])
    values, wins = np.concatenate([np.zeros(0), *tries.values()]), np.zeros(len(keys), np.bool_)
    for first in range(0, len(keys), batch := max(1, MOST_AGENTS // one.size)):
        part = slice(first, first + batch)
        rehearsal = trial.rehearse(len(keys[part]))
        for number, key in enumerate(tries):
            copies = np.flatnonzero(keys[part] == number)
            rehearsal.suppose(definition.contract[key], values[part][copies], copies)
        wins[part] = trial.takes(rehearsal, state)
    changes = [
        change
        for number, key in enumerate(tries)
        for change in _nearest(one, definition.contract[key], marks[key], tries[key], wins[keys == number])
    ]
    changes.sort(key=lambda change: (change["of"] == "signal", change["size"]))
    advice = f"It would be the best choice with {changes[0]['text']}." if changes else "No one input would change that."
    return found | {"text": f"{found['text']} {advice}", "changes": changes}


def _nearest(
    one: Rehearsal, column: Column, marks: list[float], values: Array, wins: Array
) -> Iterator[dict[str, Any]]:
    """The winning value nearest to the key's own, if any, and the run of winning values around it."""
    if not wins.any():
        return
    everyone, own = column.scope == "agent" and one.scope == "squad", one.read(column)
    kind = next((kind for kind, target in one.brain.targets.items() if column.name in target.keys), None)
    now = float(own[one.subjects[0] if column.scope == "agent" else 0])
    if everyone:
        now = float(own[np.frombuffer(one.core.members(EVERYONE, AGENT), struct("tfaai_member"))["is_alive"]].mean())
    place = int(np.where(wins, np.abs(values - now), np.inf).argmin())
    losses = np.flatnonzero(~wins)
    first, last = losses[losses < place].max(initial=NONE) + 1, losses[losses > place].min(initial=len(wins)) - 1
    low, high = span_of(column, marks, one.core.describe_world()[2])
    value, least, most = (column.decode(values[at]) for at in (place, first, last))
    if column.whole:
        least = most = value
        amount = str(value).lower() if column.type == "flag" else f"as {value}"
    elif first == last:
        amount = f"at {value:.10g}"
    elif first == 0 or last == len(wins) - 1:
        amount = f"at {most:.10g} or below" if first == 0 else f"at {least:.10g} or above"
    else:
        amount = f"from {least:.10g} to {most:.10g}"
    yield {
        "key": column.name,
        "of": "target" if kind else "host" if column.writer == "host" else "signal",
        "now": column.decode(now) if not (everyone and column.whole) else None,
        "value": value,
        "low": least,
        "high": most,
        "size": 1.0 if column.whole else abs(value - now) / (high - low),
        "text": f"{column.name} {amount}{' for every agent' if everyone else ''}",
    }
