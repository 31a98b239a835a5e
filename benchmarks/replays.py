"""What recording, replaying and explaining cost, on a ten-minute match of 16 bots that step 30 times a second.

python -m benchmarks.replays
"""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import tfaai
from tfaai.sandbox import Match, load_scenario

SECONDS = 600
SQUADS = {
    team: {"brain": "mp/bot", "difficulty": "adept", "spawn": spawn, "members": [{"body": "bot", "count": 8}]}
    for team, spawn in (("red", "A"), ("blue", "B"))
}
SCENARIO = {"kind": "scenario", "version": 1, "product": "mp", "mode": "deathmatch", "map": "mp/bastions"}
SCENARIO |= {"time_limit": SECONDS, "score_limit": 10**6, "respawn": 4, "think_every": 1, "squads": SQUADS}


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main(folder: Path) -> None:
    (folder / "long.json").write_text(json.dumps(SCENARIO))
    scenario, path = load_scenario(folder / "long.json"), folder / "long.replay"
    plain, match = cpu_seconds(Match(scenario).play), Match(scenario)
    with match.record(path):
        recorded = cpu_seconds(match.play)
    steps = match.world.tick
    print(f"file: {path.stat().st_size / 1e6:.1f} MB, {path.stat().st_size / steps / 16:.0f} bytes an agent a step")
    print(f"recording: {(recorded - plain) / steps * 1e3:.2f} ms a step, on top of {plain / steps * 1e3:.2f} ms")

    def read_all() -> object:
        replay = tfaai.load_replay(path)
        return replay.brains, replay.cast, replay.switches, replay.scene

    print(f"open, with the timeline and the scene: {cpu_seconds(read_all):.2f} s")
    replay = tfaai.load_replay(path)
    frames = range(700, steps, 1700)
    agents = [next(a for a in replay.world(frame).squads[0].agents if a.alive) for frame in frames]
    for name, seconds in {
        "seek": [cpu_seconds(replay.world, frame) for frame in frames],
        "explain, live": [cpu_seconds(agent.explain) for agent in agents],
        "explain with why_not": [cpu_seconds(agent.explain, "retreat") for agent in agents],
        "explain, recorded": [cpu_seconds(replay.explain, "agent", 0, frame) for frame in frames],
    }.items():
        print(f"{name}: {median(seconds) * 1e3:.0f} ms")
    start = time.process_time()
    if (frame := replay.verify()) is not None:
        raise SystemExit(f"The replay differs at frame {frame}.")
    print(f"verify: {SECONDS / (time.process_time() - start):.0f} times as fast as the match")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
