"""The public names are a promise, and the manual lists them all."""

import re
from pathlib import Path

import pytest

import tfaai

MANUAL = " ".join(page.read_text("utf-8") for page in Path(__file__).parents[1].glob("docs/*.md"))
CODE = set(re.findall(r"\w+", " ".join(re.findall(r"`+[^`]+`+", MANUAL))))


@pytest.mark.parametrize("name", tfaai.__all__)
def test_every_public_name_and_its_members_are_in_the_manual(name):
    exported = getattr(tfaai, name)
    classes = [base for base in getattr(exported, "__mro__", ()) if base.__module__.startswith("tfaai")]
    members = {member for base in classes for member in vars(base) if not member.startswith("_")}
    assert {name, *members} - CODE == set()


def test_every_error_derives_from_the_base():
    errors = [getattr(tfaai, name) for name in tfaai.__all__ if name.endswith("Error")]
    assert len(errors) == 5
    assert all(issubclass(error, tfaai.TfaaiError) for error in errors)
