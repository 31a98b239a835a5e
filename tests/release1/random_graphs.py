"""Random graphs and trees. `dice_for(aspect, place)` gives the dice of one part, which an edit may throw again."""

from tests.release1.random_rules import random_rule, random_rules

EVENTS = ("bang", "call")
REGIONS = ("left", "right")


def random_outline(dice_for, place, names, depth=0):
    """A level, with only its states and their nesting. Its first state is plain enough to be `initial`."""
    first, *others = names
    dice = dice_for("states", place)
    states = {first: {}}
    for name in dice.some(others, 1 if depth else 2, 2 if depth else 4):
        inner = f"{place}.{name}"
        form = dice_for("nesting", inner).whole(0, 9 + 8 * depth) if depth < 2 else None
        if form in (0, 1, 2):
            states[name] = random_outline(dice_for, inner, _inner_names(name), depth + 1)
        elif form == 3:
            regions = {
                each: random_outline(dice_for, f"{inner}.{each}", _inner_names(each + name), depth + 1)
                for each in REGIONS
            }
            states[name] = {"parallel": regions}
        else:
            states[name] = {}
    return {"states": states}


def _inner_names(owner):
    return [f"{owner}{number}" for number in range(4)]


def paths_of(level, prefix=""):
    for name, state in level.get("states", {}).items():
        yield prefix + name
        yield from paths_of(state, f"{prefix}{name}.")
        for region, inner in state.get("parallel", {}).items():
            yield from paths_of(inner, f"{prefix}{name}.{region}.")


class GraphWriter:
    """Fills in an outline. `values` are what a request may pass, and `seconds` the key that a node may wait for."""

    def __init__(self, dice_for, words, genes, values, seconds, subtrees=(), state_words=None):
        self._dice_for = dice_for
        self._words = words
        self._state_words = state_words or words
        self._genes = genes
        self._values = values
        self._seconds = seconds
        self._subtrees = subtrees

    def graph(self, outline, place, detail):
        dice = self._dice_for("cadence", place)
        timing = dice.fields(0.4, cadence=dice.pick([0, 0.1, 0.25]), stagger=True, lod=detail, log=dice.whole(1, 5))
        return self._level(outline, place, list(paths_of(outline)), top=True) | timing

    def _level(self, outline, place, everywhere, top=False):
        dice = self._dice_for("select", place)
        scored = top or dice.chance(0.6)
        names = list(outline["states"])
        states = {
            name: self._state(inner, f"{place}.{name}", names, everywhere, scored)
            for name, inner in outline["states"].items()
        }
        level = {"states": states}
        if not top:
            level |= dice.fields(0.5, history=True)
        if not top and dice.chance(0.5):
            states["end"] = {"final": True}
        if scored:
            level["select"] = self._select(dice)
        level["edges"] = self._edges(states, place, everywhere, scored)
        return level

    def _select(self, dice):
        select = {"margin": dice.number(0, 0.2)} | dice.fields(0.4, dwell=dice.number(0, 0.8))
        select |= dice.fields(0.3, interrupt=dice.number(0.25, 0.6))
        policy = dice.pick(["best", "softmax", "top_k", None])
        if policy:
            select["policy"] = policy
        if policy in ("softmax", "top_k"):
            select |= dice.fields(0.7, temperature=dice.number(0.05, 0.5), hold=dice.pick([0, 0.3, 1]))
        if policy == "top_k":
            select["k"] = 2
        return select

    def _state(self, outline, place, siblings, everywhere, scored):
        name = place.rpartition(".")[2]
        state = self._scoring(place, [other for other in siblings if other != name]) if scored else {}
        dice = self._dice_for("bars", place)
        if name != siblings[0]:
            state |= dice.fields(0.2, gate=random_rule(dice, self._words), cooldown=dice.number(0.1, 1))
        dice = self._dice_for("actions", place)
        state |= dice.fields(0.15, on_enter=self._request(dice), on_exit=[self._request(dice), "wave"])
        if dice.chance(0.65):
            state["do"] = self.tree(f"{place} do")
        if "states" in outline:
            state |= self._level(outline, place, everywhere)
        if "parallel" in outline:
            regions = outline["parallel"].items()
            state["parallel"] = {each: self._level(inner, f"{place}.{each}", everywhere) for each, inner in regions}
        if scored and _can_finish(state) and dice.chance(0.25):
            state["wait"] = True
        return state

    def _scoring(self, place, others):
        dice, words = self._dice_for("rules", place), self._state_words
        state = {"desire": 0 if dice.chance(0.05) else random_rules(dice, words)}
        state |= dice.fields(0.35, gene=dice.pick(self._genes))
        state |= dice.fields(0.15, smell=random_rule(dice, words), demand=random_rule(dice, words))
        state |= dice.fields(0.15, bias=dice.number(0.5, 2), dwell=dice.number(), interrupt=dice.number(0.25, 0.6))
        state |= dice.fields(0.1, urgent=random_rule(dice, words), to=dice.some(others, 1, 2))
        if dice.chance(0.2):
            state |= {"enter": dice.number(0.3, 0.6), "exit": dice.number(0.05, 0.25)}
        return state

    def _edges(self, states, place, everywhere, scored):
        dice, names, edges = self._dice_for("edges", place), list(states), []
        sources = [name for name in names if name != "end"]
        for source in dice.some(sources, 0, 2) if scored else sources:
            target = dice.pick(everywhere if dice.chance(0.15) else names)
            edge = {"from": source, "to": target} | self._trigger(dice, states[source])
            edges.append(edge | dice.fields(0.2, priority=dice.whole(-1, 2)))
        if "end" in states:
            edges.append({"from": sources, "to": "end", "after": dice.number(0.1, 0.6)})
        if dice.chance(0.35):
            edges.append({"from": "*", "to": dice.pick(sources), "on": dice.pick(EVENTS)})
        if dice.chance(0.25):
            states["fork"] = {"conduit": True} | dice.fields(0.4, gate=random_rule(dice, self._words))
            edges.append({"from": dice.pick(sources), "to": "fork"} | self._trigger(dice, {}))
            edges.append({"from": "fork", "to": dice.pick(names), "when": random_rule(dice, self._words)})
            edges += [{"from": "fork", "to": dice.pick(names), "priority": -1}] * dice.whole(0, 1)
        return edges

    def _trigger(self, dice, source):
        when = {"when": random_rule(dice, self._words)} | dice.fields(0.4, threshold=dice.number(0.2, 0.9))
        after = {"after": dice.pick([0.2, 0.5, dice.number(0.05, 1)])}
        event = {"on": dice.pick(EVENTS)}
        triggers = [when, after, event, event | when, after | when]
        if "do" in source:
            triggers += [{"on": "success"}, {"on": "success"}, {"on": "failure"}]
        if _levels_of(source) and _can_finish(source):
            triggers += [{"on": "done"}] * 4
        return dice.pick(triggers)

    def tree(self, place, depth=0):
        dice = self._dice_for("trees", place)
        seconds = self._seconds if dice.chance(0.25) else dice.pick([0.1, 0.3, dice.number(0.05, 1)])
        if dice.chance((0.15, 0.55, 0.8, 1)[depth]):
            leaves = [self._request(dice)] * 4 + [{"wait": seconds}, {"condition": random_rule(dice, self._words)}]
            return dice.pick(leaves + [{"subtree": name} for name in self._subtrees])
        children = [self.tree(f"{place} {number}", depth + 1) for number in range(dice.whole(2, 3))]
        rounds = dice.pick(["forever", "forever", 2, 3])
        nodes = [
            {"sequence": children},
            {"sequence": children},
            {"selector": children},
            {"parallel": children, "need": dice.pick(["all", "any", 2])},
            children,
            {"timeout": seconds, "do": children[0]},
            {"cooldown": seconds, "do": children[0]},
            {"repeat": rounds, "do": children[0]},
            {"repeat": rounds, "do": {"selector": children}},
            {"repeat": rounds, "until": "success", "do": children[0]},
            {"invert": children[0]},
        ]
        return dice.pick(nodes)

    def _request(self, dice):
        value = dice.pick([*self._values, "door", 2, 0.5, True])
        return dice.pick(["wave", "hit", {"go": value}, {"hit": {"at": value, "force": dice.pick(self._values)}}])


def _levels_of(state):
    return [state] if "states" in state else list(state.get("parallel", {}).values())


def _can_finish(state):
    levels = _levels_of(state)
    return all("end" in level["states"] for level in levels) if levels else "do" in state
