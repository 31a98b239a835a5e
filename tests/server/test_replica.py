"""A replica of a local world."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tfaai

ROOT = Path(__file__).parents[2]


def shown(replica):
    squads = {squad.id: (squad.brain, squad.intent) for squad in replica.squads.values()}
    agents = {agent.id: (agent.squad, agent.tactic) for agent in replica.agents.values()}
    cues = sorted((cue.scope, cue.who, cue.verb, dict(cue.params)) for cue in replica.cues.values())
    return replica.tick, replica.time, squads, agents, cues


def presentation(world):
    squads = {squad.id: (f"{squad.brain.product}/{squad.brain.name}", squad.intent) for squad in world.squads}
    agents = {agent.id: (squad.id, agent.tactic) for squad in world.squads for agent in squad.agents}
    cues = sorted(
        (type(who).__name__.lower(), who.id, request.verb, request.params)
        for squad in world.squads
        for who in (squad, *squad.agents)
        for request in who.requests
        if request.verb in ("cheer", "horn")
    )
    return world.tick, world.time, squads, agents, cues


@pytest.fixture
def fight(camp):
    """A world whose one agent cheers on its first step, with a publisher and a replica that are up to date."""
    world, replica = tfaai.World(), tfaai.Replica()
    world.add_agent(camp)["SecretNeed"] = 1
    replica.apply((publisher := tfaai.Publisher(world)).update())
    return world, publisher, replica


def test_replica_follows_spawns_deaths_removals_restores_and_reloads(camp, wolves, tmp_path):
    random, world, replica, cues = np.random.default_rng(5), tfaai.World(), tfaai.Replica(), []
    publisher, saved = tfaai.Publisher(world), world.snapshot()
    text = Path(__file__).with_name("camp.yaml").read_text()
    (edit := tmp_path / "edit.yaml").write_text(text.replace("    idle:", "    nap: {desire: 0.2}\n    loaf:"))
    for number in range(80):
        if number % 4 == 0:
            camp = world.reload(edit) if number == 60 else camp
            squad = world.add_squad(wolves if number % 12 == 8 else camp)
            squad.add_agent(), squad.add_agent()
        for agent in [agent for squad in world.squads for agent in squad.agents]:
            if agent.brain.name == "camp":
                agent["SecretNeed"], agent.squad["SecretHunger"] = random.random(2)
            agent.alive = random.random() < 0.9
            for request in agent.requests[: int(random.random() < 0.3)]:
                request.succeed()
            if random.random() < 0.05:
                (agent if random.random() < 0.5 or agent != agent.squad.agents[-1] else agent.squad).remove()
        world.restore(saved) if number == 40 else world.step(0.2)
        saved, digest = world.snapshot() if number == 25 else saved, number % 10 or world.digest()
        cues += replica.apply(publisher.update())
        (late := tfaai.Replica()).apply(publisher.full())
        assert shown(replica) == shown(late) == presentation(world)
        assert number % 10 or world.digest() == digest
    assert len({cue.id for cue in cues}) == len(cues) > 20


def test_cue_that_a_controller_answers_at_once_is_still_seen_once(fight):
    world, publisher, replica = fight
    handlers = dict.fromkeys(["cheer", "horn", "secret_go", "secret_hit"], lambda **_: True)
    tfaai.Controller(world.squads[0].agents[0], object(), handlers=handlers)
    world.step(0.1)
    assert [(cue.verb, cue.params) for cue in replica.apply(publisher.update())] == [("cheer", {"loud": True})]
    assert not replica.cues and not replica.apply(publisher.update())
    world.step(0.1)
    assert not replica.apply(publisher.update())


def test_gap_raises_a_repeat_is_ignored_and_a_full_update_mends(fight):
    world, publisher, replica = fight
    world.step(0.1)
    first, second, before = publisher.update(), publisher.update(), shown(replica)
    for bad, words in {
        second: "full update first",
        first[:-5]: "not a sound",
        first.replace('n":1', 'n":2', 1): "Upgrade",
    }.items():
        with pytest.raises(tfaai.TfaaiError, match=words):
            replica.apply(bad)
        assert shown(replica) == before
    assert len(replica.apply(first)) == 1
    assert replica.apply(first) == replica.apply(publisher.full()) == []
    assert shown(replica) == presentation(world)


def test_version_1_updates_still_apply():
    replica = tfaai.Replica()
    for line in (ROOT / "tests/samples/updates-v1.jsonl").read_text().splitlines():
        replica.apply(json.dumps(json.loads(line) | {"added_later": 1}))
    cue = ("agent", 0, "cheer", {"loud": True})
    assert shown(replica) == (2, 0.2, {0: ("test/camp", "raid")}, {0: (0, "fight")}, [cue])


@pytest.mark.parametrize(
    "attempt",
    [
        "replica.step(0.1)",
        "replica['SecretDark'] = 1",
        "replica.tick = 5",
        "replica.add_agent(None)",
        "replica.restore(b'')",
        "agent['SecretNeed'] = 1",
        "agent['SecretNeed']",
        "agent.update({})",
        "agent.tactic = 'idle'",
        "agent.alive = False",
        "agent.scores",
        "del agent.tactic",
        "squad.send('bang')",
        "squad.remove()",
    ],
)
def test_replica_refuses_what_is_the_hosts(fight, attempt):
    replica = fight[2]
    with pytest.raises(tfaai.AuthorityError, match="only observes"):
        exec(attempt, {"replica": replica, "agent": replica.agents[0], "squad": replica.squads[0]})


def test_replica_needs_neither_the_extra_nor_the_engine():
    code = (
        "import sys, tfaai; tfaai.Replica(); a = 'tfaai._core' in sys.modules; tfaai.Publisher; print(a, *sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert not {"True", "fastapi", "starlette", "uvicorn", "websockets"} & set(loaded.split())
