"""Roles and targets as a designer writes them: the two things that a brain hands out rather than enters."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tfaai.blackboard.keys import Key
from tfaai.graph.definition import Margin
from tfaai.model import CountOrKey, KeyMention, KeyName, Model, Rules, Seconds, Was

MOST_CANDIDATES = 128


class Role(Model):
    """A job within a squad."""

    NEW_FIELDS: ClassVar = ("was",)

    fitness: Rules | None = Field(default=None, description="How well an agent fits. 1 by default.")
    gene: str | None = None
    doc: str = ""
    was: Was = Field(default_factory=list)


class Nearest(Model):
    """Each agent weighs only the `max` candidates with room that are nearest to it."""

    origin: KeyMention = Field(alias="from", description="The point key that holds the agent's place.")
    to: KeyMention = Field(description="The candidate's point key.")


class Target(Model):
    """A kind of candidate that the host offers and each agent chooses one of."""

    NEW_FIELDS: ClassVar = ("capacity", "scope", "nearest", "was")

    max: Annotated[int, Field(ge=1, le=MOST_CANDIDATES)] = 8
    keys: dict[KeyName, Key] = Field(default_factory=dict)
    desire: Rules | None = None
    gate: Rules | None = None
    margin: Margin = 0.0
    dwell: Seconds = 0.0
    count: KeyName | None = Field(default=None, description="Declares a key: the squadmates who have this target.")
    sums: dict[KeyName, KeyMention] = Field(
        default_factory=dict, description="Declares keys: sums over those squadmates."
    )
    doc: str = ""
    capacity: CountOrKey | None = Field(
        default=None, description="The claims that a candidate bears, or its key for that."
    )
    scope: Literal["squad", "world"] = Field(default="squad", description="Over whom claims are counted.")
    nearest: Nearest | None = None
    was: Was = Field(default_factory=list)
