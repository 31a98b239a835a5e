"""One file's new text, made before anything is written."""

import json
import os
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tfaai.errors import AssetError, Problem
from tfaai.files import refusal
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Table, copied
from tfaai.loading.parsing import is_json, parse_text
from tfaai.loading.upgrading import brackets_for, rules_in, upgrade_document, with_headers
from tfaai.upgrading.source import Source


@dataclass
class Draft:
    path: Path
    document: Table  # as the file has it now
    data: bytes = b""
    roles: list[str] = field(default_factory=list)  # those that it comes to declare
    parts: set[Path] = field(default_factory=set)
    notes: list[Problem] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)  # with any, the file is left as it is

    @property
    def kind(self) -> str:
        return str(self.document["kind"])

    def refuse(self, message: str) -> None:
        self.faults.append(Problem(str(self.path), 1, 1, "upgrade", message))


def rewrite(draft: Draft) -> None:
    """Gives the draft its data, or its faults."""
    if not (os.access(draft.path, os.W_OK) and draft.path.stat().st_mode & stat.S_IWUSR):
        return draft.refuse("The file is read-only. Check it out, or make it writable.")
    try:
        draft.data = _rewritten(draft.path, draft.document, draft.roles)
    except AssetError as error:
        draft.faults += error.problems


def _rewritten(path: Path, document: Table, roles: list[str]) -> bytes:
    """The edited text is parsed again, and must give the upgraded document."""
    source, wanted = Source(path), copied(document)
    upgrade_document(wanted, document["kind"])
    for holder, step in rules_in(document, document["kind"]):
        if brackets_for(holder[step]):
            source.add_brackets(holder.places[step].value, holder[step])
    for part in with_headers(document, document["kind"]):
        if part.get("version") not in (None, 2):
            source.replace(part.places["version"].value, "2")
    if roles:
        wanted["roles"] = roles
        _declare_roles(source, document, roles, is_json(path))
    text, data = source.edited()
    with suppress(AssetError):
        report = Diagnostics()
        upgraded = parse_text(text, path, report)
        if json.dumps(upgraded, sort_keys=True) == json.dumps(wanted, sort_keys=True) and not report.failed:
            return data
    message = "What must change is also used for something that must not, as through a YAML alias."
    raise refusal(path, "upgrade", f"{message} Write it out in each place, and upgrade again.")


def _declare_roles(source: Source, brain: Table, roles: list[str], is_quoted: bool) -> None:
    after = brain.places["product" if "product" in brain else "version"]
    is_quoted = is_quoted or source.is_quoted(after.name)
    names = [f'"{role}"' if is_quoted or role.lower() in ("null", "true", "false") else role for role in roles]
    listed = f"[{', '.join(names)}]"
    if "roles" not in brain:
        source.add_entry(*after, f'"roles": {listed}' if is_quoted else f"roles: {listed}")
    elif brain["roles"] is None:
        source.fill(brain.places["roles"].name, listed)
    else:
        source.replace(brain.places["roles"].value, listed)
