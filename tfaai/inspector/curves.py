"""Membership curves, as the core computes them."""

from collections.abc import Iterator

import numpy as np

from tfaai.explaining.chain import RULE_FIELDS
from tfaai.fuzzy.curves import corners_of, stepped_memberships
from tfaai.fuzzy.rules import Is, Rule, leaves_of
from tfaai.fuzzy.terms import Term
from tfaai.graph.chart import Chart
from tfaai.loading.definition import Definition

SAMPLES = 100
SIDE = 1000  # of the square that a curve is drawn in


def line_of(term: Term, low: float, high: float, steepness: float) -> str:
    """The points of an SVG polyline. Each corner is sampled on both sides, so that a vertical edge stays one."""
    name, values = term.shape
    corners = corners_of(term) or ([x for x, _ in values[:SAMPLES]] if name == "points" else [])
    beside = [np.nextafter(x, side) for x in corners if low < x < high for side in (low, x, high)]
    xs = np.unique([*np.linspace(low, high, SAMPLES + 1), *beside])
    across = np.rint((xs - low) / ((high - low) or 1) * SIDE).astype(int)
    down = np.rint((1 - stepped_memberships(term, xs, steepness)) * SIDE).astype(int)
    flat = np.r_[False, (down[1:-1] == down[:-2]) & (down[1:-1] == down[2:]), False][: len(xs)]
    return " ".join(f"{x},{y}" for x, y in zip(across[~flat], down[~flat], strict=True))


def leaves_in(chart: Chart) -> Iterator[Rule]:
    """What the graph's own pass reads: in its states, its edges and its trees."""
    rules = [getattr(conduct, field) for conduct in chart.conducts for field in (*RULE_FIELDS, "bias")]
    rules += [rule for route in chart.routes for rule, _ in route.conditions]
    rules += [node.rule for node in chart.nodes() if node.rule is not None]
    return (leaf for rule in rules for leaf in leaves_of(rule))


def terms_read(definition: Definition, chart: Chart) -> dict[str, list[Is]]:
    """The memberships that a graph's pass computes, by key."""
    found: dict[str, list[Is]] = {}
    for leaf in dict.fromkeys(leaves_in(chart)):
        if isinstance(leaf, Is) and definition.contract[leaf.key].type != "tag":
            found.setdefault(leaf.key, []).append(leaf)
    return found
