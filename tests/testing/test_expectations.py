"""Each kind of expectation can pass, and can fail."""

import pytest

SEEN = "{who: ann, write: {Threat.LOS: 0.8, Enemy.Position: [4, 2], Mood: angry, Armed: true, Night: true}}"
OFFER = "{who: ann, offer: {bed: {7: {}, 8: {Bed.Comfort: 0.1}}}, run: 0.1}"
CAST = "agents: {ann: {role: point}, bob: {}}"
# A fact that holds for ann, one that does not, and what is then found.
FACTS = [
    ("tactic: attack", "tactic: idle", "attack"),
    ("intent: watch", "intent: null", "watch"),
    ("role: point", "role: null", "point"),
    ("alive: true", "alive: false", "true"),
    ("active: [attack, attack.aim]", "active: attack.duck", "[attack, attack.aim]"),
    ("inactive: idle", "inactive: [idle, attack.aim]", "[attack, attack.aim]"),
    ("targets: {bed: 7}", "targets: {bed: 8}", "7"),
    ("keys: {bed: 7}", "keys: {bed: null}", "7"),
    ("keys: {Threat.LOS: 0.8}", "keys: {Threat.LOS: 0.80001}", "0.8"),
    ("keys: {Threat.LOS: {near: 0.81}}", "keys: {Threat.LOS: {near: 0.81, by: 0.005}}", "0.8"),
    ("keys: {Threat.LOS: {min: 0.8}}", "keys: {Threat.LOS: {min: 0.1, max: 0.7}}", "0.8"),
    ("keys: {Enemy.Position: [4, 2]}", "keys: {Enemy.Position: [4, 2, 1]}", "[4, 2, 0]"),
    ("keys: {Enemy.Position: {near: [5, 1], by: 1}}", "keys: {Enemy.Position: {near: [4, 3]}}", "[4, 2, 0]"),
    ("keys: {Mood: angry}", "keys: {Mood: calm}", "angry"),
    ("keys: {Armed: true, Night: 1}", "keys: {Night: false}", "true"),
    ("scores: {attack: 0.8}", "scores: {attack: {max: 0.5}}", "0.8"),
    ("count: {attack: 1}", "count: {attack.aim: 0}", "1"),
    ("requests: shoot", "requests: dance", "shoot, walk(to: [4, 2, 0])"),
    ("requests: [{walk: [4, 2]}, shoot]", "requests: [{walk: {to: post}}]", "shoot, walk(to: [4, 2, 0])"),
    ("requests: [walk]", "requests: [shoot, shoot]", "shoot, walk(to: [4, 2, 0])"),
    ("only_requests: [walk, shoot]", "only_requests: shoot", "shoot, walk(to: [4, 2, 0])"),
    ("requests: {walk: {to: {near: [4, 2]}}}", "requests: []", "shoot, walk(to: [4, 2, 0])"),
    (
        "changes: [enter attack, enter attack.aim, request shoot, request walk]",
        "changes: []",
        "[enter attack, enter attack.aim, request shoot, request walk]",
    ),
]


def failure_of(report):
    assert report["problems"] == []
    return report["cases"][0]["failure"]


@pytest.mark.parametrize(("true", "false", "found"), FACTS, ids=[false for _, false, _ in FACTS])
def test_a_fact_fails_expect_only_if_it_is_false_and_never_only_if_it_is_true(true, false, found, outcome):
    failure = failure_of(
        outcome(SEEN, OFFER, f"{{who: ann, expect: {{{true}}}}}", f"{{who: ann, expect: {{{false}}}}}", rest=CAST)
    )
    assert (failure["line"], failure["found"]) == (10, found)
    bans = (f"{{who: ann, never: {{{fact}}}}}" for fact in (false, true))
    assert failure_of(outcome(*bans, SEEN, OFFER, rest=CAST))["line"] == 8


def test_expect_is_about_every_agent_and_never_about_any(outcome):
    assert failure_of(outcome(SEEN, "{run: 0.1, expect: {tactic: attack}}", rest=CAST))["who"] == "bob"
    assert failure_of(outcome(SEEN, "{who: squad, for: 0.1, never: {tactic: idle}}", rest=CAST))["who"] == "bob"


def test_the_facts_of_a_never_must_hold_together_and_its_list_rules_out_each(outcome):
    assert outcome(SEEN, "{for: 1, never: {tactic: idle, role: point}}", rest=CAST)["ok"]
    assert not outcome(SEEN, "{for: 1, never: [{tactic: idle}, {role: point}]}", rest=CAST)["ok"]


def test_a_never_with_a_time_ends_and_one_without_follows_later_spawns(outcome):
    later = ("{spawn: [late]}", "{who: late, write: {Threat.LOS: 1}, run: 0.1}")
    assert outcome("{for: 1, never: {tactic: attack}}", *later)["ok"]
    failure = failure_of(outcome("{never: {tactic: attack}}", "{run: 1}", *later))
    assert (failure["line"], failure["who"], failure["time"]) == (7, "late", pytest.approx(1.1))


def test_the_states_of_a_squad_that_is_named_are_its_own(outcome):
    assert outcome("{who: squad, write: {Alarm: 1}, run: 0.1, expect: {active: engage, tactic: idle, requests: []}}")[
        "ok"
    ]


@pytest.mark.parametrize(
    ("step", "time"),
    [
        ("{within: 5, expect: {tactic: idle}}", 0.1),
        ("{within: 5, expect: {tactic: null}}", 0),
        ("{run: 0.25}", 0.25),
        ("{run: 0}", 0),
        ("{for: 0.3, expect: {tactic: idle}}", 0.3),
    ],
)
def test_time_passes_as_written_and_within_stops_early(step, time, outcome):
    failure = failure_of(outcome(step, "{expect: {alive: false}}"))
    assert (failure["line"], failure["time"]) == (8, pytest.approx(time))


def test_for_fails_at_the_first_step_after_which_it_does_not_hold(outcome):
    step = "{for: 5, expect: {changes: [enter idle, request walk]}}"
    assert failure_of(outcome(step, rest="dt: 0.5"))["time"] == 1


def test_an_answer_fails_the_case_if_nothing_asks_for_it(outcome):
    failure = failure_of(outcome("{run: 0.1}", "{answer: {shoot: success}}", "{expect: {tactic: idle}}"))
    assert (failure["line"], failure["expected"], failure["found"]) == (8, "an open request to shoot", "walk(to: post)")


def test_requests_are_paired_whatever_their_order(outcome, tmp_path):
    brain = tmp_path / "guard.yaml"
    brain.write_text(brain.read_text().replace("do: {walk: post}", "do: [{walk: post}, {walk: gate}]"))
    assert outcome("{run: 0.1, expect: {only_requests: [walk, {walk: post}]}}")["ok"]


def test_a_case_overrides_the_params_of_its_file(outcome):
    rest = """\
          own: {params: {calm: 0.6}, steps: [{run: 0, expect: {scores: {idle: 0.6}}}]}
        params: {calm: 0.4}
    """
    report = outcome("{run: 0, expect: {scores: {idle: 0.4}}}", rest=rest)
    assert [case["passed"] for case in report["cases"]] == [True, True]


def test_the_seed_reaches_the_world(outcome, tmp_path):
    brain = tmp_path / "guard.yaml"
    brain.write_text(brain.read_text().replace("do: {walk: post}", "do: {random: [shoot, dance]}"))
    step = "{run: 0, expect: {requests: shoot}}"
    passes = [outcome(step, rest=f"seed: {seed}")["ok"] for seed in (*range(6), *range(6))]
    assert passes[:6] == passes[6:] and set(passes) == {True, False}
