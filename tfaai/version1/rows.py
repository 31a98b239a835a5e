"""The rows of squads and agents as snapshots of versions 1 and 2 hold them, and the way from each to the other.

Rows are stored array by array, each with all of its rows, and last the keys, column by column.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tfaai.arrays import Array
from tfaai.blackboard.columns import AGENT_COLUMNS, Board
from tfaai.brain import Brain, loaded_of
from tfaai.codes import NONE
from tfaai.fuzzy.rules import Read
from tfaai.graph.chart import Chart
from tfaai.trees.nodes import Kind, Node

Rows = dict[str, Array]
Layout = dict[str, tuple[np.dtype[Any], int]]  # each array's items, and how many are in a row
QUEUED_EVENTS = 32

_ENTRY = "time:f8 state:i8"
_AIM = "score:f8 since:f8"
_VERSION_1 = {
    "agent": "id:i8 home:i8 difficulty:i4 present:i2 alive:i1 pinned:i1",
    "squad": "id:i8 home:i8 difficulty:i4 present:i2 solo:i2",
    "tenures": "f8",
    "offers": "i8",
    "offered": "f8",
    "aims": _AIM,
    "pledges": "f8",
    "minds": "due:f8 wake:f8 stream:i8 queued:i4 logged:i4",
    "choices": "current:i8 pending:i8 remembered:i8 since:f8 firm:f8 lands:f8 whims_until:f8",
    "scores": "f8",
    "whims": "f8",
    "events": "i2",
    "log": _ENTRY,
    "tasks": "node:i8 status:i8 count:i8 mark:f8",
    "arguments": "f8",
    "ready": "f8",
    "serials": "i8",
    "board": "f8",
}
_MEMBER = "id:i4 home:i4 difficulty:i4 present:u1 alive:u1 pinned:u1 solo:u1"
_VERSION_2 = {
    "agent": _MEMBER,
    "squad": _MEMBER,
    "minds": "due:f8 wake:f8 stream:u4 queued:u2 logged:u2",
    "choices": "current:i2 pending:i2 remembered:i2 picked_by:i2 since:f8 whims_until:f8 firm:f8 lands:f8 picked_at:f8",
    "scores": "f8",
    "whims": "f8",
    "events": "i2",
    "log": _ENTRY,
    "tasks": "node:i4 status:i4 count:i8 mark:f8",
    "arguments": "f8",
    "ready": "f8",
    "serials": "i8",
    "tenures": "f8",
    "offers": "f8",
    "offered": "f8",
    "aims": _AIM,
    "pledges": "f8",
    "board": "f8",
}


def _item(fields: str) -> np.dtype[Any]:
    if ":" not in fields:
        return np.dtype(f"<{fields}")
    return np.dtype([(name, f"<{kind}") for name, kind in (field.split(":") for field in fields.split())])


def layouts_of(brain: Brain, scope: str) -> tuple[Layout, Layout]:
    """Of version 1, and of version 2."""
    widths = _widths(brain, scope)
    old, new = (
        {name: (_item(fields), widths[name]) for name, fields in version.items() if name in widths}
        for version in (_VERSION_1, _VERSION_2)
    )
    return old, new


def _widths(brain: Brain, scope: str) -> dict[str, int]:
    loaded = loaded_of(brain)
    chart, targets = loaded.maps[scope].chart, loaded.definition.model.targets.values()
    exits = [request for conduct in chart.conducts for request in conduct.on_exit]
    tasks, arguments = np.max([_places_under(chart, state) for state in chart.selectors[0].states], axis=0)
    cooldowns = sum(node.kind == Kind.COOLDOWN for node in chart.nodes())
    widths = {
        scope: 1,
        "minds": 1,
        "choices": len(chart.selectors),
        "scores": len(chart.spots),
        "whims": len(chart.spots),
        "events": QUEUED_EVENTS * bool(chart.events),
        "log": chart.model.log,
        "tasks": int(tasks) + len(exits),
        "arguments": int(arguments) + _arguments(exits),
        "ready": cooldowns + sum(bool(spot.model.cooldown) for spot in chart.spots),
        "serials": 1,
        "board": Board(loaded.contract, len(brain.genes)).widths["agent" if scope == "agent" else "squad"],
    }
    of_agents = {
        "tenures": int(bool(brain.roles)),
        "offers": sum(target.max for target in targets),
        "offered": sum(target.max * len(target.keys) for target in targets),
        "aims": len(targets),
        "pledges": sum(len(target.sums) for target in targets),
    }
    return widths | of_agents if scope == "agent" else widths


def _arguments(nodes: list[Node]) -> int:
    return sum(isinstance(value, Read) for node in nodes for _, value in node.params)


def _places_under(chart: Chart, state: int) -> Array:
    """The tasks and the arguments of a state and all below it. Siblings share theirs, and regions do not."""
    spot, conduct = chart.spots[state], chart.conducts[state]
    nodes = [*(conduct.tree.walk() if conduct.tree else ()), *conduct.on_enter]
    below = np.array([(0, 0), *(_places_under(chart, child) for child in spot.children)])
    return np.array([len(nodes), _arguments(nodes)]) + (below.sum(axis=0) if spot.inner == NONE else below.max(axis=0))


def row_size(layout: Layout) -> int:
    return sum(item.itemsize * width for item, width in layout.values())


def unpack(data: memoryview, layout: Layout, count: int) -> Rows:
    """Each array is flat."""
    rows, start = {}, 0
    for name, (item, width) in layout.items():
        rows[name] = np.frombuffer(data, item, count * width, start)
        start += rows[name].nbytes
    return rows


def convert(rows: Mapping[str, Array], layout: Layout) -> Rows:
    """Fields go by name, and those that are new are zero. Raises `ValueError` for a number that does not fit."""
    converted = {}
    for name, (item, _) in layout.items():
        array = converted[name] = np.zeros(len(rows[name]), item)
        shared = set(item.names or ()) & set(rows[name].dtype.names or ())
        for own, given in [(array[field], rows[name][field]) for field in shared] or [(array, rows[name])]:
            own[:] = given
            if own.dtype != given.dtype and (own != given).any():
                raise ValueError(f"a number of its {name} is out of range")
    return converted


def upgraded(rows: Rows, layout: Layout) -> Rows:
    new = convert(rows, layout)
    if "squad" in new:
        new["squad"]["alive"] = 1
    elif count := len(new["agent"]):  # when a waiting pick was made; why is not known
        choices = new["choices"].reshape(count, -1)
        reactions = new["board"].reshape(-1, count)[AGENT_COLUMNS["reaction"]]
        with np.errstate(all="ignore"):
            choices["picked_at"] = np.where(choices["pending"] == NONE, 0.0, choices["lands"] - reactions[:, None])
    return new
