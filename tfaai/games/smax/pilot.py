"""Ties a brain to the units of many episodes: it writes their senses, steps the world, and carries out requests."""

import numpy as np

import tfaai
from tfaai.arrays import Array
from tfaai.games.smax import senses, sightings
from tfaai.games.smax.fit import check_fit
from tfaai.games.smax.forecast import forecast
from tfaai.games.smax.rules import MOVES, STOP, Rules
from tfaai.games.smax.steering import Move, steer

SHOT_IDS = 100  # a shot lasts one step, and so do the claims on it: its id is 100 * step + enemy
LARGEST = 1e6  # of a parameter, so that no cost overflows


class Pilot:
    """A crowd with a squad for each episode. Units share their sightings only if the brain has a squad graph."""

    def __init__(self, brain: tfaai.Brain, rules: Rules, episodes: int, allies: int, genes: Array | None) -> None:
        """`genes` is episodes x `brain.genes`."""
        check_fit(brain)
        self.world = tfaai.World()
        genomes = None if genes is None else np.repeat(genes, allies, 0)
        self.crowd = self.world.add_crowd(brain, episodes, allies, genomes)
        self._brain, self._rules, self._shape = brain, rules, (episodes, allies)
        self._starts = np.zeros(self._shape, np.complex64)

    def act(self, episodes: Array, observations: Array, masks: Array) -> Array:
        """An action for each unit of the episodes of these numbers. The other episodes are over."""
        rules, world = self._rules, self.world
        seen = sightings.read(observations, self._shape[1], rules)
        if self._brain.intents:
            seen = sightings.shared(seen)
        if world.tick == 0:
            self._starts[episodes] = sightings.mean_of(seen.mates.point, seen.mates.seen)
        coming, start = forecast(seen, rules), self._starts[episodes]

        self.crowd.alive = self._for_crowd(episodes, seen.own.seen, False)
        keys = senses.unit_keys(seen, coming, start, world.time, rules)
        for key in keys.keys() & self._brain.keys.keys():
            self.crowd[key] = self._for_crowd(episodes, keys[key], 0.0)
        in_reach, facts = masks[..., len(MOVES) :], senses.enemy_keys(seen, coming, rules)
        first_shot = SHOT_IDS * world.tick
        self._offer("quarry", episodes, seen.enemies.seen, 0, facts)
        self._offer("shot", episodes, in_reach, first_shot, facts)
        world.step(rules.step)

        moving, shot, *wishes = (column[episodes] for column in self._take_requests())
        move, enemy = Move(*(wish[..., None] for wish in wishes)), shot.astype(int) - first_shot
        move = move._replace(enemy=np.where(move.enemy < in_reach.shape[-1], move.enemy, -1))
        allowed = (in_reach & (enemy[..., None] == np.arange(in_reach.shape[-1]))).any(-1)
        steps = np.where(moving, steer(move, seen, coming, start, rules), STOP)
        return np.where(allowed, len(MOVES) + enemy, steps)

    def _offer(self, kind: str, episodes: Array, present: Array, first_id: int, facts: dict[str, Array]) -> None:
        if target := self._brain.targets.get(kind):
            count = present.shape[-1]
            ids = self._for_crowd(episodes, np.where(present, first_id + np.arange(count), -1), -1, count)
            values = {key: self._for_crowd(episodes, facts[key.partition(".")[2]], 0.0, count) for key in target.keys}
            self.crowd.offer(kind, ids, values)

    def _for_crowd(self, episodes: Array, values: Array, blank: float, *more: int) -> Array:
        """Values of some episodes' units, as a row for every agent of the crowd."""
        whole = np.full((*self._shape, *more), blank)
        whole[episodes] = values
        return whole.reshape(-1, *more)

    def _take_requests(self) -> Array:
        """Whether each unit asks to move, its shot, and each field of its `Move`. A request is done in one step."""
        requests, names = self.crowd.requests, ("shot", *Move._fields)
        table = np.zeros((1 + len(names), len(self.crowd)), np.float32)
        table[[1, 1 + names.index("enemy")]] = -1
        table[0, requests.agent[np.array(self._brain.verbs)[requests.verb] == "move"]] = 1
        for name, values in zip(self._brain.params, requests.params.T, strict=True):
            given = ~np.isnan(values)
            table[1 + names.index(name), requests.agent[given]] = values[given].clip(-LARGEST, LARGEST)
        self.crowd.answer(requests.id, True)
        return table.reshape(-1, *self._shape)
