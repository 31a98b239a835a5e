"""The unmodified SMAX environment, for many episodes at once."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple
from unittest.mock import patch

import jax
import numpy as np

from tfaai.arrays import Array
from tfaai.games.smax.rules import Rules

# jaxmarl prints as it is imported, and halfway through puts the process's first streams back in place of ours.
with redirect_stdout(io.StringIO()), redirect_stderr(sys.stderr), patch.object(sys, "__stdout__", sys.stdout):
    from jaxmarl import make
    from jaxmarl.environments.smax.smax_env import MAP_NAME_TO_SCENARIO

KNOWN_MAPS = tuple(MAP_NAME_TO_SCENARIO)
LANES = 32  # episodes in one call. It is fixed, so a map compiles once and rounding never depends on the batch.


class Turn(NamedTuple):
    """A step's results. Units get only `observations` and `masks`; the rest is for the score and the replay."""

    observations: Array
    masks: Array
    over: Array
    positions: Array  # episodes x units x 2, with the squad first
    health: Array  # as a share of full health
    kinds: Array
    attacks: Array  # the action of each unit that attacked, else 0


class Arena:
    """One map against the built-in enemy. It compiles on first use, which takes about ten seconds."""

    def __init__(self, name: str) -> None:
        self._env = env = make("HeuristicEnemySMAX", scenario=MAP_NAME_TO_SCENARIO[name])
        self.name = name
        self.allies: int = env.num_allies
        self.enemies: int = env.num_enemies
        self.kind_names: list[str] = env.unit_type_names
        tables = ("health", "attacks", "weapon_cooldowns", "attack_ranges", "sight_ranges", "velocities")
        self.rules = Rules(
            env.map_width,
            env.time_per_step * env.world_steps_per_env_step,
            env.time_per_step,
            *(np.asarray(getattr(env, f"unit_type_{table}"), np.float32) for table in tables),
        )
        self._reset, self._step = jax.jit(jax.vmap(self._reset_one)), jax.jit(jax.vmap(self._step_one))
        self._states: Any = None

    def reset(self, seeds: Sequence[int]) -> Turn:
        """Start an episode for each seed."""
        self._states, turn = _in_lanes(self._reset, np.array(seeds, np.uint32))
        return turn

    def step(self, episodes: Array, actions: Array) -> Turn:
        """Advance the episodes of these numbers. Actions are episodes x units."""
        before = jax.tree.map(lambda part: part[episodes], self._states)
        after, turn = _in_lanes(self._step, before, actions.astype(np.int32))
        for whole, part in zip(jax.tree.leaves(self._states), jax.tree.leaves(after), strict=True):
            whole[episodes] = part
        return turn

    def _reset_one(self, seed: Any) -> tuple[Any, Turn]:
        key, draw = jax.random.split(jax.random.PRNGKey(seed))
        observations, state = self._env.reset(draw)
        return (key, state), self._turn(observations, state)

    def _step_one(self, before: Any, actions: Any) -> tuple[Any, Turn]:
        key, draw = jax.random.split(before[0])
        observations, state, *_ = self._env.step_env(draw, before[1], dict(zip(self._env.agents, actions, strict=True)))
        return (key, state), self._turn(observations, state)

    def _turn(self, observations: Any, state: Any) -> Turn:
        env, field, masks = self._env, state.state, self._env.get_avail_actions(state)
        parts: tuple[Any, ...] = (
            jax.numpy.stack([observations[unit] for unit in env.agents]),
            jax.numpy.stack([masks[unit] for unit in env.agents]) > 0,
            field.done,
            field.unit_positions,
            field.unit_health / env.unit_type_health[field.unit_types],
            field.unit_types,
            field.prev_attack_actions,
        )
        return Turn(*parts)


def _in_lanes(function: Any, *arguments: Any) -> Any:
    """Call a vmapped function on `LANES` episodes at a time. Spare lanes repeat the last episode."""
    count = len(arguments[-1])
    blocks = np.minimum(np.arange(count + -count % LANES), count - 1).reshape(-1, LANES)
    results = [function(*jax.tree.map(lambda part, block=block: part[block], arguments)) for block in blocks]
    return jax.tree.map(lambda *parts: np.concatenate(parts)[:count], *results)
