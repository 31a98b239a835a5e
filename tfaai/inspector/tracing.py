"""Plays a stretch of a replay with the core's trace on."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tfaai.api.world import link_of
from tfaai.arrays import Array
from tfaai.brain import loaded_of
from tfaai.explaining.trace import start_trace, take_trace
from tfaai.replay.playback import Playback

MOST_STEPS = 64  # whose trace is held at once


class Traced(NamedTuple):
    """Some steps of one brain's squads, or of its agents."""

    brain: int  # an index into the replay's brains
    scope: str
    turns: Array  # that decided or moved
    ticks: Array  # every turn, with the status of its tasks
    offset: int  # from a tick of the world to a frame of the replay

    def frames_of(self, records: Array) -> Array:
        return records["turn"]["tick"] + self.offset


def traced(
    playback: Playback, first: int, last: int, squads: Collection[int], agents: Collection[int]
) -> Iterator[Traced]:
    """The steps from frame `first` to frame `last`, for the squads and agents of these ids."""
    world, offset = playback.world(first), 0
    core = link_of(world).core
    numbers = {loaded_of(brain).core.data(): number for number, brain in enumerate(playback.brains)}

    def take(offset: int) -> Iterator[Traced]:
        for sheet in take_trace(core):
            with playback.reading():
                number = numbers[sheet.brain.data()]
            yield Traced(number, sheet.scope, sheet.turns, sheet.ticks, offset)

    start_trace(core, ["turns", "reasons", "ticks"], squads, agents)
    for frame in range(first, last):
        dt = playback.prepare(world, frame + 1)
        if frame % MOST_STEPS == 0 or frame - world.tick != offset:  # a restore moves the world's tick
            yield from take(offset)
            offset = frame - world.tick
        world.step(dt)
    yield from take(offset)
