"""`tfaai build`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tfaai.cli.options import BrainName
from tfaai.errors import TfaaiError, printable
from tfaai.files import write_atomically


def build(
    brain: BrainName,
    out: Annotated[Path, typer.Option("--out", metavar="FILE.tfb", help="The file to write.")],
    strip: Annotated[bool, typer.Option("--strip", help="Leave out the source, which only the tools read.")] = False,
) -> None:
    """Compile a brain to the one file that a game loads."""
    from tfaai.brain import definition_of, load_brain
    from tfaai.compiler.brains import compile_brain
    from tfaai.loading.built import is_built

    data = compile_brain(definition_of(load_brain(brain)), strip).data
    if out.exists() and not (out.is_file() and is_built(out)):
        raise TfaaiError(f"{out} is there and is no built brain, so nothing was written. Name a .tfb file with --out.")
    if not out.exists() or out.read_bytes() != data:  # an untouched file starts no import in an engine
        with suppress(FileExistsError):  # the write then says that it is no folder
            out.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(out, data)
    print(printable(f"{out}: {len(data):,} bytes"))
