"""An expected value: exact, `{near, by}` or `{min, max}`. What may be written, whether it matches, and its words."""

from math import inf
from typing import Any

from tfaai.codes import TOLERANCE
from tfaai.model import Report, Where

NEAR = 0.01  # the default of `by`
_FIELDS = ("near", "by", "min", "max")


def is_number(value: Any) -> bool:
    """Flags count as 0 and 1."""
    return isinstance(value, int | float) and abs(value) < inf


def is_point(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) in (2, 3) and all(map(is_number, value))


def centre_of(wanted: Any) -> Any:
    """The number, point, text or None that it asks for. A range stands for any number."""
    return wanted.get("near", 0.0) if isinstance(wanted, dict) else wanted


def span_of(wanted: Any) -> tuple[float, float]:
    """The least and the greatest number that match one that asks for a number."""
    if not isinstance(wanted, dict):
        return wanted, wanted
    if "near" in wanted:
        return wanted["near"] - wanted.get("by", NEAR), wanted["near"] + wanted.get("by", NEAR)
    return wanted.get("min", -inf), wanted.get("max", inf)


def matches(wanted: Any, found: Any) -> bool:
    centre = centre_of(wanted)
    if is_point(centre):
        reach = (wanted.get("by", NEAR) if isinstance(wanted, dict) else 0) + TOLERANCE
        return is_point(found) and all(abs(a - b) <= reach for a, b in zip([*centre, 0], found, strict=False))
    if is_number(centre):
        low, high = span_of(wanted)
        return is_number(found) and low - TOLERANCE <= found <= high + TOLERANCE
    return bool(wanted == found)


def in_words(value: Any) -> str:
    """Of an expected value, or of one that was found."""
    if isinstance(value, dict):
        if "near" in value:
            return f"within {in_words(value.get('by', NEAR))} of {in_words(value['near'])}"
        if len(value) == 2:
            return f"from {in_words(value['min'])} to {in_words(value['max'])}"
        return f"at least {in_words(value['min'])}" if "min" in value else f"at most {in_words(value['max'])}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(in_words, value))}]"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return repr(round(value, 10)).removesuffix(".0") if isinstance(value, float) else str(value)


def is_well_formed(wanted: Any, where: Where, report: Report) -> bool:
    """Reports it if it is not."""
    unknown = [field for field in wanted if field not in _FIELDS] if isinstance(wanted, dict) else []
    for field in unknown:
        report.unknown((*where, field), "field", field, _FIELDS)
    if not unknown and (fault := _fault_in(wanted)):
        report.error(where, "bad-value", fault)
        return False
    return not unknown


def _fault_in(wanted: Any) -> str | None:
    if not isinstance(wanted, dict):
        if wanted is None or isinstance(wanted, str) or is_number(wanted) or is_point(wanted):
            return None
        return "Expect a finite number, a text, true, false, null or a point such as [4, 2]."
    if set(wanted) not in ({"near"}, {"near", "by"}, {"min"}, {"max"}, {"min", "max"}):
        return "Write either {near: 4, by: 0.1}, or one or both ends of {min: 3, max: 5}."
    for field, value in wanted.items():
        if not (is_number(value) or (field == "near" and is_point(value))):
            return f"'{field}' must be a finite number{' or a point' * (field == 'near')}."
    if wanted.get("by", 0) < 0:
        return "'by' is a distance. Make it 0 or more."
    if wanted.get("min", -inf) > wanted.get("max", inf):
        return "'min' is above 'max', so nothing matches. Swap them."
    return None
