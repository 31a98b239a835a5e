"""Reads minds as the host sees them: active states, open requests, and the changes that ending them makes."""

import numpy as np

from tfaai.graph.chart import NONE
from tfaai.native import Array
from tfaai.runtime.rows import Rows
from tfaai.trees.actor import CHANGE, Happening, Status
from tfaai.trees.nodes import Kind


def active_states(table: Rows, rows: Array) -> Array:
    """A mask of rows x states."""
    states = table.layout.tables.states
    chosen = np.where(states["level"] == NONE, states["parent"], np.arange(len(states)))  # a region, with its parent
    return table.currents[rows][:, states["level"][chosen]] == chosen


def open_requests(table: Rows, tasks: Array) -> Array:
    """A mask like `tasks`."""
    if not tasks.size:
        return np.zeros(tasks.shape, np.bool_)
    return (tasks["status"] == Status.RUNNING) & (table.layout.nodes["kind"][tasks["node"]] == Kind.REQUEST)


def farewells(table: Rows, rows: Array) -> Array:
    """A cancel for each open request of these rows, then an exit for each active state, the deepest first."""
    tasks, paths = table.arrays["tasks"][rows], table.layout.chart.paths
    owners, places = np.nonzero(open_requests(table, tasks))
    order = np.argsort([-path.count(".") for path in paths], kind="stable")
    leavers, states = np.nonzero(active_states(table, rows)[:, order])
    changes = np.zeros(len(owners) + len(leavers), CHANGE)
    cancels, exits = changes[: len(owners)], changes[len(owners) :]
    cancels["kind"], exits["kind"] = Happening.CANCEL, Happening.EXIT
    cancels["serial"] = tasks["count"][owners, places]
    cancels["subject"], exits["subject"] = table.layout.nodes["verb"][tasks["node"][owners, places]], order[states]
    changes["id"] = table.ids[rows][np.concatenate([owners, leavers])]
    changes["of_squad"] = table.scope == "squad"
    return changes


def in_order(parts: list[Array]) -> Array:
    """Changes of squads and then of agents, each by id and then as they happened, so threads make no difference."""
    changes = np.concatenate([np.zeros(0, CHANGE), *parts], dtype=CHANGE)
    return changes[np.lexsort((changes["id"], -changes["of_squad"]))]
