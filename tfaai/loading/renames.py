"""Checks the earlier names in `was`: a name in a save must mean one thing only."""

from collections.abc import Iterable, Mapping, Sequence

from tfaai.graph.outline import Outline
from tfaai.loading.declarations import Declarations
from tfaai.loading.models import BrainModel
from tfaai.model import Report, Where

Named = Mapping[str, tuple[Sequence[str], Where]]  # each thing's earlier names, and its place


def check_earlier_names(brain: BrainModel, declared: Declarations, graphs: Iterable[Outline], report: Report) -> None:
    keys = {name: (key.was, declared.wheres.get(name, ())) for name, key in declared.keys.items()}
    _check(keys | {name: (target.was, ("targets", name)) for name, target in brain.targets.items()}, report)
    _check({name: (role.was, ("roles", name)) for name, role in brain.roles.items()}, report)
    for outline in graphs:
        check_earlier_paths(outline, report)


def check_earlier_paths(outline: Outline, report: Report) -> None:
    """A state's earlier name is a sibling's, or with a dot in it a whole path. Its own name is a top-level one's."""
    states = {}
    for spot in outline.spots:
        prefix = spot.path.removesuffix(spot.name)
        earlier = [name if "." in name or name == spot.name else prefix + name for name in spot.model.was]
        states[spot.path] = (earlier, spot.where)
    _check(states, report)


def _check(named: Named, report: Report) -> None:
    """A name may still be in use only by something that was itself renamed, as when two are swapped."""
    heirs: dict[str, str] = {}
    for name, (earlier, where) in named.items():
        for place, old in enumerate(earlier):
            if old == name or heirs.get(old) == name:
                message = f"'{old}' is its name already. Remove it from 'was'."
            elif old in heirs:
                message = f"'{heirs[old]}' was '{old}' too, and a save can go to only one of them. Remove one."
            elif old in named and not named[old][0]:
                message = (
                    f"'{old}' is still declared, so a save could mean either. Rename that, or remove it from 'was'."
                )
            else:
                heirs[old] = name
                continue
            report.error((*where, "was", place), "duplicate", message)
