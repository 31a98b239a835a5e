"""A replay as the page reads it: an index that needs no simulation, and reels of decisions that do."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from tfaai.api.handle import handle_of
from tfaai.api.members import Agent
from tfaai.api.world import link_of
from tfaai.arrays import Array
from tfaai.brain import Brain, definition_of, loaded_of
from tfaai.errors import ContractError
from tfaai.explaining.explanation import explain
from tfaai.explaining.inputs import Given
from tfaai.fuzzy.curves import stepped_memberships
from tfaai.inspector.arena import describe_scene, teams_of
from tfaai.inspector.charts import describe_brain, steepnesses_of
from tfaai.inspector.curves import terms_read
from tfaai.inspector.packing import deflate, pack
from tfaai.inspector.sheet import Sheet
from tfaai.inspector.tracing import Traced, traced
from tfaai.replay.reader import Member, Replay, before_turn, playback_of

MOST_AGENTS = 64
REEL = 512  # steps; a multiple of a replay's blocks, so that each reel starts from a snapshot


class Film:
    """Shows at most `MOST_AGENTS` agents, from the id `first_agent` on, with their squads.

    With `on_bench` nothing happens in the replay, so the page opens at its end and on the sliders.
    """

    def __init__(
        self, replay: Replay, title: str, notes: Sequence[str] = (), first_agent: int = 0, on_bench: bool = False
    ) -> None:
        agents = [member for member in replay.cast if member.scope == "agent"]
        self._agents = [agent for agent in agents if agent.id >= first_agent][:MOST_AGENTS]
        if not self._agents:
            raise ContractError(f"{title} has no agent{f' from id {first_agent} on' if agents else 's'} to show.")
        self._replay, self._title, self._on_bench = replay, title, on_bench
        count = f"{len(agents)} agent{'s' * (len(agents) > 1)}"
        self._notes = [
            *notes,
            count if agents == self._agents else f"{len(self._agents)} of {count}; see --first-agent",
        ]
        if not replay.complete:
            self._notes.append("the recording was cut off")
        self.reels = max(1, -(-(len(replay) - 1) // REEL))
        self._minds = list(self._lanes())
        self._places = {(mind.scope, mind.id): place for place, mind in enumerate(self._minds)}
        self._sheets = {
            (number, scope): Sheet(brain, scope)
            for number, brain in enumerate(replay.brains)
            for scope in (("squad", "agent") if definition_of(brain).squad else ("agent",))
        }

    def _lanes(self) -> Iterator[Member]:
        """Each squad above its agents. One that has no intents and one agent needs no lane."""
        for squad in self._replay.cast:
            agents = [agent for agent in self._agents if agent.squad == squad.id] if squad.scope == "squad" else []
            if len(agents) > 1 or (agents and self._replay.brains[squad.brain].intents):
                yield squad
            yield from agents

    @cached_property
    def index(self) -> dict[str, Any]:
        replay, paths = self._replay, dict[tuple[str, ...], int]()
        teams = teams_of(replay.scene)
        squads = {agent.squad: agent.id for agent in self._agents}
        minds: list[dict[str, Any]] = [
            mind._asdict()
            | {"team": teams.get(squads[mind.squad], list(squads).index(mind.squad)), "frames": [], "paths": []}
            for mind in self._minds
        ]
        for switch in replay.switches:
            if (place := self._places.get((switch.scope, switch.id))) is not None:
                minds[place]["frames"].append(switch.frame)
                minds[place]["paths"].append(paths.setdefault(switch.active, len(paths)))
        return {
            "title": self._title,
            "notes": self._notes,
            "start": len(replay) - 1 if self._on_bench else 1,
            "tab": "senses" if self._on_bench else "why",
            "reel": REEL,
            "times": deflate(replay.times.astype("<f8").tobytes()),
            "brains": [describe_brain(brain, float(replay.times.max())) for brain in replay.brains],
            "minds": minds,
            "paths": list(paths),
            "scene": replay.scene and describe_scene(replay.scene),
        }

    def reel(self, number: int) -> dict[str, Any]:
        """The turns of the steps that lead to frames `number * REEL + 1` to `(number + 1) * REEL`."""
        ids = {scope: [mind.id for mind in self._minds if mind.scope == scope] for scope in ("squad", "agent")}
        last = min((number + 1) * REEL, len(self._replay) - 1)
        trees, decisions, ordered = (defaultdict[tuple[int, int], list[Array]](list) for _ in range(3))
        for some in traced(playback_of(self._replay), number * REEL, last, ids["squad"], ids["agent"]):
            statuses = np.vstack([some.frames_of(some.ticks), some.ticks["statuses"].T])
            self._share_out(statuses, some, some.ticks, trees)
            if len(some.turns):
                frames = some.frames_of(some.turns)
                table = self._sheets[some.brain, some.scope].table(some.turns, frames)
                self._share_out(table, some, some.turns, decisions)
                if some.scope == "agent":
                    self._share_out(
                        np.vstack([frames, some.turns["states"]["is_ordered"].T]), some, some.turns, ordered
                    )
        parts, orders, forms = [], [], {}
        for (mind, brain), tables in trees.items():
            table = _changes(np.hstack(tables))
            parts.append({"mind": mind, "brain": brain, "trees": pack(table, [1.0] * len(table))})
        for (mind, brain), tables in decisions.items():
            scope = self._minds[mind].scope
            sheet = self._sheets[brain, scope]
            forms[f"{brain} {scope}"] = sheet.form
            parts.append({"mind": mind, "brain": brain, "decisions": pack(np.hstack(tables), sheet.scales)})
        for (mind, brain), tables in ordered.items():
            orders += _orders(self._replay.brains[brain], mind, np.hstack(tables))
        return {"parts": parts, "orders": sorted(orders), "forms": forms}

    def _share_out(
        self, table: Array, some: Traced, records: Array, kept: Mapping[tuple[int, int], list[Array]]
    ) -> None:
        """The table has a column for each record. Each goes to the list of its mind and brain."""
        ids = records["turn"]["id"]
        for identity in np.unique(ids).tolist():
            kept[self._places[some.scope, identity], some.brain].append(table[:, ids == identity])

    def suppose(
        self, scope: str, id: int, frame: int, given: Given, difficulty: str | None, why_not: str | None
    ) -> dict[str, Any]:
        """The last decision again, with other inputs. An empty `difficulty` is the engine's default."""
        world, who, dt = before_turn(self._replay, scope, id, frame)
        if difficulty is not None:
            who.difficulty = None
            (who.squad if isinstance(who, Agent) else who).difficulty = difficulty or None
        found = explain(link_of(world).core, handle_of(who), who.brain, why_not, given, dt)
        definition, steepness = definition_of(who.brain), steepnesses_of(who.brain)[found["difficulty"] or ""]

        def membership(key: str, term: str) -> float:
            return float(stepped_memberships(definition.terms[key][term], np.array([found["keys"][key]]), steepness)[0])

        found["memberships"] = {
            key: {rule.term: membership(key, rule.term) for rule in rules}
            for key, rules in terms_read(definition, loaded_of(who.brain).maps[scope]).items()
            if key in found["keys"]
        }
        return found


def _changes(table: Array) -> Array:
    """The first column, and those that differ from the one before in more than their frame."""
    return table[:, np.r_[True, (table[1:, 1:] != table[1:, :-1]).any(axis=0)]]


def _orders(brain: Brain, mind: int, ordered: Array) -> list[tuple[int, int, list[str]]]:
    """Each frame at which the agent's orders changed, with the states ordered from then on."""
    return [(frame, mind, list(compress(brain.tactic_paths, flags))) for frame, *flags in _changes(ordered).T.tolist()]
