"""Brains whose members have all left, and brains that are served from a .tfb."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tfaai
from tfaai.cli.main import app

CAMP = Path(__file__).with_name("camp.yaml")
NAME = "test/camp"
LONER = {"kind": "agent", "brain": NAME}
HUMMING = CAMP.read_text().replace("    dazed:", "    hum: {urgent: 1}\n    dazed:")
FOGGY = HUMMING.replace("keys:\n", "keys:\n  Fog: {type: score, scope: world}\n", 1)


def come_and_go(host):
    agent = host.step(0.1, spawn=[LONER], world={"SecretDark": 0.25})["spawned"][0]["agent"]
    host.step(0.1, remove={"agents": [agent]})
    assert host.members()["squads"] == []


def newcomer(host, *keys):
    """The tactic and the keys of an agent that is spawned now."""
    agent = host.status()["next"]["agent"]
    reply = host.step(0.1, spawn=[LONER], agents=[{"id": agent, "read": list(keys)}])
    return host.members()["agents"][-1]["active"][0], reply["read"][0]["values"]


def build(source, path, *flags):
    assert CliRunner().invoke(app, ["build", str(source), "--out", str(path), *flags]).exit_code == 0
    return path


def test_world_key_outlives_its_brain_and_is_still_checked(host):
    come_and_go(host)
    before = host.status()
    with pytest.raises(tfaai.ContractError, match="score from 0 to 1"):
        host.step(0.1, spawn=[{"kind": "agent", "brain": "monster/pack"}], world={"SecretDark": 2})
    assert host.status() == before
    host.step(0.1, world={"SecretDark": 0.5})
    assert newcomer(host, "SecretDark") == ("idle", {"SecretDark": 0.5})


def test_world_key_that_a_newcomer_declares_anew_is_checked_as_the_newcomer_has_it(host):
    come_and_go(host)
    before, clash = host.status(), {"kind": "squad", "brain": "test/clash"}
    with pytest.raises(tfaai.ContractError, match="True or False"):
        host.step(0.1, spawn=[clash], world={"SecretDark": 0.5})
    assert host.status() == before


def test_reload_of_a_brain_with_no_members_holds_for_its_keys_and_the_next_spawn(server, host):
    come_and_go(host)
    host.reload(NAME, FOGGY)
    assert "hum" in host.brains()[NAME]["tactics"]
    host.step(0.1, world={"Fog": 0.75})
    assert newcomer(host, "Fog", "SecretDark") == ("hum", {"Fog": 0.75, "SecretDark": 0.25})


def test_reloaded_brain_is_spawned_again_after_its_members_have_left(host):
    host.step(0.1, spawn=[LONER])
    host.reload(NAME, HUMMING)
    host.step(0.1, remove={"agents": [0]})
    assert newcomer(host)[0] == "hum"


def test_reload_is_refused_for_a_brain_never_spawned_and_for_an_edit_that_clashes(host):
    with pytest.raises(tfaai.ContractError, match="has had the brain"):
        host.reload(NAME, HUMMING)
    come_and_go(host)
    host.step(0.1, spawn=[{"kind": "squad", "brain": "test/clash"}])
    before = host.status()
    with pytest.raises(tfaai.ContractError, match="'SecretDark' differently"):
        host.reload(NAME, HUMMING)
    assert (host.status(), "hum" in host.brains()[NAME]["tactics"]) == (before, False)


def test_restore_keeps_an_edit_from_before_the_snapshot_and_forgets_a_later_one(host):
    empty = host.snapshot()
    come_and_go(host)
    host.reload(NAME, HUMMING)
    edited = host.snapshot()
    assert newcomer(host)[0] == "hum"
    host.restore(edited)
    assert newcomer(host)[0] == "hum"
    host.restore(empty)
    assert newcomer(host)[0] == "idle"


def test_edit_of_a_brain_with_no_members_comes_back_from_a_checkpoint(start, tmp_path):
    server = start("--state", tmp_path / "state")
    with server.client("camp") as host:
        host.create()
        come_and_go(host)
        host.reload(NAME, FOGGY)
    server.close()
    with start("--state", tmp_path / "state").client("camp") as host:
        host.step(0.1, world={"Fog": 1})
        assert newcomer(host, "Fog") == ("hum", {"Fog": 1})


def test_edit_with_no_members_comes_back_from_a_version_1_checkpoint(start, tmp_path):
    (state := tmp_path / "state").mkdir()
    shutil.copy(CAMP.parents[1] / "samples/world-v1-edited.checkpoint", state)
    with start("--state", state).client("v1-edited") as host:
        assert host.members()["squads"] == []
        assert newcomer(host, "Fog") == ("hum", {"Fog": 0.75})


def test_id_that_a_restore_hands_out_again_names_the_new_agent(host):
    empty = host.snapshot()
    host.step(0.1, spawn=[LONER], agents=[{"id": 0, "senses": {"SecretNeed": 1}}])
    host.step(0.1, agents=[{"id": 0, "offers": {"secret_foe": []}}])
    host.restore(empty)
    host.step(0.1, spawn=[{"kind": "agent", "brain": "monster/pack"}])
    with pytest.raises(tfaai.ContractError, match="not in the contract"):
        host.step(0.1, agents=[{"id": 0, "senses": {"SecretNeed": 1}}])
    reply = host.step(0.1, agents=[{"id": 0, "senses": {"Self.HP": 0.5}, "read": ["Self.HP"]}])
    assert reply["read"][0]["values"] == {"Self.HP": 0.5}


@pytest.mark.parametrize("flags", [[], ["--strip"]], ids=["whole", "stripped"])
def test_built_brain_serves_every_route_as_its_source_does(server, host, start, tmp_path, flags):
    file, state = build(CAMP, tmp_path / "camp.tfb", *flags), tmp_path / "state"
    built = start("--state", state, brain=file)
    (client := built.client("camp")).create(7)
    assert client.brains()[NAME] == host.brains()[NAME]
    crowd = {"kind": "crowd", "brain": NAME, "squads": 1, "size": 2}
    senses = {"SecretNeed": 1, "SecretArmed": True, "SecretMood": "secret_wild"}
    entry = {"id": 0, "senses": senses, "offers": {"secret_foe": [{"id": 4, "senses": {"SecretNear": 1}}]}}
    ticks = [
        {"spawn": [LONER | {"genome": "secret_bold"}, crowd], "world": {"SecretDark": 1}, "agents": [entry]},
        {"crowds": [{"id": 0, "senses": {"SecretNeed": [0, 1]}, "events": {"bang": [1, 0]}}], "succeeded": ["2"]},
    ]
    for tick in ticks:
        assert client.step(0.5, **tick) == host.step(0.5, **tick)
    assert client.members() == host.members()
    with built.socket("/v1/worlds/camp/updates") as own, server.socket(f"{host.path}/updates") as other:
        update = json.loads(own.recv())
        assert update == json.loads(other.recv()) and update["cues"]
    with built.socket("/inspector/worlds/camp") as inspector:
        assert NAME.encode() in inspector.recv()
    assert client.status()["digest"] == client.restore(client.snapshot())["digest"]

    (edit := tmp_path / "edit.yaml").write_text(HUMMING)
    build(edit, file, *flags)
    client.reload(NAME), host.reload(NAME, HUMMING)
    assert client.step(0.5) == host.step(0.5)
    assert ["hum"] in [agent["active"] for agent in client.members()["agents"]]
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(tfaai.AssetError, match=r"camp\.tfb"):
        client.reload(NAME)
    client.reload(NAME, HUMMING.replace("hum", "purr"))
    assert newcomer(client)[0] == "purr"

    digest = client.checkpoint()["digest"]
    client.close(), built.close()
    assert built.complaints == []
    assert start("--state", state).client("camp").status()["digest"] == digest
