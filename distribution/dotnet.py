"""Finds the .NET SDK and Mono, and compiles C#. It calls the SDK's compiler itself, so it needs no NuGet source."""

import json
import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from distribution.toolchains import FOLDER, conda, debian, run

ENVIRONMENT = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_CLI_HOME": str(FOLDER / "dotnet-home"),
    "DOTNET_CLI_USE_MSBUILD_SERVER": "0",
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # so that it needs no ICU
    "MSBUILDDISABLENODEREUSE": "1",
    "UseSharedCompilation": "false",
}
# C# 9 is what Unity has.
_OPTIONS = ("-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warn:9999", "-warnaserror", "-deterministic")
_REFERENCE = "packs/NETStandard.Library.Ref/2.1.*/ref/netstandard2.1/netstandard.dll"


@cache
def _root() -> Path:
    """The user's own .NET if it has an SDK 8 and the reference for netstandard2.1, or else conda-forge's."""
    if own := shutil.which("dotnet"):
        root = Path(own).resolve().parent
        if any(root.glob("sdk/8.*")) and any(root.glob(_REFERENCE)):
            return root
    return conda("dotnet", "dotnet-sdk=8") / "lib" / "dotnet"


def program() -> Path:
    return _root() / "dotnet"


def _sdk() -> Path:
    return max(_root().glob("sdk/8.*"))


@cache
def mono() -> Path:
    debian("ilasm", "mono-devel")  # which also has the facade of netstandard
    return debian("mono", "mono-runtime")


def analyzers() -> list[str]:
    """Options that run the SDK's recommended analyzers."""
    folder = _sdk() / "Sdks" / "Microsoft.NET.Sdk" / "analyzers"
    return [
        *(f"-analyzer:{folder}/Microsoft.CodeAnalysis.{name}NetAnalyzers.dll" for name in ("", "CSharp.")),
        f"-analyzerconfig:{folder}/build/config/analysislevel_8_recommended.globalconfig",
    ]


def compile(out: Path, sources: Iterable[Path], references: Iterable[Path] = (), options: Sequence[str] = ()) -> Path:
    """A library, or if `out` ends with .exe, a program that runs on both runtimes. Warnings are errors."""
    out.parent.mkdir(parents=True, exist_ok=True)
    is_program = out.suffix == ".exe"
    run(
        program(),
        _sdk() / "Roslyn" / "bincore" / "csc.dll",
        *_OPTIONS,
        "-optimize",
        f"-target:{'exe' if is_program else 'library'}",
        f"-out:{out}",
        *(f"-reference:{path}" for path in (max(_root().glob(_REFERENCE)), *references)),
        *options,
        *sorted(sources),
        env=ENVIRONMENT | {"DOTNET_TieredPGO": "0"},
    )
    if is_program:
        runtime = {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}
        out.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": runtime}))
    return out
