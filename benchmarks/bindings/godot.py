"""The Godot add-on, called from GDScript in the editor's binary, which is a debug build."""

import shutil
from pathlib import Path

from benchmarks.bindings import Contender
from distribution import ROOT
from distribution.godot_engine import godot, install, private_settings


def contenders(folder: Path) -> list[Contender]:
    project = folder / "godot"
    project.mkdir()
    (project / "project.godot").write_text("config_version=5\n")
    shutil.copy(Path(__file__).with_name("wolves.gd"), project)
    install(ROOT / "dist/godot/addons/tfaai", project)
    command = [godot(), "--headless", "--path", project, "--script", "wolves.gd", "--"]
    return [Contender("Godot", command, env=private_settings(project / ".godot/home"))]
