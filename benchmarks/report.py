"""Figures beside their targets, as a table or as JSON."""

import json
import operator
import os
import platform
from dataclasses import asdict, dataclass
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Target:
    comparison: str  # a key of COMPARISONS
    limit: float


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: Target | None = None
    note: str = ""

    @property
    def met(self) -> bool | None:
        return COMPARISONS[self.target.comparison](self.value, self.target.limit) if self.target else None


def machine() -> dict[str, str | int | None]:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    cpu = next(models, platform.processor() or platform.machine())
    return {"cpu": cpu, "cores": os.cpu_count(), "python": platform.python_version()}


def print_report(sections: dict[str, list[Figure]], as_json: bool) -> None:
    if as_json:
        figures = [
            {"section": title, **asdict(figure), "met": figure.met}
            for title, section in sections.items()
            for figure in section
        ]
        print(json.dumps({"machine": machine(), "figures": figures}, indent=2))
        return

    console = Console(highlight=False)
    console.print("{cpu}, {cores} cores, Python {python}".format_map(machine()), markup=False)
    for title, section in sections.items():
        console.print(f"\n[bold]{title}")
        table = Table(Column(min_width=24), Column(justify="right", min_width=7), box=None, show_header=False)
        for figure in section:
            number = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
            table.add_row(figure.name, number, figure.unit, verdict(figure) or figure.note)
        console.print(table)


def verdict(figure: Figure) -> str:
    if figure.target is None:
        return ""
    outcome = "[green]met[/]" if figure.met else "[red]missed[/]"
    return f"target {figure.target.comparison} {figure.target.limit:,g}: {outcome}"
