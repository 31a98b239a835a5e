"""Lets a part into a brain of the same version or a newer one."""

from typing import Any

from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Items, Place, Table
from tfaai.loading.models import FORMAT_VERSION, NEWEST_VERSION
from tfaai.loading.upgrading import upgrade_document
from tfaai.model import UPGRADE


def admit_part(part: Table, name: str, kind: str, place: Place, report: Diagnostics) -> bool:
    """Upgrades a part, which still has its header, if it is older. `place` names it. False if it does not fit."""
    version = part.get("version")
    if report.version > FORMAT_VERSION and report.is_old_at(part.place) and part.place.file == place.file:
        return True  # pasted into a part that was upgraded whole
    if version == NEWEST_VERSION and report.is_old_at(place):
        message = f"{name} is a {kind} of version {NEWEST_VERSION}, which a file of version 1 cannot use. {UPGRADE}"
        report.at(place, "header", message)
        return False
    if report.version == FORMAT_VERSION:
        return True
    if version not in (None, FORMAT_VERSION, NEWEST_VERSION):  # of pasted text, since a file's header was checked
        message = f"This release reads versions 1 and {NEWEST_VERSION}. Write one of them, or upgrade tfaai."
        report.at(part.places["version"].value, "header", message)
        return False
    if version == FORMAT_VERSION:
        _mark_as_old(part, report.old_places)
        upgrade_document(part, kind)
    return True


def _mark_as_old(value: Any, places: set[Place]) -> None:
    """All but text with a parameter in it, which a newer file may fill."""
    if not isinstance(value, Table | Items):
        return
    places.add(value.place)
    holder: Any = value
    for step in value if isinstance(value, Table) else range(len(value)):
        item, placed = holder[step], holder.places[step]
        if isinstance(value, Table):
            places.add(placed.name)
        if not (isinstance(item, str) and "$" in item):
            places.add(placed.value)
        _mark_as_old(item, places)
