"""Expected requests, which are written as in a tree."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tfaai.api.request import Request
from tfaai.brain import Brain, loaded_of
from tfaai.testing.values import in_words, matches


class WantedRequest(NamedTuple):
    verb: str
    params: dict[str, Any]  # only those that must match


def wanted_request(written: str | dict[str, Any], brain: Brain) -> WantedRequest:
    """From `shoot`, `{walk: {to: cover}}`, or `{walk: cover}` for the verb's first parameter."""
    if isinstance(written, str):
        return WantedRequest(written, {})
    ((verb, given),) = written.items()
    if given is None or isinstance(given, dict):
        return WantedRequest(verb, given or {})
    return WantedRequest(verb, {loaded_of(brain).verbs[verb][0]: given})


def are_among(wanted: Sequence[WantedRequest], requests: Sequence[Request]) -> bool:
    """Whether each can be paired with a request of its own, in any order."""
    if len(wanted) > len(requests):
        return False
    fits = [[place for place, request in enumerate(requests) if _fits(one, request)] for one in wanted]
    taker: dict[int, int] = {}

    def pair(one: int, tried: set[int]) -> bool:
        """Takes a free request, or else one whose taker can move to another."""
        for place in sorted(fits[one], key=taker.__contains__):
            if place not in tried:
                tried.add(place)
                if place not in taker or pair(taker[place], tried):
                    taker[place] = one
                    return True
        return False

    return all(pair(one, set()) for one in range(len(wanted)))


def _fits(wanted: WantedRequest, request: Request) -> bool:
    params = wanted.params.items()
    return wanted.verb == request.verb and all(matches(value, request.params.get(name)) for name, value in params)


def requests_in_words(requests: Sequence[WantedRequest | Request]) -> str:
    def one(request: WantedRequest | Request) -> str:
        params = ", ".join(f"{name}: {in_words(value)}" for name, value in request.params.items())
        return f"{request.verb}({params})" if params else request.verb

    return ", ".join(map(one, requests)) or "none"
