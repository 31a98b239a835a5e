"""JSON Schemas for editors. They describe files as written, before parts and parameters are filled in."""

from typing import Any

from pydantic import BaseModel

from tfaai.loading.models import FORMAT_VERSION, LEADER

_PATH = {"type": "string", "description": "A path relative to this file, or a bundled name."}
_PARAMETER = {"type": "string", "pattern": r"^\$"}
_USE = {"use": _PATH, "with": {"type": "object", "description": "Values for the params of the graph in 'use'."}}
_REUSE = {"extends": _PATH, "params": {"type": "object", "description": "Each parameter's default; null if required."}}


def schema_of(kind: str, model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema()
    named = schema.get("$defs", {}) | {model.__name__: schema}
    for name in named.keys() & {"Graph", "Level", "State"}:
        named[name]["properties"] |= _USE | (_REUSE if name == "Graph" else {})
        named[name].pop("required", None)
        states = named[name]["properties"]["states"]
        states["additionalProperties"] = {"anyOf": [{"$ref": "#/$defs/State"}, {"type": "null"}]}
    for name in named.keys() & {"Graph", "Level", "State", "Select", "Edge"}:
        for field, rule in named[name]["properties"].items():
            named[name]["properties"][field] = _or(rule, _PARAMETER, {"type": "null"})
    fields = schema["properties"]
    if kind == "brain":
        for field in ("contract", "agent", "squad"):
            fields[field] = _or(fields[field], _PATH, *[{"const": LEADER}] * (field == "squad"))
        for field in ("difficulties", "genomes", "signals", "systems"):
            fields[field]["additionalProperties"] = _or(fields[field]["additionalProperties"], _PATH)
    header = {"kind": {"const": kind}, "version": {"const": FORMAT_VERSION}, "product": {"type": "string"}}
    schema["properties"] = header | {"name": {"type": "string"}, "$schema": {"type": "string"}} | fields
    schema["required"] = list(dict.fromkeys([*header, *schema.get("required", ())]))
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": f"tfaai {kind}"}


def _or(rule: dict[str, Any], *others: dict[str, Any]) -> dict[str, Any]:
    notes: dict[str, Any] = {name: rule[name] for name in ("description", "default") if name in rule}
    return {"anyOf": [rule, *others], **notes}
