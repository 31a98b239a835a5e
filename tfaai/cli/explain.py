"""`tfaai explain`."""

import json
import math
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tfaai.cli.options import AsJson, ReplayFile, one_of
from tfaai.errors import ContractError, printable

if TYPE_CHECKING:
    from tfaai.replay.reader import Member, Replay


def _seconds(text: str) -> float:
    minutes, colon, seconds = text.rpartition(":")
    try:
        return 60 * int(minutes) + float(seconds) if colon else float(text)
    except (ValueError, OverflowError):
        raise typer.BadParameter(f"'{text}' is no time. Write it as 67.25 or 1:07.25.") from None


def explain(
    file: ReplayFile,
    agent: Annotated[str | None, typer.Option(metavar="A", help="An agent's name or id.")] = None,
    squad: Annotated[str | None, typer.Option(metavar="S", help="A squad's name or id.")] = None,
    at: Annotated[
        float | None, typer.Option(metavar="T", parser=_seconds, help="Seconds, or as 1:07.25. The end by default.")
    ] = None,
    why_not: Annotated[str | None, typer.Option(metavar="STATE", help="Find what would make it the choice.")] = None,
    given: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Suppose another input.")] = None,
    as_json: AsJson = False,
    frame: Annotated[int | None, typer.Option(metavar="N", help="A frame, as in the inspector's links.")] = None,
) -> None:
    """Say why an agent or a squad in a recording decided as it did."""
    if (agent is None) == (squad is None):
        raise typer.BadParameter("Give one of --agent and --squad. 'tfaai replay FILE' lists them.")
    if at is not None and frame is not None:
        raise typer.BadParameter("Give only one of --at and --frame.")
    from tfaai import load_replay

    opened = load_replay(file)
    member = _member(opened, "agent" if squad is None else "squad", agent or squad or "")
    if frame is None:
        frame = len(opened) - 1 if at is None else _frame_at(opened, at)
    try:
        found = opened.explain(member.scope, member.id, frame, why_not, dict(map(_supposed, given or ())))
    except ContractError as error:
        raise typer.BadParameter(str(error)) from None
    if member.name != f"{member.scope} {member.id}":
        found["name"] = member.name
    print(json.dumps(found, indent=2) if as_json else found)


def _frame_at(opened: "Replay", at: float) -> int:
    """The inspector rounds times to hundredths, so a time that it shows may be just before its frame."""
    start, end = opened.times.min(), opened.times.max()
    if not math.floor(start) <= at <= math.ceil(end):
        raise typer.BadParameter(f"The recording runs from {start:.6g} to {end:.6g} s.", param_hint="--at")
    frame = opened.frame_at(at)
    own, *following = (round(time, 2) for time in opened.times[frame : frame + 2].tolist())
    shown = round(at, 9)  # minutes and seconds do not add up exactly
    return frame + 1 if own != shown and following == [shown] else frame


def _member(opened: "Replay", scope: str, wanted: str) -> "Member":
    members = [member for member in opened.cast if member.scope == scope]
    found = [m for m in members if m.name == wanted] or [m for m in members if str(m.id) == wanted]
    if len(found) > 1:
        ids = ", ".join(str(member.id) for member in found[:12])
        raise typer.BadParameter(f"Several are named '{wanted}'. Give an id: {ids}.", param_hint=f"--{scope}")
    if not found:
        one_of(wanted, [printable(member.name) for member in members if printable(member.name) != wanted], f"--{scope}")
    return found[0]


def _supposed(text: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in text.rpartition("="))
    if not equals:
        raise typer.BadParameter(f"'{text}' has no value. Write it as Self.HP=0.3.", param_hint="--given")
    try:
        if "," in value:  # a point, with or without its brackets
            return key, [float(coordinate) for coordinate in value.strip("[]()").split(",")]
        return key, float(value)
    except ValueError:
        return key, {"true": True, "false": False}.get(value.lower(), value)
