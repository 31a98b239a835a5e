"""Draws one episode into a replay. It reads the environment's state, which no decision does."""

import numpy as np

import tfaai
from tfaai.api.recording import Recording
from tfaai.arrays import Array
from tfaai.games.smax.arena import Arena, Turn
from tfaai.games.smax.rules import MOVES


class Camera:
    """The field is drawn inside a ring of walls, with north at the top.

    The squad is alone in its world, so the enemies take the ids after its own, and are drawn with their health.
    """

    def __init__(self, recording: Recording, arena: Arena, crowd: tfaai.Crowd) -> None:
        self._recording, self._arena, self._crowd = recording, arena, crowd
        self._enemy = np.arange(arena.allies + arena.enemies) >= arena.allies
        self._facing = np.pi * self._enemy

    def introduce(self, turn: Turn) -> None:
        """The map, the names and the first frame."""
        arena, side = self._arena, int(self._arena.rules.side)
        wall, floor = "#" * (side + 2), f"#{'.' * side}#"
        self._recording.map([wall, *[floor] * side, wall], teams=("squad", "enemy"))
        self._recording.name(self._crowd.squads[0], arena.name)
        for number, agent in enumerate(self._crowd.agents):
            self._recording.name(agent, f"{arena.kind_names[turn.kinds[0, number]]} {number}")
        self._points = self._on_screen(turn)
        self.draw(turn)

    def draw(self, turn: Turn) -> None:
        allies, points = self._arena.allies, self._on_screen(turn)
        number, alive = turn.attacks[0] - len(MOVES), turn.health[0] > 0
        attacking = (number >= 0) & alive
        victims = np.where(self._enemy, allies - 1 - number, allies + number) * attacking
        heading = np.where(attacking, points[victims] - points, points - self._points)
        self._facing, self._points = np.where(heading == 0, self._facing, np.angle(heading)), points
        self._recording.draw(
            {
                "x": points.real,
                "y": points.imag,
                "facing": self._facing,
                "hp": turn.health[0],
                "alive": alive,
                "team": self._enemy,
                "target": np.where(attacking, victims, -1),
            }
        )

    def _on_screen(self, turn: Turn) -> Array:
        east, north = turn.positions[0].T
        return 1 + east + 1j * (1 + self._arena.rules.side - north)
