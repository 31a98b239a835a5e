import pytest


@pytest.fixture
def tree(solo):
    """An agent that runs the tree in `run`, goes to `won` or `lost` with its result, and to `away` while D is 1."""

    def start(do, extra=""):
        ant = solo(f"""
            verbs: {{x: , y: , z: , move: {{to: null, speed: 1}}}}
            {extra}
            agent:
              cadence: 0
              states:
                run: {{desire: 0.5, do: {do}}}
                away: {{desire: D}}
                won: {{desire: 0, dwell: 99}}
                lost: {{desire: 0, dwell: 99}}
              edges:
                - {{from: run, to: won, on: success, when: not C}}
                - {{from: run, to: lost, on: failure, when: not C}}
        """)
        ant.step()
        return ant

    return start


def play(ant, *answers):
    """Answer one request per step ("x" succeeds, "!x" fails), and return the state that the result leads to."""
    for answer in answers:
        ant.answer(answer.lstrip("!"), not answer.startswith("!"))
        ant.step()
    return ant.step()


@pytest.mark.parametrize(
    ("do", "answers", "result"),
    [
        ("x", "x", "won"),
        ("{sequence: [x, y]}", "x y", "won"),
        ("{sequence: [x, y]}", "x", "run"),
        ("{sequence: [x, y]}", "!x", "lost"),
        ("{selector: [x, y]}", "x", "won"),
        ("{selector: [x, y]}", "!x y", "won"),
        ("{selector: [x, y]}", "!x !y", "lost"),
        ("{parallel: [x, y]}", "y x", "won"),
        ("{parallel: [x, y]}", "!y", "lost"),
        ("{parallel: [x, y], need: any}", "!x y", "won"),
        ("{parallel: [x, y, z], need: 2}", "z !x", "run"),
        ("{parallel: [x, y, z], need: 2}", "!z !x", "lost"),
        ("[x, y]", "!x", "run"),
        ("[x, y]", "!x y", "lost"),
        ("[x, y]", "x y", "won"),
        ("{invert: x}", "x", "lost"),
        ("{invert: x}", "!x", "won"),
        ("{condition: A}", "", "lost"),
        ("{condition: not A}", "", "won"),
        ("{repeat: 3, do: x}", "x x", "run"),
        ("{repeat: 3, do: x}", "x x x", "won"),
        ("{repeat: forever, do: x}", "x x x !x", "lost"),
        ("{repeat: 2, until: success, do: x}", "!x x", "won"),
        ("{repeat: 2, until: success, do: x}", "!x !x", "lost"),
        ("{repeat: 2, do: {repeat: 2, do: {sequence: [x, y]}}}", "x y x y x y x y", "won"),
        ("{timeout: 9, do: x}", "x", "won"),
        ("{cooldown: 9, do: x}", "!x", "lost"),
    ],
)
def test_a_node_ends_as_its_children_do(tree, do, answers, result):
    assert play(tree(do), *answers.split()) == result


@pytest.mark.parametrize(
    ("do", "keys"), [("{sequence: [{condition: not A}, x]}", {"A": 1}), ("{selector: [{condition: A}, x]}", {"A": 1})]
)
def test_a_running_child_is_resumed_without_testing_earlier_ones(tree, do, keys):
    ant = tree(do)
    (request,) = ant.agent.requests
    ant.steps(3, **keys)
    assert ant.agent.requests == [request]


def test_a_wait_ends_on_time_whatever_the_cadence(solo):
    ant = solo("verbs: [x]\nagent: {cadence: 60, states: {a: {do: {sequence: [{wait: 0.2}, {wait: A}, x]}}}}")
    assert [(ant.step(A=0.1), ant.verbs)[1] for _ in range(4)] == [[], [], [], ["x"]]


def test_a_timeout_cancels_its_request_and_fails(tree):
    ant = tree("{timeout: 0.2, do: x}")
    ant.steps(2)
    assert (ant.changes, ant.step()) == (["cancel x"], "lost")


def test_a_repeated_condition_guards_a_parallel(tree):
    ant = tree("{parallel: [{repeat: forever, do: {condition: not A}}, x]}")
    ant.steps(3)
    ant.step(A=1)
    assert (ant.changes, ant.step()) == (["cancel x"], "lost")


def test_endless_retry_of_an_instant_failure_lets_the_step_return(tree):
    ant = tree("{repeat: forever, until: success, do: {condition: A}}")
    assert [*ant.steps(3), *ant.steps(2, A=1)] == ["run"] * 4 + ["won"]


@pytest.mark.parametrize("answered", [True, False])
def test_leaving_and_coming_back_does_not_dodge_a_cooldown(tree, answered):
    ant = tree("{selector: [{cooldown: 2, do: x}, y]}")
    if answered:
        ant.answer("x")
        ant.step(C=1)
    ant.step(D=1)
    ant.step(D=0)
    assert ant.verbs == ["y"]


@pytest.mark.parametrize("steps", [1, 7, 300])
def test_a_cooldown_runs_on_the_worlds_clock_while_nobody_visits_it(tree, steps):
    ant = tree("{selector: [{cooldown: 2, do: x}, y]}")
    ant.step(D=1)
    ant.steps(steps, 3 / steps)
    ant.step(D=0)
    assert ant.verbs == ["x"]


def test_a_finished_tree_is_reset_only_when_its_state_is_left(tree):
    ant = tree("x")
    ant.answer("x")
    ant.steps(3, C=1)
    assert ant.verbs == []
    ant.step(D=1)
    ant.step(D=0)
    assert ant.verbs == ["x"]


def test_each_use_of_a_subtree_runs_on_its_own(tree):
    ant = tree("{sequence: [{subtree: pair}, z, {subtree: pair}]}", "trees: {pair: {sequence: [x, y]}}")
    assert play(ant, *"xyzxy") == "won"


def test_a_bound_parameter_has_the_value_of_the_moment_of_the_request(tree):
    keys = "keys: {Post: {type: tag, values: [north, south], default: south}}"
    ant = tree("{sequence: [{move: cover}, {move: {to: $Post, speed: $A}}]}", keys)
    assert ant.agent.requests[0].params == {"to": "cover", "speed": 1}
    ant.answer("move")
    ant.step(A=0.25)
    ant.step(A=0.75, Post="north")
    assert ant.agent.requests[0].params == {"to": "south", "speed": 0.25}
