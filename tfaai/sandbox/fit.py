"""Whether a brain can play in the sandbox."""

from collections.abc import Iterable

from tfaai import Brain
from tfaai.errors import suggest
from tfaai.sandbox import vocabulary
from tfaai.sandbox.codes import CANDIDATES

_NOT_NUMBERS = ("tag", "point")


def misfits(brain: Brain, product: str) -> list[str]:
    """Each reason that it cannot, as a sentence."""
    faults: list[str] = []

    def require(names: Iterable[str], known: Iterable[str], what: str) -> None:
        faults.extend(
            f"The brain '{brain.name}' uses the {what} '{name}', which the sandbox lacks. {suggest(name, known)}"
            for name in names
            if name not in known
        )

    if brain.product != product:
        return [f"The brain '{brain.name}' is of the product '{brain.product}', not '{product}'. Products do not mix."]
    if not brain.verbs:
        faults.append(
            f"The brain '{brain.name}' declares no verbs, so it could not act. Declare some, such as move_to."
        )
    require(brain.verbs, vocabulary.VERBS, "verb")
    require((name for name in brain.params if "." not in name), vocabulary.PARAMS, "parameter")
    faults.extend(
        f"The brain '{brain.name}' gives '{name[:-2]}' a point, which the sandbox lacks. Name a place, such as cover."
        for name in brain.params
        if name.endswith(".x")
    )
    require(brain.words, vocabulary.WORDS, "word")
    require(brain.targets, vocabulary.TARGETS, "target")
    for kind, (most, keys) in brain.targets.items():
        known = vocabulary.TARGETS.get(kind, ())
        require((key.rpartition(".")[2] for key in keys), known, f"{kind} key")
        if known and most < CANDIDATES:
            faults.append(f"The sandbox offers up to {CANDIDATES} of '{kind}'. Raise its 'max' in '{brain.name}'.")
    for scope, names in (("agent", vocabulary.AGENT_KEYS), ("squad", vocabulary.SQUAD_KEYS)):
        faults.extend(
            f"The sandbox writes '{name}' of '{brain.name}' as a number for each {scope}. Give it scope: {scope}."
            for name, key in brain.keys.items()
            if name in names and key.writer == "host" and (key.scope != scope or key.type in _NOT_NUMBERS)
        )
    faults.extend(
        f"The sandbox reads '{name}' of '{brain.name}' as a number. Give it another type than {key.type}."
        for name, key in brain.keys.items()
        if name in vocabulary.SKILLS | vocabulary.FACTORS and key.type in _NOT_NUMBERS
    )
    return faults


def unsensed(brain: Brain) -> list[str]:
    """The keys that wait for a host to write them, and that the sandbox never will."""
    known = {*vocabulary.AGENT_KEYS, *vocabulary.SQUAD_KEYS, "Self.Shield"}
    known.update(key for _, keys in brain.targets.values() for key in keys)
    return [name for name, key in brain.keys.items() if key.writer == "host" and name not in known]
