"""Finds Godot 4, or unpacks it from Debian's unstable suite. Nothing from that suite is ever installed."""

import os
import re
import shlex
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from distribution.toolchains import CommandFailed, MissingToolchain, debian, fetched, run

OLDEST = (4, 5)  # the add-on asks for 4.4, but its tests listen for errors with a Logger
ADVICE = f"Godot {OLDEST[0]}.{OLDEST[1]} or later is missing. Put it on PATH as godot, or name it in GODOT."
# Godot opens these as it runs, for a window with software rendering.
FOR_PICTURES = ("libgl1", "libglx-mesa0", "libgl1-mesa-dri", "libxcursor1", "libxinerama1", "libxi6", "libxrandr2")
PACKAGES = ("godot", "libxkbcommon0", *FOR_PICTURES)
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def _mirror() -> str:
    """Debian's archive, as the machine's own sources name it."""
    listed = run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)")
    release = re.search("^VERSION_CODENAME=(.+)$", Path("/etc/os-release").read_text(), re.MULTILINE)
    for line in listed.splitlines():
        if release and line.split()[1:] == [release[1], "main"]:
            return line.split()[0]
    raise MissingToolchain(f"{ADVICE} This machine's sources name no Debian mirror to fetch it from.")


def _download(private: Path) -> list[Path]:
    """With a configuration of its own, apt takes the machine for an empty one, and leaves it alone."""
    for name in ("lists/partial", "cache/archives/partial", "parts"):
        (private / name).mkdir(parents=True)
    (private / "status").touch()
    (private / "sources.list").write_text(f"deb [signed-by={KEYRING}] {_mirror()} sid main\n")
    places = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "parts",
        "State::Lists": "lists",
        "State::status": "status",
        "State::extended_states": "extended_states",
        "Cache": "cache",
    }
    lines = [f'Dir::{option} "{private / name}";' for option, name in places.items()]
    lines += [f"#clear APT::Update::{hook};" for hook in ("Post-Invoke", "Post-Invoke-Success")]
    (private / "apt.conf").write_text("\n".join([*lines, ""]))
    apt = ["apt-get", "-qq", "-c", private / "apt.conf"]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "-y", "--no-install-recommends", *PACKAGES)
    return sorted((private / "cache/archives").glob("*.deb"))


def _unpack(folder: Path) -> None:
    if not shutil.which("apt-get") or not KEYRING.exists():
        raise MissingToolchain(ADVICE)
    folder.mkdir(parents=True)
    try:
        with TemporaryDirectory(dir=folder) as private:
            for package in _download(Path(private)):
                run("dpkg", "-x", package, folder)
    except CommandFailed as error:
        raise MissingToolchain(f"{ADVICE}\n{error}") from None
    loader = min(folder.glob("usr/lib/*-linux-gnu/ld-linux*"))
    libraries = loader.parent
    command = [loader, "--library-path", f"{libraries}:{libraries / 'pulseaudio'}", folder / "usr/bin/godot"]
    drivers = shlex.quote(str(libraries / "dri"))
    (folder / "godot").write_text(
        f'#!/bin/sh\nLIBGL_DRIVERS_PATH={drivers} exec {shlex.join(map(str, command))} "$@"\n'
    )
    (folder / "godot").chmod(0o755)


def _is_recent(program: str) -> bool:
    version = re.search(r"^(\d+)\.(\d+)", run(program, "--headless", "--version"), re.MULTILINE)
    return version is not None and (int(version[1]), int(version[2])) >= OLDEST


@cache
def godot() -> Path:
    """The editor: the one in GODOT or on PATH, or else Debian's."""
    if named := os.environ.get("GODOT"):
        if not _is_recent(named):
            raise MissingToolchain(f"{ADVICE} {named} is older.")
        return Path(shutil.which(named) or named).absolute()
    for name in ("godot", "godot4"):
        if (found := shutil.which(name)) and _is_recent(found):
            return Path(found)
    return fetched("godot", _unpack, " ".join(PACKAGES)) / "godot"


def with_a_screen() -> list[object]:
    """The command for a Godot that draws, on a machine with no screen."""
    debian("xauth")
    screen = [debian("xvfb-run", "xvfb"), "--auto-servernum", "--server-args=-screen 0 1280x800x24 -nolisten tcp"]
    return [*screen, godot(), "--audio-driver", "Dummy", "--rendering-driver", "opengl3"]


def private_settings(folder: Path) -> dict[str, str]:
    """An environment in which Godot keeps its settings, caches and user:// in `folder`."""
    places = {f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ("CONFIG", "DATA", "CACHE")}
    return {**places, "GODOT_SILENCE_ROOT_WARNING": "1"}


def install(addon: Path, project: Path) -> str:
    """Copies the add-on into a project and imports that, as opening it in the editor does. Returns what was printed."""
    shutil.copytree(addon, project / "addons/tfaai", dirs_exist_ok=True)
    # A headless first import aborts as it ends, unless the extension is already listed.
    (project / ".godot").mkdir(exist_ok=True)
    (project / ".godot/extension_list.cfg").write_text("res://addons/tfaai/tfaai.gdextension\n")
    return run(godot(), "--headless", "--path", project, "--import", env=private_settings(project / ".godot/home"))
