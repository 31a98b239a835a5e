"""Checks a part's file on its own. Names that only a brain can supply are left for the brain's check."""

from dataclasses import replace
from pathlib import Path

from tfaai.fuzzy.expressions import Expressions
from tfaai.fuzzy.systems import System
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.gai.signals import Signal
from tfaai.graph.charting import SQUAD_FIELDS, build_chart
from tfaai.graph.definition import Graph
from tfaai.graph.outline import Outline
from tfaai.loading.assets import take_header, version_of
from tfaai.loading.declarations import Declarations
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.disabling import remove_disabled_from_part
from tfaai.loading.document import Placed, Table
from tfaai.loading.formulas import check_syntax_of_formulas
from tfaai.loading.including import Includer, genes_of
from tfaai.loading.locks import SHARED, check_lock, extend_lock, lock_of
from tfaai.loading.models import MODELS, ContractModel, TreeModel
from tfaai.loading.renames import check_earlier_paths
from tfaai.loading.systems import read_system
from tfaai.loading.validation import validate
from tfaai.trees.reader import TreeReader

# An edge may lead to a state around the level that uses the graph.
_SUPPLIED_BY_A_BRAIN = ("key", "term", "value", "gene", "verb", "tree", "role", "state")


def check_part(path: Path, document: Table, report: Diagnostics, pin: bool = False) -> None:
    """With `pin`, a sound contract's keys are added to its lock."""
    kind, is_shared = document["kind"], document.get("product") == "shared"
    report.blind.update(_SUPPLIED_BY_A_BRAIN)
    report.version = version_of(document)
    document = _written_out(kind, document, report)
    if report.version > 1:
        report.blind.update(("parameter", "name", "event", "target"))
        if kind == "graph":
            remove_disabled_from_part(document, report)
        elif kind == "tree" and not remove_disabled_from_part(document, report):
            return
    model = validate(MODELS[kind], document, report)
    words = (Vocabulary if report.version == 1 else Expressions)(report, {}, {}, (), (), ())
    trees = TreeReader(None, {})
    if isinstance(model, Graph):
        outline = Outline(model, (), report)
        models = (model, *(spot.model for spot in outline.spots))
        for_squad = any(part.model_fields_set.intersection(SQUAD_FIELDS) for part in models)
        build_chart(outline, replace(words, for_squad=for_squad), trees)
        check_earlier_paths(outline, report)
    elif isinstance(model, TreeModel):
        trees.tree(model.do, ("do",), replace(words, state=""))
    elif isinstance(model, Signal):
        words.rules(model.input, ("input",))
    elif isinstance(model, System):
        read_system(model, (), words)
    elif isinstance(model, ContractModel):
        _check_contract(path, model, is_shared, report)
        if isinstance(words, Expressions):
            check_syntax_of_formulas(model.keys, words)
        if pin and not report.failed and _is_fixed(document, report):
            extend_lock(path, model.keys)


def _is_fixed(contract: Table, report: Diagnostics) -> bool:
    """Whether its keys are the same for every brain. One that a parameter decides lost that field in validation."""
    keys = contract.get("keys", Table(contract.place))
    if keys.damaged or any(key.damaged for key in keys.values()):
        report.error(
            ("keys",), "bad-value", "A key takes a brain's parameter, so it cannot be pinned. Write the value."
        )
    return not report.failed


def _written_out(kind: str, document: Table, report: Diagnostics) -> Table:
    includer = Includer(document, report)
    report.root = take_header(document, "product", "name")
    if kind == "graph":
        return includer.graph(document)
    if kind == "tree" and "do" in document:
        includer.tree(document, "do")
    elif kind == "genome":
        genome = Table(document.place)
        placed = document.places.get("genes", Placed(document.place, document.place))
        genome.put("genes", genes_of(document, report), placed)
        return genome
    return document


def _check_contract(path: Path, contract: ContractModel, is_shared: bool, report: Diagnostics) -> None:
    if is_shared or lock_of(path).is_file():
        check_lock(lock_of(path if lock_of(path).is_file() else SHARED), contract.keys, ("keys",), report)
    if not is_shared:
        declarations = Declarations(report)
        for name, key in contract.keys.items():
            declarations.add(name, key, ("keys", name))
        declarations.terms([(contract, ())])
