"""`tfaai new`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tfaai.cli.schema import schema_text
from tfaai.errors import TfaaiError
from tfaai.files import write_atomically

TEMPLATES = Path(__file__).with_name("templates")


def new(folder: Annotated[Path, typer.Argument(help="Where to put the files.")] = Path("guards")) -> None:
    """Write a small commented brain, its tests, schemas for editors, and a script that drives it."""
    name = json.dumps(folder.resolve().name[:200] or "guards", ensure_ascii=False)
    files = {
        "brain.yaml": (TEMPLATES / "brain.yaml").read_text("utf-8").replace("name: guards", f"name: {name}"),
        "brain.test.yaml": (TEMPLATES / "brain.test.yaml.txt").read_text("utf-8"),
        "play.py": (TEMPLATES / "play.py.txt").read_text("utf-8"),
        "brain.schema.json": schema_text("brain"),
        "test.schema.json": schema_text("test"),
    }
    if taken := [file for file in files if (folder / file).exists()]:
        raise TfaaiError(f"{folder / taken[0]} already exists, so nothing was written. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        write_atomically(folder / file, text)
    print(f"Wrote {', '.join(files)} in {folder}. Next:")
    for command, file in (("tfaai check", "brain.yaml"), ("tfaai test", "brain.test.yaml"), ("python", "play.py")):
        path = str(folder / file)
        print(f"  {command} {json.dumps(path, ensure_ascii=False) if ' ' in path else path}")
