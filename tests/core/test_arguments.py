"""Bad arguments from a host in C. core/tests/arguments.c holds the checks."""

import re

from tests.core.programs import EVERYTHING, ROOT, built, output_of, tfb


def test_bad_arguments_are_refused_with_a_reason_and_change_nothing(tmp_path):
    assert output_of(built("arguments"), tfb(EVERYTHING, tmp_path / "brain.tfb")) == ""


def test_every_public_function_is_given_some():
    public = set(re.findall(r"(?m)^TFAAI_API [^(]*\b(tfaai_\w+)\(", (ROOT / "core/include/tfaai.h").read_text()))
    tried = set(re.findall(r"\b(tfaai_\w+)\(", (ROOT / "core/tests/arguments.c").read_text()))
    assert len(public) > 50
    assert public - tried == set()
