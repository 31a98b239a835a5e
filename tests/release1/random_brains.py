"""Random version 1 brains, and edits of them. All are valid by construction."""

import json
from dataclasses import dataclass, replace

import tfaai
from tests.release1.dice import Dice
from tests.release1.random_graphs import EVENTS, GraphWriter, paths_of, random_outline
from tests.release1.random_rules import Vocabulary, random_rule, random_rules, random_system, random_term

# What an edit may change, with the chance that it changes each such part.
ASPECTS = {
    "rules": 0.5, "trees": 0.25, "actions": 0.4, "bars": 0.6, "edges": 0.6, "select": 0.6, "states": 0.6,
    "nesting": 0.4, "cadence": 1, "keys": 0.7, "terms": 0.7, "signals": 1, "systems": 1, "broadcasts": 1, "roles": 1,
    "targets": 0.7, "difficulties": 1, "genes": 1, "genomes": 1, "verbs": 1, "orders": 0.7, "form": 1,
}  # fmt: skip
TACTICS = ("idle", "fight", "flee", "seek", "hide", "rest")
INTENTS = ("hold", "push", "scout", "retreat")
# Every brain declares these alike, so that they can share a world.
WORLD_KEYS = {
    "Night": {"type": "score", "scope": "world"},
    "Weather": {"type": "tag", "values": ["dry", "wet", "fog"], "scope": "world"},
}


@dataclass(frozen=True)
class RandomBrain:
    """Names one brain. `edits` holds the aspects that each edit so far has changed."""

    name: str
    edits: tuple = ()

    def edited(self, *aspects):
        return replace(self, edits=(*self.edits, aspects))

    def document(self):
        return _BrainWriter(self.name, self._dice_for).brain

    def load(self, folder):
        path = folder / f"{self.name}.json"
        path.write_text(json.dumps(self.document(), indent=1), "utf-8")
        return tfaai.load_brain(path)

    def _dice_for(self, aspect, place=""):
        touching = [
            number
            for number, aspects in enumerate(self.edits, 1)
            if aspect in aspects and Dice(self.name, number, place).chance(ASPECTS[aspect])
        ]
        return Dice(self.name, aspect, place, max(touching, default=0))


class _BrainWriter:
    def __init__(self, name, dice_for):
        self._dice_for = dice_for
        self._own = Vocabulary()  # of one agent
        self._shared = Vocabulary()  # of its squad and the world
        self.brain = {"kind": "brain", "version": 1, "name": name, "product": "random", "events": list(EVENTS)}
        self._write_keys(name)
        self._write_genes()
        self._write_difficulties()
        self._write_broadcasts()
        self._write_signals()
        self._write_systems()
        self._write_targets()
        self._write_verbs()
        self._write_graphs()

    def _write_keys(self, name):
        keys = self.brain["keys"] = {"Armed": {"type": "flag"}, "Skill": {"type": "score", "writer": "profile"}}
        keys |= WORLD_KEYS | {f"Tide.{name}": {"type": "score", "scope": "world", "default": 0.25}}
        self.brain["terms"] = {}
        self._own.degrees += ["Armed", "Skill"]
        self._shared.degrees += ["0.4", "gene(caution)", f"Tide.{name}"]
        self._shared.tags["Weather"] = WORLD_KEYS["Weather"]["values"]
        self._shared.add_score("Night")
        self._own.add_score("Threat.LOS")
        self._own.add_score("Self.HP")
        for key in self._dice_for("keys").some(["A", "B", "C"], 2, 3):
            keys[key] = {"type": "score"}
            self._own.add_score(key)
        keys["Morale"] = {"type": "score", "scope": "squad", "default": 0.5}
        self._shared.add_score("Morale")
        for key, scope, words in (("Range", "agent", self._own), ("Supply", "squad", self._shared)):
            dice = self._dice_for("keys", key)
            low, high = words.ranges[key] = dice.pick([0, -5]), dice.pick([10, 40])
            keys[key] = {"type": "number", "min": low, "max": high, "scope": scope, "default": dice.whole(0, 10)}
            dice = self._dice_for("terms", key)
            self.brain["terms"][key] = {term: random_term(dice, low, high) for term in ("near", "far")}
            words.terms[key] = ("near", "far")
        stances = self._own.tags["Stance"] = self._dice_for("keys", "Stance").some(["up", "low", "prone"], 2, 3)
        keys["Stance"] = {"type": "tag", "values": stances}
        keys["Cell"] = {"type": "number", "min": 0, "max": 2}
        keys["Detail"] = {"type": "number", "min": 0, "max": 3}
        keys["Zoom"] = {"type": "number", "min": 0, "max": 3, "scope": "squad"}

    def _write_genes(self):
        own = self.brain["genes"] = self._dice_for("genes").some(["thirst", "pride"], 0, 2)
        self._genes = ["aggression", "caution", "teamwork", *own]
        dice = self._dice_for("genomes")
        genes = [*self._genes, "patience", "leadership"]
        self.brain["genomes"] = {name: {gene: dice.number() for gene in genes} for name in ("bold", "shy")}

    def _write_difficulties(self):
        dice = self._dice_for("difficulties")
        self.brain["difficulties"] = {
            name: dice.fields(
                0.6,
                steepness=dice.number(0.25, 4),
                reaction=dice.pick([0.1, 0.3, dice.number(0, 0.5)]),
                aggression=dice.number(),
                top_k=dice.whole(1, 3),
                aim_cone=dice.number(1, 9),
                set={"Skill": dice.number()},
            )
            for name in dice.some(["default", "easy", "hard"], 1, 3)
        }

    def _write_broadcasts(self):
        dice = self._dice_for("broadcasts")
        self.brain["broadcasts"] = {
            key: {"send": random_rule(dice, self._own + self._shared), "combine": dice.pick(["mean", "max", "sum"])}
            | dice.fields(0.5, within="Cell")
            for key in dice.some(["Buzz", "Panic"], 0, 2)
        }
        for key in self.brain["broadcasts"]:
            self._own.add_score(key)

    def _write_signals(self):
        dice = self._dice_for("signals")
        names = dice.some(["Fear", "Anger"], 0, 2)
        for key in names:
            self._own.add_score(key)
        signals = self.brain["signals"] = {}
        for key in names:
            by_gene = {"gene": dice.pick(self._genes), "tau": [dice.number(0.05, 0.5), dice.number(0.5, 2)]}
            pace = dice.pick([by_gene, {"tau": dice.number(0.1, 1)}])
            signals[key] = {"input": random_rules(dice, self._own + self._shared)} | pace

    def _write_systems(self):
        dice = self._dice_for("systems")
        systems = self.brain["systems"] = {}
        for key in dice.some(["Speed", "Nerve", "Spirit"], 0, 3):
            of_squad = key == "Spirit"
            low, high = dice.pick([(0, 1), (0, 6), (-2, 25)])
            systems[key] = random_system(dice, self._squad_words() if of_squad else self._agent_words(), low, high)
            systems[key]["scope"] = "squad" if of_squad else "agent"
            words = self._shared if of_squad else self._own
            words.ranges[key] = (low, high)
            if "terms" in systems[key]:
                words.terms[key] = tuple(systems[key]["terms"])

    def _write_targets(self):
        targets = self.brain["targets"] = {}
        for kind in self._dice_for("targets").some(["foe", "loot"], 0, 2):
            dice, prefix = self._dice_for("targets", kind), kind.title()
            near, size, claims, load = (f"{prefix}.{key}" for key in ("Near", "Size", "Claims", "Load"))
            keys = {near: {"type": "score"}, size: {"type": "number", "min": 0, "max": 10, "default": 3}}
            target = targets[kind] = {"max": dice.whole(2, 4), "keys": keys}
            target["desire"] = [f"{near} * ({random_rule(dice, self._agent_words())})", f"{near} is high with 0.6"]
            target |= dice.fields(0.6, margin=dice.number(0, 0.3), dwell=dice.number(0, 0.6))
            target |= dice.fields(0.6, count=claims, sums={load: dice.pick(["Range", "Self.HP"])})
            if "count" in target:
                target["desire"].append(f"{claims} {dice.pick(['>=', '<'])} 1 with 0.45")
            target |= dice.fields(0.6, gate=f"{load} < {size}" if "sums" in target else f"{size} > 2")
        for kind in targets:
            self._own.degrees += [kind, f"score({kind})"]
            self._own.add_score(f"{kind.title()}.Near")

    def _write_verbs(self):
        dice = self._dice_for("verbs")
        verbs = [("wave", []), ("go", ["to"]), ("hit", {"at": "air", "force": dice.whole(1, 2)})]
        self.brain["verbs"] = dict(dice.shuffled(verbs))

    def _write_graphs(self):
        form = self._dice_for("form").pick(["graph", "graph", "graph", "leader", None])
        tactics = random_outline(self._dice_for, "agent", TACTICS)
        intents = random_outline(self._dice_for, "squad", INTENTS, depth=1)
        self._own.degrees += [f"active({path})" for path in list(paths_of(tactics))[1:3]]
        self._write_roles()
        words = self._agent_words()
        if form == "graph":
            words.degrees += [f"score({intent})" for intent in intents["states"]]
        if form:
            words.degrees += ["Intent.PrimaryScore", "Intent.SecondaryScore"]
            words.tags["Intent.Primary"] = list((intents if form == "graph" else tactics)["states"])
        values = [f"${key}" for key in ("Stance", "Armed", "Diff.AimCone", *words.ranges, *self.brain["targets"])]
        drill = GraphWriter(self._dice_for, words, self._genes, values, "Detail").tree("drill", depth=1)
        self.brain["trees"] = {"drill": drill}
        state_words = words + Vocabulary(["ordered"] * 2) if form else words
        writer = GraphWriter(self._dice_for, words, self._genes, values, "Detail", ["drill"], state_words)
        self.brain["agent"] = writer.graph(tactics, "agent", "Detail")
        if form == "leader":
            self.brain["squad"] = "leader"
        if form == "graph":
            writer = GraphWriter(self._dice_for, self._squad_words(), self._genes, ["$Supply", "$Weather"], "Zoom")
            self.brain["squad"] = writer.graph(intents, "squad", "Zoom")
            self._write_orders(intents, tactics)

    def _write_roles(self):
        dice = self._dice_for("roles")
        self.brain["roles"] = {
            role: dice.fields(0.7, fitness=random_rule(dice, self._agent_words()), gene=dice.pick(self._genes))
            for role in dice.some(["point", "flank", "rear"], 0, 3)
        }
        if self.brain["roles"]:
            self._own.tags["Role.Tag"] = list(self.brain["roles"])
            self._own.degrees.append("Role.Weight")

    def _write_orders(self, intents, tactics):
        squad, roles, paths = self.brain["squad"], list(self.brain["roles"]), list(paths_of(tactics))
        dice = self._dice_for("orders")
        if roles:
            squad |= dice.fields(0.6, slots=_slots(dice, roles))
            squad |= dice.fields(0.6, assign={"margin": dice.number(0, 0.3), "dwell": dice.number()})
        for path in paths_of(intents):
            dice, state = self._dice_for("orders", path), _state_at(squad, path)
            by_role = {role: dice.some(paths, 1, 2) for role in [*dice.some(roles, 1, 2), "*"]}
            state |= dice.fields(0.8, orders=by_role if roles and dice.chance(0.5) else dice.some(paths, 1, 2))
            tactic = dice.pick(paths[1:])
            state |= dice.fields(0.3, allow={tactic: dice.pick([0.3, 0.7] if "." in tactic else [0, 0.5])})
            if roles:
                state |= dice.fields(0.6, slots=_slots(dice, roles))
            if "orders" in state and dice.chance(0.3):
                state["allowance"] = dice.number(0.2, 0.9)
            elif "." not in path and dice.chance(0.2):
                self._leash(dice, state)

    def _leash(self, dice, intent):
        """Bars all but one tactic, which becomes the fallback."""
        states = self.brain["agent"]["states"].items()
        tactic = dice.pick([name for name, state in states if not state.keys() & {"gate", "cooldown", "conduit"}])
        intent.pop("allow", None)
        intent |= {"orders": [tactic], "allowance": 0, "fallback": tactic}

    def _agent_words(self):
        return self._own + self._shared

    def _squad_words(self):
        return self._shared + Vocabulary(members=self._own)


def _slots(dice, roles):
    *first, last = dice.some(roles, 1, 3)
    return {role: dice.pick([1, 2, "40%"]) for role in first} | {last: dice.pick([1, "50%", "rest"])}


def _state_at(graph, path):
    for name in path.split("."):
        graph = graph.get("states", graph.get("parallel"))[name]
    return graph
