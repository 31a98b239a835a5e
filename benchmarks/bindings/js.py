"""The npm package, in Node."""

import shutil
from pathlib import Path

from benchmarks.bindings import Contender
from benchmarks.report import Target
from distribution import ROOT, js


def contenders(folder: Path) -> list[Contender]:
    shutil.copytree(ROOT / "dist/js", folder / "node_modules/tfaai")
    program = shutil.copy(Path(__file__).with_name("wolves.mjs"), folder)
    return [Contender("Node", [js.node(), program], Target("<=", 2))]
