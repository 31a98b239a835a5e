"""Each mistake is reported once, on its own line, in words that say what to do."""

import pickle

import pytest

import tfaai

FIELDS = {
    "a state defined twice": """
        agent:
          states:
            hide: {desire: 0.2}
            hide: {desire: 0.4}  # ! duplicate on lines 7 and 8
    """,
    "a misspelt field": "difficulties: {hard: {agression: 0.8}}  # ! unknown-field Did you mean 'aggression'?",
    "a misspelt section": """
        kyes: {Prey.Near: {type: score}}  # ! unknown-field Did you mean 'keys'?
        agent: {states: {a: {desire: Prey.Near}}}
    """,
    "a misspelt agent": """
        squad: {states: {go: {orders: [a]}}}
        agnet: {states: {a: {}}}  # ! unknown-field Did you mean 'agent'?
    """,
    "a misspelt required field": """
        agent:
          states: {a: {desire: 1}}
          edges: [{form: a, to: a}]  # ! unknown-field Did you mean 'from'?
    """,
    "a misspelt use": "agent: {states: {a: {usse: x.yaml, initial: b}}}  # ! unknown-field Did you mean 'use'?",
    "with but no use": "agent: {states: {a: {desire: 1, with: 0.5}}}  # ! unknown-field It goes with 'use'",
    "no space after a colon": "difficulties: {a: {reaction:1}}  # ! unknown-field Put a space after the colon",
    "a decimal comma in braces": "difficulties: {a: {reaction: 0,5}}  # ! unknown-field with a point",
    "a unit": "difficulties: {a: {reaction: 2s}}  # ! bad-value with no quotes, comma or unit",
    "a number out of range": "difficulties: {a: {steepness: 9}}  # ! bad-value cannot be 9. Make it at most 4.",
    "infinity": "difficulties: {a: {reaction: .inf}}  # ! bad-value a finite number",
    "yes for true": "agent: {states: {a: {final: yes}}}  # ! bad-value true or false",
    "an empty section": "keys:  # ! bad-value or remove it",
    "a value that fits none of its types": "difficulties: {a: {set: {K: [1]}}}  # ! bad-value or true or false or text",
    "a misspelt choice": "agent: {select: {policy: softmx}, states: {a: {}}}  # ! bad-value Did you mean 'softmax'?",
    "k without top_k": "agent: {select: {k: 2}, states: {a: {}}}  # ! bad-value go together",
    "a name with a space": "agent: {states: {idle: {}, run away: {}}}  # ! bad-value not a valid name",
    "a bad name in a list of names": """
        verbs:
          - walk
          - run away  # ! bad-value not a valid name
        agent: {states: {a: {do: walk}}}
    """,
    "no states": "agent: {states: {}}  # ! bad-value Add at least one",
    "a misspelt leader": "squad: Leader  # ! bad-value Did you mean 'leader'?",
}
KEYS = {
    "a shared key again": "keys: {Self.HP: {type: score}}  # ! redeclared-key shared.yaml:",
    "a shared key in another case": """
        keys: {self.hp: {type: score}}  # ! redeclared-key 'self.hp' is already declared as 'Self.HP'
        agent: {states: {a: {desire: self.hp}}}
    """,
    "a signal with a key's name": """
        keys: {Fear: {type: score}}
        signals: {fear: {input: 1, tau: 1}}  # ! redeclared-key brain.yaml:5
    """,
    "a number with no range": """
        keys: {Far: {type: number}}  # ! bad-value needs 'min' and 'max'
        terms: {Far: {near: {ramp: [1, 0]}}}
        agent: {states: {a: {desire: Far is near}}}
    """,
    "a misspelt scope": """
        keys: {Hunger: {type: score, scope: sqad}}  # ! bad-value Did you mean 'squad'?
        squad: {states: {a: {desire: Hunger}}}
    """,
    "a default out of range": "keys: {A: {type: score, default: 2}}  # ! bad-value from 0 to 1",
    "a tag with no values": "keys: {A: {type: tag}}  # ! bad-value needs 'values'",
    "a key named as a word of the rules": "keys: {very: {type: score}}  # ! bad-value word of the rule language",
    "terms of a misspelt key": """
        terms: {Self.HPP: {dying: {ramp: [1, 0]}}}  # ! unknown-key Did you mean 'Self.HP'?
        agent: {states: {a: {desire: Self.HP is dying}}}
    """,
    "terms of a flag": """
        keys: {A: {type: flag}}
        terms: {A: {set: {ramp: [0, 1]}}}  # ! key-type no terms
    """,
    "faulty shapes": """
        terms:
          Self.HP:
            a: {triangle: [0, 1]}  # ! bad-value at least 3
            b: {triangle: [1, 0.5, 0]}  # ! bad-value rising order
            c: {ramp: [1, 1]}  # ! bad-value no width
            d: {gausian: [0, 1]}  # ! unknown-field Did you mean 'gaussian'?
            e: {gaussian: [0, 0]}  # ! bad-value above 0
            f: {ramp: [0, one]}  # ! bad-value An item of 'ramp'
            g: {points: [[0, 0], [1, 2]]}  # ! bad-value from 0 to 1
            h: {ramp: [0, 1], s: [0, 1]}  # ! bad-value exactly one shape
        agent: {states: {x: {desire: Self.HP is a or Self.HP is d or Self.HP is f}}}
    """,
    "a profile that sets the wrong keys": """
        keys: {Aim: {type: score, writer: profile}}
        difficulties:
          a: {set: {Aim: 2}}  # ! bad-value a score from 0 to 1
          b: {set: {Aym: 1}}  # ! unknown-key Did you mean 'Aim'?
          c: {set: {Self.HP: 1}}  # ! key-writer writer: profile
    """,
    "a range of tau with no gene": "signals: {S: {input: 1, tau: [1, 2]}}  # ! bad-value needs a 'gene'",
    "one faulty tau": "signals: {S: {input: 1, tau: 0}}  # ! bad-value 'tau' cannot be 0. Make it more than 0.",
    "a key without its prefix": "signals: {S: {input: hp, tau: 1}}  # ! unknown-key Did you mean 'Self.HP'?",
    "a core gene again": "genes: [thirst, greed]  # ! duplicate 'greed' is already a gene",
    "a channel that is not an agent's": "broadcasts: {B: {send: 1, within: Intent.Primary}}  # ! key-type agent key",
    "a candidate's key with a scope": "targets: {t: {keys: {T.A: {type: score, scope: world}}}}  # ! misplaced 'scope'",
}
GRAPHS = {
    "dangling names of every kind": """
        verbs: {walk: [place]}
        genomes: {shy: {cation: 1}}  # ! unknown-gene Did you mean 'caution'?
        agent:
          initial: idel  # ! unknown-state Did you mean 'idle'?
          states:
            idle: {}
            rare:
              gene: gred  # ! unknown-gene Did you mean 'greed'?
              desire:
                - Self.HP is low
                - Threat.LSO  # ! unknown-key Did you mean 'Threat.LOS'?
                - Self.HP is hihg  # ! unknown-term 'hihg' is not a term of 'Self.HP'. Did you mean 'high'?
                - active(rar)  # ! unknown-state Did you mean 'rare'?
              bias: Diff.Agression  # ! unknown-key Did you mean 'Diff.Aggression'?
              to: [idl]  # ! unknown-state Did you mean 'idle'?
              do: wlak  # ! unknown-verb Did you mean 'walk'?
              on_exit: {walk: {plase: 1}}  # ! unknown-parameter Did you mean 'place'?
              dwel: 1  # ! unknown-field Did you mean 'dwell'?
    """,
    "problems after a faulty item of a list": """
        agent:
          states:
            a:
              desire:
                - {Self.HP: low}  # ! bad-value An item of 'desire'
                - Self.HQ  # ! unknown-key
              to:
                - 3  # ! bad-value in quotes
                - c  # ! unknown-state
            b: {}
          edges:
            - {from: a}  # ! missing-field 'to' is missing
            - a to b  # ! bad-value a mapping
            - {from: a, to: b}
            - {from: a, to: nowhere}  # ! unknown-state Choose from a, b.
    """,
    "exit above enter": "agent: {states: {a: {enter: 0.3, exit: 0.3}}}  # ! bad-value must be below 'enter'",
    "exit beside a faulty enter": "agent: {states: {a: {enter: 6, exit: 0.3}}}  # ! bad-value 'enter' cannot be 6",
    "a gated initial": "agent: {states: {a: {gate: Threat.LOS}, b: {}}}  # ! bad-initial no gate",
    "an initial that cools": "agent: {initial: b, states: {a: {}, b: {cooldown: 1}}}  # ! bad-initial no cooldown",
    "a gated first state and a misspelt initial": """
        agent:
          intial: b  # ! unknown-field
          states: {a: {gate: Threat.LOS}, b: {}}
    """,
    "a crisp top level": """
        squad:
          states: {a: {}, b: {}}
          edges: [{from: a, to: b, on: go}]  # ! crisp-goals chosen by score
        agent:
          states: {a: {}, b: {}}
          edges: [{from: a, to: b, on: go}]  # ! crisp-goals chosen by score
    """,
    "a top level that is crisp through a slip": """
        agent:
          states: {a: {desier: 1}, b: {}}  # ! unknown-field Did you mean 'desire'?
          edges: [{from: a, to: b, on: go}]
    """,
    "fields in the wrong place": """
        agent:
          states:
            a: {orders: [b]}  # ! misplaced belongs in a squad graph
            b: {history: true}  # ! misplaced beside 'states'
            c: {wait: true}  # ! misplaced nothing to wait for
            d: {states: {x: {}}, parallel: {r: {states: {y: {}}}}}  # ! misplaced 'states' or 'parallel'
    """,
    "edges that cannot fire": """
        agent:
          states:
            a: {desire: 1}
            p: {parallel: {r: {states: {y: {}}}}}
          edges:
            - {from: a, to: p.r}  # ! misplaced is a region
            - {from: a, to: p, on: success}  # ! misplaced has no tree
            - {from: a, to: p, on: done}  # ! misplaced has no nested states
            - {from: a, to: p, threshold: 0.2}  # ! misplaced Add 'when'
            - {from: a, to: p, threshold: 0.2, wen: 1}  # ! unknown-field Did you mean 'when'?
    """,
    "faulty conduits": """
        agent:
          states:
            a: {desire: 1}
            end: {conduit: true}  # ! dead-end No edge leaves
            busy: {conduit: true, dwell: 1}  # ! misplaced takes only a 'gate'
            lost: {conduit: true}
            ring: {conduit: true}
          edges:
            - {from: busy, to: a, after: 1}  # ! misplaced takes no 'on' or 'after'
            - {from: lost, to: aa}  # ! unknown-state
            - {from: a, to: ring}
            - {from: ring, to: ring}  # ! cycle ring -> ring
    """,
}
SQUADS = {
    "a squad that reads an agent": """
        squad:
          states:
            a: {desire: Self.HP}  # ! key-scope Wrap it in mean(), max() or min()
            b: {desire: active(idle)}  # ! key-scope
            c: {desire: ordered}  # ! misplaced agent graph
            d: {desire: mean(Self.HP) and max(active(idle))}
    """,
    "dangling orders and roles": """
        roles: [point]
        squad:
          states:
            a:
              orders: {pont: [idle]}  # ! unknown-role Did you mean 'point'?
              allow: {idel: 0}  # ! unknown-state Did you mean 'idle'?
              slots: {piont: 1}  # ! unknown-role Did you mean 'point'?
              fallback: idl  # ! unknown-state Did you mean 'idle'?
            b: {desire: mean(Role.Tag is pint)}  # ! unknown-value Did you mean 'point'?
    """,
    "faulty slots": """
        roles: [a, b]
        squad:
          states:
            x: {slots: {a: rest, b: 1}}  # ! bad-value Put it last
            y: {slots: {a: 140%}}  # ! bad-value a share such as 40%
    """,
    "an intent with no way out": """
        squad:
          states:
            a: {orders: [run], allowance: 0}  # ! bad-fallback Give it a 'fallback'
            b: {orders: [run], allowance: 0, fallback: run}
            c: {fallback: shy}  # ! bad-fallback has a gate
            d: {orders: [idel], allowance: 0}  # ! unknown-state
        agent: {states: {idle: {}, run: {}, shy: {gate: Threat.LOS}}}
    """,
    "a target with an intent's name": """
        squad: {states: {prey: {}}}
        targets: {prey: {}}  # ! duplicate ambiguous
    """,
}
TREES = {
    "faulty nodes": """
        verbs: {walk: [place], yell: []}
        trees:
          a: {sequence: []}  # ! bad-tree one or more nodes
          b: {sequnce: [yell]}  # ! unknown-verb Did you mean 'sequence'?
          c: {timeout: 2}  # ! bad-tree needs a child
          d: {timeout: 2, doo: yell}  # ! unknown-field Did you mean 'do'?
          e: {repaet: 2, do: yell}  # ! unknown-field Did you mean 'repeat'?
          f: {repeat: 0, do: yell}  # ! bad-tree 'forever' or a count
          g:
            repeat: 2
            until: done  # ! bad-tree success or failure
            do: yell
          h: {parallel: [yell], need: 2}  # ! bad-tree from 1 to 1
          i: {wait: -1}  # ! bad-tree Expected seconds
          j: walk  # ! bad-tree 'place' needs a value
          k: {yell: loud}  # ! bad-tree has no parameters
          l: {walk: $Self.HQ}  # ! unknown-key Did you mean 'Self.HP'?
          m: {subtree: zzz}  # ! unknown-tree
          n: {condition: Self.HP is}  # ! rule-syntax a term
    """,
    "trees that hold each other": """
        trees:
          a: {subtree: b}  # ! cycle a -> b -> a
          b: {subtree: a}
        agent: {states: {x: {do: {subtree: b}}}}
    """,
    "a verb named as a node": "verbs: [wait]  # ! bad-value word of the tree language",
}
WARNINGS = {
    "an unused key": """
        keys:
          Read: {type: score}
          Unread: {type: score}  # ! unused-key 'Unread'
          ForTheHost: {type: score, writer: profile}
        signals: {Mood: {input: Read, tau: 1}}  # ! unused-key 'Mood'
    """,
    "no hysteresis": """
        agent:
          select: {margin: 0.1}
          states:
            loose:  # ! no-hysteresis margin
              states: {a: {desire: Self.HP}, b: {desire: 0.5}}
            dwelling: {select: {dwell: 1}, states: {a: {desire: Self.HP}, b: {}}}
            banded: {states: {a: {}, b: {desire: Self.HP, enter: 0.6, exit: 0.3}}}
            crisp: {states: {a: {}, b: {}}}
    """,
    "states that always lead to each other": """
        agent:
          select: {margin: 0.1}
          states: {a: {desire: 1}, b: {}, c: {}}
          edges:
            - {from: a, to: b}  # ! loop a -> b -> a
            - {from: b, to: a, when: 1}
            - {from: b, to: c}
            - {from: c, to: b, after: 1}
    """,
    "an endless retry of an instant failure": """
        verbs: [pick]
        trees:
          a: {repeat: forever, until: success, do: {condition: Threat.LOS}}  # ! loop condition Threat.LOS
          b: {repeat: forever, until: success, do: pick}
    """,
}
ERRORS = FIELDS | KEYS | GRAPHS | SQUADS | TREES


@pytest.mark.parametrize("case", ERRORS)
def test_a_mistake_is_an_error_on_its_line_and_causes_no_other(case, finds_the_marks, refusal):
    problems = finds_the_marks(ERRORS[case])
    assert {problem.severity for problem in problems} == {"error"}
    assert list(refusal("brain.yaml")) == problems


@pytest.mark.parametrize("case", WARNINGS)
def test_a_doubtful_brain_loads_with_a_warning(case, finds_the_marks):
    assert {problem.severity for problem in finds_the_marks(WARNINGS[case])} == {"warning"}
    assert tfaai.load_brain("brain.yaml").name == "test"


def test_a_problem_prints_as_file_line_column_code_and_message(write, refusal):
    (problem,) = refusal(write("agent:\n  states:\n    a: {desire: Self.Hp}"))
    assert (
        str(problem) == "brain.yaml:7:17: error unknown-key 'Self.Hp' is not in the contract. Did you mean 'Self.HP'?"
    )


def test_a_problem_is_one_short_line_whatever_the_file_holds(write, refusal):
    (problem,) = refusal(write(f'agent: {{states: {{a: {{gene: "\\e[2J\\n{"x" * 5000}"}}}}}}'))
    assert str(problem).isprintable()
    assert "\\x1b[2J\\n" in str(problem)
    assert len(str(problem)) < 700


def test_the_nearest_name_is_found_among_many(write, refusal):
    keys = ", ".join(f"Sensor.Range{number}: {{type: flag}}" for number in range(300))
    (problem,) = refusal(write(f"keys: {{{keys}}}\nagent: {{states: {{a: {{desire: Sensor.Rnage217}}}}}}"))
    assert problem.message.endswith("Did you mean 'Sensor.Range217'?")


def test_an_asset_error_crosses_processes_whole(write, refusal):
    error = tfaai.AssetError(refusal(write("genes: [greed, caution]")))
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


def test_roles_come_from_rules_and_not_from_doc(load):
    brain = load("""
        doc: Role.Tag is set by the game
        agent: {states: {a: {desire: "Role.Tag\\tIS not Boss"}}}
    """)
    assert brain.roles == ("Boss",)
