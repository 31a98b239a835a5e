"""Holds the order of entry and exit to transitions' HierarchicalMachine."""

from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st
from transitions.extensions import HierarchicalMachine
from transitions.extensions.nesting import NestedState


class State(NestedState):
    separator = "."


class Machine(HierarchicalMachine):
    state_cls = State


def levels(states):
    def level(children, pick):
        names = [f"s{number}" for number in range(len(children))]
        return {"states": dict(zip(names, children, strict=True)), "initial": names[pick % len(names)]}

    return st.builds(level, st.lists(states, min_size=1, max_size=3), st.integers(0, 2))


def parallels(states):
    regions = st.lists(levels(states), min_size=2, max_size=3)
    return regions.map(lambda found: {"parallel": {f"r{number}": level for number, level in enumerate(found)}})


STATES = st.recursive(st.just({}), lambda states: levels(states) | parallels(states), max_leaves=10)


def walk(state, path):
    """The path of each state below this one."""
    for name, child in state.get("states", {}).items():
        yield f"{path}.{name}"
        yield from walk(child, f"{path}.{name}")
    for name, region in state.get("parallel", {}).items():
        yield from walk(region, f"{path}.{name}")


def twin(state, path, trace):
    children = state.get("states") or state.get("parallel") or {}
    config = {
        "name": path.rpartition(".")[2],
        "on_enter": partial(trace.append, f"enter {path}"),
        "on_exit": partial(trace.append, f"exit {path}"),
    }
    if children:
        config["children"] = [twin(child, f"{path}.{name}", trace) for name, child in children.items()]
        config["initial"] = state.get("initial", list(children))
    return config


def differs_on_purpose(target, active):
    """An edge into one region of an inactive parallel state starts the other regions too."""
    parts = target.split(".")
    return any(part[0] == "r" and ".".join(parts[:depth]) not in active for depth, part in enumerate(parts))


@settings(max_examples=80)
@given(levels(STATES), st.lists(st.integers(0, 999), min_size=1, max_size=12))
def test_states_are_entered_and_left_in_the_order_of_transitions(solo, top, picks):
    paths, trace = list(walk(top, "top")), []
    edges = [{"from": "top", "to": path, "on": f"e{number}"} for number, path in enumerate(paths)]
    ant = solo({"agent": {"states": {"top": top}, "edges": edges}})
    machine = Machine(states=["start", twin(top, "top", trace)], initial="start")
    machine.to_top()
    ant.step()
    assert ant.changes == trace
    for number in (pick % len(paths) for pick in picks):
        if not differs_on_purpose(paths[number], ant.agent.active):
            trace.clear()
            machine.add_transition(f"go{number}", leaves(machine.state)[0], paths[number])
            machine.trigger(f"go{number}")
            ant.agent.send(f"e{number}")
            ant.step()
            assert ant.changes == trace
            assert set(leaves(machine.state)) <= set(ant.agent.active)


def leaves(state):
    return [state] if isinstance(state, str) else [leaf for part in state for leaf in leaves(part)]


def test_an_edge_into_one_region_starts_the_others_too(solo):
    ant = solo("""
        agent:
          states:
            idle: {desire: 1}
            both: {desire: 0, parallel: {l: {states: {p: , q: }}, r: {states: {p: , q: }}}}
          edges: [{from: idle, to: both.r.q, on: x}]
    """)
    ant.agent.send("x")
    ant.step()
    assert ant.agent.active == ["both", "both.l", "both.r", "both.l.p", "both.r.q"]
