"""Builds the packages of dist/. Each package has a module with `fetch()`, `build(dist)` and `lint()`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("c", "js", "unity", "godot", "wheels")
