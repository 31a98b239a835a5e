"""Turns a world into updates for replicas."""

from typing import Any

import numpy as np
from pydantic_core import to_json

from tfaai.api.world import World, link_of
from tfaai.arrays import Array
from tfaai.errors import ContractError
from tfaai.replication.picture import SCOPES, Call, Names, differences, members, replicated_calls
from tfaai.replication.update import VERSION


class Publisher:
    """Compares the world with how it last saw it, so spawns, restores and reloads need no care. It changes nothing."""

    def __init__(self, world: World) -> None:
        if not isinstance(world, World):
            raise ContractError(f"A Publisher takes a World, not {type(world).__name__}.")
        self._world = world
        self._names = Names()
        self._number = -1
        self._members: list[Array] = [np.zeros((3, 0), np.int64)] * len(SCOPES)
        # Cues have ids of their own: a request's id would tell how many other requests its owner has made.
        self._cues: dict[Call, int] = {}
        self._open: dict[int, Call] = {}  # by cue
        self._next_cue = 0
        self._clock = (world.tick, world.time)

    def update(self) -> str:
        """What has changed since the last call, for every replica. Call it after each step. The first is full."""
        with link_of(self._world).core:
            return self._update()

    def full(self) -> str:
        """All that the updates so far add up to, for a replica that joins late or has missed one."""
        with link_of(self._world).core:
            if self._number < 0:
                return self._update()
            squads, agents = self._members
            return self._encoded(squads, agents, self._open, full=True, removed_squads=[], removed_agents=[], ended=[])

    def _update(self) -> str:
        link, before, known = link_of(self._world), self._members, self._cues
        self._number += 1
        self._clock = link.core.describe_world()[1:3]
        self._members = [members(link, scope, self._names) for scope in SCOPES]
        calls = replicated_calls(link)
        # A call that had ended is open again only after a restore, and is then a new cue.
        fresh = [
            call for call, is_open in calls.items() if call not in known or (is_open and known[call] not in self._open)
        ]
        started = dict(enumerate(fresh, self._next_cue))
        self._next_cue += len(started)
        self._cues = {call: known[call] for call in calls if call in known} | {c: cue for cue, c in started.items()}
        was_open, self._open = self._open, {cue: call for call, cue in self._cues.items() if calls[call]}
        (squads, gone_squads), (agents, gone_agents) = map(differences, before, self._members)
        ended = sorted((was_open.keys() | started.keys()) - self._open.keys())
        return self._encoded(
            squads,
            agents,
            started,
            full=not self._number,
            removed_squads=gone_squads,
            removed_agents=gone_agents,
            ended=ended,
        )

    def _encoded(self, squads: Array, agents: Array, cues: dict[int, Call], **rest: Any) -> str:
        spelled = self._names.spelled
        update = {
            "version": VERSION,
            "number": self._number,
            "tick": self._clock[0],
            "time": self._clock[1],
            "squads": list(zip(squads[0].tolist(), spelled(squads[1]), spelled(squads[2]), strict=True)),
            "agents": list(zip(agents[0].tolist(), agents[1].tolist(), spelled(agents[2]), strict=True)),
            "cues": [
                {"id": cue, "scope": call.scope, "who": call.who, "verb": call.verb, "params": dict(call.params)}
                for cue, call in sorted(cues.items())
            ],
        }
        return to_json(update | rest).decode()


def switch_world(publisher: Publisher, world: World) -> None:
    """Go on with another world, as if the first had been restored to it. Updates and cues keep their numbering."""
    publisher._world = world
