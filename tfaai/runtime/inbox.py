"""What the host leaves for the next step, other than keys: events and offers."""

from collections.abc import Sequence

import numpy as np

from tfaai.errors import ContractError, index_of
from tfaai.graph.machine import MOST_QUEUED_EVENTS
from tfaai.native import Array
from tfaai.runtime.cohort import Cohort
from tfaai.runtime.kernel.exchange import BAD_ID, BAD_VALUE, TWICE, store_offers
from tfaai.runtime.rows import Rows


def send(cohort: Cohort, event: str, agents: Array, squads: Sequence[int] = ()) -> None:
    """Queue an event for those of these rows that are alive and whose graph listens for it, or for none of them."""
    index_of(event, cohort.brain.events, f"an event of '{cohort.brain.name}'")
    living = agents[cohort.agents.who["alive"][agents] != 0]
    everyone: list[tuple[Rows, Array]] = [(cohort.agents, living), (cohort.squads, np.array(squads, np.int64))]
    if squads and not len(living):
        return  # the squad idles, and would only store up stale news
    listeners = [(table, rows) for table, rows in everyone if len(rows) and event in table.layout.chart.events]
    busiest = max((int(table.arrays["minds"]["queued"][rows].max()) for table, rows in listeners), default=0)
    if busiest >= MOST_QUEUED_EVENTS:
        raise ContractError(f"At most {MOST_QUEUED_EVENTS} events can wait for one step, so '{event}' was not sent.")
    cohort.stepper.expect_events(busiest + 1)
    for table, rows in listeners:
        minds = table.arrays["minds"]
        table.arrays["events"][rows, minds["queued"][rows]] = table.layout.chart.events.index(event)
        minds["queued"][rows] += 1
        minds["wake"][rows] = -np.inf


def keys_of_target(cohort: Cohort, kind: str, candidates: int) -> tuple[str, ...]:
    """The keys of a target, if it takes this many candidates."""
    targets = cohort.brain.targets
    if type(kind) is not str or kind not in targets:
        index_of(kind, tuple(targets), f"a target of '{cohort.brain.name}'")
    if candidates > targets[kind].max:
        raise ContractError(
            f"'{kind}' takes at most {targets[kind].max} candidates, not {candidates}. Raise its 'max'."
        )
    return targets[kind].keys


def offer(cohort: Cohort, kind: str, start: int, ids: Array, values: Array) -> None:
    """Store `ids` (agents x candidates) and `values` (keys x agents x candidates) from row `start` on."""
    keys = keys_of_target(cohort, kind, ids.shape[1])
    limits = cohort.brain._compiled.offer_limits
    fault, key, agent, place = store_offers(
        cohort.stepper.frame, list(limits).index(kind), start, limits[kind], ids, values
    )
    if fault == BAD_ID:
        raise ContractError(f"A candidate's id must be from 0 to 2**53, or -1 for none, not {ids[agent, place]}.")
    if fault == TWICE:
        raise ContractError(f"Agent {agent} is offered candidate {ids[agent, place]} twice.")
    if fault == BAD_VALUE:
        raise cohort.contract[keys[key]].refusal(values[key, agent, place].item(), f" at index {agent}, {place}")
