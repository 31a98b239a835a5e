"""Checks a part's file on its own. Names that only a brain can supply are left for the brain's check."""

from collections.abc import Iterable
from pathlib import Path

from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.gai.signals import Signal
from tfaai.graph.charting import SQUAD_FIELDS, build_chart
from tfaai.graph.definition import Graph
from tfaai.graph.outline import Outline
from tfaai.loading.assets import take_header
from tfaai.loading.declarations import Declarations
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Placed, Table
from tfaai.loading.including import Includer, genes_of
from tfaai.loading.locks import SHARED, check_lock, extend_lock, lock_of
from tfaai.loading.models import MODELS, ContractModel, TreeModel
from tfaai.loading.validation import validate
from tfaai.model import Where
from tfaai.trees.reader import TreeReader


class _WithoutABrain:
    """A report that passes on only what is wrong in any brain."""

    def __init__(self, report: Diagnostics) -> None:
        self._report = report

    def error(self, where: Where, code: str, message: str) -> None:
        if code not in ("key-scope", "crisp-goals") and "'$'" not in message and "'ordered'" not in message:
            self._report.error(where, code, message)

    def warn(self, where: Where, code: str, message: str) -> None:
        self._report.warn(where, code, message)

    def unknown(self, where: Where, what: str, name: str, known: Iterable[str]) -> None:
        if what == "field" or where[-1:] == ("initial",):
            self._report.unknown(where, what, name, known)


def check_part(path: Path, document: Table, report: Diagnostics, pin: bool = False) -> None:
    """With `pin`, a sound contract's keys are added to its lock."""
    kind, product = document["kind"], document.get("product")
    report.root = take_header(document, "product", "name")
    if kind == "graph":
        document = Includer(product, report).graph(document)
    elif kind == "tree" and "do" in document:
        Includer(product, report).tree(document, "do")
    elif kind == "genome":
        genes, document = genes_of(document), Table(document.place)
        document.put("genes", genes, Placed(document.place, document.place))
    model = validate(MODELS[kind], document, report)
    lenient = _WithoutABrain(report)
    words, trees = Vocabulary(lenient, {}, {}, (), (), ()), TreeReader({}, {})
    if isinstance(model, Graph):
        outline = Outline(model, (), lenient)
        models = (model, *(spot.model for spot in outline.spots))
        for_squad = any(part.model_fields_set.intersection(SQUAD_FIELDS) for part in models)
        build_chart(outline, Vocabulary(lenient, {}, {}, (), (), (), for_squad=for_squad), trees)
    elif isinstance(model, TreeModel):
        trees.tree(model.do, ("do",), words)
    elif isinstance(model, Signal):
        words.rules(model.input, ("input",))
    elif isinstance(model, ContractModel):
        _check_contract(path, model, product == "shared", report)
        if pin and not report.failed:
            extend_lock(path, model.keys)


def _check_contract(path: Path, contract: ContractModel, is_shared: bool, report: Diagnostics) -> None:
    if is_shared or lock_of(path).is_file():
        check_lock(lock_of(path if lock_of(path).is_file() else SHARED), contract.keys, ("keys",), report)
    if not is_shared:
        declarations = Declarations(report)
        for name, key in contract.keys.items():
            declarations.add(name, key, ("keys", name))
        report.lost.update(contract.terms)  # they may be about a signal or a target's key, which a brain declares
        declarations.terms([(contract, ())])
