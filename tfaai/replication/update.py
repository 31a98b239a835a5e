"""The update format. It is JSON, and docs/protocol.md describes it."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from tfaai.model import Model

VERSION = 1
Scope = Literal["squad", "agent"]


class CueRow(Model):
    model_config = ConfigDict(extra="ignore")

    id: int
    scope: Scope
    who: int
    verb: str
    params: dict[str, Any]


class Update(Model):
    model_config = ConfigDict(extra="ignore")  # a later release may add fields

    version: Literal[1]
    number: int = Field(ge=0)
    full: bool
    tick: int = Field(ge=0)
    time: float
    squads: list[tuple[int, str, str | None]]  # id, brain, intent
    agents: list[tuple[int, int, str | None]]  # id, squad, tactic
    removed_squads: list[int]
    removed_agents: list[int]
    cues: list[CueRow]
    ended: list[int]
