"""The manual lists every code that the source can report."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The code is the second argument of each. Those that start with `unknown` are given the rest of it.
REPORTERS = ("error", "warn", "at", "refusal", "_refusal", "unknown", "unknown_at")
ALIASES = {"unknown-sibling", "unknown-inherited", "unknown-name"}  # reported as unknown-state or unknown-key


def codes_in(source):
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        code = getattr(call.args[1], "value", None) if name in REPORTERS and len(call.args) > 2 else None
        if isinstance(code, str):
            yield f"unknown-{code}" if name.startswith("unknown") else code


def test_every_code_is_in_the_manual():
    codes = {code for file in (ROOT / "tfaai").rglob("*.py") for code in codes_in(file.read_text("utf-8"))}
    listed = set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/errors.md").read_text("utf-8")))
    assert {"limit", "unknown-key", "loop"} <= codes
    assert codes - ALIASES - listed == set()
