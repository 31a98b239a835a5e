"""tfaai.hpp, on the same compiled core as the C API."""

from pathlib import Path

from benchmarks.bindings import Contender
from distribution import amalgamation, c, native
from distribution.toolchains import debian, run


def contenders(folder: Path) -> list[Contender]:
    source, program = Path(__file__).with_name("wolves.cpp"), folder / "wolves"
    options = ["-std=c++17", "-O2", f"-I{amalgamation.HEADER.parent}", f"-I{c.BINDING}"]
    run(debian("g++"), *options, source, native.core_object(native.HOST), "-o", program)
    return [Contender("C++", [program])]
