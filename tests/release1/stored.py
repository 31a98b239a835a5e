"""Which snapshots and replays are stored, and what is asked of them."""

import hashlib
import math

import numpy as np

import tfaai
from tests.release1.dice import Dice
from tests.release1.driver import Driver
from tests.release1.explanations import recorded_explanations
from tests.release1.histories import play, sample_brain
from tests.release1.random_brains import RandomBrain

# By history: the step before which it was taken, with that step's writes, events and answers waiting in it.
SNAPSHOTS = {"hunt": 30, "mp_bot": 41, "everything": 25, "random0": 50, "random26": 60, "random30": 35, "random38": 70}
REPLAYS = ("hunt", "long", "random5", "random9", "random26", "random30", "random38")
STEPS_AFTER_A_SNAPSHOT = 32


def go_on(name, world):
    """Plays on with a world that was opened, and with the brains that came in it."""
    return play(Driver(f"after {name}", world, [squad.brain for squad in world.squads]), STEPS_AFTER_A_SNAPSHOT)


def edit_for(history, folder):
    """An edit of one of its brains, to compare its replay with."""
    last = history.brains[-1]
    if isinstance(last, RandomBrain):
        return last.edited("rules", "trees").load(folder)
    return tfaai.load_brain(last)


def camp_edit(folder):
    path = folder / "sentry.yaml"
    path.write_text(sample_brain("sentry").read_text("utf-8").replace("desire: Threat.LOS", "desire: 0.1"), "utf-8")
    return tfaai.load_brain(path)


def outline_of(replay):
    """All that it tells without being played."""
    outline = {
        "complete": replay.complete,
        "times": replay.times.tolist(),
        "ticks": replay.ticks.tolist(),
        "brains": [brain.name for brain in replay.brains],
        "cast": [[each.scope, each.id, each.name, each.squad, each.brain] for each in replay.cast],
        "switches": [[each.frame, each.scope, each.id, list(each.active)] for each in replay.switches],
    }
    if scene := replay.scene:
        outline["map"] = [list(scene.rows), dict(scene.legend), scene.cell, list(scene.teams)]
        outline["bodies"] = [np.asarray(scene.ids).tolist(), list(scene.labels), scene.bodies["x"].tolist()]
    return outline


def comparison_of(replay, edit):
    """A request's numbers are in its text to the last bit, so only its verb is kept."""
    return [
        [
            each.frame,
            each.scope,
            each.id,
            each.what,
            _without_parameters(each.recorded),
            _without_parameters(each.edited),
        ]
        for each in replay.compare(edit)
    ]


def _without_parameters(texts):
    return [text.partition("(")[0] for text in texts]


def answers_of(name, replay, edit):
    return {
        "outline": outline_of(replay),
        "comparison": comparison_of(replay, edit),
        "explanations": recorded_explanations(name, replay),
    }


def maths_fingerprint():
    """A version 1 replay's checksums cover the last bits of these. Whims use `log`, and curves the others."""
    dice = Dice("maths")
    uniform = [(dice.whole(0, 2**32 - 1) + 0.5) / 2**32 for _ in range(20_000)]
    xs = np.array(uniform)
    results = {
        "log": np.array([math.log(-math.log(x)) for x in uniform]),
        "numpy.exp": np.exp(xs * 60 - 40),
        "numpy.cos": np.cos(xs * np.pi),
        "numpy.power": np.concatenate([(xs * 9) ** power for power in (2.0, 2.468, 5.122)]),
    }
    return {name: hashlib.sha256(values.astype("<f8").tobytes()).hexdigest()[:16] for name, values in results.items()}
