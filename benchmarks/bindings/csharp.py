"""The assembly of dist/unity, on .NET and on Mono."""

from pathlib import Path

from benchmarks.bindings import Contender
from benchmarks.report import Target
from distribution import ROOT, dotnet, unity

TARGET = Target("<=", 1.1)


def contenders(folder: Path) -> list[Contender]:
    assembly = unity.install(ROOT / "dist" / "unity", folder / "csharp")
    program = dotnet.compile(assembly.with_name("Wolves.exe"), [Path(__file__).with_name("Wolves.cs")], [assembly])
    optimised = dotnet.ENVIRONMENT | {"DOTNET_TieredCompilation": "0"}  # the run is over before .NET would optimise
    return [
        Contender("C# on .NET", [dotnet.program(), program], TARGET, optimised),
        Contender("C# on Mono", [dotnet.mono(), program], TARGET),
    ]
