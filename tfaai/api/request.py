"""A request that an agent or squad makes of the host."""

from typing import Any, Literal

from tfaai import _core
from tfaai.codes import codes

_OUTCOMES = codes("OUTCOME")
Status = Literal["open", "succeeded", "failed", "cancelled"]
_STATUSES: dict[int, Status] = {_OUTCOMES[name]: name for name in ("open", "succeeded", "failed")}


class Request:
    """Open until the host answers it or the brain abandons it."""

    id: int
    verb: str
    params: dict[str, Any]

    def __init__(self, world: _core.World, name: tuple[int, int, int], verb: str, params: dict[str, Any]) -> None:
        """`name` is its owner's handle, its id and its generation."""
        self.id, self.verb, self.params = name[1], verb, params
        self._world, self._name = world, name
        self._last: Status = "cancelled"  # what it counts as once its tree has let go of it

    @property
    def status(self) -> Status:
        status = _STATUSES.get(self._world.outcome(*self._name))
        if status == "open":  # again, after a rollback
            self._last = "cancelled"
        return status or self._last

    def succeed(self) -> None:
        """The next step sees the answer. It is ignored if the request is no longer open."""
        if self._world.answer(*self._name, True):
            self._last = "succeeded"

    def fail(self) -> None:
        """The next step sees the answer. It is ignored if the request is no longer open."""
        if self._world.answer(*self._name, False):
            self._last = "failed"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Request) and (self._world, self._name) == (other._world, other._name)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Request {self.verb} {self.params} {self.status}>"
