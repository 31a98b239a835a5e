"""Every public name, flag, route and field is a promise, and the manual lists them all."""

import re
from pathlib import Path

import pytest

import tfaai
from tests.cli.conftest import cli  # noqa: F401
from tests.surface import PINNED, broken, keeps, surface, unpromised

MANUAL = " ".join(page.read_text("utf-8") for page in Path(__file__).parents[1].glob("docs/*.md"))
CODE = set(re.findall(r"\w+", " ".join(re.findall(r"`+[^`]+`+", MANUAL))))


def test_the_surface_is_the_pinned_one():
    pinned, present = PINNED.read_text("utf-8").splitlines(), surface()
    assert broken(pinned, present) == [], "Programs written for an earlier release may use these."
    assert unpromised(pinned, present) == [], "If these are to be promised for ever, run: python -m tests.surface"


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("f(a, b=1, *, c=2)", True),
        ("f(a, b=1, d=None, *, c=2, e=0)", True),
        ("f(a, b=1, c=2, **more)", True),
        ("f(a, b=1, *, c=2, e)", False),
        ("f(a, d=None, b=1, *, c=2)", False),
        ("f(a, b=2, *, c=2)", False),
        ("f(a, *, b=1, c=2)", False),
        ("f(a, /, b=1, *, c=2)", False),
        ("f(x, b=1, *, c=2)", False),
        ("f(a, b=1)", False),
        ("g(a, b=1, *, c=2)", False),
        ("f", False),
    ],
)
def test_a_function_may_gain_optional_arguments_and_change_in_no_other_way(line, is_kept):
    assert keeps(f"python {line}", "python f(a, b=1, *, c=2)") == is_kept


def test_the_manual_names_every_promise():
    def is_told(line):
        group, promise = line.split(" ", 1)
        if group == "command":
            word = promise.partition(" = ")[0].split()[-1]
            return word.isupper() or re.search(rf"(?<![\w-]){word.replace('--', '--(no-)?')}(?![\w-])", MANUAL)
        return re.split(r"[./]", promise.partition("(")[0])[-1].strip("{}$") in CODE

    assert [line for line in PINNED.read_text("utf-8").splitlines() if not is_told(line)] == []


def test_every_error_derives_from_the_base():
    errors = [getattr(tfaai, name) for name in tfaai.__all__ if name.endswith("Error")]
    assert len(errors) == 5
    assert all(issubclass(error, tfaai.TfaaiError) for error in errors)


def test_the_command_tells_its_version(cli):  # noqa: F811
    assert cli("--version") == (0, f"tfaai {tfaai.__version__}\n", "")
