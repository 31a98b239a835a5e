"""Puts a brain's files together into one document: parts, `use`, `params` and `extends`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tfaai.errors import AssetError, Problem, suggest
from tfaai.loading.assets import find_asset, is_path, read_asset, take_header
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Items, Place, Table, copied, depth_of, size_of
from tfaai.loading.models import LEADER
from tfaai.loading.parsing import DEEPEST, MOST_VALUES
from tfaai.model import DOTTED

DEEPEST_INCLUDE = 16
PRODUCT_FREE = ("genome", "signal")  # personalities may be shared between products
_WHOLE_GRAPH_FIELDS = ("cadence", "log", "assign")
_PARAMETER = re.compile(rf"\$({DOTTED})")


class Includer:
    def __init__(self, product: Any, report: Diagnostics) -> None:
        self.files: dict[Path, Table] = {}
        self._product = product
        self._report = report
        self._opened: list[Path] = []
        self._values = 0

    def brain(self, brain: Table) -> None:
        self._replace(brain, "contract", lambda: self._part(brain, "contract", "contract", lambda part: part))
        for name in ("squad", "agent"):
            if brain.get(name) != LEADER:
                self._replace(brain, name, lambda name=name: self._whole_graph(brain, name))  # type: ignore[misc]
        for section, kind in (("difficulties", "difficulty"), ("signals", "signal"), ("genomes", "genome")):
            for parent, name in _entries(brain, section):
                finish = genes_of if kind == "genome" else lambda part: part
                self._replace(parent, name, lambda p=parent, n=name, k=kind, f=finish: self._part(p, n, k, f))  # type: ignore[misc]
        for parent, name in _entries(brain, "trees"):
            self.tree(parent, name)
        if depth_of(brain) > 2 * DEEPEST:
            raise self._refusal(brain.place, "limit", f"The brain nests more than {2 * DEEPEST} deep. Flatten it.")

    def graph(self, graph: Table, given: Table | None = None, place: Place | None = None) -> Table:
        """A graph with what it extends merged in, its parameters filled in, and its own includes resolved."""
        graph = self._extended(graph)
        declared = graph.pop("params", None)
        if not isinstance(declared, Table | None):
            self._report.at(graph.places["params"].value, "bad-value", "'params' maps each name to its default.")
        values = dict(declared) if isinstance(declared, Table) else {}
        for name, value in (given or {}).items():
            if given and name not in values:
                message = f"'{name}' is not a parameter of that graph. {suggest(name, values)}"
                self._report.at(given.places[name].name, "unknown-parameter", message)
            values[name] = value
        for name in [name for name, value in values.items() if value is None]:
            del values[name]
            self._report.lost.add(f"${name}")
            if place:
                self._report.at(place, "missing-field", f"The graph needs '{name}'. Give it in with: {{{name}: ...}}.")
        return self._level(self._filled(graph, values) if values else graph)

    def tree(self, parent: Any, step: Any) -> None:
        """Resolve the files that a tree names, at any depth."""
        node = parent[step]
        if is_path(node):

            def inline(part: Table) -> Any:
                if "do" not in part:
                    raise self._refusal(part.place, "missing-field", "A tree file holds its tree under 'do'. Add it.")
                for field in part.keys() - {"do", "doc"}:
                    self._report.at(
                        part.places[field].name, "unknown-field", f"'{field}' is not a field here. Use 'do'."
                    )
                self.tree(part, "do")
                return part["do"]

            try:
                parent[step] = self._part(parent, step, "tree", inline)
            except AssetError as error:
                self._lose(error)
                self._report.lost.add(node)
            if isinstance(parent[step], str) and step == "subtree":  # a bare verb would read as a tree's name
                parent[step] = {parent[step]: None}
        elif isinstance(node, Items):
            for index in range(len(node)):
                self.tree(node, index)
        elif isinstance(node, Table):
            for field in node.keys() & {"sequence", "selector", "parallel", "invert", "do", "subtree"}:
                self.tree(node, field)

    def _whole_graph(self, parent: Table, name: str) -> Any:
        place = parent.places[name].value
        return self._part(parent, name, "graph", lambda part: self.graph(part, None, place))

    def _level(self, level: Table, nested: bool = False) -> Table:
        for section in ("states", "parallel"):
            for parent, name in _entries(level, section):
                if isinstance(parent[name], Table):
                    parent[name] = self._level(parent[name], nested=True)
        if "do" in level:
            self.tree(level, "do")
        if "use" not in level:
            return level
        given, place = level.pop("with", None), level.places["use"].value
        if not isinstance(given, Table | None):
            self._report.at(level.places["with"].value, "bad-value", "'with' maps each parameter to its value.")
            given = None
        self._replace(level, "use", lambda: self._part(level, "use", "graph", lambda g: self.graph(g, given, place)))
        used = level.pop("use", None)
        if not isinstance(used, Table):
            return level
        for field in _WHOLE_GRAPH_FIELDS if nested else ():
            used.pop(field, None)
        return merged(used, level)

    def _extended(self, graph: Table) -> Table:
        if "extends" in graph:
            self._replace(graph, "extends", lambda: self._part(graph, "extends", "graph", self._extended))
        base = graph.pop("extends", None)
        return merged(base, graph) if isinstance(base, Table) else graph

    def _filled(self, value: Any, values: dict[str, Any]) -> Any:
        if isinstance(value, Table | Items):
            for step in value if isinstance(value, Table) else range(len(value)):
                value[step] = self._filled(value[step], values)  # type: ignore[index]
        elif isinstance(value, str):
            if value[:1] == "$" and value[1:] in values:
                return self._counted(values[value[1:]])
            text = _PARAMETER.sub(lambda found: str(values.get(found[1], found[0]))[:10_000], value)
            return text[:100_000]  # far beyond what any field takes; this stops text from doubling with each file
        return value

    def _part(self, parent: Any, step: Any, kind: str, finish: Callable[[Table], Any]) -> Any:
        """The part that an entry holds or names, passed through `finish` while its file counts as open."""
        value, place = parent[step], parent.places[step].value
        if isinstance(value, Table):
            return finish(take_header(value, "product", "name") if value.get("kind") == kind else value)
        if not isinstance(value, str):
            if step in ("use", "extends"):
                raise self._refusal(place, "bad-value", f"'{step}' takes the path of a graph file.")
            return value
        try:
            path = find_asset(value, kind, Path(place.file).parent)
            real = path.resolve()
            if real not in self.files:
                self.files[real] = read_asset(path, kind, self._report)
        except AssetError as error:
            if (problem := error.problems[0]).code == "unreadable":
                raise self._refusal(place, "unreadable", f"'{value}': {problem.message}") from None
            raise
        except (OSError, ValueError, RuntimeError) as error:
            raise self._refusal(place, "unreadable", f"'{value}' is not a usable path: {error}.") from None
        self._check_may_open(real, kind, place)
        self._opened.append(real)
        try:
            return finish(take_header(self._counted(self.files[real]), "product", "name"))
        finally:
            self._opened.pop()

    def _check_may_open(self, path: Path, kind: str, place: Place) -> None:
        if path in self._opened:
            cycle = " -> ".join(file.name for file in [*self._opened[self._opened.index(path) :], path])
            raise self._refusal(place, "cycle", f"Files use each other: {cycle}. Remove one of the links.")
        if len(self._opened) >= DEEPEST_INCLUDE:
            raise self._refusal(
                place, "limit", f"Files include each other more than {DEEPEST_INCLUDE} deep. Use fewer."
            )
        product = self.files[path].get("product")
        if kind not in PRODUCT_FREE and None not in (product, self._product) and product != self._product:
            message = f"{path.name} is a {kind} of '{product}', not of '{self._product}'. Products share no {kind}."
            self._report.at(place, "product-mix", f"{message} Write one for this product.")

    def _counted(self, value: Any) -> Any:
        self._values += size_of(value)
        if self._values > MOST_VALUES or depth_of(value) > DEEPEST:
            message = f"With its files written out, the brain has more than {MOST_VALUES} values. Make it smaller."
            raise self._refusal(self._report.root.place, "limit", message)
        return copied(value)

    def _replace(self, parent: Table, name: str, resolve: Callable[[], Any]) -> None:
        if name in parent:
            try:
                parent[name] = resolve()
            except AssetError as error:
                self._lose(error)
                self._report.lost.add(name)
                self._report.complete &= name not in ("contract", "squad", "agent", "use", "extends")
                del parent[name]

    def _lose(self, error: AssetError) -> None:
        if error.problems[-1].code == "limit":
            raise error
        self._report.extend(error.problems)

    @staticmethod
    def _refusal(place: Place, code: str, message: str) -> AssetError:
        return AssetError([Problem(*place, code, message)])


def _entries(parent: Table, section: str) -> list[tuple[Table, str]]:
    table = parent.get(section)
    return [(table, name) for name in table] if isinstance(table, Table) else []


def genes_of(genome: Table) -> Any:
    """A genome's genes, which stand under `genes` or by themselves."""
    genome.pop("doc", None)
    return genome["genes"] if genome.keys() == {"genes"} else genome


def merged(base: Table, changes: Table) -> Table:
    """Mappings merge name by name, null removes an entry, edges are appended, and anything else is replaced."""
    for name, value in changes.items():
        old = base.get(name)
        if value is None and name in base:
            del base[name]
        elif isinstance(old, Table) and isinstance(value, Table) and name not in ("do", "on_enter", "on_exit"):
            merged(old, value)
        elif name == "edges" and isinstance(old, Items) and isinstance(value, Items):
            for edge, placed in zip(value, value.places, strict=True):
                old.put(edge, placed)
        else:
            base.put(name, value, changes.places[name])
    return base
