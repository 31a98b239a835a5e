"""The asset files that a foreign file becomes, with what a brain needs to use them."""

import io
import json
import math
import re
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from tfaai.files import read_text
from tfaai.importing.fll import Fll, read_fll
from tfaai.importing.markup import Markup
from tfaai.importing.names import Names
from tfaai.loading.models import FORMAT_VERSION
from tfaai.loading.parsing import LARGEST_FILE


class Imported(NamedTuple):
    files: dict[Path, str]
    usage: list[str]  # the lines of YAML that put them in a brain
    notes: list[str]  # what is different, or was not carried over


def convert(source: Path, target: Path | None, product: str) -> Imported:
    """`target` is a file, or a folder (by default the current one). Raises `AssetError`."""
    is_fll = source.suffix.lower() == ".fll" or re.search(r"(?m)^Engine:", read_text(source, LARGEST_FILE))
    kind = "system" if is_fll else "graph"
    if target is None or target.suffix.lower() not in (".yaml", ".yml"):
        target = (target or Path()) / f"{source.stem}.{kind}.yaml"
    header = {"kind": kind, "version": FORMAT_VERSION, "product": product}
    return _systems(read_fll(source), target, header) if is_fll else _graph(Markup(source), target, header)


def _systems(fll: Fll, target: Path, header: dict[str, Any]) -> Imported:
    files, usage, notes = {}, ["systems:"], fll.names.changes("variable")
    for given in fll.inputs.values():
        notes += given.terms.changes("term")
        if not given.locked and any(map(math.isfinite, given.range)):
            notes.append(f"The input {given.name} is now kept within its range, as with lock-range.")
    stem, dot, ending = target.name.partition(".")
    for variable, default, fields, system in fll.outputs.values():
        path = target.with_name(f"{stem}.{variable.name}{dot}{ending}") if len(fll.outputs) > 1 else target
        files[path] = _yaml(header | fields)
        usage.append(f"  {variable.name}: {_path(path)}")
        notes += variable.terms.changes("term")
        if default != system.key.initial:
            notes.append(f"When no rule fires, {variable.name} is now {system.key.initial:g}, not {default:g}.")
        if system.values and not variable.locked:
            notes.append(f"The output {variable.name} is now kept within its range, as with lock-range.")
    return Imported(files, usage, notes)


def _graph(markup: Markup, target: Path, header: dict[str, Any]) -> Imported:
    flags = [f"  {name}: {{type: flag}}" for name in markup.conditions.values()]
    state = f"    {Names().add(target.name.partition('.')[0])}: {{use: {_path(target)}}}"
    usage = [f"product: {header['product']}", *["keys:"] * bool(flags), *flags, "agent:", "  states:", state]
    notes = list(markup.notes)
    if flags:
        notes.append("Each condition now reads a flag of its name. To read a rule instead, give that in 'with'.")
    return Imported({target: _yaml(header | markup.graph)}, usage, notes)


def _path(path: Path) -> str:
    text = path.as_posix()
    return text if re.fullmatch(r"[\w./-]+", text) else json.dumps(text, ensure_ascii=False)


def _yaml(fields: dict[str, Any]) -> str:
    writer, text = YAML(), io.StringIO()
    writer.width = 120
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.dump(_styled(fields, ()), text)
    return text.getvalue()


def _styled(value: Any, where: tuple[str, ...]) -> Any:
    """Terms, values and edges take one line each."""
    styled: Any
    if isinstance(value, dict):
        styled = CommentedMap({name: _styled(item, (*where, name)) for name, item in value.items()})
    elif isinstance(value, list):
        styled = CommentedSeq(_styled(item, (*where, "")) for item in value)
    else:
        return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value
    if len(where) == (4 if where[:1] == ("inputs",) else 2) and where[0] in ("inputs", "terms", "values", "edges"):
        styled.fa.set_flow_style()
    return styled
