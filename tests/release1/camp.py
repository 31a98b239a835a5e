"""A small scripted world, for the cases that a stored file must hold whatever the dice say."""

import tfaai
from tests.release1.histories import sample_brain
from tests.release1.observing import observe


def make_camp():
    """At 0.4 s. One sentry is in mid-wait, one in mid-reaction, and one has an event queued. The ghost has gone."""
    world = tfaai.World(seed=3)
    sentries = world.add_squad(tfaai.load_brain(sample_brain("sentry")), "slow")
    _, reacting, listening = (sentries.add_agent() for _ in range(3))
    ghost = world.add_agent(tfaai.load_brain(sample_brain("ghost")))
    world.add_crowd(tfaai.load_brain(sample_brain("wolves")), 1, 2)
    world["Night"] = 0.8
    world["Moon"] = 0.9
    world.step(0.1)
    reacting["Threat.LOS"] = 1
    world.step(0.1)
    ghost.remove()
    world.step(0.2)
    listening.send("bang")
    return world


def record_camp(path, folder):
    """The ghost's brain has no members at first. It is written to, comes back, leaves, is edited and is restored."""
    world, ghost = make_camp(), tfaai.load_brain(sample_brain("ghost"))
    edit = folder / "ghost.yaml"
    edit.write_text(sample_brain("ghost").read_text("utf-8").replace("0.3", "0.6"), "utf-8")
    start, steps = world.snapshot(), [observe(world, detailed=True) | {"changes": []}]
    with world.record(path) as recording:
        recording.map(["####", "#..#", "####"], cell=2, teams=["camp"])
        recording.name(world.squads[0].agents[0], "Ann")

        def step_twice():
            for _ in range(2):
                world.step(0.1)
                recording.draw({"x": [world.time, 1], "y": [2, 3], "label": ["Ann", "Bob"]})
                steps.append(observe(world, detailed=True))

        step_twice()
        world["Moon"] = 0.7
        step_twice()
        visitor = world.add_agent(ghost)
        step_twice()
        visitor.remove()
        step_twice()
        edited = world.reload(edit)
        world["Moon"] = 0.5
        step_twice()
        world.add_agent(edited)
        step_twice()
        world.restore(start)
        step_twice()
        world.add_agent(ghost)
        step_twice()
        for group in (*world.crowds, world.squads[0], world.squads[-1]):
            group.remove()
        step_twice()
    return steps
