"""Parts in files of their own, `use`, `params` and `extends`."""

from pathlib import Path

import pytest

import tfaai

SCRIPT = [{}, {"Threat.LOS": 1}, {}, {}, {"Self.HP": 0.1}, {}, "bang", {}, {}, {"Threat.LOS": 0}, {}, "bang", {}]
COVER = """
params: {delay: 9, pose: null}
states:
  duck: {do: {crouch: $pose}}
  peek: {}
edges:
  - {from: duck, to: peek, after: $delay}
  - {from: "*", to: duck, on: bang}
"""
BASE = """
select: {margin: 0.1, dwell: 0.5}
states:
  idle: {desire: 0.2}
  fight: {desire: [Threat.LOS, 0.1], do: {crouch: low}}
  flee: {desire: Self.HP is low}
  stunned: {desire: 0, dwell: 0.5}
edges:
  - {from: "*", to: stunned, on: bang}
  - {from: [fight, flee], to: idle, after: 0.9}
  - {from: stunned, to: flee, after: 0.6}
"""
VERBS = "verbs: {crouch: [pose]}\n"


def test_a_used_graph_runs_as_the_same_level_inline(write, load, story):
    write(COVER, "cover.graph.yaml")
    brain = VERBS + "agent: {states: {idle: {desire: 0.2}, hide: {desire: Threat.LOS, %s}}}"
    used = story(load(brain % "use: cover.graph.yaml, with: {delay: 0.5, pose: low}"), SCRIPT)
    inline = """states: {duck: {do: {crouch: low}}, peek: {}},
        edges: [{from: duck, to: peek, after: 0.5}, {from: "*", to: duck, on: bang}]"""
    assert used == story(load(brain % inline), SCRIPT)
    assert {beat[0][-1] for beat in used} == {"idle", "hide.duck", "hide.peek"}


@pytest.mark.parametrize("agent", ["base.graph.yaml", "{use: base.graph.yaml}", "{extends: base.graph.yaml}"])
def test_a_top_level_from_a_file_runs_as_the_same_one_inline(agent, write, load, story):
    write(BASE, "base.graph.yaml")
    inline = story(load(VERBS + "agent:" + BASE.replace("\n", "\n  ")), SCRIPT)
    assert story(load(f"{VERBS}agent: {agent}"), SCRIPT) == inline


@pytest.mark.parametrize("link", ["use", "extends"])
def test_changes_merge_by_name_and_a_wildcard_edge_covers_the_added_states(link, write, load, story):
    write(BASE, "base.graph.yaml")
    changed = load(f"""
        verbs: {{crouch: [pose], yell: []}}
        agent:
          {link}: base.graph.yaml
          select: {{dwell: null}}
          states:
            flee: null
            fight: {{desire: Threat.LOS with 0.5, do: {{yell: null}}}}
            limp: {{desire: not Self.HP}}
          edges: [{{from: stunned, to: idle, after: 0.6}}]
    """)
    by_hand = load("""
        verbs: {crouch: [pose], yell: []}
        agent:
          select: {margin: 0.1}
          states:
            idle: {desire: 0.2}
            fight: {desire: Threat.LOS with 0.5, do: {yell: null}}
            stunned: {desire: 0, dwell: 0.5}
            limp: {desire: not Self.HP}
          edges:
            - {from: "*", to: stunned, on: bang}
            - {from: [fight], to: idle, after: 0.9}
            - {from: stunned, to: idle, after: 0.6}
    """)
    assert changed == by_hand
    assert [beat[0] for beat in story(changed, SCRIPT)[5:7]] == [["limp"], ["stunned"]]


def test_every_part_may_be_a_file_in_yaml_or_json(write, load):
    write("keys: {Noise: {type: score}}", "parts/game.contract.yaml")
    write("states: {go: {orders: [look]}}", "parts/squad.graph.yaml")
    write("states: {look: {desire: Noise, do: trees/peer.tree.yaml}}", "parts/agent.graph.yaml")
    write("do: {sequence: [{subtree: ../yell.tree.yaml}]}", "parts/trees/peer.tree.yaml")
    write("do: yell", "parts/yell.tree.yaml")
    write("reaction: 1", "parts/slow.difficulty.yaml")
    write("input: Noise\ntau: 2", "parts/unease.signal.yaml", product="other")
    Path("shy.json").write_text('{"kind": "genome", "version": 1, "product": "other", "genes": {"caution": 1}}')
    parts = r"""
        contract: parts/game.contract.yaml
        squad: parts\squad.graph.yaml
        agent: ./parts/agent.graph.yaml
        trees: {call: parts/yell.tree.yaml}
        difficulties: {slow: parts/slow.difficulty.yaml}
        signals: {Unease: parts/unease.signal.yaml}
        genomes: {shy: shy.json}
        verbs: [yell]
    """
    assert load(parts) == load("""
        contract: {keys: {Noise: {type: score}}}
        squad: {states: {go: {orders: [look]}}}
        agent: {states: {look: {desire: Noise, do: {sequence: [{subtree: {yell: null}}]}}}}
        trees: {call: yell}
        difficulties: {slow: {reaction: 1}}
        signals: {Unease: {input: Noise, tau: 2}}
        genomes: {shy: {caution: 1}}
        verbs: [yell]
    """)


def test_two_states_use_one_file_with_their_own_values(write, load, story):
    write(COVER, "cover.graph.yaml")
    brain = load("""
        verbs: {crouch: [pose]}
        agent:
          states:
            a: {desire: 0.5, use: cover.graph.yaml, with: {pose: low}}
            b: {desire: Threat.LOS, use: cover.graph.yaml, with: {pose: flat}}
    """)
    assert [beat[2] for beat in story(brain, SCRIPT[:2])] == [[("crouch", {"pose": pose})] for pose in ("low", "flat")]


@pytest.mark.parametrize(
    ("rule", "value", "desire"),
    [
        ("not $x", "0.2 or 0.7", 0.3),
        ("not $x", "0.5*0.2", 0.9),
        ("$x * 0.5", "[0.8, 0.2]", 0.4),
        ("$x and 0.9", "0.8 with 0.5", 0.4),
        ("$x and 0.9", "true", 0.9),
        ("$x is high with 0.5", "Self.HP", 0.5),
        ("Self.HP is $x with 0.5", "not low", 0.5),
        ("0.6 with $x", "0.5", 0.3),
    ],
)
def test_a_parameter_inside_a_rule_stands_for_its_whole_value(rule, value, desire, write, load, story):
    write(f"params: {{x: null}}\nstates: {{a: {{desire: {rule}}}}}", "part.graph.yaml")
    ((_, scores, _),) = story(load(f"agent: {{use: part.graph.yaml, with: {{x: {value}}}}}"), [{}])
    assert scores["a"] == pytest.approx(desire)


def test_a_path_given_as_a_parameter_is_relative_to_the_file_that_holds_it(write, load):
    write("params: {inner: null}\nstates: {a: {use: $inner}}", "library/outer.graph.yaml")
    write("states: {mine: {}}", "mine.graph.yaml")
    brain = load("agent: {use: library/outer.graph.yaml, with: {inner: mine.graph.yaml}}")
    assert brain.tactic_paths == ("a", "a.mine")


def test_files_that_use_each_other_are_named(write, finds_the_marks):
    write("states: {x: {use: b.graph.yaml}}", "a.graph.yaml")
    write("extends: c.graph.yaml", "b.graph.yaml")
    write("states: {y: {use: a.graph.yaml, initial: x}}  # ! cycle a.graph.yaml -> b.graph.yaml -> a", "c.graph.yaml")
    finds_the_marks("agent: a.graph.yaml")


def test_a_tree_that_holds_itself_is_named(write, finds_the_marks):
    write("do: {invert: a.tree.yaml}  # ! cycle a.tree.yaml -> a.tree.yaml", "a.tree.yaml")
    finds_the_marks("trees: {a: a.tree.yaml}")


def test_another_products_parts_are_refused(write, finds_the_marks):
    write("states: {a: {}}", "theirs.graph.yaml", product="other")
    write("reaction: 1", "theirs.difficulty.yaml", product="other")
    finds_the_marks("""
        agent: theirs.graph.yaml  # ! product-mix is a graph of 'other', not of 'game'
        squad: {states: {x: {use: theirs.graph.yaml}}}  # ! product-mix
        difficulties:
          a: theirs.difficulty.yaml  # ! product-mix Products share no difficulty
          b: {kind: difficulty, version: 1, product: other}  # ! product-mix
    """)


def test_a_problem_is_placed_in_the_file_that_holds_it_once(write, finds_the_marks):
    write(
        """
        params: {delay: 1}
        states:
          a: {desire: Self.HQ, dwell: $delay}  # ! unknown-key
          b: {dwell: $dealy}  # ! unknown-parameter '$dealy'
        """,
        "part.graph.yaml",
    )
    write("genes: {caution: 1}\ngreed: 1  # ! unknown-field Put it under 'genes'", "shy.genome.yaml")
    finds_the_marks("""
        genomes: {shy: shy.genome.yaml}
        agent:
          states:
            x: {use: part.graph.yaml, with: {delay: -1}}  # ! bad-value 'dwell' cannot be -1
            y: {use: part.graph.yaml, with: {dely: 1}}  # ! unknown-parameter Did you mean 'delay'?
            z: {use: part.graph.yaml, states: {aa: null}}  # ! unknown-state null cannot remove it. Did you mean 'a'?
    """)


def test_a_missing_parameter_is_reported_where_the_graph_is_used(write, finds_the_marks):
    write(
        """
        params: {n: null}
        states: {a: {desire: 1 with $n, dwell: $n, bias: $n, do: [{wait: $n}, {repeat: $n, do: {wait: 1}}]}}
        """,
        "part.graph.yaml",
    )
    finds_the_marks("agent: {states: {x: {use: part.graph.yaml}}}  # ! missing-field The graph needs 'n'")


def test_a_missing_file_hides_only_the_names_that_it_could_declare(write, finds_the_marks):
    write(COVER, "cover.graph.yaml")
    write("reaction: 1", "slow.difficulty.yaml")
    finds_the_marks("""
        genomes: {a: nothing}  # ! unreadable neither a file nor a bundled genome
        difficulties: {a: slow}  # ! unreadable Did you mean 'slow.difficulty.yaml'?
        agent:
          states:
            x: {use: covre.graph.yaml, initial: duck, wait: true}  # ! unreadable Did you mean 'cover.graph.yaml'?
            y: {use: 3}  # ! bad-value the path of a graph file
            z: {desire: active(x.duck) or Self.HQ}  # ! unknown-key
    """)


def test_a_missing_contract_is_not_followed_by_all_its_keys(finds_the_marks):
    finds_the_marks("""
        contract: gone.yaml  # ! unreadable
        agent: {states: {a: {desire: Prey.Near is close, gene: gred}}}  # ! unknown-gene
    """)


def test_a_file_of_the_wrong_kind_is_refused_even_after_a_right_use(write, refusal):
    write("reaction: 1", "a.difficulty.yaml")
    (problem,) = refusal(write("difficulties: {a: a.difficulty.yaml}\ngenomes: {a: a.difficulty.yaml}"))
    assert (problem.code, "must be 'genome'" in problem.message) == ("header", True)


PARTS = {
    "a.graph.yaml": """
        params: {n: null, inner: null}
        initial: b  # ! unknown-state
        states:
          a: {desire: Own.Key is own and ordered with $n, gene: own, do: own, to: [c]}  # ! unknown-state 'c'
          d: {desire: Own.Key is, dwell: $n}  # ! rule-syntax
          e: {desire: $m}  # ! unknown-parameter
          f: {gate: 1, exit: 0.5}  # ! bad-value
        edges: [{from: a, to: outside, on: go}]
    """,
    "b.graph.yaml": "states: {a: {}, b: {}}\nedges: [{from: a, to: b, after: 1}]",
    "c.graph.yaml": "extends: c.graph.yaml  # ! cycle c.graph.yaml -> c.graph.yaml",
    "a.tree.yaml": "do: [own, {condition: ordered}, {subtree: own}, {wait: []}]  # ! bad-tree",
    "a.signal.yaml": "tau: 1\ninput: Own.Key or ordered  # ! misplaced",
    "a.genome.yaml": "genes: {own: 1, greed: 2}  # ! bad-value at most 1",
    "a.difficulty.yaml": "set: {Own.Key: 1}\ntopk: 2  # ! unknown-field Did you mean 'top_k'?",
    "a.contract.yaml": "terms: {Own.Signal: {a: {ramp: [0, 1]}}}\nkeys: {SELF.HP: {type: score}}  # ! redeclared-key",
}


@pytest.mark.parametrize("name", PARTS)
def test_a_part_alone_is_checked_for_all_that_no_brain_could_mend(name, finds_the_marks):
    finds_the_marks(PARTS[name], name)


def test_a_bundled_contract_can_be_named(write, refusal):
    problems = refusal(write("contract: contracts/shared", product="shared"))
    assert {problem.code for problem in problems} == {"redeclared-key"}


def test_a_brain_that_is_not_there_is_an_asset_error(refusal):
    for name in ("no/such", "none.yaml", "x" * 5000, "nul\0.yaml", ""):
        assert [problem.code for problem in refusal(name)] == ["unreadable"]
    with pytest.raises(tfaai.ContractError):
        tfaai.load_brain(None)
