"""`tfaai build --watch`, in a process of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest

import tfaai

HEAD = "version: 2\nproduct: test\n"
BRAIN = f"kind: brain\nname: scout\n{HEAD}agent: first.yaml\n"


def graph(state):
    return f"kind: graph\n{HEAD}states: {{{state}: {{}}}}\n"


class Watcher:
    def __init__(self, folder, out="scout.tfb"):
        self.out, self.lines = folder / out, Queue()
        command = [sys.executable, "-m", "tfaai", "build", "scout.yaml", "--out", out, "--watch"]
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(Path(tfaai.__file__).parents[1])},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
        Thread(target=lambda: [self.lines.put(line) for line in self.process.stdout], daemon=True).start()

    def printed(self, ending):
        """All up to a line that ends so."""
        text = ""
        while not text.endswith(f"{ending}\n"):
            text += self.lines.get(timeout=60)
        return text

    def built(self):
        self.printed("bytes")
        return tfaai.load_brain(self.out).tactics

    def refused(self):
        return self.printed("is left as it was.")


@pytest.fixture
def watch(tmp_path):
    (tmp_path / "scout.yaml").write_text(BRAIN)
    (tmp_path / "first.yaml").write_text(graph("rest"))
    watchers = []
    yield lambda **options: watchers.append(Watcher(tmp_path, **options)) or watchers[-1]
    for watcher in watchers:
        watcher.process.kill()
        watcher.process.wait()


def test_each_save_builds_again_and_a_faulty_one_keeps_the_last_build(watch, tmp_path):
    watcher, part = watch(), tmp_path / "first.yaml"
    assert watcher.built() == ("rest",)
    world = tfaai.World()
    scout = world.add_agent(tfaai.load_brain(watcher.out))

    part.write_text(graph("hide"))
    assert watcher.built() == ("hide",)
    world.reload(watcher.out)
    world.step(0.1)
    assert scout.tactic == "hide"

    for state in ("roam", "seek"):  # as editors save that never write in place; the size and the time stay the same
        (tmp_path / "draft").write_text(graph(state))
        os.utime(tmp_path / "draft", ns=(0, part.stat().st_mtime_ns))
        (tmp_path / "draft").replace(part)
        assert watcher.built() == (state,)

    part.write_text(graph("hide").replace("{}", "{desire: Threat.LSO}"))
    assert "Did you mean 'Threat.LOS'?" in watcher.refused()
    (tmp_path / "scout.yaml").unlink()
    assert "cannot be read" in watcher.refused()
    (tmp_path / "scout.yaml").write_text(BRAIN.replace("first", "parts/second"))
    assert "second.yaml" in watcher.refused()
    assert tfaai.load_brain(watcher.out).tactics == ("seek",)

    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/second.yaml").write_text(graph("hunt"))
    assert watcher.built() == ("hunt",)

    watcher.process.send_signal(signal.SIGINT)
    assert watcher.process.wait(60) == 0 and watcher.lines.empty()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first.yaml", "parts", "scout.tfb", "scout.yaml"]


def test_it_starts_on_a_faulty_brain_and_writes_as_soon_as_it_can(watch, tmp_path):
    (tmp_path / "first.yaml").write_text("states: [")
    (tmp_path / "built").write_text("a file where the folder should be")
    watcher = watch(out="built/scout.tfb")
    assert "first.yaml:" in watcher.refused()
    (tmp_path / "first.yaml").write_text(graph("rest"))
    assert "Not a directory" in watcher.refused()
    (tmp_path / "built").unlink()
    assert watcher.built() == ("rest",)
    watcher.process.terminate()
    assert watcher.process.wait(60) == 0


@pytest.mark.parametrize(
    ("brain", "out", "cause"),
    [("scuot.yaml", "scout.tfb", "Did you mean 'scout.yaml'"), ("scout.yaml", "first.yaml", "no built brain")],
)
def test_a_wrong_name_ends_it_at_once(watch, cli, monkeypatch, brain, out, cause):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    status, _, error = cli("build", brain, "--out", out, "--watch")
    assert (status, cause in error) == (1, True)
