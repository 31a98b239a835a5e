import json
import runpy
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML


@pytest.mark.parametrize("folder", ["guards", "my game/l'été #2"])
def test_a_new_brain_is_sound_and_fits_the_schema_that_it_links(folder, cli):
    assert cli("new", folder).status == 0
    assert cli("check", "--strict", folder) == (0, "2 files are sound.\n", "")
    for file in ("brain.test.yaml", "brain.yaml"):
        text = Path(folder, file).read_text("utf-8")
        schema = Path(folder, text.splitlines()[0].partition("$schema=")[2])
        document = YAML(typ="safe").load(text)
        jsonschema.validate(document, json.loads(schema.read_text()))
    assert (document["name"], document["version"]) == (Path(folder).name, 2)


def test_the_new_tests_pass_and_reach_every_state(cli):
    cli("new")
    assert cli("test", "guards", "--strict") == (0, "Reached 5 of 5 states.\n3 cases passed.\n", "")


def test_the_script_takes_the_guards_through_every_state(cli, capsys):
    cli("new")
    runpy.run_path("guards/play.py")
    assert {"watch", "engage", "patrol", "attack", "hide"} <= set(capsys.readouterr().out.split())


def test_analysis_finds_nothing_wrong_with_a_new_brain(cli):
    cli("new")
    status, out, _ = cli("analyze", "guards/brain.yaml", "--strict", "--samples", 2000)
    assert status == 0, out


@pytest.mark.parametrize("folder", [".", "play.py"])
def test_nothing_is_overwritten(folder, cli):
    Path("play.py").write_text("mine")
    status, _, err = cli("new", folder)
    assert (status, "play.py" in err) == (1, True)
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"play.py": "mine"}
