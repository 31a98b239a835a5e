"""Draws a match for the inspector: the map, the player, and the enemies that it knows of."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tfaai.games.doom.facts import HEIGHT, METRE, SCREEN_DEGREES
from tfaai.games.doom.level import CELL, Level
from tfaai.games.doom.player import Player
from tfaai.games.doom.routes import Routes
from tfaai.games.doom.view import View

if TYPE_CHECKING:
    from tfaai.api.recording import Recording

STRIDE = 2  # cells to a character
LEGEND = {"#": "wall", "+": "crate", '"': "grass", "*": "item"}  # fences are drawn as crates, and slime as grass
SIGHT = 20.0  # m


class Scene:
    """In metres from the top left. A body stands for a slot, so that a match has few however many lives it has."""

    def __init__(self, player: Player, routes: Routes, path: Path) -> None:
        self._player, level = player, routes.level
        rows = _rows(level, routes)
        self._corner = level.origin + 1j * len(rows) * STRIDE * CELL
        self._slots: dict[int, int] = {}
        self.recording: Recording = player.world.record(path)
        self.recording.map(rows, LEGEND, STRIDE * CELL / METRE, teams=("tfaai", "bots"))
        self.recording.name(player.agent, "tfaai")
        self.recording.name(player.agent.squad, "tfaai")

    def draw(self, view: View) -> None:
        agent = self._player.agent
        seen = {number: trace.last for number, trace in self._player.senses.enemies.traces.items() if trace.age < 1}
        self._slots = {number: slot for number, slot in self._slots.items() if number in seen}
        for number in seen.keys() - self._slots.keys():
            self._slots[number] = next(slot for slot in range(-2, -99, -1) if slot not in self._slots.values())
        places = (np.array([view.at, *(enemy.at for enemy in seen.values())]) - self._corner) / METRE
        others, chosen = len(seen), agent["enemy"]
        self.recording.draw(
            {
                "id": [agent.id, *(self._slots[number] for number in seen)],
                "x": places.real.round(2),
                "y": -places.imag.round(2),
                "facing": -np.radians([view.angle, *(enemy.angle for enemy in seen.values())]).round(2),
                "fov": [math.radians(min(SCREEN_DEGREES, self._player.skill.fov)), *[0] * others],
                "sight": [SIGHT, *[0] * others],
                "hp": [min(max(view.health / 100, 0), 1), *[1] * others],
                "alive": [view.health > 0, *[True] * others],
                "team": [0, *[1] * others],
                "target": [-1 if chosen is None else self._slots.get(int(chosen), -1), *[-1] * others],
            }
        )


def _rows(level: Level, routes: Routes) -> list[str]:
    marks = np.full(level.floor.shape, ".")
    marks[level.hurts] = '"'
    marks[level.ceiling - level.floor < HEIGHT] = "#"
    marks = marks[::STRIDE, ::STRIDE]
    for mark, (rows, columns) in (("+", level.fenced.nonzero()), ("*", level.cells(routes.goals[: len(routes.items)]))):
        marks[rows // STRIDE, columns // STRIDE] = mark
    return ["".join(row) for row in marks[::-1]]
