"""Checks what a case gives to a brain, by trying it in a scratch world, so that the API's own rules decide."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tfaai.api.world import World
from tfaai.brain import Brain, loaded_of
from tfaai.errors import ContractError
from tfaai.model import Report, Where
from tfaai.testing.model import SpawnedAgent
from tfaai.testing.stage import scope_of_key


def id_in(text: str) -> int | None:
    """A candidate's id, which is a name in the file. Each has one spelling, so that none is offered twice."""
    is_plain = text.isascii() and text.isdigit() and len(text) < 20 and text == str(int(text))
    return int(text) if is_plain else None


class ActionCheck:
    def __init__(self, brain: Brain, report: Report) -> None:
        self._brain, self._report = brain, report
        self._world = World()
        self._squad = self._world.add_squad(brain)
        self._agent = self._squad.add_agent()

    @contextmanager
    def _trying(self, where: Where) -> Iterator[None]:
        try:
            yield
        except ContractError as error:
            self._report.error(where, "bad-value", str(error))

    def name(self, name: str | None, where: Where, what: str, known: Collection[str]) -> bool:
        """Whether it is one of the known names, or was left out."""
        if name is not None and name not in known:
            self._report.unknown(where, what, name, known)
        return name is None or name in known

    def agent(self, agent: SpawnedAgent, where: Where) -> None:
        brain, at = self._brain, (*where, "genome")
        self.name(agent.difficulty, (*where, "difficulty"), "difficulty", brain.difficulties)
        self.name(agent.role, (*where, "role"), "role", brain.roles)
        if agent.genome is None or isinstance(agent.genome, str):
            self.name(agent.genome, at, "genome", brain.genomes)
        elif not isinstance(agent.genome, dict):
            self._report.error(at, "bad-value", "A genome is a name, or genes as in {aggression: 0.8}.")
        else:
            for gene, value in agent.genome.items():
                if self.name(gene, (*at, gene), "gene", brain.genes):
                    with self._trying((*at, gene)):
                        self._squad.add_agent({gene: value}).remove()

    def write(self, key: str, value: Any, where: Where) -> None:
        if key in loaded_of(self._brain).contract or self.name(key, where, "key", self._brain.keys):
            holders: dict[str, Any] = {"agent": self._agent, "squad": self._squad, "world": self._world}
            with self._trying(where):
                holders[scope_of_key(self._brain, key)][key] = value

    def offer(self, scope: str, target: str, candidates: Mapping[str, Mapping[str, Any]], where: Where) -> None:
        if not self.name(target, where, "target", self._brain.targets):
            return
        listed = self._brain.targets[target].keys
        points = (key.rpartition(".")[0] for key in listed if key not in self._brain.keys)
        known = [*points, *listed]
        sound: dict[int, dict[str, Any]] = {}
        for text, keys in candidates.items():
            if (identity := id_in(text)) is None:
                self._report.error((*where, text), "bad-value", f"'{text}' is not an id. Use a whole number from 0.")
                continue
            sound[identity] = {}
            for key, value in keys.items():
                if key not in known:
                    self._report.unknown((*where, text, key), "key", key, known, of=target)
                    continue
                with self._trying((*where, text, key)):
                    self._agent.offer(target, {0: {key: value}})
                    sound[identity][key] = value
        with self._trying(where):
            if scope == "world":
                self._world.offer(self._brain, target, sound)
            else:
                (self._squad if scope == "squad" else self._agent).offer(target, sound)
