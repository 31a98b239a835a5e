"""One match: the game's tick and the world's step, in turn."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tfaai import Agent, World
from tfaai.native import Array, Entry
from tfaai.sandbox.beats import Script
from tfaai.sandbox.kernel.codes import DT, NOBODY
from tfaai.sandbox.kernel.state import STATISTICS
from tfaai.sandbox.kernel.tick import SURVEY_TICKS, advance
from tfaai.sandbox.link import Distortion, Link
from tfaai.sandbox.maps import TERRAIN, Terrain
from tfaai.sandbox.roster import Lineup, muster
from tfaai.sandbox.scenario import Beat, Scenario
from tfaai.sandbox.staging import stage

if TYPE_CHECKING:
    from tfaai.runtime.replay.recording import Recording

STATISTIC_NAMES = (*(STATISTICS.names or ()), "hp", "won")
POSE = np.dtype(
    [(name, "f8") for name in ("x", "y", "facing", "fov", "sight", "hp")]
    + [("team", "i8"), ("target", "i8"), ("alive", "?")]
)
_advance = Entry(advance, "the sandbox game")


@dataclass(frozen=True)
class Result:
    """`winner` is None for a draw. Each agent has a `name`, a `squad`, a `team` and all of `STATISTIC_NAMES`."""

    scenario: str
    seed: int
    digest: str
    winner: str | None
    seconds: float
    scores: dict[str, int]
    agents: list[dict[str, Any]]

    def share(self, team: str) -> float:
        """1 for a win, 0.5 for a draw and 0 for a loss."""
        return 0.5 if self.winner is None else float(self.winner == team)


class Match:
    """The same scenario, seed and lineups always give the same match.

    Bodies are numbered squad by squad, and `agents[i]` is the mind of body i, with id i. `distort` stands between the
    game and the brains, to test them against bad sensors.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int = 0,
        lineups: Mapping[str, Lineup] | None = None,
        distort: Distortion | None = None,
    ) -> None:
        dice = np.random.default_rng(seed % 2**64)
        self.scenario, self.seed, self.world = scenario, seed, World(seed=seed)
        self.teams = scenario.rules.teams
        self.units = muster(scenario, lineups or {}, dice)
        self.names = [recruit.name for unit in self.units for recruit in unit.recruits]
        self.game = stage(scenario, self.units, dice)
        self._links: list[Link] = []
        for _, run in groupby(enumerate(self.units), lambda each: (each[1].brain, len(each[1].recruits))):
            places, units = zip(*run, strict=True)
            self._links.append(Link(self.world, self.game, places[0], units, distort))
        self.agents: list[Agent] = [agent for link in self._links for agent in link.crowd.agents]
        squads = [squad for link in self._links for squad in link.crowd.squads]
        self.squads = dict(zip(scenario.rules.squads, squads, strict=True))
        self._script = Script(scenario, self.game, self.squads) if scenario.rules.beats else None
        self.tick, self.over = 0, False
        self.beats: list[Beat] = []  # those that the last step played
        self._think_every = scenario.rules.think_every
        self._play_tick()

    @property
    def time(self) -> float:
        return self.tick * DT

    @property
    def deeds(self) -> Array:
        """What the last tick did, as rows of `kind` (a `Deed`), `who` and `what`."""
        return self.game.deeds[: self.game.match[0].deeds]

    def step(self) -> None:
        """Play a thirtieth of a second, after a step of the world if one is due. Does nothing after the end."""
        if self.over:
            return
        surveyed = self.tick % SURVEY_TICKS == 0
        if self._script:
            self.beats = list(self._script.play(self.time)) if surveyed else []
        if self.tick % self._think_every == 0:
            for link in self._links:
                link.tell(surveyed)
            self.world.step(DT * self._think_every)
            for link in self._links:
                link.listen()
        self.tick += 1
        self._play_tick()
        if self.world._recording:
            self.world._recording.draw(self._scene())

    def record(self, path: Path) -> "Recording":
        """Record the world, with the map, the names and where everyone stands."""
        recording = self.world.record(path)
        legend = {mark: kind.name.lower() for mark, kind in TERRAIN.items() if kind != Terrain.FLOOR}
        recording.map(self.scenario.map.rows, legend, teams=self.teams)
        for name, who in (*self.squads.items(), *zip(self.names, self.agents, strict=True)):
            recording.name(who, name)
        recording.draw(self._scene())
        return recording

    def _scene(self) -> Array | dict[str, Any]:
        """The poses, and the flags and points as bodies that are no agents."""
        poses, flags, points = self.poses(), self.game.flags, self.game.points
        if not len(flags) and not len(points):
            return poses
        things = np.zeros(len(flags) + len(points), POSE)
        things["x"], things["y"] = (np.concatenate([flags[axis], points[axis]]) for axis in "xy")
        things["team"], things["target"], things["alive"] = [*range(len(flags)), *points["owner"]], NOBODY, True
        bodies = np.concatenate([poses, things])
        return {name: bodies[name] for name in POSE.names or ()} | {
            "id": [*range(len(poses)), *range(-2, -2 - len(things), -1)],
            "label": [""] * len(poses) + ["flag"] * len(flags) + ["point"] * len(points),
        }

    def _play_tick(self) -> None:
        answers, roster_changed, self.over = _advance(self.game)
        for link in self._links:
            if answers:
                link.answer(self.game.answers[:answers])
            if roster_changed:
                link.call_roll()

    def play(self) -> Result:
        while not self.over:
            self.step()
        return self.result()

    def poses(self) -> Array:
        """A `POSE` for each body, in metres and radians with y downward. `hp` is a share, `target` a body or -1."""
        bodies, poses = self.game.bodies, np.zeros(len(self.names), POSE)
        for name in ("x", "y", "facing", "fov", "sight", "team", "alive"):
            poses[name] = bodies[name]
        poses["hp"], poses["target"] = bodies["hp"] / bodies["max_hp"], self.game.choices["enemy"]
        return poses

    def digest(self) -> str:
        game = self.game
        arrays = (game.match, game.teams, game.bodies, game.rounds, game.pickups, game.flags, game.points, game.traces)
        return hashlib.sha256(self.world.digest().encode() + b"".join(rows.tobytes() for rows in arrays)).hexdigest()

    def result(self) -> Result:
        game, winner, agents = self.game, int(self.game.match[0].winner), []
        for name, body, counts in zip(self.names, game.bodies, game.statistics.tolist(), strict=True):
            values = (*counts, float(body.hp / body.max_hp), float(body.team == winner))
            who = {"name": name, "squad": self.units[body.squad].name, "team": self.teams[body.team]}
            agents.append(who | {key: round(value, 3) for key, value in zip(STATISTIC_NAMES, values, strict=True)})
        return Result(
            scenario=self.scenario.name,
            seed=self.seed,
            digest=self.digest(),
            winner=None if winner == NOBODY else self.teams[winner],
            seconds=round(self.time, 3),
            scores={team: int(score) for team, score in zip(self.teams, game.teams["score"], strict=True)},
            agents=agents,
        )
