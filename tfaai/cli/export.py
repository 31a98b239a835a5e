"""`tfaai export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tfaai.cli.options import BrainName, one_of
from tfaai.errors import TfaaiError
from tfaai.files import write_atomically


def export(
    brain: BrainName,
    language: Annotated[
        str, typer.Option(metavar="csharp|typescript|cpp|gdscript", help="The language of your engine.")
    ],
    out: Annotated[Path | None, typer.Option("--out", help="Write to this file instead of printing.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is not an earlier export.")] = False,
) -> None:
    """Print a brain's keys, verbs and state names as typed constants."""
    from tfaai import load_brain
    from tfaai.exporting.source import BANNER, LANGUAGES, source_of

    one_of(language, LANGUAGES, "--language")
    code = source_of(load_brain(brain), language).encode()
    if out is None:
        sys.stdout.buffer.write(code)  # UTF-8, whatever the console's encoding
        sys.stdout.buffer.flush()
        return
    if out.exists() and not out.is_file():
        raise TfaaiError(f"{out} is not a file. Name one with --out, or leave --out off to print.")
    before = out.read_bytes().replace(b"\r\n", b"\n") if out.exists() else b""
    if before and BANNER.encode() not in before.partition(b"\n")[0] and not force:
        raise TfaaiError(f"{out} is not an earlier export, so nothing was written. Pass --force, or another --out.")
    if before != code:  # an untouched file starts no rebuild
        out.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(out, code)
