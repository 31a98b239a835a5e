"""`tfaai check`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from tfaai.cli.options import AsJson


def check(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Asset files, folders or bundled names.")],
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    lock: Annotated[bool, typer.Option("--lock", help="Pin the new keys of each contract in its lock file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Report every problem in some assets, each with its file, line and a suggestion."""
    from tfaai.cli.checking import check_all

    files, problems = check_all(paths, lock)
    errors = sum(problem.severity == "error" for problem in problems)
    failed = bool(problems if strict else errors)
    if as_json:
        print(json.dumps({"ok": not failed, "files": files, "problems": [asdict(problem) for problem in problems]}))
    elif problems:
        print(*problems, sep="\n")
    else:
        print(f"{files} {'file is' if files == 1 else 'files are'} sound.")
    raise typer.Exit(int(failed))
