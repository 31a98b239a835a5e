"""Programs that read the first release's `--json` go on working. A later release may add keys."""

import json

import pytest

from tests.release1 import commands
from tests.release1.pins import SAMPLES


def pinned(name):
    return json.loads((SAMPLES / name).read_text("utf-8"))


def missing(keys, *words):
    return set(keys) - set(commands.keys_of(json.loads(commands.printed_by(*words, "--json"))))


@pytest.mark.parametrize("name", commands.ANALYSED)
def test_analysis_finds_what_it_found(name):
    found, expected = commands.findings_of(name), pinned("findings.json")[name]
    codes = {finding["code"] for findings in pinned("findings.json").values() for finding in findings}
    assert [finding for finding in found if finding["code"] in codes] == expected  # a later release may add codes


@pytest.mark.parametrize("call", commands.CALLS)
def test_a_command_prints_every_key_that_it_did(call, tmp_path):
    assert set(pinned("json-keys.json")[call]) - set(commands.json_keys(call, tmp_path)) == set()


def test_playing_doom_prints_every_key_that_it_did():
    pytest.importorskip("vizdoom")
    keys = ["map", "difficulty", "matches", "seed", "seconds", "first_rate", "first_interval", "mean_frags"]
    keys += ["frags_interval", "mean_deaths", "mean_best_bot_frags"]
    keys += [f"results[]/{key}" for key in ("seed", "place", "frags", "deaths", "bot_frags")]
    assert missing(keys, "play", "doom", "--seconds", 1) == set()


def test_playing_smax_prints_every_key_that_it_did():
    pytest.importorskip("jaxmarl")
    keys = ["brain", "genomes", "seed", "episodes", "mean_win_rate", "interval"]
    keys += [
        f"maps/2s3z/{key}" for key in ("win_rate", "interval", "wins", "timeouts", "mean_steps", "mean_health_left")
    ]
    assert missing(keys, "play", "smax", "--map", "2s3z", "--episodes", 1) == set()
