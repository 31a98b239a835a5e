"""The C example, built and run with the commands that the manual gives."""

import re
import sys

import pytest

from tests.core.programs import ROOT, built, output_of, require_compiler


def test_the_manuals_commands_build_the_example_and_it_prints_what_the_manual_shows(tmp_path):
    require_compiler("gcc-O3")
    page = (ROOT / "docs/c.md").read_text()
    commands, shown = re.search(r"(?s)## An example.*?```sh\n(.*?)```.*?```text\n(.*?)```", page).groups()
    for folder in ("core", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    tfaai = f'tfaai() {{ PYTHONPATH="{ROOT}" "{sys.executable}" -m tfaai "$@" > /dev/null; }}'
    assert output_of("sh", "-ec", f'cd "{tmp_path}"\n{tfaai}\n{commands}') == shown
    assert output_of(built("squad"), tmp_path / "fireteam.tfb") == shown


def test_the_example_says_why_it_cannot_load_a_file():
    with pytest.raises(AssertionError, match="This is not a tfaai brain"):
        output_of(built("squad"), ROOT / "README.md")
