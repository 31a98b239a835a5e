"""The C API, on the same compiled core as the packages for engines have."""

from pathlib import Path

from benchmarks.bindings import Contender
from distribution import amalgamation, native
from distribution.toolchains import run


def contenders(folder: Path) -> list[Contender]:
    source, program = Path(__file__).with_name("wolves.c"), folder / "wolves"
    run("cc", "-O2", f"-I{amalgamation.HEADER.parent}", source, native.core_object(native.HOST), "-o", program)
    return [Contender("C", [program])]
