"""`tfaai upgrade`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tfaai.cli.options import AsJson
from tfaai.errors import printable


def upgrade(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Asset files or folders.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and write nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Rewrite files of version 1 as version 2, and list what will behave differently."""
    from tfaai.upgrading.outcome import upgrade_all

    outcome = upgrade_all(paths, write=not dry_run)
    if as_json:
        print(json.dumps({"ok": not outcome.failed, **asdict(outcome)}))
    else:
        headings = (
            ("Would upgrade {}" if dry_run else "Upgraded {}", outcome.upgraded),
            ("{} is of version 2 already.", outcome.current),
            ("{} needs no upgrade.", outcome.ignored),
            ("{} cannot be upgraded, and is untouched.", outcome.failed),
        )
        lines = [printable(heading.format(file)) for heading, files in headings for file in files]
        print(*lines, *outcome.problems, sep="\n")
    raise typer.Exit(int(bool(outcome.failed)))
