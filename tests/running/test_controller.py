import pytest

import tfaai

ERRAND = """
verbs: {walk: {steps: 2}, knock: }
agent:
  cadence: 0
  states:
    idle: {desire: 0.5}
    visit: {desire: A, states: {go: {do: {sequence: [walk, knock]}}}}
    done: {desire: 0, dwell: 9}
    dazed: {desire: 0, dwell: 9}
  edges:
    - {from: visit.go, to: done, on: success}
    - {from: visit.go, to: dazed, on: failure}
    - {from: "*", to: dazed, on: bang}
"""


class Body:
    def __init__(self, agent):
        self.agent, self.calls, self.wants, self.opens = agent, [], 1, True
        self.controller = tfaai.Controller(agent, self)

    def perceive(self):
        return {"A": self.wants}

    def walk(self, steps):
        try:
            for _ in range(steps):
                self.calls.append("step")
                yield
        except GeneratorExit:
            self.calls.append("halt")
            raise

    def knock(self):
        self.calls.append("knock")
        return self.opens

    def on_enter_visit(self):
        self.calls.append("enter")

    def on_exit_visit_go(self):
        self.calls.append("exit")


@pytest.fixture
def world():
    return tfaai.World()


@pytest.fixture
def spawn(world, brain):
    errand = brain(ERRAND)
    return lambda kind=Body: kind(world.add_agent(errand))


def run(world, steps):
    for _ in range(steps):
        world.step(0.1)


@pytest.mark.parametrize(("opens", "end"), [(True, "done"), (None, "done"), (False, "dazed")])
def test_a_controller_senses_acts_and_reports(world, spawn, opens, end):
    body = spawn()
    body.opens = opens
    run(world, 6)
    assert (body.calls, body.agent.tactic) == (["enter", "step", "step", "knock", "exit"], end)


@pytest.mark.parametrize("how", ["switch", "kill", "remove"])
def test_an_abandoned_action_is_closed_exactly_once(world, spawn, how):
    body = spawn()
    run(world, 1)
    body.wants = 0
    if how == "kill":
        body.agent.alive = False
    elif how == "remove":
        body.agent.remove()
    run(world, 3)
    assert body.calls == ["enter", "step", "halt", "exit"]


def test_missing_and_misspelt_handlers_are_all_reported_before_any_step(world, brain):
    class Careless:
        def walk(self): ...
        def on_enter_vist(self): ...

    with pytest.raises(tfaai.ContractError) as error:
        tfaai.Controller(world.add_agent(brain(ERRAND)), Careless(), handlers={"knok": print})
    for cause in ("Did you mean 'knock'", "handles the verb 'knock'", "walk(steps)", "Did you mean 'on_enter_visit'"):
        assert cause in str(error.value)


def test_plain_functions_serve_without_a_host(world, brain):
    agent, calls = world.add_agent(brain(ERRAND)), []
    handlers = {"walk": lambda steps: calls.append(steps), "knock": lambda: calls.append("knock")}
    tfaai.Controller(agent, perceive=lambda: {"A": 1}, handlers=handlers)
    run(world, 4)
    assert (calls, agent.tactic) == ([2, "knock"], "done")


def test_what_a_callback_sends_or_removes_takes_effect_on_the_next_step(world, spawn):
    class Rude(Body):
        def on_enter_visit(self):
            self.agent.send("bang")
            victim.agent.remove()

    rude, victim = spawn(Rude), spawn()
    run(world, 1)
    assert (rude.agent.tactic, victim.calls) == ("visit", ["enter", "step", "halt", "exit"])
    run(world, 1)
    assert (rude.agent.tactic, len(world.squads)) == ("dazed", 1)


def test_a_callback_that_raises_is_named_and_the_others_are_served(world, spawn):
    class Clumsy(Body):
        def walk(self, steps):
            raise KeyError("tripped")

    clumsy, other = spawn(Clumsy), spawn()
    with pytest.raises(tfaai.TfaaiError, match=r"Agent 0, in visit.go at 0.1 s: walk raised KeyError") as error:
        run(world, 1)
    assert (type(error.value.__cause__), other.calls) == (KeyError, ["enter", "step"])
    run(world, 5)
    assert (clumsy.agent.tactic, other.agent.tactic) == ("dazed", "done")


def test_a_bad_sense_is_named_and_the_step_still_runs(world, spawn):
    body = spawn()
    body.wants = 7
    with pytest.raises(tfaai.TfaaiError, match="perceive raised ContractError"):
        run(world, 1)
    assert body.agent.tactic == "idle"


def test_a_callback_may_not_step_its_world(world, spawn):
    class Eager(Body):
        def on_enter_visit(self):
            world.step(1)

    spawn(Eager)
    with pytest.raises(tfaai.TfaaiError, match="may not step"):
        run(world, 1)
    assert world.tick == 1


def test_a_rollback_brings_the_host_along(world, spawn):
    body = spawn()
    body.wants = 0
    run(world, 1)
    idle = world.snapshot()
    body.wants = 1
    run(world, 1)
    walking = world.snapshot()
    world.restore(idle)
    assert body.calls == ["enter", "step", "halt", "exit"]
    world.restore(walking)
    run(world, 1)
    assert body.calls[4:] == ["enter", "step"]


def test_a_detached_controller_lets_go_and_another_takes_over(world, spawn):
    first = spawn()
    with pytest.raises(tfaai.ContractError, match="already has"):
        Body(first.agent)
    run(world, 1)
    first.controller.detach()
    second = Body(first.agent)
    run(world, 1)
    assert (first.calls, second.calls) == (["enter", "step", "halt"], ["step"])
