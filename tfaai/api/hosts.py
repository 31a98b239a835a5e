"""Finds the methods of a game object that serve a brain, and says what is wrong with them."""

import inspect
from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any

from tfaai.api.members import Agent, Squad
from tfaai.brain import Brain, loaded_of
from tfaai.codes import AGENT, SQUAD
from tfaai.errors import suggest


def callback_name(way: str, path: str) -> str:
    """`way` is enter or exit."""
    return f"on_{way}_{path.replace('.', '_')}"


def handlers_of(
    who: Agent | Squad, brain: Brain, host: object, given: Mapping[str, Any], problems: list[str]
) -> dict[str, Any]:
    """One for each verb that the graph requests: the one given, or else the host's method."""
    loaded = loaded_of(brain)
    is_requested = loaded.core.requested(AGENT if isinstance(who, Agent) else SQUAD)
    requests = {verb: dict.fromkeys(loaded.verbs[verb]) for verb in compress(brain.verbs, is_requested)}
    handlers = {verb: given.get(verb, getattr(host, verb, None)) for verb in requests}
    for verb, handler in handlers.items():
        call = f"{verb}({', '.join(requests[verb])})"
        if not callable(handler):
            problems.append(f"Nothing handles the verb '{verb}'. Add a method or a handler {call}.")
        elif inspect.iscoroutinefunction(handler) or inspect.isasyncgenfunction(handler):
            problems.append(f"The handler of '{verb}' is async. Write a long action as a plain generator.")
        elif not _accepts(handler, requests[verb]):
            problems.append(f"The handler of '{verb}' must take its parameters by name: {call}.")
    return handlers


def _accepts(handler: Callable[..., Any], params: Mapping[str, Any]) -> bool:
    try:
        inspect.signature(handler).bind(**params)
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature to check
        pass
    return True


def callbacks_of(brain: Brain, host: object, problems: list[str]) -> dict[tuple[str, str], Any]:
    """The host's entry and exit methods. One host may serve a squad and an agent, so either's states are valid."""
    names = {
        (way, path): callback_name(way, path)
        for path in (*brain.intent_paths, *brain.tactic_paths)
        for way in ("enter", "exit")
    }
    for name in dir(host):
        if name.startswith(("on_enter_", "on_exit_")) and name not in names.values():
            problems.append(f"'{name}' names no state. {suggest(name, names.values())}")
    return {state: getattr(host, name) for state, name in names.items() if hasattr(host, name)}
