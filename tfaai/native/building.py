"""Compiles an entry function, through a disk cache that is keyed on everything the function reaches."""

import enum
import gc
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core import event

from tfaai.native import linking, lowering
from tfaai.native.entry import COMPILED

OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "nogil": True,
    "pipeline_class": linking.Unit,
}


def build(function: Callable[..., Any], args: tuple[Any, ...], title: str | None) -> Callable[..., Any]:
    # Numba's cache notices edits to the entry's own file only, but it files by name.
    keyed = FunctionType(function.__code__, function.__globals__, function.__name__)
    keyed.__qualname__ = f"{function.__name__}_{fingerprint(function)}"
    try:
        dispatcher = numba.njit(keyed, cache=True, **OPTIONS)
    except RuntimeError:  # no folder is writable
        dispatcher = numba.njit(keyed, **OPTIONS)
    collecting = gc.isenabled()
    gc.disable()  # compiling makes millions of objects that stay alive, and collections would keep walking them
    try:
        with event.install_listener("numba:compile", _Announcement(title)):
            return dispatcher.compile(tuple(lowering.type_of(arg) for arg in args))
    finally:
        if collecting:
            gc.enable()


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of the source files and constants that go into the compiled function."""
    files = {__file__, linking.__file__, lowering.__file__}
    constants = {f"boundscheck={numba.config.BOUNDSCHECK}"}
    waiting, seen = [function], {function}
    while waiting:
        current = waiting.pop()
        files.add(inspect.getfile(current))
        for name, value in _globals_read(current):
            if isinstance(value, FunctionType):
                if value in COMPILED and value not in seen:
                    seen.add(value)
                    waiting.append(value)
            elif isinstance(value, enum.EnumMeta):
                constants.add(repr(value.__members__))
            elif isinstance(value, int | float | tuple):
                constants.add(f"{name}={value!r}")
            elif hasattr(value, "tobytes"):
                constants.add(f"{name}={value.tobytes()!r}")
    sources = sorted(Path(file).read_bytes() for file in files if Path(file).is_file())
    return hashlib.sha256(b"".join(sources) + repr(sorted(constants)).encode()).hexdigest()[:16]


def _globals_read(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    names = function.__code__.co_names
    for name in names:
        value = function.__globals__.get(name)
        if isinstance(value, ModuleType):
            if value.__name__.startswith("tfaai"):
                yield from ((inner, vars(value).get(inner)) for inner in names)
        else:
            yield name, value


class _Announcement(event.Listener):  # type: ignore[misc]
    def __init__(self, title: str | None) -> None:
        self._title = title

    def on_start(self, _: Any) -> None:
        if self._title and sys.stderr:
            print(f"tfaai: compiling {self._title}. Later starts load it from a cache.", file=sys.stderr, flush=True)
            self._title = None

    def on_end(self, _: Any) -> None:
        """Nothing to add: the program simply goes on."""
