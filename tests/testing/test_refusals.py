"""A test that is misspelt, or could pass without testing anything, is refused before it runs."""

import json
from pathlib import Path

import pytest

FINE = "{run: 0.1, expect: {tactic: idle}}"
# A step, the code of its problem, the text at which that points, and words of its message.
FAULTS = [
    ("{for: 1, never: {requests: [shot]}}", "unknown-verb", "shot", "'shoot'?"),
    ("{for: 1, never: {requests: [{wakl: post}]}}", "unknown-verb", "wakl", "'walk'?"),
    ("{for: 1, never: {requests: [{walk: {too: post}}]}}", "unknown-parameter", "too", "'to'?"),
    ("{for: 1, never: {requests: [{walk: {to: psot}}]}}", "unknown-value", "psot", "'post'?"),
    ("{for: 1, never: {requests: [{shoot: 3}]}}", "bad-value", "3}", "no parameters"),
    ("{for: 1, never: {requests: [{shoot: {}, dance: {}}]}}", "bad-value", "{shoot", "one verb"),
    ("{who: squad, for: 1, never: {requests: shoot}}", "vacuous", "shoot", "name its agents"),
    ("{for: 1, never: {tactic: atack}}", "unknown-state", "atack", "'attack'?"),
    ("{for: 1, never: {tactic: attack.aim}}", "misplaced", "tactic", "'active'"),
    ("{for: 1, never: {intent: engag}}", "unknown-state", "engag", "'engage'?"),
    ("{for: 1, never: {active: aim}}", "unknown-state", "aim", "'attack.aim'?"),
    ("{for: 1, never: {active: [idle, attack.aim]}}", "vacuous", "active", "never active together"),
    ("{for: 1, never: {role: pont}}", "unknown-role", "pont", "'point'?"),
    ("{for: 1, never: {targets: {bead: null}}}", "unknown-target", "bead", "'bed'?"),
    ("{for: 1, never: {targets: {bed: 4}}}", "vacuous", "4", "offers no bed 4"),
    ("{for: 1, never: {keys: {Mod: calm}}}", "unknown-key", "Mod", "'Mood'?"),
    ("{for: 1, never: {keys: {Mood: angy}}}", "unknown-value", "angy", "'angry'?"),
    ("{for: 1, never: {keys: {Armed: yes}}}", "bad-value", "yes", "true or false"),
    ("{for: 1, never: {keys: {Self.HP: 50}}}", "vacuous", "50", "never 50"),
    ("{for: 1, never: {keys: {Self.HP: low}}}", "bad-value", "low", "is a number"),
    ("{for: 1, never: {keys: {Self.HP: .nan}}}", "bad-value", ".nan", "finite"),
    ("{for: 1, never: {keys: {Enemy.Position: 4}}}", "bad-value", "4", "is a point"),
    ("{for: 1, never: {count: {idle: 2}}}", "vacuous", "2", "from 0 to 1"),
    ("{for: 1, never: {changes: [enters idle]}}", "bad-value", "enters", "'enter STATE'"),
    ("{for: 1, never: {changes: [cancel wlak]}}", "unknown-verb", "cancel", "'walk'?"),
    ("{for: 1, never: []}", "vacuous", "never", "empty"),
    ("{never: {tactic: attack}}", "vacuous", "never", "No time passes"),
    ("{within: 1, never: {tactic: attack}}", "misplaced", "within", "'for'"),
    ("{expect: {}}", "vacuous", "expect", "expects nothing"),
    ("{expect: }", "bad-value", "expect", "is empty"),
    ("{expect: {keys: {}}}", "vacuous", "keys", "is empty"),
    ("{expect: {inactive: [atack]}}", "unknown-state", "atack", "'attack'?"),
    ("{expect: {tactics: idle}}", "unknown-field", "tactics", "'tactic'?"),
    ("{expect: {keys: {Self.HP: {min: 0}}}}", "vacuous", "Self", "always at least 0"),
    ("{expect: {keys: {Self.HP: {min: 1, max: 0}}}}", "bad-value", "Self", "Swap"),
    ("{expect: {keys: {Self.HP: {naer: 1}}}}", "unknown-field", "naer", "'near'?"),
    ("{expect: {keys: {Self.HP: {}}}}", "bad-value", "Self", "Write either"),
    ("{exepct: {tactic: idle}}", "unknown-field", "exepct", "'expect'?"),
    ("{}", "vacuous", "{", "does nothing"),
    ("{within: 1}", "misplaced", "within", "needs an 'expect'"),
    ("{run: 1, for: 1, expect: {tactic: idle}}", "misplaced", "for", "two steps"),
    ("{write: {Armed: 1}, send: bang}", "misplaced", "send", "two steps"),
    ("{who: agent, run: 1}", "misplaced", "who", "'who' goes with"),
    ("{who: agnet, write: {Armed: 1}}", "unknown-agent", "agnet", "'agent'?"),
    ("{who: [], expect: {tactic: idle}}", "vacuous", "who", "empty"),
    ("{write: {Threat.Los: 1}}", "unknown-key", "Threat", "'Threat.LOS'?"),
    ("{write: {Threat.LOS: 7}}", "bad-value", "7", "from 0 to 1"),
    ("{write: {Role.Weight: 1}}", "bad-value", "1", "only read"),
    ("{send: bnag}", "unknown-event", "bnag", "'bang'?"),
    ("{answer: {wlak: success}}", "unknown-verb", "wlak", "'walk'?"),
    ("{answer: {walk: succeed}}", "bad-value", "succeed", "'success'?"),
    ("{offer: {bed: {1: {}}}}", "missing-field", "{offer", "'who'"),
    ("{who: agent, offer: {beds: {1: {}}}}", "unknown-target", "beds", "'bed'?"),
    ("{who: agent, offer: {bed: {top: {}}}}", "bad-value", "top", "whole number"),
    ("{who: agent, offer: {bed: {1: {Comfort: 1}}}}", "unknown-key", "Comfort", "'Bed.Comfort'?"),
    ("{who: agent, offer: {bed: {1: {}, 2: {}, 3: {}}}}", "bad-value", "bed", "2"),
    ("{spawn: {bob: {genome: rooky}}}", "unknown-genome", "rooky", "'rookie'?"),
    ("{spawn: {bob: {genome: {agression: 1}}}}", "unknown-gene", "agression", "'aggression'?"),
    ("{spawn: {bob: {difficulty: hrad}}}", "unknown-difficulty", "hrad", "'hard'?"),
    ("{spawn: {bob: {squad: sqad}}}", "unknown-squad", "sqad", "'squad'?"),
    ("{spawn: {agent: {}}}", "duplicate", "agent", "another name"),
    ("{spawn: {mob: {count: 1000}}}", "limit", "mob", "1000 agents"),
    ("{kill: agnet}", "unknown-agent", "agnet", "'agent'?"),
    ("{remove: agent, expect: {tactic: idle}}", "vacuous", "{remove", "no agents"),
    ("{move: {agent: blue}}", "unknown-squad", "blue", "Choose from squad"),
    ("{restore: start}", "unknown-save", "start", "None"),
    ("{patch: guard.yaml, run: 1}", "misplaced", "patch", "'restore'"),
    ("{reload: gaurd.yaml}", "unreadable", "gaurd", "'guard.yaml'?"),
    ("{reload: monster/pack}", "bad-value", "monster", "no edit"),
    ("{run: 1e9}", "limit", "{run", "100000 steps"),
]


@pytest.mark.parametrize(("step", "code", "place", "words"), FAULTS, ids=[step for step, *_ in FAULTS])
def test_a_faulty_step_has_one_problem_with_its_place_and_a_suggestion(step, code, place, words, outcome):
    report = outcome(FINE, step)
    (problem,) = report["problems"]
    assert (problem["code"], problem["line"], problem["column"]) == (code, 8, step.index(place) + 9)
    assert words in problem["message"]
    assert (report["ok"], report["cases"]) == (False, [])


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("version: 2", "version: 1", "header", 2),
        ("version: 2", "version: 3", "header", 2),
        ("brain: guard.yaml\n", "", "missing-field", 4),
        ("guard.yaml", "guard", "unreadable", 3),
        ("cases:", "product: farm\ncases:", "product-mix", 3),
        ("cases:", "params: {clam: 1}\ncases:", "unknown-parameter", 4),
        ("cases:", "params: {calm: [1]}\ncases:", "bad-value", 4),
        ("cases:", "dt: 0\ncases:", "bad-value", 4),
        ("cases:", "answers: {wlak: success}\ncases:", "unknown-verb", 4),
        ("cases:", "squads: [world]\ncases:", "duplicate", 4),
        (FINE, "{run: 1}", "vacuous", 5),
        (f"\n      - {FINE}", " []", "vacuous", 5),
        (f"\n  works:\n    steps:\n      - {FINE}", " {}", "vacuous", 4),
        (f"cases:\n  works:\n    steps:\n      - {FINE}", "", "missing-field", 1),
    ],
)
def test_a_faulty_file_is_refused_by_test_and_by_check(old, new, code, line, suite, cli):
    path = Path(suite(FINE))
    path.write_text(path.read_text().replace(old, new))
    for command in ("test", "check"):
        status, out, _ = cli(command, path, "--json")
        assert (status, [(each["code"], each["line"]) for each in json.loads(out)["problems"]]) == (1, [(code, line)])


def test_a_squad_with_no_graph_has_no_requests_to_expect(outcome):
    Path("guard.yaml").write_text("kind: brain\nversion: 1\nname: a\nproduct: b\nagent: {states: {idle: {}}}\n")
    (problem,) = outcome("{who: squad, run: 1, expect: {requests: []}}")["problems"]
    assert (problem["code"], problem["line"]) == ("vacuous", 7)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([f"{{save: s{number}}}" for number in range(101)], "100 saves"),
        (["{spawn: {mob: {count: 999}}, run: 1000}"], "10000000 times"),
        (["{run: 0}"] * 1000, "1000 entries"),
        ([f"{{expect: {{requests: [{'shoot, ' * 101}]}}}}"], "100 entries"),
    ],
)
def test_a_case_past_a_limit_is_refused(steps, words, outcome):
    (problem,) = outcome(*steps, FINE)["problems"]
    assert words in problem["message"]


def test_every_problem_is_reported_at_once(outcome):
    problems = outcome("{run: soon}", "{send: bnag}", "{expect: {tactic: idel}}")["problems"]
    assert [problem["line"] for problem in problems] == [7, 8, 9]


def test_names_are_those_of_the_brain_in_force_also_for_a_never_that_lasts(outcome):
    Path("edit.yaml").write_text(Path("guard.yaml").read_text().replace("attack", "fight"))
    steps = (
        "{save: old}",
        "{reload: edit.yaml, expect: {inactive: fight}}",
        "{restore: old, expect: {inactive: attack}}",
    )
    assert outcome(*steps)["ok"]
    (problem,) = outcome("{never: {tactic: attack}}", *steps, FINE)["problems"]
    assert (problem["code"], problem["line"]) == ("unknown-state", 7)


def test_a_faulty_brain_is_reported_where_it_is_and_only_once(suite, cli):
    Path("guard.yaml").write_text(Path("guard.yaml").read_text().replace("desire: Alarm", "desire: Alarn"))
    suite(FINE)
    suite(FINE, name="other.test.yaml")
    (problem,) = json.loads(cli("test", ".", "--json").out)["problems"]
    assert (problem["file"], problem["line"]) == ("guard.yaml", 22)
