import numpy as np
import pytest

import tfaai
from tests.running.drive import drive

INPUTS = ["Prey.Distance", "Prey.Scent", "Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Suppression"]


def test_two_threads_give_the_same_state_and_changes_as_one(busy_world):
    one, two = busy_world(squads=150), busy_world(squads=150, threads=2)
    assert drive(one, 60) == drive(two, 60)
    listed = [[(c.kind, repr(c.who), c.name, c.request) for c in world.changes] for world in (one, two)]
    assert listed[0] == listed[1] != []


def test_the_game_that_these_tests_play_visits_every_state(busy_world, everything):
    world, entered = busy_world(), set()
    for _ in range(120):
        drive(world, 1)
        entered |= {change.name for change in world.changes if change.kind == "enter"}
    assert entered == {*everything.tactic_paths, *everything.intent_paths}


def test_hash_seed_and_locale_make_no_difference(busy_world, elsewhere):
    world = busy_world()
    assert elsewhere(world.snapshot(), 40, PYTHONHASHSEED="99", LC_ALL="tr_TR.ISO-8859-9") == drive(world, 40)


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_squad_decides_the_same_alone_and_in_a_crowd(wolves, difficulty):
    random = np.random.default_rng(4)
    genes = random.random((300, 11))
    world, lonely = tfaai.World(seed=9), tfaai.World(seed=9)
    crowd = world.add_crowd(wolves, 60, 5, genes, difficulty)
    lonely.add_crowd(wolves, 51, 5).remove()  # so that the squad has the same spawn numbers as in the crowd
    pack = lonely.add_squad(wolves, difficulty)
    agents = [pack.add_agent(dict(zip(wolves.genes, row, strict=True))) for row in genes[255:260]]
    for step in range(150):
        if step % 10 == 0:
            inputs = random.random((6, 300)) * [[40], [1], [1], [1], [1], [1]]
            crowd.write(INPUTS, inputs)
            for agent, values in zip(agents, inputs.T[255:260], strict=True):
                agent.update(dict(zip(INPUTS, values, strict=True)))
        world.step(0.1)
        lonely.step(0.1)
        assert [(a.tactic, a.scores) for a in agents] == [(a.tactic, a.scores) for a in crowd.agents[255:260]]


def test_an_agent_with_its_own_seed_decides_the_same_in_any_world(wolves):
    def life(world):
        wolf = world.add_agent(wolves, "scout", "easy", seed=3)
        wolf.update({"Prey.Scent": 0.6, "Threat.LOS": 0.6, "Prey.Distance": 22})
        return [(world.step(0.5), wolf.tactic)[1] for _ in range(200)]

    crowded = tfaai.World(seed=8)
    crowded.add_crowd(wolves, 40, 5)
    alone = life(tfaai.World(seed=1))
    assert alone == life(crowded)
    assert len(set(alone)) > 1


def test_a_first_step_writes_no_file(busy_world, elsewhere, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    world, folders = busy_world(), dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR"), str(home))
    assert elsewhere(world.snapshot(), 5, **folders) == drive(world, 5)
    assert list(home.iterdir()) == []


def test_two_threads_agree_on_broadcasts_and_roles_when_many_are_dead(brain):
    """Rows then differ from places among the living, and a thread that mixed them up would spoil another's."""
    body = """
    roles: {point: {fitness: A}}
    broadcasts: {Peers.A: {send: A}, Peers.B: {send: B}}
    squad: {cadence: 0, slots: {point: 1}, states: {push: }}
    agent: {cadence: 0, states: {idle: }}
    """

    def digests(threads):
        world, random = tfaai.World(threads=threads), np.random.default_rng(2)
        crowd = world.add_crowd(brain(body), squads=1000, size=4)
        for _ in range(30):
            crowd.alive = random.random(4000) < 0.6
            crowd.write(["A", "B"], random.random((2, 4000)))
            world.step(0.1)
            yield world.digest()

    assert list(digests(1)) == list(digests(2))
