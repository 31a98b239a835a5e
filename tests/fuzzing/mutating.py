"""Small seeded changes to documents, texts and bytes, which leave most of their structure standing."""

import copy
import json
import math
import re
import struct

NUMBERS = [0, -1, 1, 2, 3, 0.5, 129, 1e-320, 1e-9, 1e9, 1e100, 1e308, -1e308, 2**31, 2**63, 10**25, 10**400]
NUMBERS += [math.nan, math.inf]
ODD = [None, True, "", " ", "*", "$x", "a.b", "leader", "x.yaml", "a\n\0", "\ud800", "é" * 300, [], {}, [[]], *NUMBERS]
MARKS = [*"\n\t \"'#$%&*,-.:;<>?[]{}()|\\!0²\x00\x0c\x85\ufeff", "<<: ", "&a ", "*a", "- ", "null", "use: ", ".nan"]
NUMERALS = [*map(str, NUMBERS), "-inf", "-0", "1e999", "1_0", "9" * 5000]
WORDS = """Self.HP Sky Gate.Open Noise.Distance Foe.Near Foe.Claims foe Intent.Primary Role.Tag Lock.TacticUntil
    Guard.Unease is low night near point watch not very and or * with 0.5 2 < >= ( ) ordered"""
CLAUSES = """Self.HP; Sky is night; Gate.Open; Foe.Near; Foe.Claims > 1; score(foe); score(watch); ordered; 0.5;
    active(fight.legs); gene(thirst); Intent.Primary is watch; Role.Tag is not rear; Peers.Alarm is low"""
FORMS = """{} + {}; {} - {}; {} * {}; {} / {}; ({} - {}); ({} * {}); -{}; ({} < {}); ({} == {}); ({} != {}); (not {});
    ({} and {}); ({} or {}); ({} with 0.5); abs({}); min({}, {}); max({}, {}, {}); clamp({}, -1, abs({})); mean({});
    since({})"""
BINARY = [struct.pack("<d", value) for value in (math.nan, math.inf, -math.inf, 1e300, -1, -0.5, 0.5, 2, 1e6)]
BINARY += [n.to_bytes(size, "little", signed=True) for size in (1, 2, 4, 8) for n in (-2, -1, 0, 1, 2, 3, 5, 127)]
BINARY += [b"\xff" * (size - 1) + b"\x7f" for size in (2, 4, 8)]


def entries(value):
    """Each container in a document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from entries(value[key])


def mutate_data(document, rng):
    """Changes a JSON document in place, and returns it."""
    for _ in range(rng.choice([1, 1, 2])):
        if not (everything := list(entries(document))):
            break
        if rng.random() < 0.5:  # or the items of one long list would take all the changes
            everything = list({(id(h), key if isinstance(h, dict) else 0): (h, key) for h, key in everything}.values())
        (holder, key), (other, other_key) = rng.choice(everything), rng.choice(everything)
        numbers = [(h, k) for h, k in everything if type(h[k]) in (int, float)]
        match rng.randrange(8):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(rng.choice(ODD))
            case 2 if isinstance(holder, dict):
                holder[str(other_key)] = copy.deepcopy(rng.choice([other[other_key], holder[key]]))
            case 2:
                holder.append(copy.deepcopy(holder[key]))
            case 3 | 4:
                holder[key] = copy.deepcopy(
                    rng.choice([h[k] for h, k in everything if type(h[k]) is type(holder[key])])
                )
            case 5 | 6 if numbers:
                holder, key = rng.choice(numbers)
                holder[key] = rng.choice(NUMBERS)
            case _:
                holder[key] = copy.deepcopy(other[other_key])
    return document


def mutate_json(text, rng):
    return json.dumps(mutate_data(json.loads(text), rng))


def mutate_text(text, rng):
    for _ in range(rng.choice([1, 1, 1, 3])):
        pattern, extras = rng.choice([(r"-?\d[\d.]*", NUMERALS), (r"\w[\w.]*", [""]), (r".+\n", [""]), (r".", MARKS)])
        if found := list(re.finditer(pattern, text)):
            (start, stop), borrowed = rng.choice(found).span(), rng.choice(found)[0]
            new = rng.choice([borrowed, rng.choice(extras)])
            text = text[:start] + new + text[rng.choice([start, stop, stop]) :]
    return text


def mutate_bytes(data, rng, places=None):
    """Overwrites a few of these places with numbers of any width, or with other bytes of the data."""
    changed = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, source = rng.choices(places or range(len(data)), k=2)
        new = rng.choice([rng.choice(BINARY), rng.choice(BINARY), data[source:][: rng.choice([1, 4, 8, 32])]])
        changed[at : at + len(new)] = new
    return bytes(changed[: len(data)])


def random_rule(rng, depth=0):
    if rng.random() < 0.05:
        return " ".join(rng.choices(WORDS.split(), k=rng.randint(1, 5)))
    if depth > 2 or rng.random() < 0.3:
        return rng.choice(CLAUSES.split(";"))
    form = rng.choice(["mean({})", "max({})", "not {}", "({} with 0.5)", "{} and {}", "{} * {}", "({} or {})"])
    return form.format(random_rule(rng, depth + 1), random_rule(rng, depth + 1))


def random_expression(rng, clauses, depth=0):
    """A sound rule of version 2, made of these clauses and numbers."""
    if depth > 3 or rng.random() < 0.2:
        return rng.choice([*clauses, rng.choice(["0", "0.25", "1", "3", "-2", "1e300"])])
    parts = [random_expression(rng, clauses, depth + 1) for _ in range(3)]
    return rng.choice(FORMS.split(";")).format(*parts).strip()
