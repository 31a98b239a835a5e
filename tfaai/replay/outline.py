"""The part of a block that a reader shows without playing, with the checks that make its numbers safe to index by."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, Strict, ValidationError

from tfaai.model import Model

Scope = Literal["agent", "squad"]
Count = Annotated[int, Field(ge=0, lt=2**63)]
_ARRAY = Strict(False)  # stored lists are no tuples


class Outline(Model):
    """Each list holds what is new since the block before, and its indexes count from the start of the file."""

    steps: Count
    digest: str  # of the world after its last step
    clock: list[Annotated[tuple[Annotated[float, Field(ge=0)], Count, Count], _ARRAY]]  # time, tick and checksum
    brains: list[bytes | str]
    cast: list[Annotated[tuple[Scope, Count, Count, Count], _ARRAY]]  # with its id, its squad's id and its brain
    names: list[Annotated[tuple[Scope, Count, str], _ARRAY]]
    actives: list[list[str]]  # numbered from 1, as 0 stands for no path
    switches: list[Annotated[tuple[Count, Scope, Count, Count], _ARRAY]]  # frame, scope, id and active paths
    drawn: list[Count]  # frames
    labels: list[str]
    map: dict[str, Any] | None = None


def checked_outlines(documents: Sequence[object]) -> list[Outline]:
    """Raises `ValueError`."""
    try:
        outlines = [Outline.model_validate(document) for document in documents]
    except ValidationError as error:
        raise ValueError(f"its outline has a wrong '{'.'.join(map(str, error.errors()[0]['loc']))[:80]}'") from None
    frames, brains, actives = (
        sum(len(getattr(o, field)) for o in outlines) for field in ("clock", "brains", "actives")
    )
    if sum(outline.steps for outline in outlines) != frames - 1:
        raise ValueError("its clock does not match its steps")
    cast = {member[:2] for outline in outlines for member in outline.cast}
    for outline in outlines:
        if not all(("squad", squad) in cast and brain < brains for _, _, squad, brain in outline.cast):
            raise ValueError("a member has no squad or no brain")
        if not all(
            n < frames and (scope, who) in cast and paths <= actives for n, scope, who, paths in outline.switches
        ):
            raise ValueError("a switch has no frame, no member or no states")
    return outlines
