"""A lock pins a contract's keys."""

from pathlib import Path

import pytest

from tfaai.cli.checking import check_all
from tfaai.files import BUNDLE

KEYS = """
keys:
  Far: {type: number, min: 0, max: 60, unit: m}
  Sky: {type: tag, values: [day, night]}
"""
BRAIN = "contract: game.contract.yaml"
LOCK = Path("game.contract.lock")


@pytest.fixture(autouse=True)
def _locked(write):
    assert check_all([write(KEYS, "game.contract.yaml")], pin=True) == (1, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("60, unit: m}", "50, unit: m}  # ! locked-key with max 60.0, not 50.0"),
        ("unit: m}", "unit: ft}  # ! locked-key with unit 'm'"),
        ("unit: m}", "unit: m, default: 1}  # ! locked-key with default 0.0"),
        ("unit: m}", "unit: m, scope: squad}  # ! locked-key with scope 'agent'"),
        ("unit: m}", "unit: 3}  # ! bad-value"),
        ("[day, night]}", "[night, day]}  # ! locked-key with values"),
        ("keys:\n  Far", "keys:  # ! locked-key 'Far' is pinned by game.contract.lock, but was removed\n  Near"),
    ],
)
def test_changing_or_removing_a_pinned_key_is_an_error_that_locking_again_does_not_hide(
    old, new, write, finds_the_marks
):
    pins = LOCK.read_text()
    problems = finds_the_marks(KEYS.replace(old, new), "game.contract.yaml")
    assert finds_the_marks(BRAIN) == problems
    assert check_all(["game.contract.yaml"], pin=True)[1] == problems
    assert LOCK.read_text() == pins


def test_keys_values_and_doc_may_be_added_and_need_not_be_read(write):
    grown = KEYS.replace("night]", "night, dusk], doc: Light") + "  New: {type: flag}"
    assert check_all([write(grown, "game.contract.yaml"), write(BRAIN)], pin=False) == (2, [])
    assert "New" not in LOCK.read_text()
    check_all(["game.contract.yaml"], pin=True)
    assert "New" in LOCK.read_text()


@pytest.mark.parametrize(
    ("old", "new", "words"), [("}\n}", "", "not a whole"), ('"version": 1', '"version": 2', "Upgrade")]
)
def test_a_damaged_or_newer_lock_is_refused_beside_the_other_problems(old, new, words, write, refusal):
    LOCK.write_text(LOCK.read_text().replace(old, new))
    other, problem = refusal(write(f"{BRAIN}\ngenes: [greed]"))
    assert (other.code, problem.file, problem.code, words in problem.message) == (
        "duplicate",
        str(LOCK),
        "bad-lock",
        True,
    )


def test_the_shared_contract_is_held_to_its_lock():
    text = (BUNDLE / "contracts/shared.yaml").read_text("utf-8")
    Path("shared.yaml").write_text(text.replace("Self.Armor", "Self.Armour"), "utf-8")
    assert check_all([str(BUNDLE / "contracts/shared.yaml")], pin=False) == (1, [])
    (problem,) = check_all(["shared.yaml"], pin=False)[1]
    assert (problem.code, "'Self.Armor'" in problem.message) == ("locked-key", True)
