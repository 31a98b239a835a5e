"""Times each binding beside the C API, on the wolves.

A contender is a program, which is run as `COMMAND FOLDER SQUADS STEPS PASSES CALLS`. wolves.c is the model. FOLDER has
wolves.tfb, and two files of little-endian doubles: genes.f64 (agents x genes) and frames.f64 (STEPS x INPUTS x agents).

1. In a world of seed 0, it spawns a crowd of SQUADS squads of 5 with those genes.
2. It plays the frames PASSES times over: for each, one write of all six INPUTS and a step of 0.1 s.
3. In another world, it sets Threat.LOS of a lone agent CALLS times, to (call % 1024) / 1024, in the binding's quickest
   ordinary way. It does this PASSES times over too.
4. Its last line has the seconds per step of its best pass, the seconds per call of its best pass, and the digest of the
   first world, parted by spaces.

Each module of this package that has `contenders(folder)` takes part. That builds in `folder`, from dist/.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from benchmarks.report import Target


@dataclass(frozen=True)
class Contender:
    name: str
    command: Sequence[object]
    target: Target | None = None  # for the crowd's time, as a multiple of C's
    env: Mapping[str, str] = field(default_factory=dict)
