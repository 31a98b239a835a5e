"""`tfaai schema`."""

import json
from typing import Annotated

import typer

from tfaai.cli.options import one_of


def schema(kind: Annotated[str, typer.Argument(help="The kind of file, such as brain or graph.")] = "brain") -> None:
    """Print a JSON Schema, which gives an editor completion and checks."""
    print(schema_text(kind), end="")


def schema_text(kind: str) -> str:
    from tfaai.cli.kinds import KINDS
    from tfaai.loading.schemas import schema_of

    one_of(kind, KINDS, "KIND")
    return json.dumps(schema_of(kind, KINDS[kind].model), indent=2) + "\n"
