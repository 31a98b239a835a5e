"""Brains of any size along one dimension, as the fields of their files."""

import json
import re
from itertools import pairwise

import tfaai
from tfaai.brain import definition_of

HEADER = {"kind": "brain", "version": 1, "name": "large", "product": "test"}
IDLE = {"agent": {"states": {"idle": {}}}}
SCORED = {"desire": "Self.HP"}
GRAPHS = ("squad", "agent")


def names(count, value, prefix="s"):
    return {f"{prefix}{number}": value for number in range(count)}


def nested(depth, inner, wrap):
    for _ in range(depth):
        inner = wrap(inner)
    return inner


def one_state(**fields):
    return {"agent": {"states": {"only": fields}}}


def padded(size):
    """Exactly this many bytes. JSON is YAML, so it may end in a comment."""
    return (json.dumps(HEADER | IDLE) + "\n#").ljust(size, "x")


def routes(count):
    """Edges from each of 100 states, and then single ones."""
    edges = [{"from": list(names(100, 0)), "to": "end", "on": "go"}] * (count // 100)
    edges += [{"from": "s0", "to": "end", "on": "go"}] * (count % 100)
    return {"agent": {"states": names(100, SCORED) | {"end": {}}, "edges": edges}}


def conduits(count):
    chain = ["a", *names(count, 0), "b"]
    edges = [{"from": source, "to": target} for source, target in pairwise(chain)]
    return {"agent": {"states": {"a": SCORED, "b": {}} | names(count, {"conduit": True}), "edges": edges}}


def orders(cells):
    squad = {"states": names(-(-cells // 10_000), {"desire": "mean(Self.HP)"})}
    return {"roles": names(49, {}), "squad": squad, "agent": {"states": names(200, SCORED)}}


def system(samples, rules):
    terms = {"t": {"triangle": [0, 0.5, 1]}}
    return {"systems": {"Out": {"samples": samples, "terms": terms, "rules": {"t": ["Self.HP"] * rules}}}}


def candidates(count):
    return {"targets": {"foe": {"max": count, "keys": {"Near": {"type": "score"}}, "desire": "Near", "count": "N"}}}


def channels(span):
    keys = {"Cell": {"type": "number", "min": 0, "max": span}}
    return {"keys": keys, "broadcasts": {"Buzz": {"send": "Self.HP", "within": "Cell"}}}


def multiplied(name, times):
    """A bundled brain with copies of its states, keys, terms, signals and trees. Each copy reads its own keys."""
    source = definition_of(tfaai.load_brain(name)).source
    brain = json.loads(source)
    own = [*brain["contract"]["keys"], *brain.get("keys", ()), *brain.get("signals", ())]
    for number in range(1, times):
        copy = json.loads(re.sub(rf"\b({'|'.join(map(re.escape, own))})\b", rf"\g<1>{number}", source))
        for holder, copied in ((brain, copy), (brain["contract"], copy["contract"])):
            for section in holder.keys() & {"keys", "terms", "signals"}:
                holder[section] |= copied[section]
        for holder, copied, section in [(brain, copy, "trees"), *((brain[g], copy[g], "states") for g in GRAPHS)]:
            holder.setdefault(section, {}).update({f"{n}{number}": v for n, v in copied.get(section, {}).items()})
        for section in ("difficulties", "genomes"):
            brain[section] |= {f"{n}{number}": value for n, value in copy[section].items()}
    return brain
