"""What each intent asks of the agent graph: its orders, allowances and fallback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tfaai.arrays import Array
from tfaai.fuzzy.rules import NEVER
from tfaai.graph.chart import NONE, Chart, Spot
from tfaai.graph.definition import EVERYONE
from tfaai.model import Report, Where

UNSAID = -1.0  # an allowance that the intent leaves to those around it


@dataclass(frozen=True)
class Briefing:
    """`ordered` and `allowance` are squad states x roles x agent states. Role 0 is no role."""

    ordered: Array
    allowance: Array
    fallback: Array  # squad states


def blank_briefing(intents: int, roles: int, tactics: int) -> Briefing:
    shape = (intents, roles + 1, tactics)
    return Briefing(np.zeros(shape, np.bool_), np.full(shape, UNSAID), np.full(intents, NONE, np.int64))


def leader_briefing(agent: Chart, roles: int) -> Briefing:
    """Each of the leader's tactics orders the same one."""
    briefing = blank_briefing(len(agent.top), roles, len(agent.spots))
    for tactic in range(len(agent.top)):
        briefing.ordered[tactic, :, tactic] = True
    return briefing


def read_briefing(squad: Chart, agent: Chart, roles: Sequence[str], report: Report) -> Briefing:
    briefing = blank_briefing(len(squad.spots), len(roles), len(agent.spots))

    everywhere, top = ({path: index for index, path in enumerate(paths)} for paths in (agent.paths, agent.top))
    dangling: list[str] = []

    def find(path: str, where: Where, among: Mapping[str, int] = everywhere) -> list[int]:
        if path not in among:
            dangling.append(path)
            report.unknown(where, "state", path, among, of="agent")
        return [among[path]] if path in among else []

    for intent, spot in enumerate(squad.spots):
        state, where = spot.model, spot.where
        dangling.clear()
        ordered: dict[str, set[int]] = {}
        for role, paths in state.orders.items():
            if role != EVERYONE and role not in roles:
                dangling.append(role)
                report.unknown((*where, "orders", role), "role", role, roles)
            named = [found for i, path in enumerate(paths) for found in find(path, (*where, "orders", role, i))]
            ordered[role] = {above for tactic in named for above in agent.lineage(tactic)}
        allowed = {t: weight for path, weight in state.allow.items() for t in find(path, (*where, "allow", path))}
        for column, role in enumerate((EVERYONE, *roles)):
            tactics = ordered.get(role, ordered.get(EVERYONE, set()))
            briefing.ordered[intent, column, list(tactics)] = True
            if state.allowance is not None:
                briefing.allowance[intent, column, _covered(agent, tactics)] = state.allowance
            briefing.allowance[intent, column, list(allowed)] = list(allowed.values())
        if state.fallback is not None:
            briefing.fallback[intent] = next(iter(find(state.fallback, (*where, "fallback"), top)), NONE)
        if not dangling and report.intact(where) and report.intact(agent.selectors[0].where):
            _check_way_out(briefing, list(squad.lineage(intent)), spot, agent, report)
    return briefing


def _covered(agent: Chart, ordered: set[int]) -> list[int]:
    """The states that an intent's `allowance` applies to."""
    levels = {0} | {agent.spots[tactic].level for tactic in ordered} - {NONE}
    return [t for level in levels for t in agent.selectors[level].states if agent.conducts[t].desire != NEVER]


def _check_way_out(briefing: Briefing, lineage: list[int], spot: Spot, agent: Chart, report: Report) -> None:
    """Every level needs a state that nothing bars, to take when nothing is eligible."""
    allowance = np.ones(briefing.allowance.shape[1:])
    fallback = agent.selectors[0].initial
    for intent in reversed(lineage):
        allowance = np.where(briefing.allowance[intent] == UNSAID, allowance, briefing.allowance[intent])
        fallback = fallback if briefing.fallback[intent] == NONE else int(briefing.fallback[intent])
    barred = ((allowance == 0) & ~briefing.ordered[lineage].any(axis=0)).any(axis=0)
    chosen = agent.spots[fallback]
    if spot.model.fallback == chosen.path and (bars := chosen.model.bars):
        obstacle = "a gate or a cooldown" if bars[0] in ("gate", "cooldown") else f"'{bars[0]}'"
        message = f"The fallback '{chosen.path}' has {obstacle}. Name a tactic that is always open."
        report.error((*spot.where, "fallback"), "bad-fallback", message)
    elif barred[fallback] and not spot.children and spot.model.fallback in (None, chosen.path):
        message = (
            f"'{spot.path}' bars '{chosen.path}', which agents take when nothing is eligible."
            " Give it a 'fallback' that it allows for every role."
        )
        report.error(spot.where, "bad-fallback", message)
    for selector in agent.selectors[1:]:
        if barred[selector.initial] and not spot.children:
            path = agent.paths[selector.initial]
            report.error(spot.where, "bad-fallback", f"'{spot.path}' bars the initial state '{path}'. Allow it.")
