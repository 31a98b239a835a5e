"""Each misuse of what version 2 added has a place and advice, and whatever can grow has a limit."""

import pytest

from tests.loading.test_limits import names


def test_keys(finds_the_marks):
    finds_the_marks("""
        keys:
          P: {type: point}
          P.x: {type: score}  # ! redeclared-key already declared
          A: {type: point, default: 3}  # ! bad-value [x, y]
          B: {type: point, default: [1, 2, 3, 4]}  # ! bad-value [x, y]
          C: {type: score, default: [1, 2]}  # ! bad-value use type: point
          D: {type: point, writer: profile}  # ! bad-value another writer
          E: {type: score, value: 1, writer: brain}  # ! bad-value Remove 'value' or 'writer'
          F: {type: score, while: Self.HP}  # ! bad-value Add 'value'
          G: {type: score, rate: 1}  # ! bad-value Add 'writer: brain'
          H: {type: flag, writer: brain, rate: 1}  # ! bad-value takes no 'rate'
          I: {type: score, writer: brain, scope: world}  # ! bad-value agent or squad scope
          J: {type: point, value: Self.HP}  # ! key-type not a point
          K: {type: point, value: P + 1}  # ! rule-syntax list its coordinates
          L: {type: time, value: [1, 2]}  # ! bad-value max(a, b)
          M: {type: tag, values: [day, night], value: nigth}  # ! unknown-value Did you mean 'night'?
          N: {type: tag, values: [day], value: M}  # ! key-type same values
          O: {type: score, scope: squad, value: Self.HP}  # ! key-scope mean()
          Q: {type: score, scope: world, value: max(Self.HP)}  # ! key-scope narrower scope
          R: {type: score, scope: squad, writer: brain, rate: Self.HP}  # ! key-scope mean()
          S: {type: score, value: T}  # ! cycle S -> T -> U -> S
          T: {type: score, value: 1, while: mean(U)}
          U: {type: score, value: since(S)}
        terms: {P: {near: {ramp: [1, 0]}}}  # ! key-type A point has no terms
    """)


def test_signals(finds_the_marks):
    finds_the_marks("""
        signals:
          A: {input: 1}  # ! missing-field 'tau' is missing
          B: {input: 1, rise: 1}  # ! bad-value Add 'fall'
          C: {input: 1, rise: 1, fall: 2, tau: 3}  # ! bad-value Remove it
          D: {input: 1, rise: [1, 2], fall: 2}  # ! bad-value 'rise' needs a 'gene'
          E: {input: 1, rise: 0, fall: 2}  # ! bad-value more than 0
    """)


def test_targets(finds_the_marks):
    finds_the_marks("""
        keys: {At: {type: point}}
        targets:
          a: {capacity: 0}  # ! bad-value at least 1
          b: {capacity: Self.HP}  # ! key-type offers with each candidate
          c: {keys: {Seats: {type: score}}, capacity: Seat}  # ! unknown-key Did you mean 'Seats'?
          d: {scope: word}  # ! bad-value Did you mean 'world'?
          e: {nearest: {from: At}}  # ! missing-field 'to' is missing
          f: {nearest: {from: At, to: At}}  # ! key-scope where a candidate is
          gg: {keys: {G: {type: point}}, nearest: {from: G, to: G}}  # ! key-scope where the agent is
          hh: {keys: {H: {type: score}}, nearest: {from: At, to: H}}  # ! key-type not a point
          ii: {keys: {I: {type: score}}, desire: since(I) > 2}  # ! misplaced differs by candidate
          jj: {keys: {J: {type: score, value: 1, while: 1}}}  # ! misplaced takes no 'while'
    """)


def test_states_and_edges(finds_the_marks):
    finds_the_marks("""
        targets: {bed: {}}
        squad:
          states:
            go: {fallback: b}  # ! bad-fallback has 'limit'
            s: {limit: 1}  # ! misplaced agent graph
            t: {uses: bed}  # ! misplaced agent graph
            u: {cooldown: {seconds: 1, scope: squad}}  # ! misplaced Remove 'scope'
        agent:
          states:
            a: {desire: 1, uses: bed}  # ! bad-initial Remove the uses
            b: {limit: Self.HP}  # ! key-scope squad or world scope
            c: {limit: 1.5}  # ! bad-value whole number
            d: {uses: bde}  # ! unknown-target Did you mean 'bed'?
            e: {uses: [bed, bed]}  # ! duplicate listed twice
            f: {gate: {enter: 1}}  # ! missing-field 'exit' is missing
            g: {gate: {enter: 1, exti: 0}}  # ! unknown-field Did you mean 'exit'?
            h: {gate: {enter: 1, exit: Slef.HP}}  # ! unknown-key Did you mean 'Self.HP'?
            i: {cooldown: {seconds: -1}}  # ! bad-value at least 0
            j: {cooldown: {seconds: 1, scope: world}}  # ! bad-value Choose from agent, squad
            k: {cooldown: 2s}  # ! bad-value no quotes, comma or unit
            l: {conduit: true, gate: {enter: 1, exit: 0}}  # ! misplaced one rule
          edges:
            - {from: a, to: b, delay: 1}  # ! misplaced use 'after'
            - {from: l, to: b}
    """)


def test_nodes(finds_the_marks):
    finds_the_marks("""
        keys:
          N: {type: time, writer: brain}
          F: {type: flag, writer: brain}
          P: {type: point, writer: brain}
          C: {type: score, value: 1}
        verbs: {go: [to]}
        events: [alarm]
        trees:
          a: {set: N}  # ! bad-tree keys with their values
          b: {set: {Self.HP: 1}}  # ! key-writer Give it 'writer: brain'
          c: {set: {C: 1}}  # ! key-writer written by the runtime
          d: {set: {NN: 1}}  # ! unknown-key Did you mean 'N'?
          e: {set: {N: null}}  # ! bad-value needs a value
          f: {set: {P: [1, 2], P.x: 3}}  # ! duplicate written twice
          g: {add: {F: 1}}  # ! key-type Use 'set'
          h: {send: alram}  # ! unknown-event Did you mean 'alarm'?
          i: {send: alarm, to: all}  # ! bad-tree 'self' or to 'squad'
          j: {while: F}  # ! bad-tree needs a child
          k: {whlie: F, do: {wait: 1}}  # ! unknown-field Did you mean 'while'?
          l: {random: [{wait: 1}], weights: [1, 2]}  # ! bad-tree a list of 1
          m: {random: [{wait: 1}], weights: [-1]}  # ! bad-tree negative
          n: {randum: [{wait: 1}], weights: [1]}  # ! unknown-field Did you mean 'random'?
          o: {wait: [3, 1]}  # ! bad-tree wait: [1, 3]
          p: {wait: [1, 2, 3]}  # ! bad-tree wait: [1, 3]
          q: {wait: [1, -2]}  # ! bad-tree from 0 up
          r: {go: [1, north]}  # ! bad-tree [x, y]
          s: {wait: $P}  # ! key-type is a point
        squad: {states: {a: {do: {set: {N: 1}}}}}  # ! key-scope a squad's tree
        agent: {states: {a: {on_enter: {wait: 1}}}}  # ! misplaced Move 'wait' to the state's 'do'
    """)


def test_an_event_that_the_sender_cannot_hear_is_a_warning(finds_the_marks):
    finds_the_marks("""
        squad: {states: {a: {}}, edges: [{from: a, to: a, on: help}]}
        agent: {states: {a: {on_enter: {send: help}}}}  # ! unheard Add 'to: squad'
    """)


def test_earlier_names(finds_the_marks):
    finds_the_marks("""
        keys:
          A: {type: score, was: [Old, B]}
          B: {type: score, was: A}
          C: {type: score, was: Self.HP}  # ! duplicate still declared
          D: {type: score, was: D}  # ! duplicate its name already
          E: {type: score, was: 1st}  # ! bad-value not a valid name
        signals: {F: {input: 1, tau: 1, was: Old}}  # ! duplicate 'A' was 'Old' too
        targets: {bed: {was: Old}}  # ! duplicate 'A' was 'Old' too
        roles: {a: {was: b}, b: {}}  # ! duplicate still declared
        agent:
          states:
            a: {was: nap, states: {b: {}, e: {was: nap}}}
            c: {was: nap}  # ! duplicate 'a' was 'nap' too
            d: {was: a.b}  # ! duplicate 'a.b' is still declared
    """)


def chain(count, value):
    links = "".join(f"  K{n + 1}: {{type: time, value: {value.format(f'K{n}')}}}\n" for n in range(count))
    return f"keys:\n  K0: {{type: time}}\n{links}"


MEMORIES = [" or ".join(f"since(Self.HP > {row * 50 + n})" for n in range(50)) for row in range(41)]
LIMITS = {
    "nest more than 100 deep": chain(1900, "{0} + 1"),
    "more than 200000 parts": chain(45, "{0} + {0}"),
    "more than 2000 different since()": f"agent: {{states: {{a: {{desire: {MEMORIES}}}}}}}",
    "More than 64 states have a limit": f"agent: {{states: {{a: {{}}, {names(65, '{limit: 1}')[1:]}}}",
    "more than 2000 keys": f"keys: {names(600, '{type: point}')}",
}


@pytest.mark.parametrize("words", LIMITS)
def test_a_brain_past_a_limit_is_refused(words, write, refusal):
    (problem,) = refusal(write(LIMITS[words]))
    assert (problem.code, words in problem.message) == ("limit", True)


def test_a_system_takes_coordinates_and_no_whole_point(finds_the_marks):
    finds_the_marks("""
        keys: {P: {type: point}}
        systems:
          Far:
            inputs:
              P.x: {terms: {east: {ramp: [0, 9]}}}
              P: {}  # ! key-type one coordinate
            rules: {high: P.x is east}
    """)
