"""JSON Schemas for editors. They describe files as written, before parts and parameters are filled in."""

from typing import Any

from pydantic import BaseModel

from tfaai.loading.including import SECTIONS
from tfaai.loading.models import FORMAT_VERSION, LEADER, MODELS

Schema = dict[str, Any]
_PATH = {"type": "string", "description": "A path relative to this file, or a bundled name."}
_PARAMETER = {"type": "string", "pattern": r"\$"}
_NULL = {"type": "null"}
_USE = {"use": _PATH, "with": {"type": "object", "description": "Values for the params of the graph in 'use'."}}
_REUSE = {"extends": _PATH, "params": {"type": "object", "description": "Each parameter's default; null if required."}}
_TREE = {"$ref": "#/$defs/Tree"}
_TREES = {"type": ["array", "string"], "items": _TREE}
_SECONDS = {"type": ["number", "string"], "description": "Seconds, or a key that holds them."}
_NODE_FIELDS = {
    "sequence": _TREES | {"description": "Runs its children in turn, until one fails."},
    "selector": _TREES | {"description": "Runs its children in turn, until one succeeds."},
    "parallel": _TREES | {"description": "Runs its children together."},
    "need": {"type": ["integer", "string"], "examples": ["all", "any"]},
    "condition": {"description": "A rule. Succeeds at once if it reaches 0.5."},
    "wait": _SECONDS,
    "timeout": _SECONDS,
    "cooldown": _SECONDS,
    "repeat": {"type": ["integer", "string"], "examples": ["forever"]},
    "until": {"anyOf": [{"enum": ["success", "failure"]}, _PARAMETER]},
    "invert": _TREE,
    "subtree": {"description": "A name in the brain's trees, or a path."},
    "do": _TREE,
}


def schema_of(kind: str, model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema()
    named = schema.get("$defs", {}) | {model.__name__: schema}
    if "State" in named or kind == "tree":
        named["TreeModel" if kind == "tree" else "State"]["properties"]["do"] |= _TREE
        # Any other field of a node is a verb.
        node = {"type": ["string", "array", "object"], "items": _TREE, "properties": _NODE_FIELDS}
        schema.setdefault("$defs", {})["Tree"] = node
    for name in named.keys() & {"Graph", "Level", "State"}:
        named[name]["properties"] |= _USE | (_REUSE if name == "Graph" else {})
        named[name].pop("required", None)
    for name in named.keys() & {"Graph", "Level", "State", "Select", "Edge", "Assign"}:
        named[name]["properties"] = {field: _open(rule) for field, rule in named[name]["properties"].items()}
    if kind == "brain":
        _allow_parts(schema["properties"])
    fields = _header(kind) | {"name": {"type": "string"}, "$schema": {"type": "string"}} | schema["properties"]
    required = list(dict.fromkeys([*_header(kind), *schema.get("required", ())]))
    stated = {"title": f"tfaai {kind}", "properties": fields, "required": required}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema | stated


def _header(kind: str) -> Schema:
    return {"kind": {"const": kind}, "version": {"const": FORMAT_VERSION}, "product": {"type": "string"}}


def _allow_parts(fields: Schema) -> None:
    """A part may be a path, or a file's text with its header, which `check` then looks into."""
    pasted = {"type": "object", "required": ["kind"], "properties": {"kind": {"enum": list(MODELS)}}}
    genomes = fields["genomes"]
    under_genes = {"type": "object", "required": ["genes"], "properties": {"genes": genomes["additionalProperties"]}}
    genomes["additionalProperties"] = _or(genomes["additionalProperties"], under_genes)
    for field in ("contract", "agent", "squad"):
        fields[field] = _or(fields[field], _PATH, pasted, *[{"const": LEADER}] * (field == "squad"))
    for field in SECTIONS:
        fields[field]["additionalProperties"] = _or(fields[field]["additionalProperties"], _PATH, pasted)
    fields["trees"]["additionalProperties"] = _TREE


def _open(rule: Schema) -> Schema:
    """Anywhere in a graph, a parameter may stand for a value, and null removes an inherited one."""
    options = [option for option in rule.get("anyOf", [rule]) if option != _NULL]
    for place, option in enumerate(options):
        inner = (part for part in ("items", "additionalProperties") if isinstance(option.get(part), dict))
        options[place] = option | {part: _open(option[part]) for part in inner}
    return _or(rule) | {"anyOf": [*options, _PARAMETER, _NULL]}


def _or(rule: Schema, *others: Schema) -> Schema:
    notes: Schema = {name: rule[name] for name in ("description", "default") if name in rule}
    return {"anyOf": [rule, *others], **notes}
