"""Targets that are claimed without being used, used without being claimed, or outlived by a request."""

from collections.abc import Iterator

from tfaai.analysis.findings import Finding
from tfaai.explaining.reading import all_parts, keys_read
from tfaai.fuzzy.rules import Compare, Constant, Join, Query, Read, Rule
from tfaai.graph.chart import Chart, Conduct
from tfaai.loading.definition import Definition
from tfaai.trees.nodes import Kind, Node

MOST_NAMED = 3  # states, in one message


def idle_claims(definition: Definition, kind: str) -> Iterator[Finding]:
    """Unless some state `uses` a target, every agent that has chosen a candidate claims it."""
    chart, target, rules = definition.agent, definition.model.targets[kind], definition.targets[kind]
    counts = [key for key in (target.count, *target.sums) if key and key not in definition.unread]
    if not (counts or rules.capacity is not None) or any(kind in conduct.uses for conduct in chart.conducts):
        return
    parts = all_parts(definition, (rules.desire, rules.gate))
    if any(isinstance(part, Query) and part.what == "active" for part in parts):
        return
    if rules.capacity is None and _only_draws(definition, kind, set(counts)):
        return
    users = {state for state, conduct in enumerate(chart.conducts) if _concerns(definition, kind, conduct)}
    busy = {above for state in users for above in chart.lineage(state)}
    idle = [chart.paths[state] for state in chart.selectors[0].states if state not in busy]
    if idle and (users or rules.capacity is not None):
        needy = f"'{chart.paths[min(users)]}'" if users else "the states that need it"
        advice = f"Add 'uses: {kind}' to {needy}."
        if definition.version == 1:
            advice = f"Gate the target on the need for it, or run 'tfaai upgrade' and add 'uses: {kind}' to {needy}."
        names = ", ".join(f"'{path}'" for path in idle[:MOST_NAMED]) + " and others" * (len(idle) > MOST_NAMED)
        message = f"Agents in {names} do not use '{kind}', but still claim a candidate, which keeps it from others."
        field = "capacity" if rules.capacity is not None else "count" if target.count in counts else "sums"
        yield Finding("idle-claim", ("targets", kind, field), tuple(idle), f"{message} {advice}", "structure")


def missing_claims(definition: Definition, kind: str) -> Iterator[Finding]:
    """Once some state `uses` a target, the choice of an agent in any other is not reserved."""
    chart = definition.agent
    if definition.targets[kind].capacity is None or not any(kind in conduct.uses for conduct in chart.conducts):
        return
    for state, (spot, conduct) in enumerate(zip(chart.spots, chart.conducts, strict=True)):
        requests = _naming({kind}, conduct.tree, *conduct.on_enter)
        if requests and not _may_hold(chart, state, kind):
            message = (
                f"'{spot.path}' gives ${kind} to '{requests[0].verb}' without a claim, so several agents can"
                f" be sent to one candidate, whatever its capacity. Add 'uses: {kind}' to it."
            )
            yield Finding("missing-claim", spot.where, (spot.path,), message, "structure")


def stale_requests(definition: Definition, kind: str) -> Iterator[Finding]:
    """From version 2, a change of target starts a tree again, and cancels an entry request."""
    chart, names = definition.agent, _names_of(definition, kind)
    for spot, conduct in zip(chart.spots, chart.conducts, strict=True):
        if definition.version > 1:
            if leaving := _naming({kind}, *conduct.on_exit):
                message = (
                    f"'{leaving[0].verb}' is asked for as '{spot.path}' is left, when '{kind}' may already be gone"
                    " or be another candidate. Have the host do this when the request that used it ends."
                )
                yield Finding("stale-target", (*spot.where, "on_exit"), (spot.path,), message, "structure")
        elif entering := _naming(names, *conduct.on_enter):
            message = (
                f"'{entering[0].verb}' on entering '{spot.path}' stays open when '{kind}' changes or is withdrawn."
                " Run 'tfaai upgrade': in version 2 it is made again."
            )
            yield Finding("stale-target", (*spot.where, "on_enter"), (spot.path,), message, "structure")
        elif (requests := _naming(names, conduct.tree)) and conduct.tree and not _is_brief(conduct.tree, requests):
            also = f", and '{requests[1].verb}' then names another" if len(requests) > 1 else ""
            message = (
                f"'{requests[0].verb}' in '{spot.path}' stays open when '{kind}' changes or is withdrawn{also}. Put it"
                " in a 'timeout', or run 'tfaai upgrade': in version 2 the tree starts again."
            )
            yield Finding("stale-target", (*spot.where, "do"), (spot.path,), message, "structure")


def _only_draws(definition: Definition, kind: str, counts: set[str]) -> bool:
    """Whether claims only make a candidate more desired, as in focus fire, so that they keep nobody from it."""

    def draws(rule: Rule) -> bool:
        match rule:
            case Compare(">" | ">=", Read(), Constant()):
                return True
            case Join(_, parts):
                return all(map(draws, parts))
        return not counts & keys_read(definition, [rule])

    desire, gate, *_ = definition.targets[kind]
    return counts <= keys_read(definition, [desire]) and draws(desire) and not counts & keys_read(definition, [gate])


def _names_of(definition: Definition, kind: str) -> set[str]:
    rules = definition.targets[kind]
    return {kind, *rules.keys, *rules.computed}


def _naming(names: set[str], *trees: Node | None) -> list[Node]:
    """The requests that pass one of these keys to the host."""
    nodes = (node for tree in trees if tree for node in tree.walk())
    return [node for node in nodes if any(isinstance(value, Read) and value.key in names for _, value in node.params)]


def _concerns(definition: Definition, kind: str, conduct: Conduct) -> bool:
    """Whether the state's rules or requests have anything to do with the target."""
    names = _names_of(definition, kind)
    rules = [conduct.desire, conduct.gate, conduct.urgent, conduct.smell, conduct.demand]
    if Query("score", kind) in all_parts(definition, rules) or names & keys_read(definition, rules):
        return True
    return bool(_naming(names, conduct.tree, *conduct.on_enter))


def _may_hold(chart: Chart, state: int, kind: str) -> bool:
    """Whether a state that `uses` the target can be active together with this one."""
    around = list(chart.lineage(state))
    for user in (user for user, conduct in enumerate(chart.conducts) if kind in conduct.uses):
        shared = next((above for above in chart.lineage(user) if above in around), None)
        if shared is not None and (shared in (user, state) or chart.spots[shared].model.parallel):
            return True
    return False


def _is_brief(tree: Node, requests: list[Node]) -> bool:
    """Whether a timeout bounds each of the requests. A repeat does not, since it too waits for the answer."""
    bounded = {id(node) for bound in tree.walk() if bound.kind == Kind.TIMEOUT for node in bound.walk()}
    return all(id(request) in bounded for request in requests)
