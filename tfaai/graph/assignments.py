"""Roles and targets as a designer writes them: the two things that a brain hands out rather than enters."""

from typing import Annotated

from pydantic import Field

from tfaai.blackboard.keys import Key
from tfaai.graph.definition import Margin
from tfaai.model import KeyName, Model, Rules, Seconds

MOST_CANDIDATES = 128


class Role(Model):
    """A job within a squad."""

    fitness: Rules | None = Field(default=None, description="How well an agent fits. 1 by default.")
    gene: str | None = None
    doc: str = ""


class Target(Model):
    """A kind of candidate that the host offers and each agent chooses one of."""

    max: Annotated[int, Field(ge=1, le=MOST_CANDIDATES)] = 8
    keys: dict[KeyName, Key] = Field(default_factory=dict)
    desire: Rules | None = None
    gate: Rules | None = None
    margin: Margin = 0.0
    dwell: Seconds = 0.0
    count: KeyName | None = Field(default=None, description="Declares a key: the squadmates who have this target.")
    sums: dict[KeyName, str] = Field(default_factory=dict, description="Declares keys: sums over those squadmates.")
    doc: str = ""
