"""An atheris target for the reader of replays. It takes libFuzzer's arguments.

A change falls inside one section of one block, and is then compressed and checksummed as core/src/replay.h lays down.
"""

import random
import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris
import msgpack

with atheris.instrument_imports(include=["tfaai.replay", "tfaai.version1"]):
    import tfaai.replay.reader

import tfaai

LEAD, BLOCK_HEAD = 12, 12
OUTLINE, SNAPSHOT, ACTS, INPUTS, POSES = range(5)
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    255,
    2**31,
    2**63,
    2**64 - 1,
    -0.5,
    1e300,
    float("nan"),
    "",
    "agent",
    b"",
    [],
    {},
]
EDIT = tfaai.load_brain(Path(__file__).parents[2] / "tests/cases/everything.yaml")
SCRATCH = TemporaryDirectory()


def blocks_of(data: bytes) -> list[list[bytes]]:
    """Their sections, still compressed."""
    blocks, at = [], LEAD
    while size := int.from_bytes(data[at : at + 4], "little"):
        body, sections = data[at + BLOCK_HEAD : at + BLOCK_HEAD + size], []
        for _ in range(5):
            stop = 4 + int.from_bytes(body[:4], "little")
            sections.append(body[4:stop])
            body = body[stop:]
        blocks.append(sections)
        at += BLOCK_HEAD + size
    return blocks


def framed(sections: list[bytes]) -> bytes:
    body = b"".join(struct.pack("<I", len(section)) + section for section in sections)
    head = struct.pack("<II", len(body), zlib.crc32(body))
    return head + struct.pack("<I", zlib.crc32(head)) + body


def forged_bytes(data: bytes, dice: random.Random) -> bytes:
    """Mostly of the same length. Counts and sizes lie near the start."""
    if dice.random() < 0.2:
        return atheris.Mutate(data, len(data) + 64)
    start = dice.randrange(min(len(data), dice.choice([128, len(data)])) + 1)
    window = data[start : start + 8]
    return data[:start] + atheris.Mutate(window, 8).ljust(8, b"\0")[: len(window)] + data[start + 8 :]


def forged_file(data: bytes, dice: random.Random) -> bytes:
    """Of a snapshot or a .tfb."""
    body = forged_bytes(data[:-4], dice)
    return body + struct.pack("<I", zlib.crc32(body))


def forged_value(value: object, dice: random.Random) -> object:
    """Walks down to one part, and changes, drops, repeats or replaces it."""
    if dice.random() < 0.07:
        return dice.choice(ODD_VALUES)
    match value:
        case msgpack.ExtType():
            return msgpack.ExtType(dice.choice([value.code] * 3 + [dice.randrange(5)]), forged_bytes(value.data, dice))
        case dict() if value:
            key = dice.choice(list(value))
            return value | {key: forged_value(value[key], dice)}
        case list() if value:
            at = dice.randrange(len(value))
            choices = [[], [value[at]] * 2, [dice.choice(value)], [forged_value(value[at], dice)]]
            return value[:at] + dice.choices(choices, [1, 1, 1, 15])[0] + value[at + 1 :]
        case bytes():
            return forged_file(value, dice)
        case str():
            return forged_bytes(value.encode(), dice).decode(errors="replace")
        case int() if dice.random() < 0.7:
            return (value + dice.choice([-2, -1, 1, 2])) % 2**64
    return dice.choice(ODD_VALUES)


def forged_section(number: int, data: bytes, dice: random.Random) -> bytes:
    if number in (OUTLINE, ACTS) and dice.random() < 0.85:
        with suppress(ValueError, TypeError):  # version 1 has JSON here, and an earlier change may have spoilt it
            return msgpack.packb(forged_value(msgpack.unpackb(data), dice))
    return forged_file(data, dice) if number == SNAPSHOT else forged_bytes(data, dice)


def mutate(data: bytes, room: int, seed: int) -> bytes:
    dice = random.Random(seed)
    blocks = blocks_of(data)
    if blocks and dice.random() < 0.97:
        sections, number = dice.choice(blocks), dice.choice([OUTLINE, OUTLINE, SNAPSHOT, ACTS, ACTS, INPUTS, POSES])
        with suppress(zlib.error):
            sections[number] = zlib.compress(forged_section(number, zlib.decompress(sections[number]), dice), 1)
            return (data[:LEAD] + b"".join(map(framed, [*blocks, []])))[:room]
    return atheris.Mutate(data, room)


def go_on(world: tfaai.World) -> None:
    world.step(0.3)
    world.restore(world.snapshot())


def play(data: bytes) -> None:
    """A replay is read as it is needed, so any call may refuse it. None may raise anything else."""
    path = Path(SCRATCH.name, "forged.replay")
    path.write_bytes(data)
    try:
        replay = tfaai.load_replay(path)
    except tfaai.TfaaiError:
        return
    last = len(replay) - 1
    calls = [lambda: replay.cast, lambda: replay.switches, lambda: replay.scene, lambda: go_on(replay.world(last))]
    slow_calls = [
        replay.verify,
        lambda: str(replay.explain("agent", 1, last // 2)),
        lambda: str(replay.explain("squad", 0, last)),
        lambda: replay.compare(EDIT),
    ]
    for call in [*calls, slow_calls[zlib.adler32(data) % len(slow_calls)]]:
        with suppress(tfaai.TfaaiError):
            call()


if __name__ == "__main__":
    atheris.Setup(sys.argv, play, custom_mutator=mutate)
    atheris.Fuzz()
