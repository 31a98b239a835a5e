"""`tfaai serve --record`."""

import random
import resource
import shutil
import time

import pytest

import tfaai
from tests.server.conftest import CAMP

SPAWN = [
    {"kind": "squad", "brain": "test/camp"},
    {"kind": "agent", "squad": 0},
    {"kind": "crowd", "brain": "test/camp", "squads": 1, "size": 2},
]
WITH_A_WORLD_KEY = CAMP.read_text().replace("\nkeys:\n", "\nkeys:\n  Moon: {type: score, scope: world}\n")


def play(host, ticks):
    done, dice = [], random.Random(ticks)
    for _ in range(ticks):
        reply = host.step(0.3, crowds=[{"id": 0, "senses": {"SecretNeed": dice.random()}}], succeeded=done)
        done = [change["request"] for change in reply["changes"] if change["kind"] == "request"]


def last_digest(path):
    replay = tfaai.load_replay(path)
    assert replay.verify() is None
    return replay.world(len(replay) - 1).digest()


def test_one_replay_holds_a_world_from_its_creation_through_restores_and_reloads(start, tmp_path):
    server, path = start("--record", tmp_path / "replays"), tmp_path / "replays/camp.0001.replay"
    with server.client("camp") as host, server.client("plain") as plain:
        assert host.create(7, record=True)["recording"] == {"file": path.name, "open": True}
        assert "recording" not in plain.create(7)
        updates, replica = server.client("camp", "observer").updates(), tfaai.Replica()
        replica.apply(next(updates))
        for each in (host, plain):
            each.step(0.3, spawn=SPAWN)
            play(each, 5)
            saved = each.snapshot()
            each.reload("test/camp", CAMP.read_text().replace("dazed", "stunned"))
            play(each, 3)
            each.restore(saved)
            play(each, 4)
            each.step(0.3, remove={"squads": [0], "crowds": [0]})
            each.reload("test/camp", WITH_A_WORLD_KEY)  # which has no members now
            each.step(0.3, spawn=SPAWN[2:])
            each.restore(saved, ["test/camp"])
            play(each, 10)
        while replica.tick != 16:
            replica.apply(next(updates))
        updates.close()
        assert len(replica.agents) == 3 and host.members() == plain.members()
        assert host.start_recording()["recording"] == host.create(7, record=True)["recording"]
        for _ in range(2):
            assert host.stop_recording()["recording"] == {"file": path.name, "open": False}
        assert last_digest(path) == host.status()["digest"] == plain.status()["digest"]
        assert len(tfaai.load_replay(path)) == 26 and tfaai.load_replay(path).complete

        assert host.start_recording()["recording"]["file"] == "camp.0002.replay"
        play(host, 2)
        second, deadline = path.with_name("camp.0002.replay"), time.monotonic() + 30
        while len(tfaai.load_replay(second)) < 3:  # with no more ticks, so it can be followed
            assert time.monotonic() < deadline
            time.sleep(0.1)
        host.delete()
    assert tfaai.load_replay(second).complete and sorted(path.parent.iterdir()) == [path, second]
    assert server.complaints == []


def test_a_recording_goes_on_in_a_new_file_after_a_shutdown_and_after_a_crash(start, tmp_path):
    words, digests = ["--record", tmp_path, "--state", tmp_path / "state", "--flush-every", 1000], []
    for number in (1, 2, 3):
        server = start(*words)
        with server.client("camp") as host:
            if number == 1:
                host.create(7)
                host.step(0.3, spawn=SPAWN)
                host.start_recording()
            assert host.status()["recording"] == {"file": f"camp.000{number}.replay", "open": True}
            play(host, 3)
            digests.append((host.status, host.checkpoint, host.stop_recording)[number - 1]()["digest"])
        (server.process.terminate if number == 1 else server.process.kill)()
        server.process.wait()
    files = sorted(tmp_path.glob("*.replay"))
    assert list(map(last_digest, files)) == digests
    assert [tfaai.load_replay(file).complete for file in files] == [True, False, True]
    assert "recording" not in start(*words).client("camp").status()


@pytest.mark.parametrize("flush_every", [0.01, 1000], ids=["in a flush", "in a tick"])
def test_a_full_disk_ends_the_recording_and_not_the_world(start, tmp_path, flush_every):
    folder = tmp_path / "replays"
    server, path = start("--record", folder, "--flush-every", flush_every), folder / "camp.0001.replay"
    with server.client("camp") as host, server.client("late") as late:
        host.create(7)
        host.step(0.3, spawn=SPAWN)
        host.start_recording()
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (path.stat().st_size + 100, -1))
        play(host, 300)
        status = host.status()
        assert (status["tick"], status["recording"]["open"]) == (301, False)
        assert "File too large" in status["recording"]["error"] and len(server.complaints) == 1
        assert tfaai.load_replay(path).verify() is None

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (10, -1))
        with pytest.raises(tfaai.TfaaiError, match="cannot be written"):
            host.start_recording()
        assert late.create(record=True)["recording"]["file"] is None and late.step(0.1)["tick"] == 1
        assert list(folder.iterdir()) == [path]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        shutil.rmtree(folder)
        assert host.start_recording()["recording"] == {"file": path.name, "open": True}


def test_recording_takes_the_flag_and_the_hosts_token_and_no_name_of_a_file(server, host):
    for method, path, body in [("PUT", f"{host.path}/recording", None), ("PUT", "/v1/worlds/new", {"record": True})]:
        status, reply = server.ask(method, path, body)
        assert status == 409 and "--record DIR" in reply["error"]["message"]
    assert server.ask("GET", "/v1/worlds/new")[0] == 404
    assert server.ask("PUT", host.path, {"record": "mine.replay"})[0] == 422
    assert [server.ask(way, f"{host.path}/recording", role="observer")[0] for way in ("PUT", "DELETE")] == [403, 403]
    assert host.stop_recording() == host.status()
