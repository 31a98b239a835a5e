"""Writes tests/samples/release1/. It MUST be run with the first release, df686ff, and refuses any other.

Check that commit out elsewhere and install it. Then, with its Python, run `python -m tests.release1.record` in a folder
that holds a link to these tests and no `tfaai`. A snapshot, replay or pickle that is already stored is left as it is.
"""

import hashlib
import json
import pickle
import sys
import tempfile
from pathlib import Path

import tfaai
from tests.release1 import camp, commands, pins, stored
from tests.release1.explanations import EXPLAINED, live_explanations
from tests.release1.histories import HISTORIES, play, sample_brain
from tests.release1.pins import SAMPLES

PACKAGE = Path(tfaai.__file__).parent
SOURCE_OF_DF686FF = "4c156bc0032b183b"


def source_hash():
    files = sorted(PACKAGE.rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()[:16]


def store_once(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.write_bytes(data)
    return path


def store_json(name, data):
    (SAMPLES / name).write_text(json.dumps(data, indent=1) + "\n", "utf-8")


def record_histories(folder):
    for name, history in HISTORIES.items():
        pins.save_steps(SAMPLES / "histories" / f"{name}.json.xz", play(history.start(folder), history.steps))
    pins.save(
        SAMPLES / "explanations.json.xz", {name: live_explanations(HISTORIES[name], folder) for name in EXPLAINED}
    )


def record_snapshots(folder):
    snapshots = {"camp": camp.make_camp().snapshot()}
    for name, last in stored.SNAPSHOTS.items():
        driver = HISTORIES[name].start(folder)
        for number in range(1, last):
            driver.world.step(driver.act(number))
        driver.act(last)
        snapshots[name] = driver.world.snapshot()
    for name, data in snapshots.items():
        path = store_once(SAMPLES / "snapshots" / f"{name}.snapshot", data)
        pins.save_steps(path.with_suffix(".json.xz"), stored.go_on(name, tfaai.World.from_snapshot(path.read_bytes())))
    store_once(SAMPLES / "world.pickle", pickle.dumps(camp.make_camp()))
    store_once(SAMPLES / "brain.pickle", pickle.dumps(tfaai.load_brain(sample_brain("everything"))))


def record_replays(folder):
    scratch = folder / "scratch.replay"
    pins.save_steps(SAMPLES / "histories" / "camp.json.xz", camp.record_camp(scratch, folder), every=1)
    _store_replay("camp", scratch, stored.camp_edit(folder))
    for name in stored.REPLAYS:
        history = HISTORIES[name]
        driver = history.start(folder)
        with driver.world.record(scratch):
            list(play(driver, history.steps))
        _store_replay(name, scratch, stored.edit_for(history, folder))
    store_once(SAMPLES / "replays" / "maths.json", json.dumps(stored.maths_fingerprint(), indent=1).encode() + b"\n")


def _store_replay(name, scratch, edit):
    path = store_once(SAMPLES / "replays" / f"{name}.replay", scratch.read_bytes())
    pins.save(path.with_suffix(".json.xz"), stored.answers_of(name, tfaai.load_replay(path), edit))


def record_commands(folder):
    findings = {name: commands.findings_of(name) for name in commands.ANALYSED}
    for name, found in findings.items():
        if any(commands.findings_of(name, seed) != found for seed in range(1, 4)):
            sys.exit(f"The findings for {name} depend on the seed, so they cannot be pinned.")
    store_json("findings.json", findings)
    store_json(
        "json-keys.json",
        {call: commands.json_keys(call, Path(tempfile.mkdtemp(dir=folder))) for call in commands.CALLS},
    )


def record_bundled_names():
    assets, names = PACKAGE.parent / "assets", {}
    for file in sorted([*assets.rglob("*.yaml"), *assets.rglob("*.map")]):
        name, kind = file.relative_to(assets).as_posix().split(".")[:2]
        names.setdefault(kind, []).append(name)
    names["contract"] = [f"contracts/{file.stem}" for file in sorted(PACKAGE.parent.glob("contracts/*.yaml"))]
    store_json("bundled.json", names)


def main():
    if source_hash() != SOURCE_OF_DF686FF:
        sys.exit(f"{PACKAGE} is not the first release.\n\n{__doc__}")
    with tempfile.TemporaryDirectory() as scratch:
        for record in (record_histories, record_snapshots, record_replays, record_commands):
            record(Path(scratch))
    record_bundled_names()


if __name__ == "__main__":
    main()
