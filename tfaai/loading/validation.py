"""Validates a document against a model, and goes on past each faulty entry so that later checks still run."""

from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from tfaai.errors import suggest
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Items, Table, follow, locate
from tfaai.model import Where

M = TypeVar("M", bound=BaseModel)
_EXPECTED = {
    "model_type": "a mapping of fields",
    "dict_type": "a mapping",
    "list_type": "a list",
    "string_type": "text",
    "float_type": "a number",
    "finite_number": "a finite number",
    "int_type": "a whole number",
    "bool_type": "true or false",
}


def validate(model: type[M], document: Table, report: Diagnostics) -> M | None:
    """The model of what is sound in the document, if anything is. Faulty entries are reported and dropped."""
    report.root = document
    report_missing = True  # a field that goes missing later was dropped here, and has been reported
    while True:
        try:
            return model.model_validate(document)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        faulty = []
        for error in errors:
            where = tuple(step for step in error["loc"] if step != "[key]")
            if report_missing or error["type"] not in ("missing", "too_short", "value_error"):
                _explain(model, error, where, report)
            faulty.append(follow(document, where[:-1] if error["type"] == "missing" else where))
        if not all(faulty):
            return None
        for trail in faulty:
            _drop(trail, report)
        report_missing = False


def _drop(trail: list[tuple[Any, Any]], report: Diagnostics) -> None:
    """Drop an entry. A list goes whole, because the places of its other items must not shift."""
    container, name = next((container, step) for container, step in reversed(trail) if isinstance(container, dict))
    if name in container:
        report.lost.update((name, *_names_in(container.pop(name))))


def _names_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [*value, *(name for item in value.values() if isinstance(item, dict) for name in _names_in(item))]
    return [item for item in value if isinstance(item, str)] if isinstance(value, Items) else []


def _explain(model: type[BaseModel], error: Any, where: Where, report: Diagnostics) -> None:
    kind, found = error["type"], error["input"]
    trail = follow(report.root, where)
    field = next((step for container, step in reversed(trail) if isinstance(container, dict)), "the file")
    if isinstance(found, str) and found.startswith("$") and kind != "extra_forbidden":
        report.unknown(where, "parameter", found, ())
    elif kind == "extra_forbidden":
        known = _fields_at(model, where[:-1])
        report.at(
            locate(report.root, where, name=True),
            "unknown-field",
            f"'{field}' is not a field here. {suggest(field, known)}",
        )
    elif kind == "missing":
        if where[-1] not in report.lost:
            report.error(where[:-1], "missing-field", f"'{where[-1]}' is missing. Add it.")
    elif kind == "value_error":
        report.at(locate(report.root, where, name="[key]" in error["loc"]), "bad-value", str(error["ctx"]["error"]))
    elif kind == "literal_error":
        choices = [choice.strip("'") for choice in error["ctx"]["expected"].replace(" or ", ", ").split(", ")]
        report.error(where, "bad-value", f"'{field}' cannot be {_shown(found)}. {suggest(found, choices)}")
    else:
        need = error["msg"].replace("Input should be", "Make it").replace(" after validation", "")
        need = f"Make it {_EXPECTED[kind]}" if kind in _EXPECTED else need
        report.error(where, "bad-value", f"'{field}' cannot be {_shown(found)}. {need}.")


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else f"a list of {len(value)}"
    return "empty" if value is None else repr(value)[:80]


def _fields_at(model: type[BaseModel], where: Where) -> list[str]:
    """The field names of the model that validates the mapping at `where`."""
    steps = list(where)
    while steps:
        annotation = {info.alias or name: info for name, info in model.model_fields.items()}[
            str(steps.pop(0))
        ].annotation
        model, containers = _model_in(annotation) or (model, 0)
        del steps[:containers]
    return [info.alias or name for name, info in model.model_fields.items()]


def _model_in(annotation: Any) -> tuple[type[BaseModel], int] | None:
    """The model inside an annotation, and how many lists and mappings lie around it."""
    origin = getattr(annotation, "__origin__", None)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation, 0
    for argument in get_args(annotation):
        if inner := _model_in(argument):
            return inner[0], inner[1] + (origin in (dict, list) and not hasattr(annotation, "__metadata__"))
    return None
