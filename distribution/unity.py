"""dist/unity: a Unity package, whose assembly is plain netstandard2.1 that any .NET game can use."""

import json
import shutil
import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from distribution import ROOT, amalgamation, dotnet, native, unity_meta
from distribution.toolchains import run, zig
from distribution.unity_meta import PACKAGE, Platforms
from tfaai import __version__

SOURCE = ROOT / "bindings" / "csharp"
LIBRARY = "tfaai_core"
SAMPLE = "Samples~/Wolves"
# Unity sets serialised fields and calls private methods itself, and its own compiler is told so.
UNITY_OPTIONS = ("-nowarn:CS0649",)
_ASSEMBLY_OPTIONS = ("-unsafe", "-nullable")
_ANY_CPU = {"CPU": "AnyCPU"}
_X86_64 = {"CPU": "x86_64"}
_DESKTOPS: Platforms = {
    "Editor": _ANY_CPU | {"OS": "AnyOS"},
    "Linux64": _ANY_CPU,
    "OSXUniversal": _ANY_CPU,
    "Win64": _ANY_CPU,
}
_ELSEWHERE: Platforms = {"Any": {}}
# By folder. Unity has no desktop player for Linux on Arm, so that library is only for other .NET games.
_LOADED_ON: dict[str, Platforms] = {
    "linux-x86_64": {"Editor": _X86_64 | {"OS": "Linux"}, "Linux64": _X86_64},
    "linux-aarch64": {},
    "windows-x86_64": {"Editor": _X86_64 | {"OS": "Windows"}, "Win64": _X86_64},
    "macos": {"Editor": _ANY_CPU | {"OS": "OSX"}, "OSXUniversal": _ANY_CPU},
}


def fetch() -> None:
    zig()
    dotnet.program()
    dotnet.mono()


def library_in(package: Path, platform: str) -> Path:
    folder = "macos" if platform.startswith("macos") else platform
    return package / "Runtime" / "Plugins" / folder / native.library_name(platform, LIBRARY)


def install(package: Path, folder: Path) -> Path:
    """Copies what a .NET game on this machine needs, and returns the assembly."""
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(library_in(package, native.HOST), folder)
    return Path(shutil.copy(package / "Runtime" / "Tfaai.dll", folder))


def _universal(libraries: Sequence[bytes]) -> bytes:
    """One Mach-O file with a library for each processor, since Unity bundles one file of a name."""
    alignment = 14  # as a power of two
    head, body = struct.pack(">II", 0xCAFEBABE, len(libraries)), bytes(1 << alignment)
    for library in libraries:
        body += bytes(-len(body) % (1 << alignment))
        head += struct.pack(">5I", *struct.unpack_from("<II", library, 4), len(body), len(library), alignment)
        body += library
    return head + body[len(head) :]


def _write_libraries(package: Path, scratch: Path) -> dict[Path, Platforms]:
    def link(platform: str) -> bytes:
        out = scratch / platform / native.library_name(platform, LIBRARY)
        native.link_library(platform, [native.core_object(platform)], out)
        return out.read_bytes()

    parts: dict[Path, list[bytes]] = {}
    for platform, library in zip(native.PLATFORMS, native.in_parallel(link, native.PLATFORMS), strict=True):
        parts.setdefault(library_in(package, platform), []).append(library)
    for path, libraries in parts.items():
        path.parent.mkdir(parents=True)
        path.write_bytes(_universal(libraries) if len(libraries) > 1 else libraries[0])
    return {path: _LOADED_ON[path.parent.name] for path in parts}


def _write_attributes(folder: Path) -> Path:
    path = folder / "Attributes.cs"
    path.write_text(
        f'[assembly: System.Reflection.AssemblyVersion("{__version__}")]\n'
        '[assembly: System.Runtime.Versioning.TargetFramework(".NETStandard,Version=v2.1")]\n'
    )
    return path


def _write_assemblies(package: Path, scratch: Path) -> dict[Path, Platforms]:
    """One that loads a library, and one for the platforms where IL2CPP compiles the core into the game."""
    shared, static = package / "Runtime" / "Tfaai.dll", package / "Runtime" / "il2cpp" / "Tfaai.dll"
    sources = [*(SOURCE / "src").rglob("*.cs"), _write_attributes(scratch)]
    builds = [(shared, f"-doc:{shared.with_suffix('.xml')}"), (static, "-define:TFAAI_STATIC")]
    native.in_parallel(lambda build: dotnet.compile(build[0], sources, options=[*_ASSEMBLY_OPTIONS, build[1]]), builds)
    amalgamation.write(static.parent)
    return {shared: _DESKTOPS} | dict.fromkeys(static.parent.iterdir(), _ELSEWHERE)


def _write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=2) + "\n")


def _write_manifests(package: Path) -> None:
    sample = {"displayName": "Wolves", "description": "A wolf that hunts, with coroutine handlers.", "path": SAMPLE}
    manifest = {
        "name": PACKAGE,
        "version": __version__,
        "displayName": "tfaai",
        "description": "Game AI written as data. Runs the brains that `tfaai build` compiles.",
        "unity": "2021.3",
        "samples": [sample],
    }
    _write_json(package / "package.json", manifest)
    _write_json(package / "Runtime" / "Tfaai.Unity.asmdef", {"name": "Tfaai.Unity", "rootNamespace": "Tfaai.Unity"})
    editor = {"name": "Tfaai.Unity.Editor", "references": ["Tfaai.Unity"], "includePlatforms": ["Editor"]}
    _write_json(package / "Editor" / "Tfaai.Unity.Editor.asmdef", editor)


def build(dist: Path) -> None:
    package = dist / "unity"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(SOURCE / "unity", package)
    (package / "Samples").rename(package / "Samples~")
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    _write_manifests(package)
    brain = package / SAMPLE / "wolf.yaml"
    run(sys.executable, "-m", "tfaai", "build", brain, "--out", brain.with_suffix(".tfb"), cwd=ROOT)
    with TemporaryDirectory() as scratch:
        plugins = _write_assemblies(package, Path(scratch)) | _write_libraries(package, Path(scratch))
    unity_meta.write_all(package, plugins, package / "Editor" / "BrainImporter.cs")


def lint() -> None:
    """The layout of all C#, and the analyzers on all that is shipped."""

    def check_layout() -> None:
        options = ["--folder", "--verify-no-changes"]
        run(dotnet.program(), "format", "whitespace", SOURCE, *options, env=dotnet.ENVIRONMENT)

    def analyze() -> None:
        sources = [*SOURCE.glob("src/**/*.cs"), *SOURCE.glob("unity/**/*.cs"), SOURCE / "tests" / "UnityStandIns.cs"]
        rules = [*dotnet.analyzers(), f"-analyzerconfig:{SOURCE / '.editorconfig'}"]
        with TemporaryDirectory() as scratch:
            options = ["-unsafe", "-nullable:annotations", *UNITY_OPTIONS, *rules]
            dotnet.compile(Path(scratch, "Tfaai.dll"), [*sources, _write_attributes(Path(scratch))], options=options)

    native.in_parallel(lambda check: check(), [analyze, check_layout])
