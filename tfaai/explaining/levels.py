"""The levels, edges and trees of a traced turn, as data with a sentence for each outcome."""

from collections.abc import Mapping
from math import isnan
from typing import Any

import numpy as np

from tfaai.codes import NONE, TOLERANCE
from tfaai.compiler.brains import SourceMap
from tfaai.explaining.chain import Chains
from tfaai.explaining.sharing import Sharing
from tfaai.explaining.trace import EDGES, OBSTACLES, REASONS, STATUSES
from tfaai.fuzzy.rules import TRUE_FROM, Rule, describe
from tfaai.graph.chart import Chart, Route

REASON_TEXTS = {
    "final": "{chosen} is final",
    "firm": "an edge entered {chosen}, which keeps its whole dwell, until {until:.6g} s",
    "urgent": "{chosen} is urgent",
    "crisp": "only edges move this level",
    "wait": "{chosen} waits until it has finished",
    "dwell": "the dwell of {chosen} runs until {until:.6g} s",
    "interrupt": "{wanted} has the best score, and leads by enough to interrupt the dwell of {current}",
    "barred": "{current} is barred, and {wanted} takes its place",
    "initial": "nothing is eligible, and {wanted} is the state for that",
    "to": "nothing is eligible, and the 'to' list of {current} rules out the initial state",
    "margin": "{pick} leads {current} by {lead:.2f}, which is not more than the margin of {margin:g}",
    "whim": "a whim lifts {wanted} above {best}, which has the best score",
    "best": "{wanted} has the best score",
    "edge": "an edge led to {chosen}",
    "history": "{chosen} is where this level left off",
    "landed": "{chosen} was picked earlier, and the reaction time is over",
    "cadence": "no decision was due",
}
# Why the decision that picked a delayed switch did so. Other rules never pick a state that has to wait.
PICK_TEXTS = {
    "urgent": "it was urgent",
    "interrupt": "it led by enough to interrupt the dwell",
    "initial": "nothing was eligible",
    "whim": "a whim lifted it",
    "best": "it had the best score",
}
_COOLING = [number for number, name in OBSTACLES.items() if name.endswith("cooldown")]
KEEPING = ("best", "whim", "margin", "urgent", "initial")  # reasons that can hold a state for any length of time
OBSTACLE_TEXTS = {
    "chosen": "chosen",
    "reaction": "picked, and takes effect at {lands:.6g} s",
    "cooldown": "cooling down until {ready:.6g} s",
    "squad_cooldown": "the squad's cooldown for it runs until {ready:.6g} s",
    "allowance": "the intent gives it an allowance of 0",
    "gate": f"its gate is shut ({{gate:.2f}}, and needs {TRUE_FROM})",
    "to": "not in the 'to' list of {current}",
    "crisp": REASON_TEXTS["crisp"],
    "desire": "its desire is 0",
    "bias": "its bias is 0",
    "enter": "its desire of {desire:.2f} is below its enter threshold of {threshold:g}",
    "exit": "its desire of {desire:.2f} is below its exit threshold of {threshold:g}",
    "top_k": "not among the top_k best scores",
    "score": "{pick} scores {lead:.2f} more",
    "tie": "tied with {pick}, which is earlier in the file",
    "whim": "a whim lifts {pick} above it",
}


def is_waiting(level: Any) -> Any:
    """Whether the selector's choice waits for the reaction time. Of one traced level, or of an array of them."""
    return (level["pending"] != NONE) & (level["pending"] == level["wanted"])


def kept_out_by(obstacle: str, reason: str) -> str | None:
    """A candidate's `kept_out`, from its obstacle and its level's reason."""
    return {"chosen": None, "tie": "score", "level": reason}.get(obstacle, obstacle)


def bars_of(chart: Chart, states: Any, edge_times: Any, index: int) -> dict[str, Any]:
    """A state's limit, the end of a cooldown that keeps it out, and when a delayed edge leads to it. NaN is none.

    They are those of one traced turn, or of an array of them.
    """
    state = states[..., index]
    delayed = [edge for edge, route in enumerate(chart.routes) if route.delay and index in chart.lineage(route.target)]
    times = edge_times[..., delayed]
    arrives = np.where(times > 0, times, np.inf).min(axis=-1, initial=np.inf)
    found = {"limit": state["limit"], "ready": np.where(np.isin(state["obstacle"], _COOLING), state["ready"], np.inf)}
    return {name: np.where(value < np.inf, value, np.nan) for name, value in (found | {"arrives": arrives}).items()}


def route_of(chart: Chart, route: Route) -> dict[str, Any]:
    """All of an edge that is the same in every turn."""
    conditions = [describe(rule, inside=len(route.conditions) > 1) for rule, _ in route.conditions]
    return {
        "source": chart.paths[route.source],
        "target": chart.paths[route.target],
        "on": chart.cue_of(route),
        "after": route.after,
        "condition": " and ".join(conditions) or None,
    } | ({} if route.delay is None else {"delay": describe(route.delay)})


class Levels:
    def __init__(self, source: SourceMap, turn: Any, chains: Chains, sharing: Sharing, version: int) -> None:
        """`turn` is one record of a trace with reasons."""
        self._source, self._chart, self._turn = source, source.chart, turn
        self._chains, self._sharing, self._version = chains, sharing, version
        self._levels = [_fields(level) for level in turn["levels"]]

    def levels(self) -> list[dict[str, Any]]:
        return [self._level(number) for number, level in enumerate(self._levels) if level["chosen"] != NONE]

    def edges(self) -> list[dict[str, Any]]:
        """Those that fired, and those out of the states that were or are active."""
        sources = {level[when] for level in self._levels for when in ("before", "chosen")}
        routes, fired = enumerate(self._chart.routes), self._turn["edges"] == EDGES["fired"]
        return [self._edge(index) for index, route in routes if route.source in sources or fired[index]]

    def trees(self) -> list[dict[str, Any]]:
        statuses, trees = self._turn["statuses"].tolist(), self._source.trees
        return [
            {
                "state": self._chart.paths[state],
                "nodes": [
                    {"text": str(node), "depth": depth, "status": STATUSES[statuses[task]]}
                    for node, depth, task in trees[state]
                ],
            }
            for state in (level["chosen"] for level in self._levels)
            if state != NONE and trees[state]
        ]

    def hints(self) -> list[str]:
        return [hint for level in self._levels if level["chosen"] != NONE and (hint := self._idling(level))]

    def _idling(self, level: Mapping[str, Any]) -> str | None:
        """A sentence, if the level's state has nothing left to do and its selector keeps it all the same."""
        chart, state = self._chart, level["chosen"]
        tree = self._source.trees[state]
        status = STATUSES[self._turn["statuses"][tree[0].task]] if tree else "idle"
        is_kept = REASONS[level["reason"]] in KEEPING and level["pending"] == NONE
        if status not in ("success", "failure") or not is_kept or chart.spots[state].children:
            return None
        if any(route.source == state and chart.cue_of(route) == status for route in chart.routes):
            return None
        return (
            f"The tree of {chart.paths[state]} has ended in {status}, and the state stays the best choice, so it does"
            f" nothing more. Use 'repeat' to go round again, or an edge 'on: {status}' to move on."
        )

    def _level(self, number: int) -> dict[str, Any]:
        level, selector = self._levels[number], self._chart.selectors[number]
        waits = is_waiting(level)
        reason, cause = REASONS[level["reason"]], self._cause(number, waits)
        text = f"{cause}; the switch waits for the reaction time, until {level['lands']:.6g} s" if waits else cause
        picked = self._picked(level)
        if reason == "landed" and picked:
            why = f" because {PICK_TEXTS[picked['reason']]}" if picked["reason"] in PICK_TEXTS else ""
            text += f"; the decision at {picked['time']:.6g} s picked it{why}"
        until = level["lands" if waits else "until"]
        return {
            "owner": self._path(selector.owner),
            "policy": "top_k" if selector.policy == "best" and self._turn["turn"]["top_k"] > 1 else selector.policy,
            "current": self._path(level["before"]),
            "chosen": self._path(level["chosen"]),
            "pending": self._path(level["pending"]),
            "reason": "reaction" if waits else reason,
            "text": text,
            "margin": selector.select.margin,
            "until": None if isnan(until) else until,
            "edge": None if level["edge"] == NONE else self._edge(level["edge"]),
            "picked": picked,
            "candidates": [self._candidate(level, index, cause) for index in selector.states],
        }

    def _cause(self, number: int, waits: bool) -> str:
        level, standings = self._levels[number], self._turn["states"]["standing"]
        if REASONS[level["reason"]] == "wait" and (inner := self._waiting_within(level["chosen"])):
            return f"{' and '.join(inner)} must finish first, which holds {self._path(level['chosen'])} too"
        return REASON_TEXTS[REASONS[level["reason"]]].format(
            **{name: self._path(level[name]) for name in ("current", "wanted", "pick", "best")},
            chosen=self._path(level["pending" if waits else "chosen"]),
            lead=standings[level["pick"]] - standings[level["chosen"]],
            margin=self._chart.selectors[number].select.margin,
            until=level["until"],
        )

    def _waiting_within(self, state: int) -> list[str]:
        """The active states with a `wait` inside one that has none itself."""
        chart = self._chart
        active = [level["chosen"] for level in self._levels if level["chosen"] != NONE]
        waiting = [inner for inner in active if chart.spots[inner].model.wait and state in chart.lineage(inner)]
        return [] if state in waiting else [chart.paths[inner] for inner in waiting]

    def _picked(self, level: Mapping[str, Any]) -> dict[str, Any] | None:
        """The decision behind a switch that waits for the reaction time, or that has just landed."""
        if isnan(level["picked_at"]):
            return None
        reason = REASONS[level["picked_by"]]
        return {"time": level["picked_at"], "reason": None if reason == "unknown" else reason}

    def _candidate(self, level: Mapping[str, Any], index: int, cause: str) -> dict[str, Any]:
        state = _fields(self._turn["states"][index])
        obstacle, conduct = OBSTACLES[state["obstacle"]], self._chart.conducts[index]
        if obstacle == "level":
            text = cause
        elif obstacle == "limit":
            text = self._sharing.limit(index, state["limit"])
        elif obstacle == "uses":
            text = self._sharing.uses(conduct.uses)
        elif obstacle == "gate" and conduct.gate_exit is not None:
            text = self._shut(conduct.gate, conduct.gate_exit)
        else:
            lead = self._turn["states"]["score"][level["pick"]] - state["score"]
            rivals = {name: self._path(level[name]) for name in ("current", "pick")}
            text = OBSTACLE_TEXTS[obstacle].format(**state, **rivals, lands=level["lands"], lead=lead)
        found = {
            "state": self._path(index),
            **self._chains.chain(index),
            "threshold": state["threshold"],
            "eligible": state["is_eligible"],
            "score": state["score"],
            "whim": state["whim"] if level["has_whims"] else None,
            "standing": state["standing"],
            "probability": state["probability"],
            "kept_out": kept_out_by(obstacle, REASONS[level["reason"]]),
            "text": text,
        }
        if self._version > 1:
            times = bars_of(self._chart, self._turn["states"], self._turn["edge_times"], index)
            found |= {name: None if isnan(value) else float(value) for name, value in times.items()}
        return found

    def _shut(self, enter: Rule, leave: Rule) -> str:
        if self._chains.value(leave) >= TRUE_FROM - TOLERANCE:
            return f"its gate is shut, since its exit rule holds ({describe(leave)})"
        return f"its gate is shut until its enter rule holds ({describe(enter)})"

    def _edge(self, index: int) -> dict[str, Any]:
        route, outcome = self._chart.routes[index], self._turn["edges"][index]
        cue, level = self._chart.cue_of(route), self._levels[self._chart.spots[route.source].level]
        awaited = [cue] if cue else []
        awaited += [
            f"{describe(rule)} ({self._chains.value(rule):.2f}) to reach {threshold:g}"
            for rule, threshold in route.conditions
            if self._chains.value(rule) < threshold - TOLERANCE
        ]
        if level["chosen"] == route.source and level["since"] + route.after > self._turn["turn"]["horizon"]:
            awaited.append(f"{level['since'] + route.after:.6g} s")
        if outcome == EDGES["fired"]:
            text = "fired"
        elif ends := self._turn["edge_times"][index]:
            text = f"has heard {cue}, and its delay runs until {ends:.6g} s"
        elif outcome == EDGES["held"]:
            text = "held, but its target is barred or another edge went first"
        else:
            text = f"waits for {' and '.join(awaited)}" if awaited else "did not fire in this turn"
        return route_of(self._chart, route) | {"fired": bool(outcome == EDGES["fired"]), "text": text}

    def _path(self, state: int) -> str | None:
        return None if state == NONE else self._chart.paths[state]


def _fields(record: Any) -> dict[str, Any]:
    return dict(zip(record.dtype.names, record.item(), strict=True))
