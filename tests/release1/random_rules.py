"""Random curves, rules and fuzzy systems."""

from dataclasses import dataclass, field

SHAPES = (
    "triangle", "trapezoid", "ramp", "points", "gaussian", "bell", "sigmoid", "s", "z", "pi", "cosine", "spike",
    "concave", "gaussian_product", "sigmoid_product", "sigmoid_difference",
)  # fmt: skip
SCORE_TERMS = ("low", "med", "high")


def random_term(dice, low, high):
    """Its points differ from each other, so that no edge is vertical."""
    span = high - low
    a, b, c, d = (round(low + span * (quarter + dice.number(0.05, 0.95)) / 4, 5) for quarter in range(4))
    width = round(span * dice.number(0.1, 0.4), 5)
    slope = round(dice.number(5, 20) / span, 5)
    parameters = {
        "triangle": [a, c, d],
        "trapezoid": [a, b, c, d],
        "ramp": dice.shuffled([a, d]),
        "points": [[x, dice.number()] for x in (a, b, c, d)],
        "gaussian": [b, width],
        "bell": [width, dice.number(1, 3), c],
        "sigmoid": [b, dice.pick([slope, -slope])],
        "s": [a, d],
        "z": [a, c],
        "pi": [a, b, c, d],
        "cosine": [c, 2 * width],
        "spike": [b, 4 * width],
        "concave": dice.shuffled([b, c]),
        "gaussian_product": [b, width, c, width / 2],
        "sigmoid_product": [a, slope, d, -slope],
        "sigmoid_difference": [a, slope, c, 2 * slope],
    }
    shape = dice.pick(SHAPES)
    return {shape: parameters[shape]}


@dataclass
class Vocabulary:
    """What a rule may read in one place."""

    degrees: list = field(default_factory=list)  # whatever is a rule by itself
    terms: dict = field(default_factory=dict)  # by key
    ranges: dict = field(default_factory=dict)
    tags: dict = field(default_factory=dict)
    members: "Vocabulary | None" = None  # what mean, max and min may read

    def __add__(self, other):
        return Vocabulary(
            self.degrees + other.degrees,
            self.terms | other.terms,
            self.ranges | other.ranges,
            self.tags | other.tags,
            other.members or self.members,
        )

    def add_score(self, key):
        self.degrees.append(key)
        self.terms[key] = SCORE_TERMS
        self.ranges[key] = (0, 1)


def random_rule(dice, words):
    rule = _expression(dice, words, dice.pick([0, 0, 1, 1, 2]))
    return f"{rule} with {dice.number(0.3, 1)}" if dice.chance(0.15) else rule


def random_rules(dice, words):
    """One rule, or a list."""
    if dice.chance(0.7):
        return random_rule(dice, words)
    return [random_rule(dice, words) for _ in range(dice.whole(2, 3))]


def _expression(dice, words, depth):
    if depth == 0:
        return _atom(dice, words)
    left = _expression(dice, words, depth - 1)
    if dice.chance(0.2):
        return f"not ({left})"
    return f"({left}) {dice.pick(['and', 'or', 'or', '*'])} {_atom(dice, words)}"


def _atom(dice, words):
    if words.members and dice.chance(0.5):
        return f"{dice.pick(['mean', 'max', 'min'])}({_expression(dice, words.members, dice.whole(0, 1))})"
    form = dice.whole(0, 9)
    if form < 4:
        key = dice.pick(list(words.terms))
        hedges = dice.some(["not", "very", "somewhat"], 0, dice.whole(0, 2))
        return " ".join([key, "is", *hedges, dice.pick(words.terms[key])])
    if form == 4:
        key, other = dice.some(list(words.ranges), 2, 2)
        limit = other if dice.chance(0.25) else dice.number(*words.ranges[key])
        return f"{key} {dice.pick(['<', '<=', '>', '>='])} {limit}"
    if form == 5:
        key = dice.pick(list(words.tags))
        return f"{key} {dice.pick(['is', 'is not'])} {dice.pick(words.tags[key])}"
    return dice.pick(words.degrees)


def random_system(dice, words, low, high):
    """Mamdani, with the terms `small`, `fair` and `large`, or Takagi-Sugeno."""
    names = ("small", "fair", "large")
    system = {"min": low, "max": high, "rules": {name: random_rules(dice, words) for name in names}}
    system |= dice.fields(0.3, hold=True, default=dice.number(low, high))
    if dice.chance(0.35):
        linear = {"constant": dice.number(low, high), dice.pick(list(words.ranges)): dice.number(-1, 1)}
        system["values"] = dict(zip(names, [dice.number(low, high), linear, dice.number(low, high)], strict=True))
        return system | {"method": dice.pick(["weighted_average", "weighted_sum"])}
    system["terms"] = {name: random_term(dice, low, high) for name in names}
    system["method"] = dice.pick(["centroid", "bisector", "mean_of_maximum"])
    return system | dice.fields(
        0.45, implication="product", aggregation="sum", midpoints=True, samples=dice.whole(12, 150)
    )
