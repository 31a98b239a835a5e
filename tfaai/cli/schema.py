"""`tfaai schema`."""

import json
from typing import Annotated

import typer

from tfaai.cli.options import one_of


def schema(
    kind: Annotated[str, typer.Argument(help="The kind of file, such as brain or graph.")] = "brain",
    format_version: Annotated[int | None, typer.Option(help="Take only files of this version.")] = None,
) -> None:
    """Print a JSON Schema, which gives an editor completion and checks."""
    print(schema_text(kind, format_version), end="")


def schema_text(kind: str, version: int | None = None) -> str:
    from tfaai.cli.kinds import KINDS
    from tfaai.loading.assets import versions_of
    from tfaai.loading.schemas import schema_of

    one_of(kind, KINDS, "KIND")
    if version is not None:
        one_of(str(version), list(map(str, versions_of(kind))), "--format-version")
    return json.dumps(schema_of(kind, KINDS[kind].model, version), indent=2) + "\n"
