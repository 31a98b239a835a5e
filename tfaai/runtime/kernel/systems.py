"""The pass that writes a fuzzy system's key."""

import math

from tfaai.fuzzy.inference import infer
from tfaai.native import Record, compiled
from tfaai.runtime.kernel.frame import Frame


@compiled
def write_system(frame: Frame, job: Record, count: int) -> None:
    block = frame.plan.systems.blocks[job.subject]
    board = frame.board.squad if block.of_squad else frame.board.agent
    rows = frame.lane_squads if block.of_squad else frame.lane_agents
    for lane in range(count):
        value = infer(frame.plan.systems, block, frame.values, lane, frame.heights)
        if not math.isnan(value):
            board[block.column, rows[lane]] = min(max(value, block.low), block.high)
        elif not block.holds:
            board[block.column, rows[lane]] = block.default
