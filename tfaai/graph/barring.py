"""Reads the fields that can keep an agent out of a state: its gate, cooldown, limit and uses."""

from collections.abc import Sequence

from tfaai.fuzzy.rules import ALWAYS, NEVER, Read, Rule
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.graph.chart import Conduct
from tfaai.graph.definition import Cooldown, Gate, State
from tfaai.model import Report, Where

MOST_QUOTAS = 64  # states with a limit or a squad's cooldown


def read_gate(state: State, where: Where, words: Vocabulary) -> tuple[Rule, Rule | None]:
    """The rule to enter by, and the rule to leave by if that is another."""
    gate, at = state.gate, (*where, "gate")
    if isinstance(gate, Gate):
        return words.rules(gate.enter, (*at, "enter")), words.rules(gate.exit, (*at, "exit"))
    return ALWAYS if gate is None else words.rules(gate, at), None


def read_cooldown(state: State, where: Where, words: Vocabulary) -> tuple[Rule | None, str]:
    """Its seconds and its scope."""
    cooldown, at = state.cooldown, (*where, "cooldown")
    if not isinstance(cooldown, Cooldown):
        return words.amount(cooldown, at) if cooldown else None, "agent"
    if cooldown.scope == "squad" and words.for_squad:
        message = (
            "A cooldown in a squad graph is always the squad's, and starts when the state is left. Remove 'scope'."
        )
        words.report.error((*at, "scope"), "misplaced", message)
    seconds = words.amount(cooldown.seconds, (*at, "seconds"))
    return (None, "agent") if seconds == NEVER else (seconds, cooldown.scope)


def read_limit(state: State, where: Where, words: Vocabulary) -> Rule | None:
    at = (*where, "limit")
    if state.limit is None or not _is_for_agents("limit", at, words):
        return None
    limit = words.amount(state.limit, at)
    if isinstance(limit, Read) and limit.key in words.keys and words.keys[limit.key].scope == "agent":
        message = (
            f"A limit is the same for a whole squad, and '{limit.key}' is an agent's. Give it squad or world scope."
        )
        words.report.error(at, "key-scope", message)
    return limit


def read_uses(state: State, where: Where, words: Vocabulary) -> tuple[str, ...]:
    at = (*where, "uses")
    if not state.uses or not _is_for_agents("uses", at, words):
        return ()
    targets = [name for name, column in words.keys.items() if column.type == "target"]
    used: dict[str, None] = {}
    for place, written in enumerate(state.uses):
        name = written.removeprefix("$")
        if name not in targets:
            words.report.unknown((*at, place), "target", written, targets)
        elif name in used:
            words.report.error((*at, place), "duplicate", f"'{name}' is listed twice. Remove one.")
        else:
            used[name] = None
    return tuple(used)


def check_quotas(conducts: Sequence[Conduct], where: Where, report: Report) -> None:
    if sum(conduct.limit is not None or conduct.cooldown_scope == "squad" for conduct in conducts) > MOST_QUOTAS:
        report.error(where, "limit", f"More than {MOST_QUOTAS} states have a limit or a squad's cooldown. Use fewer.")


def _is_for_agents(field: str, where: Where, words: Vocabulary) -> bool:
    if words.for_squad:
        words.report.error(where, "misplaced", f"'{field}' belongs in an agent graph. Move it there.")
    return not words.for_squad
