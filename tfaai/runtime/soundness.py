"""Checks state that came from outside. Compiled code has no bounds checks, so every index is tested here."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tfaai.blackboard.columns import AgentColumn, SquadColumn
from tfaai.graph.chart import NONE
from tfaai.native import Array
from tfaai.runtime.cohort import Cohort
from tfaai.runtime.rows import Rows

State = Mapping[str, Array]


def check_state(cohort: Cohort, world: Array, squads: State, agents: State, next_ids: Mapping[str, int]) -> None:
    """Raises `ValueError`, naming what is out of range."""
    _within(world.T, *cohort.contract.ranges["world"], "a key")
    for table, state in ((cohort.squads, squads), (cohort.agents, agents)):
        who = state["who"]
        _within(np.diff(who["id"], prepend=-1, append=next_ids[table.scope]), 1, np.inf, "an id")
        _within(who["present"], 1, 1, "a removed row")
        _within(who["difficulty"], NONE, len(cohort.brain.difficulties) - 1, "a difficulty")
        _within(state["board"], *cohort.contract.ranges[table.scope], "a key")
        _check_minds(table, state)
    _within(agents["who"]["squad"], 0, len(squads["who"]) - 1, "an agent's squad")
    _within(agents["board"][:, AgentColumn.GENES :][:, : len(cohort.brain.genes)], 0, 1, "a gene")
    _within(agents["board"][:, AgentColumn.TOP_K], 1, 1000, "top_k")
    _within(agents["board"][:, AgentColumn.STEEPNESS], 0.25, 4, "a steepness")
    _within(squads["board"][:, SquadColumn.STEEPNESS], 0.25, 4, "a steepness")
    _within(agents["offers"], NONE, 2**53, "a candidate")
    _check_offered(cohort, agents)


def check_crowds(crowds: Sequence[tuple[int, Any]], next_id: int, cohorts: Sequence[tuple[Array, Array]]) -> None:
    """Each crowd must be a run of squads and a run of agents within one cohort."""
    for identity, (first_squad, first_agent, squads, size) in crowds:
        sound = (
            all(type(n) is int for n in (identity, first_squad, first_agent, squads, size)) and min(squads, size) > 0
        )
        if not (sound and 0 <= identity < next_id) or not any(
            _holds_run(squad_rows["id"], first_squad, squads)
            and _holds_run(agent_rows["id"], first_agent, squads * size)
            for squad_rows, agent_rows in cohorts
        ):
            raise ValueError("a crowd lacks its members")


def _holds_run(ids: Array, first: int, count: int) -> bool:
    return np.count_nonzero((ids >= first) & (ids < first + count)) == count


def _within(values: Array, low: Any, high: Any, what: str) -> None:
    if values.size and not ((values >= low) & (values <= high)).all():
        raise ValueError(f"{what} is out of range")


def _check_offered(cohort: Cohort, agents: State) -> None:
    for target, limits in zip(
        cohort.brain._compiled.plan.targets, cohort.brain._compiled.offer_limits.values(), strict=True
    ):
        cells = agents["offered"][:, target.first_cell :][:, : target.keys * target.most]
        offered = agents["offers"][:, target.first_place :][:, : target.most] != NONE
        values = cells.reshape(len(cells), target.keys, target.most).transpose(0, 2, 1)[offered]
        _within(values, limits["low"], limits["high"], "a candidate's key")


def _check_minds(table: Rows, state: State) -> None:
    layout, minds, choices = table.layout, state["minds"], state["choices"]
    levels, states = layout.tables.levels, layout.tables.states
    for field in ("current", "pending", "remembered"):
        _within(
            np.where(choices[field] == NONE, levels["first"], choices[field]),
            levels["first"],
            levels["stop"] - 1,
            "a state",
        )
    active = choices["current"] != NONE
    for number, selector in enumerate(layout.chart.selectors[1:], 1):
        owner = selector.owner if states[selector.owner].level != NONE else states[selector.owner].parent
        if (active[:, number] != (choices["current"][:, states[owner].level] == owner)).any():
            raise ValueError("a nested state is active without its parent, or the other way round")
    if ((choices["pending"] != NONE) & ~active).any():
        raise ValueError("an inactive level is about to switch")
    _within(minds["queued"], 0, layout.event_room, "an event queue")
    _within(minds["logged"], 0, max(layout.chart.model.log - 1, 0), "a log")
    _within(minds["stream"], 0, 2**32 - 1, "a random stream")
    _within(state["events"], 0, len(layout.chart.events) - 1, "an event")
    _within(state["log"]["state"], NONE, len(states) - 1, "a logged state")
    tasks = state["tasks"]
    _within(tasks["status"], 0, 3, "a task")
    _within(tasks["node"], 0, len(layout.nodes) - 1, "a tree node")
