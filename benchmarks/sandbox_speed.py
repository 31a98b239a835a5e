"""How much faster than real time a 4v4 match runs on one core, set-up included, by CPU time."""

import time

from tfaai.sandbox import Match, load_scenario

MATCHES = 10

for name in ("mp/tdm", "mp/ctf", "mp/dom"):
    scenario = load_scenario(name)
    Match(scenario).step()  # compiles, or loads the cache
    started = time.process_time()
    played = sum(Match(scenario, seed).play().seconds for seed in range(MATCHES))
    spent = time.process_time() - started
    print(f"{name}: {played / spent:.0f}x real time, {spent / played / 30 * 1e6:.0f} us a tick")
