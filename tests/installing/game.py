"""A game for PyInstaller to build. It imports only `tfaai`, and runs beside a guard.yaml and a bot.tfb."""

import tfaai

world = tfaai.World(seed=7, threads=2)
agents = [world.add_agent(tfaai.load_brain(name)) for name in ("monster/pack", "guard.yaml", "bot.tfb")]
with world.record("game.replay"):
    for frame in range(20):
        for agent in agents:
            agent["Threat.LOS"] = frame / 20
        world.step(0.1)
for agent in agents:
    print(agent.explain())
replay = tfaai.load_replay("game.replay")
if replay.verify() is None:
    print(f"verified {len(replay)} frames")
print(tfaai.World.from_snapshot(world.snapshot()).digest())
print([getattr(tfaai, name).__name__ for name in tfaai.__all__])
