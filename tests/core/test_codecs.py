"""The core's checksums and compression, held to hashlib and zlib."""

import hashlib
import random
import zlib

import pytest

import tfaai
from tests.core.programs import built, output_of

# Around each size at which the code takes another path: SHA-256's blocks, the CRC's units and window, and deflate's
# longest repeat, block, window and sum.
EDGES = (128, 258, 304, 2404, 2404 + 8192, 16384, 32768, 65536)
SIZES = sorted(
    {*range(70), *(edge + step for edge in EDGES for step in range(-9, 10, 1 if edge < 10**4 else 9)), 200_001}
)
DICE = random.Random(1)
CONTENTS = {
    "noise": DICE.randbytes(SIZES[-1]),
    "zeros": bytes(SIZES[-1]),
    "highest bytes": b"\xff" * SIZES[-1],
    "words": b"".join(DICE.choices([b"wolf ", b"pack ", b"hunts ", b"\0" * 300], k=SIZES[-1] // 20)),
    "very uneven bytes": bytes(DICE.choices(range(40), [0.62**n for n in range(40)], k=SIZES[-1])),
    "repeats at the window's end": DICE.randbytes(32768) * 3 + DICE.randbytes(32769) * 4,
}


@pytest.mark.parametrize("name", CONTENTS)
def test_checksums_and_compression_agree_with_the_standard_library_at_awkward_sizes(name, tmp_path):
    (tmp_path / "data").write_bytes(CONTENTS[name])
    lines = output_of(built("codecs"), tmp_path / "data", *SIZES).splitlines()
    for size, line in zip(SIZES, lines, strict=True):
        data = CONTENTS[name][:size]
        crc, sha, stream = line.split()
        assert int(crc, 16) == zlib.crc32(data), size
        assert sha == hashlib.sha256(data).hexdigest(), size
        inflater = zlib.decompressobj()
        assert (inflater.decompress(bytes.fromhex(stream)), inflater.eof, inflater.unused_data) == (data, True, b""), (
            size
        )


def test_a_digest_is_the_first_half_of_the_snapshots_sha256(wolves):
    world = tfaai.World(3)
    for _ in range(9):
        assert world.digest() == hashlib.sha256(world.snapshot()).hexdigest()[:32]
        world.add_agent(wolves)
        world.step(0.2)
