"""Four soldiers meet an ambush, take a mortar round, regroup and finish the fight."""

from pathlib import Path
from typing import NamedTuple

import tfaai

DT = 0.1
AMBUSH, MORTAR, END = 20, 45, 200  # steps
TEAM = {"Ada": "sergeant", "Bo": "hothead", "Cy": "private", "Di": "private"}


class Moment(NamedTuple):
    time: float
    intent: str
    soldiers: dict  # by name: role, tactic and target
    enemies: dict  # by id: hit points


def battle():
    """Yields a `Moment` after each step."""
    world = tfaai.World(seed=1)
    squad = world.add_squad(tfaai.load_brain(Path(__file__).with_name("soldiers.yaml")))
    soldiers = {name: squad.add_agent(genome) for name, genome in TEAM.items()}
    enemies = {}
    for step in range(END):
        if step == AMBUSH:
            enemies = dict.fromkeys(range(8), 40) | {2: 100, 3: 100}
        for soldier in soldiers.values():
            if step == MORTAR:
                soldier["Self.HP"] = 0.25
            soldier["Threat.LOS"] = bool(enemies)
            soldier.offer("enemy", {n: {"Enemy.HP": hp, "Enemy.Near": 1 - n / 40} for n, hp in enemies.items()})

        world.step(DT)
        doing = {name: (soldier.role, soldier.tactic, soldier["enemy"]) for name, soldier in soldiers.items()}
        yield Moment(world.time, squad.intent, doing, dict(enemies))

        for soldier in soldiers.values():
            for request in soldier.requests:
                if request.verb == "bandage":
                    soldier["Self.HP"] = min(1, soldier["Self.HP"] + 0.2)
                elif request.params["at"] in enemies:
                    enemies[request.params["at"]] -= soldier["Self.Damage"]
                request.succeed()
        enemies = {n: hp for n, hp in enemies.items() if hp > 0}


if __name__ == "__main__":
    last = None
    for time, intent, soldiers, enemies in battle():
        line = f"{intent:8} {len(enemies)} enemies  " + "".join(
            f"{name}{'*' if role == 'point' else ''} {tactic} {'' if target is None else target}".ljust(15)
            for name, (role, tactic, target) in soldiers.items()
        )
        if line != last:
            print(f"{time:4.1f} s  {line}")
        last = line
    print("* takes point; a number is the target")
