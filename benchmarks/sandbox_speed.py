"""How much faster than real time a 4v4 match runs on one core, set-up included, by CPU time."""

import time
from dataclasses import replace

from tfaai.sandbox import Match, load_scenario

MATCHES = 10

if __name__ == "__main__":
    for name in ("mp/tdm", "mp/ctf", "mp/dom"):
        bundled = load_scenario(name)
        Match(bundled).step()  # works out the map's tables, which every match shares
        for think_every in (bundled.rules.think_every, 1):
            scenario = replace(bundled, rules=bundled.rules.model_copy(update={"think_every": think_every}))
            started = time.process_time()
            played = sum(Match(scenario, seed).play().seconds for seed in range(MATCHES))
            print(f"{name}, think_every {think_every}: {played / (time.process_time() - started):.0f}x real time")
