"""Holds a stage to an expectation, one fact at a time."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from tfaai.model import Where
from tfaai.testing.cast import Subject
from tfaai.testing.model import Expectation
from tfaai.testing.requests import are_among, requests_in_words, wanted_request
from tfaai.testing.stage import Stage
from tfaai.testing.values import in_words, matches


class Fact(NamedTuple):
    holds: bool
    where: Where  # within the expectation
    who: str  # the agent or squad whose explanation bears on it
    topic: str  # such as "the tactic of ann"
    wanted: Any  # a value, or words for one
    found: Any
    missing: str | None = None  # a state that `who` should be in, to ask why not
    relation: str = "be"

    def expected(self, is_banned: bool = False) -> str:
        return f"{self.topic} {'never ' * is_banned}to {self.relation} {in_words(self.wanted)}"


def unmet(stage: Stage, who: list[str], expectation: Expectation) -> Fact | None:
    """The first fact that does not hold."""
    look = _Look(stage, expectation)
    facts = chain(*map(look.facts, stage.cast.subjects(who)), look.counts(who))
    return next((fact for fact in facts if not fact.holds), None)


def met(stage: Stage, who: list[str], expectation: Expectation) -> list[Fact]:
    """The facts of the first subject for which all hold. Empty if there is none."""
    look = _Look(stage, expectation)
    counts = list(look.counts(who))
    for subject in stage.cast.subjects(who) if all(fact.holds for fact in counts) else ():
        if all(fact.holds for fact in look.facts(subject)):
            return [*look.facts(subject), *counts]
    return []


class _Look:
    """One moment of a stage."""

    def __init__(self, stage: Stage, expectation: Expectation) -> None:
        self._stage, self._wanted = stage, expectation
        self._changes: dict[object, list[str]] = {}
        for change in stage.world.changes if expectation.has("changes") else ():
            self._changes.setdefault(change.who, []).append(f"{change.kind} {change.name}")

    def counts(self, who: list[str]) -> Iterator[Fact]:
        agents = self._stage.cast.agents(who) if self._wanted.count else []
        active = {name: self._stage.agents[name].active for name in agents}
        counts = Counter(path for paths in active.values() for path in paths)
        for path, wanted in self._wanted.count.items() if agents else ():
            is_short = any(matches(wanted, more) for more in range(counts[path] + 1, len(agents) + 1))
            witness = next((name for name in agents if (path in active[name]) != is_short), agents[0])
            holds, topic = matches(wanted, counts[path]), f"the number of agents in {path}"
            yield Fact(holds, ("count", path), witness, topic, wanted, counts[path], path if is_short else None)

    def facts(self, subject: Subject) -> Iterator[Fact]:
        yield from self._of_agent(subject.agent)
        yield from self._of_states(subject.owner)
        yield from self._of_requests(subject.owner)

    def _of_agent(self, name: str) -> Iterator[Fact]:
        wanted, agent, squad = self._wanted, self._stage.agents[name], self._stage.cast.squad_of[name]
        if wanted.has("alive"):
            yield _fact(("alive",), name, f"'alive' of {name}", wanted.alive, agent.alive)
        if wanted.has("tactic"):
            yield _fact(("tactic",), name, f"the tactic of {name}", wanted.tactic, agent.tactic, wanted.tactic)
        if wanted.has("intent"):
            yield _fact(("intent",), squad, f"the intent of {squad}", wanted.intent, agent.squad.intent, wanted.intent)
        if wanted.has("role"):
            yield _fact(("role",), name, f"the role of {name}", wanted.role, agent.role)
        for target, identity in wanted.targets.items():
            yield _fact(("targets", target), name, f"the {target} of {name}", identity, agent[target])
        for key, value in wanted.keys.items():
            yield _fact(("keys", key), name, f"{key} of {name}", value, agent[key])

    def _of_states(self, name: str) -> Iterator[Fact]:
        wanted, owner = self._wanted, self._stage[name]
        active = owner.active if wanted.active or wanted.inactive else []
        for place, path in enumerate(wanted.active):
            yield Fact(path in active, ("active", place), name, name, f"in {path}", active, path)
        for place, path in enumerate(wanted.inactive):
            yield Fact(path not in active, ("inactive", place), name, name, f"out of {path}", active)
        for path, score in wanted.scores.items():
            yield _fact(("scores", path), name, f"the score of {path} for {name}", score, owner.scores.get(path))
        if wanted.has("changes"):
            changes = self._changes.get(owner, [])
            yield Fact(changes == wanted.changes, ("changes",), name, f"the changes of {name}", wanted.changes, changes)

    def _of_requests(self, name: str) -> Iterator[Fact]:
        for field in filter(self._wanted.has, ("requests", "only_requests")):
            wanted = [wanted_request(written, self._stage.brain) for written in getattr(self._wanted, field)]
            requests = self._stage[name].requests
            is_whole = field == "only_requests" or not wanted
            holds = are_among(wanted, requests) and (len(wanted) == len(requests) or not is_whole)
            words = f"the open requests of {name}", requests_in_words(wanted), requests_in_words(requests)
            yield Fact(holds, (field,), name, *words, relation="be" if is_whole else "include")


def _fact(where: Where, who: str, topic: str, wanted: Any, found: Any, missing: str | None = None) -> Fact:
    return Fact(matches(wanted, found), where, who, topic, wanted, found, missing)
