"""Reads a scenario with its map and its brains."""

from pathlib import Path

from tfaai import AssetError, Brain, load_brain
from tfaai.errors import Problem, suggest
from tfaai.files import BUNDLE, read_text
from tfaai.loading.assets import find_asset, read_asset, take_header
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import locate
from tfaai.loading.validation import validate
from tfaai.sandbox.checks import check_brains, check_marks, check_rules
from tfaai.sandbox.fit import misfits, unsensed
from tfaai.sandbox.maps import Map, MapError, parse_map
from tfaai.sandbox.scenario import Scenario, ScenarioFile

MAP_BYTES = 2**20


def load_scenario(name: str | Path, map_name: str | None = None) -> Scenario:
    """From a path or a bundled name such as `mp/ctf`. `map_name`, a path or a bundled name too, replaces its map."""
    return read_scenario(name, Diagnostics(), map_name)


def read_scenario(name: str | Path, report: Diagnostics, map_name: str | None = None) -> Scenario:
    """Raises `AssetError` with every problem if any is an error. Warnings stay in the report."""
    path = find_asset(name, "scenario")
    rules = validate(ScenarioFile, take_header(read_asset(path, "scenario", report)), report)
    if rules is None:
        raise AssetError(report.problems)
    drawn = _read_map(map_name or rules.map, Path() if map_name else path.parent, report)
    brains = _read_brains(rules, path.parent, report)
    if not report.lost:  # or the entries that were dropped would be reported again, as missing
        check_rules(rules, report)
    check_brains(rules, brains, report)
    if drawn:
        check_marks(rules, drawn, report)
    if report.failed or drawn is None:
        raise AssetError(report.problems)
    return Scenario(f"{rules.product}/{path.name.split('.')[0]}", rules, drawn, brains)


def _read_map(source: str, folder: Path, report: Diagnostics) -> Map | None:
    if "\n" in source:
        place = locate(report.root, ("map",))
        file, above, text = place.file, place.line, source
    else:
        bundled = {f"{file.parent.name}/{file.stem}": file for file in sorted((BUNDLE / "assets").glob("*/*.map"))}
        portable = source.replace("\\", "/")
        path = bundled.get(portable, folder / portable)
        try:
            file, above, text = str(path), 0, read_text(path, MAP_BYTES)
        except AssetError as error:
            hint = "" if Path(portable).suffix else f" Is it a bundled map? {suggest(source, bundled)}"
            report.error(("map",), "unreadable", f"The map '{source}': {error.problems[0].message}{hint}")
            return None
    try:
        return parse_map(text)
    except MapError as error:
        report.extend(Problem(file, above + line, column, "bad-map", message) for line, column, message in error.faults)
        return None


def _read_brains(rules: ScenarioFile, folder: Path, report: Diagnostics) -> dict[str, Brain]:
    """Those that can play, by squad. Squads that name one file share one brain."""
    loaded: dict[str, Brain | None] = {}
    for name, squad in rules.squads.items():
        if squad.brain not in loaded:
            loaded[squad.brain] = _read_brain(squad.brain, folder, rules.product, ("squads", name, "brain"), report)
    return {name: brain for name, squad in rules.squads.items() if (brain := loaded[squad.brain])}


def _read_brain(source: str, folder: Path, product: str, where: tuple[str, ...], report: Diagnostics) -> Brain | None:
    try:
        brain = load_brain(find_asset(source, "brain", folder))
    except AssetError as error:
        for problem in error.problems:
            if problem.code == "unreadable" and len(error.problems) == 1 and problem.line == 1:
                report.error(where, problem.code, f"The brain '{source}': {problem.message}")
            else:
                report.extend([problem])
        return None
    faults = misfits(brain, product)
    for fault in faults:
        report.error(where, "product-mix" if brain.product != product else "misfit", fault)
    for key in [] if faults else unsensed(brain):
        report.warn(where, "unsensed", f"The sandbox never writes '{key}' of '{brain.name}', so it keeps its default.")
    return None if faults else brain
