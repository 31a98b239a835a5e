"""Lays out what each intent tells each role: the tables of briefs and of orders."""

import numpy as np

from tfaai.codes import NONE
from tfaai.compiler.tables import Tables
from tfaai.graph.orders import UNSAID, blank_briefing
from tfaai.loading.definition import Definition


class Orders:
    def __init__(self, definition: Definition, tables: Tables) -> None:
        roles = len(definition.roles)
        self._tables = tables
        self._runs: dict[int, int] = {}
        self._briefing = definition.briefing
        if not definition.intent_paths:  # its one stand-in says nothing
            self._briefing = blank_briefing(1, roles, len(definition.agent.spots))
        self._top_briefs = len(definition.contract["Intent.Primary"].values) * (roles + 1)
        tables.add_columns("briefs", fallback=np.append(self._briefing.fallback.repeat(roles + 1), (NONE, NONE)))

    def run_of(self, state: int) -> int | None:
        """The number of an agent state's run of orders. None if no intent mentions it."""
        ordered = self._briefing.ordered[..., state].ravel()
        allowance = self._briefing.allowance[..., state].flatten()
        if not ordered.any() and (allowance == UNSAID).all():
            return None
        if state not in self._runs:
            top = slice(self._top_briefs)  # which leaves nothing unsaid
            allowance[top] = np.maximum(ordered[top], np.where(allowance[top] == UNSAID, 1.0, allowance[top]))
            self._tables.add_columns(
                "orders", ordered=np.append(ordered, (0, 0)), allowance=np.append(allowance, (1.0, UNSAID))
            )
            self._runs[state] = len(self._runs)
        return self._runs[state]
