"""Plays a recording to an edited brain, beside the recorded one, and finds where their decisions part."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tfaai.api.members import Agent, Squad
from tfaai.api.world import World, link_of
from tfaai.arrays import Array, plain
from tfaai.brain import Brain, full_name, loaded_of
from tfaai.codes import AGENT, NONE, id_of, scope_of
from tfaai.errors import ContractError, suggest
from tfaai.replay.acts import Act, find, find_if_there, genome_of, perform
from tfaai.replay.playback import Playback


class Difference(NamedTuple):
    """`what` is "states", "role", "requests" or a kind of target."""

    frame: int
    scope: str
    id: int
    what: str
    recorded: list[str]
    edited: list[str]


class Comparison:
    """A second world, with the edited brain, that is given by name all that the recorded one was."""

    def __init__(self, playback: Playback, edit: Brain) -> None:
        name, names = full_name(edit), [full_name(brain) for brain in playback.brains]
        if name not in names:
            raise ContractError(f"The replay has no brain '{name}' for the edit to replace. {suggest(name, names)}")
        self._playback, self._edit = playback, edit
        self.recorded, self.edited = playback.world(0), playback.world(0)
        self._swap()

    def play(self) -> Iterator[int]:
        """Yields each frame once both worlds have reached it."""
        yield 0
        for frame in range(1, self._playback.frames):
            dt = self._playback.prepare(self.recorded, frame, self._mirror)
            try:
                link_of(self.edited).core.copy_inputs_from(link_of(self.recorded).core)
            except ContractError:
                message = f"The replay runs two brains named '{self._edit.name}' at once. Give each its own name."
                raise ContractError(message) from None
            self.recorded.step(dt)
            self.edited.step(dt)
            yield frame

    def differences(self, members: int) -> list[Difference]:
        """The first difference of each agent and squad that has one, earliest first. There are `members` in all."""
        found: dict[tuple[str, int], Difference] = {}
        for frame in self.play():
            for who in sorted(self._suspects() - found.keys(), key=lambda who: (who[0] == "agent", who[1])):
                recorded, edited = (_decisions(find_if_there(world, who)) for world in (self.recorded, self.edited))
                for what in recorded:
                    if recorded[what] != edited.get(what, []):
                        found.setdefault(who, Difference(frame, *who, what, recorded[what], edited.get(what, [])))
            if len(found) == members:
                break
        return list(found.values())

    def _suspects(self) -> set[tuple[str, int]]:
        """Those for whom either world has just changed something, or whose roles or targets are not the same."""
        links = [link_of(world) for world in (self.recorded, self.edited)]
        changed = {who for link in links for who in link.changes()[0]["who"].tolist()}
        suspects = {("agent" if scope_of(who) == AGENT else "squad", id_of(who)) for who in changed}
        for number, brains in enumerate(zip(*(link.brains() for link in links), strict=False)):
            ids = np.frombuffer(links[0].core.read_ids(number, AGENT), np.int32)
            for key in ("Role.Tag", *brains[0].targets):
                if key in brains[1].keys:
                    recorded, edited = (
                        _column(world, number, key, brains[1]) for world in (self.recorded, self.edited)
                    )
                    suspects |= (
                        {("agent", who) for who in ids[recorded != edited].tolist()}
                        if len(edited) == len(ids)
                        else set()
                    )
        return suspects

    def _mirror(self, act: Act) -> None:
        """Do here what is about to be done in the recorded world. Names that the edit lacks are dropped."""
        kind, brains = act[0], self._playback.brains
        if kind == "answer":
            self._answer(act[1], np.asarray(act[2]).tolist(), np.asarray(act[3]).tolist())
            return
        if kind not in ("restore", "alive", "remove"):
            old = brains[act[1]] if isinstance(act[1], int) else find(self.recorded, act[1]).brain
            new = self._cast(old)
            if kind == "send" and act[2] not in new.events:
                return
            act = _translated(act, old, new)
        perform(act, self.edited, lambda number: self._cast(brains[number]))
        if kind == "restore":
            self._swap()

    def _answer(self, who: Act, ids: list[int], succeeded: list[bool]) -> None:
        """Request ids differ once the brains have made different requests, so answers go by verb and by age."""
        for identity, flag in zip(ids, succeeded, strict=True):
            owner = ("agent", identity >> 32) if who[0] == "crowd" else who  # see tfaai_request
            asked, asking = (find(world, owner).requests for world in (self.recorded, self.edited))
            for request in (request for request in asked if request.id == identity):
                older = [other for other in asked if other.verb == request.verb and other.id < identity]
                # Those that this act has already answered are no longer open in the edited world.
                rank = sum(other.id not in ids[: ids.index(identity)] for other in older)
                for twin in [other for other in asking if other.verb == request.verb][rank : rank + 1]:
                    (twin.succeed if flag else twin.fail)()

    def _swap(self) -> None:
        for brain in dict.fromkeys(link_of(self.edited).brains()):
            if self._cast(brain) is self._edit:
                self.edited.reload(self._edit, brain)

    def _cast(self, brain: Brain) -> Brain:
        return self._edit if full_name(brain) == full_name(self._edit) else brain


def _column(world: World, number: int, key: str, edit: Brain) -> Array:
    """A key of the members of one of the world's brains. Tags have the numbers that the edit gives them."""
    link = link_of(world)
    column = loaded_of(link.brains()[number]).contract[key]
    values, tags = np.frombuffer(link.core.read_column(number, column.number)), edit.keys[key].values
    if column.type != "tag":
        return values
    places = np.array([*(tags.index(tag) if tag in tags else len(tags) for tag in column.values), NONE])
    return places.take(values.astype(np.int64), mode="wrap")


def _translated(act: Act, old: Brain, new: Brain) -> Act:
    def known(name: str | None, names: tuple[str, ...]) -> str | None:
        return name if name in names else None

    def edited(genes: Any) -> Array | None:
        if genes is None:
            return None
        return np.frombuffer(loaded_of(old).core.edit_genes(loaded_of(new).core, plain(genes)))

    match act:
        case ["add_squad", brain, difficulty, seed]:
            return ["add_squad", brain, known(difficulty, new.difficulties), seed]
        case ["add_agent" | "add_lone_agent" as kind, home, genes, difficulty, role, seed]:
            genome = genome_of(old, genes)
            own = edited(genome and [genome[gene] for gene in old.genes])
            return [kind, home, own, known(difficulty, new.difficulties), known(role, new.roles), seed]
        case ["add_crowd", brain, squads, size, genes, difficulty]:
            return ["add_crowd", brain, squads, size, edited(genes), known(difficulty, new.difficulties)]
        case ["role" | "difficulty" as what, who, name]:
            return [what, who, known(name, new.roles if what == "role" else new.difficulties)]
    return act


def _decisions(who: Agent | Squad | None) -> dict[str, list[str]]:
    if who is None:
        return {}
    decisions = {"states": sorted(who.active)}
    for key in ("Role.Tag", *who.brain.targets) if isinstance(who, Agent) else ():
        decisions["role" if key == "Role.Tag" else key] = [] if who[key] is None else [str(who[key])]
    calls = (
        f"{request.verb}({', '.join(f'{name}={value}' for name, value in sorted(request.params.items()))})"
        for request in who.requests
    )
    return decisions | {"requests": sorted(calls)}
