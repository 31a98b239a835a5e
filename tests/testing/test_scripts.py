"""The scripts that the bindings run, run by Python itself."""

import re
from pathlib import Path

import pytest

from tests.engines import scripts as writer
from tests.engines.runner import run_scripts
from tfaai.testing.reading import load_suite


@pytest.fixture(scope="module")
def scripts(tmp_path_factory) -> list[Path]:
    return writer.write_scripts(tmp_path_factory.mktemp("scripts"))


def test_every_script_runs_as_it_was_written(scripts, tmp_path):
    run_scripts(scripts, tmp_path)
    assert len(scripts) > 200
    assert sorted(path.name for path in tmp_path.iterdir()) == ["history.replay", "history.snapshot"]


def test_the_history_has_every_line_that_is_described_and_no_script_has_another(scripts):
    described = set(re.findall(r"(?m)^    ([a-z_]+)(?: [A-Z\[]|  )", writer.__doc__))
    used = [set(re.findall(r"(?m)^\w+", script.read_text(encoding="utf-8"))) for script in scripts]
    assert used[-1] == described == set().union(*used)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"(is_top\t\S+\t)'.*", r"\1'elsewhere"),
        (r"(is_requests\t\S+\t)0", r"\g<1>1"),
        (r"(is_key\t.*\t)#0{16}$", r"\1#0000000000000001"),
        (r"(is_column\t.*\t)#0{16}$", r"\1#0000000000000001"),
        (r"(is_digest\t).*", r"\g<1>" + "0" * 32),
        (r"step\t", "leap\t"),
    ],
)
def test_a_wrong_line_is_caught_and_named(scripts, tmp_path, right, wrong):
    lines = scripts[-1].read_text(encoding="utf-8").splitlines()
    place = next(place for place, line in enumerate(lines) if re.match(right, line))
    lines[place] = re.sub(right, wrong, lines[place])
    script = scripts[-1].with_name("wrong.script")
    script.write_text("\n".join(lines), encoding="utf-8")
    with pytest.raises(AssertionError, match=f"wrong.script:{place + 1}: "):
        run_scripts([script], tmp_path)


def test_a_case_that_fails_leaves_no_script(tmp_path):
    file = tmp_path / "pack.test.yaml"
    steps = "[{run: 0.1, expect: {alive: false}}]"
    file.write_text(f"kind: test\nversion: 2\nbrain: monster/pack\ncases:\n  dead: {{steps: {steps}}}\n")
    with pytest.raises(AssertionError, match="expected"):
        writer.write_case(load_suite(file), "dead", tmp_path / "dead.script")
    assert not (tmp_path / "dead.script").exists()
