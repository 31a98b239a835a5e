"""Stores what the first release did, and compares it with what the present code does."""

import json
import lzma
import math
from pathlib import Path

from tests.release1.observing import DETAIL_EVERY

SAMPLES = Path(__file__).parents[1] / "samples" / "release1"
DIGITS = 7
TOLERANCE = 1e-6  # far above the last bits of log and exp, in which releases and platforms may differ
MOST_TOLD = 12


def save(path, data):
    """`xzcat` shows the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress(json.dumps(_rounded(data), separators=(",", ":")).encode()))


def load(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def _rounded(value):
    if isinstance(value, dict):
        return {name: _rounded(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return round(value, DIGITS) if isinstance(value, float) else value


def save_steps(path, steps, every=DETAIL_EVERY):
    """Keeps only how each observation differs from the last one that had as much detail."""
    stored, latest = [], {}
    for number, seen in enumerate(steps):
        before = latest.get(number % every == 0, {})
        changed = {
            name: value for name, value in seen.items() if name not in before or _text(before[name]) != _text(value)
        }
        stored.append([changed, [name for name in before if name not in seen]])
        latest[number % every == 0] = seen
    save(path, {"every": every, "steps": stored})


def _text(value):
    return json.dumps(_rounded(value))


def load_steps(path):
    stored, steps, latest = load(path), [], {}
    for number, (changed, gone) in enumerate(stored["steps"]):
        detailed = number % stored["every"] == 0
        latest[detailed] = {
            name: value for name, value in latest.get(detailed, {}).items() if name not in gone
        } | changed
        steps.append(latest[detailed])
    return steps


def differences(pinned, present, place="", may_grow=False):
    """A line for each. With `may_grow`, mappings may have more keys, and 1 is as good as 1.0."""
    if isinstance(pinned, dict) and isinstance(present, dict):
        for name, value in pinned.items():
            if name in present:
                yield from differences(value, present[name], f"{place}/{name}", may_grow)
            else:
                yield f"{place}/{name}: was {value!r}, and is missing"
        if not may_grow:
            yield from (
                f"{place}/{name}: was missing, and is {present[name]!r}" for name in present if name not in pinned
            )
    elif isinstance(pinned, list) and isinstance(present, list | tuple) and len(pinned) == len(present):
        for index, pair in enumerate(zip(pinned, present, strict=True)):
            yield from differences(*pair, f"{place}/{index}", may_grow)
    elif not _same(pinned, present, may_grow):
        yield f"{place}: was {pinned!r}, and is {present!r}"


def _same(pinned, present, any_number):
    numbers = (int, float) if any_number else (float,)
    if all(isinstance(value, numbers) and not isinstance(value, bool) for value in (pinned, present)):
        if isinstance(pinned, int) and isinstance(present, int):
            return pinned == present
        both_nan = math.isnan(pinned) and math.isnan(present)
        return both_nan or math.isclose(pinned, present, rel_tol=0, abs_tol=TOLERANCE)
    return type(pinned) is type(present) and pinned == present


def require_same(what, pinned, present, may_grow=False):
    if found := list(differences(pinned, present, may_grow=may_grow)):
        more = [f"and {len(found) - MOST_TOLD} more"] if len(found) > MOST_TOLD else []
        raise AssertionError("\n  ".join([f"{what} differs from the first release:", *found[:MOST_TOLD], *more]))


def require_same_steps(what, pinned, present):
    """Stops at the first step that differs."""
    for number, pair in enumerate(zip(pinned, present, strict=True)):
        require_same(f"Step {number} of {what}", *pair)
