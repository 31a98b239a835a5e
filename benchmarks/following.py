"""What flushing a recording costs, and following it, on a match of 16 bots that step 30 times a second.

python -m benchmarks.following
"""

import json
import tempfile
from pathlib import Path

from benchmarks.replays import SCENARIO, cpu_seconds
from tfaai.inspector.follower import Follower
from tfaai.replay.container import LARGEST_FILE
from tfaai.sandbox import Match, load_scenario

RATE = 30  # steps a second


def play(match: Match, recording, seconds: int, steps_between_flushes: int | None) -> None:
    for step in range(1, seconds * RATE + 1):
        match.step()
        if steps_between_flushes and step % steps_between_flushes == 0:
            recording.flush()


def main(folder: Path) -> None:
    (folder / "long.json").write_text(json.dumps(SCENARIO | {"time_limit": 700}))
    scenario, path = load_scenario(folder / "long.json"), folder / "long.replay"
    for steps in (None, 30, 6, 1):
        match = Match(scenario)
        with match.record(path) as recording:
            took = cpu_seconds(play, match, recording, 60, steps)
        size = path.stat().st_size
        print(
            f"steps between flushes {steps}: {size / 1e6:.1f} MB a minute, full in {LARGEST_FILE / size / 60:.1f} h, "
            f"{took / 60 / RATE * 1e3:.2f} ms a step with the game's own"
        )
    match = Match(scenario)
    with match.record(path) as recording:
        follower = Follower(path)
        for seconds in (60, 540):
            play(match, recording, seconds - 1, RATE)
            follower.look()
            play(match, recording, 1, RATE)
            print(f"the inspector's update at {match.time:.0f} s: {cpu_seconds(follower.look):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
