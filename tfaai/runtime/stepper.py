"""Hands a cohort's arrays to the compiled step, on one thread or several."""

from concurrent.futures import Executor
from itertools import pairwise

import numpy as np

from tfaai.blackboard.columns import Board
from tfaai.fuzzy.machine import LANES
from tfaai.graph.machine import Machine
from tfaai.native import Array
from tfaai.runtime.compiler import Compiled
from tfaai.runtime.kernel.frame import CHANNEL, Frame, Roster
from tfaai.runtime.kernel.picking import muster
from tfaai.runtime.kernel.step import advance
from tfaai.runtime.rows import Rows
from tfaai.trees.actor import CHANGE, SEAT, Actor, Journal

FEWEST_PER_THREAD = 128  # agents; with fewer, waking a thread costs more than it saves


class Stepper:
    def __init__(self, compiled: Compiled, squads: Rows, agents: Rows, world: Array, threads: int) -> None:
        self.mustered = False  # whether the roster matches who is alive
        self._compiled = compiled
        self._squads, self._agents, self._world = squads, agents, world
        self._journals = [Journal(changes=np.empty(256, CHANGE), length=np.zeros(1, np.int64)) for _ in range(threads)]
        self._frames: list[Frame] = []
        self._leases: tuple[object, object] = (None, None)
        self._by_squad: tuple[object, int, Array, Array] | None = None
        self._bounds = (compiled.squad.most_changes(0), compiled.agent.most_changes(0))

    @property
    def frame(self) -> Frame:
        """The first thread's frame. Frames are made again whenever the arrays have moved."""
        if self._leases[0] is not self._squads.lease or self._leases[1] is not self._agents.lease:
            self._leases = (self._squads.lease, self._agents.lease)
            roster = self._roster()
            self._frames = [self._frame(roster, journal) for journal in self._journals]
            self.mustered = False
        return self._frames[0]

    @property
    def roster(self) -> Roster:
        roster = self.frame.roster
        if not self.mustered:
            muster(roster, self._agents.board, self._agents.count, self._squads.count)
            self.mustered = True
        return roster

    def enrolled(self, squad: int) -> Array:
        """The rows of a squad's agents, living or dead. The roster lists only the living."""
        agents = self._agents
        homes = agents.who["squad"][: agents.count]
        if self._by_squad is None or self._by_squad[0] is not agents.lease or agents.count > self._by_squad[1] + 256:
            order = np.argsort(homes, kind="stable")
            self._by_squad = (agents.lease, agents.count, order, homes[order])
        _, indexed, order, sorted_homes = self._by_squad
        start, stop = np.searchsorted(sorted_homes, (squad, squad + 1))
        rows = np.concatenate([order[start:stop], indexed + np.flatnonzero(homes[indexed:] == squad)])
        return rows[agents.who["present"][rows] != 0]

    def expect_events(self, queued: int) -> None:
        """From now on, leave room in the journal for the changes of turns with this many events."""
        needed = (self._compiled.squad.most_changes(queued), self._compiled.agent.most_changes(queued))
        self._bounds = max(self._bounds, needed)

    def step(self, now: float, horizon: float, dt: float, pool: Executor | None) -> None:
        starts, squads = self.roster.starts, self._squads.count
        if pool is None:
            self._run(self._frames[0], 0, squads, now, horizon, dt)
        else:
            living = int(starts[squads])
            threads = max(1, min(len(self._frames), living // FEWEST_PER_THREAD))
            cuts = np.searchsorted(starts[:squads], [living * part // threads for part in range(1, threads)]).tolist()
            spans = list(pairwise([0, *cuts, *[squads] * (len(self._frames) - len(cuts))]))
            self.forget_changes()
            jobs = [pool.submit(self._run, self._frames[i], *spans[i], now, horizon, dt) for i in range(1, threads)]
            try:
                self._run(self._frames[0], *spans[0], now, horizon, dt)
            finally:
                for job in jobs:
                    job.result()

    def changes(self) -> list[Array]:
        return [journal.changes[: journal.length[0]] for journal in self._journals]

    def forget_changes(self) -> None:
        for journal in self._journals:
            journal.length[0] = 0

    def _run(self, frame: Frame, first: int, stop: int, now: float, horizon: float, dt: float) -> None:
        journal = frame.agent.actor.journal
        journal.length[0] = 0
        while (first := advance(frame, first, stop, now, horizon, dt, *self._bounds)) < stop:
            larger = np.empty(len(journal.changes) * 2, CHANGE)
            larger[: journal.length[0]] = journal.changes[: journal.length[0]]
            journal.changes = larger

    def _roster(self) -> Roster:
        agents, squads = self._agents.capacity, self._squads.capacity
        return Roster(
            agents=self._agents.who,
            starts=np.zeros(squads + 1, np.int64),
            leaders=np.zeros(squads, np.int64),
            turned=np.zeros(squads, np.bool_),
            totals=np.zeros((self._compiled.totals, squads)),
            held=np.zeros((self._compiled.held, agents)),
            **{name: np.zeros(agents, np.int64) for name in ("members", "picked", "mates")},
        )

    def _frame(self, roster: Roster, journal: Journal) -> Frame:
        compiled, values = self._compiled, np.zeros((self._compiled.registers, LANES))
        return Frame(
            plan=compiled.plan,
            roster=roster,
            board=Board(agent=self._agents.board, squad=self._squads.board, world=self._world),
            squad=_machine(self._squads, values, journal),
            agent=_machine(self._agents, values, journal),
            squads=self._squads.who,
            **{name: self._agents.arrays[name] for name in ("tenures", "offers", "offered", "aims", "pledges")},
            seat=np.zeros(1, SEAT),
            values=values,
            lane_agents=np.zeros(LANES, np.int64),
            lane_squads=np.zeros(LANES, np.int64),
            briefs=np.zeros((len(compiled.squad.chart.selectors), LANES), np.int64),
            channels=np.zeros(compiled.channels, CHANNEL),
            heights=np.zeros(compiled.blocks.most_samples),
        )


def _machine(rows: Rows, values: Array, journal: Journal) -> Machine:
    layout, arrays = rows.layout, rows.arrays
    states, levels = len(layout.chart.spots), len(layout.chart.selectors)
    return Machine(
        tables=layout.tables,
        actor=Actor(
            of_squad=int(rows.scope == "squad"),
            nodes=layout.nodes,
            bindings=layout.bindings,
            values=values,
            journal=journal,
            **{name: arrays[name] for name in ("tasks", "arguments", "ready", "serials")},
        ),
        **{name: arrays[name] for name in ("minds", "choices", "scores", "whims", "events", "log")},
        utilities=np.zeros((states, LANES)),
        eligible=np.zeros(states, np.bool_),
        stirred=np.zeros(states, np.int64),
        settled=np.zeros(levels, np.int64),
        queue=np.zeros(states, np.int64),
    )
