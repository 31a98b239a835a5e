"""The names of a case's squads and agents, and whom each name stands for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tfaai.testing.model import SpawnedAgent

WORLD = "world"


class Subject(NamedTuple):
    """An agent that an expectation is about."""

    agent: str
    owner: str  # whose states, scores, requests and changes are meant: its own, or its squad's if that was named


@dataclass
class Cast:
    squads: list[str]
    squad_of: dict[str, str] = field(default_factory=dict)  # by agent, in spawn order
    groups: dict[str, list[str]] = field(default_factory=dict)  # the agents that were spawned with a count

    @property
    def names(self) -> list[str]:
        return [*self.groups, *self.squad_of, *self.squads, WORLD]

    def __contains__(self, name: str) -> bool:
        return name in self.squad_of or name in self.groups or name == WORLD or name in self.squads

    def copy(self) -> "Cast":
        return Cast(self.squads, dict(self.squad_of), dict(self.groups))

    def spawn(self, name: str, agent: SpawnedAgent) -> list[str]:
        """Returns the new names: `wolf`, or with a count `wolf.1`, `wolf.2` and so on."""
        names = [name] if agent.count is None else [f"{name}.{number + 1}" for number in range(agent.count)]
        if agent.count is not None:
            self.groups[name] = names
        self.squad_of |= dict.fromkeys(names, agent.squad or self.squads[0])
        return names

    def agents(self, who: Iterable[str]) -> list[str]:
        """Living and dead, each once."""
        return list(dict.fromkeys(agent for name in dict.fromkeys(who) for agent in self._agents(name)))

    def _agents(self, name: str) -> list[str]:
        if name in self.squad_of:
            return [name]
        if name in self.groups:
            return [agent for agent in self.groups[name] if agent in self.squad_of]
        return [agent for agent, squad in self.squad_of.items() if name in (WORLD, squad)]

    def named_squads(self, who: Iterable[str]) -> list[str]:
        """The world stands for all of them."""
        names = set(who)
        return [squad for squad in self.squads if WORLD in names or squad in names]

    def subjects(self, who: Iterable[str]) -> list[Subject]:
        return [
            Subject(agent, name if name == self.squad_of[agent] else agent)
            for name in dict.fromkeys(who)
            for agent in self._agents(name)
        ]
