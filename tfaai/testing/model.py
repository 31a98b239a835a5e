"""The model of a file of `kind: test`."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, WithJsonSchema, field_validator

from tfaai.model import Model, Name, Names, listed

MOST_CASES = 1_000  # in one file
MOST_STEPS = 1_000  # written in one case
MOST_AGENTS = 1_000  # spawned in one case, and as many squads
MOST_REQUESTS = 100  # in one expectation
LONGEST_TIME = 1e9  # seconds

ACTIONS = (
    "write", "offer", "send", "answer", "spawn", "kill", "respawn", "remove", "move", "save", "restore", "reload",
)  # fmt: skip
TIMES = ("run", "within", "for_")


def _entries(value: Any) -> Any:
    """Lets a list of names, or a name with nothing after it, stand for entries that have nothing to say."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return {name: {} for name in value}
    if isinstance(value, dict):
        return {name: {} if entry is None else entry for name, entry in value.items()}
    return value


_NUMBER = {"type": "number"}
_POINT = {"type": "array", "items": _NUMBER, "minItems": 2, "maxItems": 3}
_PLAIN = [{"type": ["number", "string", "boolean", "null"]}, _POINT]
_BOUNDS = {"near": {"anyOf": [_NUMBER, _POINT]}, "by": _NUMBER, "min": _NUMBER, "max": _NUMBER}
_WANTED = {"anyOf": [*_PLAIN, {"type": "object", "properties": _BOUNDS, "additionalProperties": False}]}

# What these may hold depends on the brain, so they are checked against it.
Written = Annotated[Any, WithJsonSchema({"anyOf": _PLAIN})]
Wanted = Annotated[Any, WithJsonSchema(_WANTED)]
Requests = Annotated[
    list[Any],
    Field(max_length=MOST_REQUESTS),
    BeforeValidator(listed),
    WithJsonSchema({"type": ["array", "string", "object"], "maxProperties": 1}),
]
Seconds = Annotated[float, Field(ge=0, le=LONGEST_TIME)]
Seed = Annotated[int, Field(ge=0, lt=2**64)]
Answers = dict[str, Literal["success", "failure"]]


class _Part(Model):
    """A field that is written with no value is a slip, and must not pass for one that was left out."""

    may_be_null: ClassVar[tuple[str, ...]] = ()

    @field_validator("*", mode="before")
    @classmethod
    def _has_a_value(cls, value: Any, info: ValidationInfo) -> Any:
        if value is None and info.field_name not in cls.may_be_null:
            raise ValueError(f"'{str(info.field_name).rstrip('_')}' is empty. Give it a value, or remove it.")
        return value

    def has(self, field: str) -> bool:
        return field in self.model_fields_set


class Expectation(_Part):
    """Facts that hold together."""

    may_be_null: ClassVar[tuple[str, ...]] = ("tactic", "intent", "role")

    tactic: str | None = None
    intent: str | None = None
    role: str | None = None
    alive: bool | None = None
    active: Names = Field(default_factory=list, description="Paths of states that are all active.")
    inactive: Names = Field(default_factory=list, description="Paths of states of which none is active.")
    targets: dict[str, int | None] = Field(default_factory=dict, description="The id of the chosen candidate.")
    keys: dict[str, Wanted] = Field(default_factory=dict)
    scores: dict[str, Wanted] = Field(default_factory=dict)
    requests: Requests = Field(default_factory=list, description="These are among the open requests. [] means none.")
    only_requests: Requests = Field(default_factory=list, description="These are the open requests, and no others.")
    changes: Names = Field(default_factory=list, description="All that the last step did, such as 'enter hide'.")
    count: dict[str, Wanted] = Field(default_factory=dict, description="How many agents are in each state.")


class SpawnedAgent(_Part):
    """An agent or, with a count, several that are alike."""

    genome: Annotated[Any, WithJsonSchema({"type": ["string", "object"], "additionalProperties": _NUMBER})] = None
    difficulty: str | None = None
    role: str | None = Field(default=None, description="Pins this role.")
    squad: str | None = Field(default=None, description="The first by default.")
    seed: Seed | None = None
    count: Annotated[int, Field(ge=1, le=MOST_AGENTS)] | None = None


class SpawnedSquad(_Part):
    difficulty: str | None = None
    seed: Seed | None = None


Agents = Annotated[
    dict[Name, SpawnedAgent],
    BeforeValidator(_entries, json_schema_input_type=list[str] | dict[str, SpawnedAgent | None]),
]
Squads = Annotated[
    dict[Name, SpawnedSquad],
    Field(min_length=1, max_length=MOST_AGENTS),
    BeforeValidator(_entries, json_schema_input_type=list[str] | dict[str, SpawnedSquad | None]),
]
Candidates = Annotated[
    dict[str, dict[str, Written]],
    BeforeValidator(_entries, json_schema_input_type=dict[str, dict[str, Written] | None]),
]
Expectations = Annotated[
    list[Expectation], BeforeValidator(listed, json_schema_input_type=Expectation | list[Expectation])
]


class Step(_Part):
    """At most one action, then some time, then what is expected."""

    who: Names = Field(default_factory=lambda: ["world"], description="Agents, squads, or world for everyone.")
    write: dict[str, Written] = Field(default_factory=dict)
    offer: dict[str, Candidates] = Field(default_factory=dict, description="For each target, the candidates by id.")
    send: Names = Field(default_factory=list)
    answer: Answers = Field(default_factory=dict, description="Answers the open requests of each verb.")
    spawn: Agents = Field(default_factory=dict)
    kill: Names = Field(default_factory=list)
    respawn: Names = Field(default_factory=list)
    remove: Names = Field(default_factory=list)
    move: dict[str, str] = Field(default_factory=dict, description="The squad that each agent joins.")
    save: str | None = Field(default=None, description="Takes a snapshot under this name.")
    restore: str | None = None
    patch: str | None = Field(default=None, description="The edited brain that 'restore' opens the save with.")
    reload: str | None = Field(default=None, description="Swaps in this edited brain.")
    run: Seconds | None = Field(default=None, description="Runs this long, and then looks.")
    within: Seconds | None = Field(default=None, description="Runs until 'expect' holds, at most this long.")
    for_: Seconds | None = Field(default=None, alias="for", description="Runs this long, and looks after each step.")
    expect: Expectation | None = None
    never: Expectations = Field(default_factory=list, description="Without 'for', until the end of the case.")
    doc: str = ""

    @property
    def seconds(self) -> float | None:
        return next((getattr(self, field) for field in TIMES if self.has(field)), None)


class _Setting(_Part):
    """A case takes from its file whichever of these it does not give."""

    brain: str | None = Field(default=None, description="A path relative to this file, or a bundled name.")
    params: dict[str, Any] = Field(default_factory=dict, description="Values for the brain's params.")
    seed: Seed = 0
    dt: Annotated[float, Field(ge=1e-6, le=LONGEST_TIME)] = Field(default=0.1, description="Seconds in a step.")
    squads: Squads = Field(default_factory=lambda: {"squad": SpawnedSquad()})
    agents: Agents = Field(default_factory=lambda: {"agent": SpawnedAgent()})
    answers: Answers = Field(default_factory=dict, description="Verbs that are answered before every step.")
    doc: str = ""


class Case(_Setting):
    """A new world, and what happens in it."""

    steps: Annotated[list[Step], Field(max_length=MOST_STEPS)]


class TestFile(_Setting):
    """Cases that drive a brain and say what it should do."""

    product: str | None = Field(default=None, description="Not needed. If it is given, it must be the brain's.")
    cases: Annotated[dict[Annotated[str, Field(min_length=1, max_length=200)], Case], Field(max_length=MOST_CASES)]

    def settled(self, case: Case) -> Case:
        """With what it takes from this file. `params` are merged by name."""
        inherited = {field: getattr(self, field) for field in _Setting.model_fields if not case.has(field)}
        return case.model_copy(update=inherited | {"params": self.params | case.params})
