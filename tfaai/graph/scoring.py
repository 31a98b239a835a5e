"""From rule values to utilities, scores and eligibility."""

from tfaai.gai.utility import NEUTRAL_UTILITY, bias_of, order_strength, pull_of, score_of, utility_of
from tfaai.graph.machine import BARRED, Machine
from tfaai.native import Record, compiled
from tfaai.trees.actor import TOLERANCE


@compiled
def appraise(machine: Machine, count: int) -> None:
    """Compute the utility of every state in `count` lanes."""
    values, utilities, header = machine.actor.values, machine.utilities, machine.tables.header[0]
    teamwork, intent_score = header.teamwork, header.intent_score
    for index in range(len(machine.tables.states)):
        state = machine.tables.states[index]
        ordered, smell, demand, gate = state.ordered, state.smell, state.demand, state.gate
        gene, desire, bias, allowance, aggression = (
            state.gene,
            state.desire,
            state.bias,
            state.allowance,
            state.aggression,
        )
        for lane in range(count):
            order = values[ordered, lane] * order_strength(values[teamwork, lane], values[intent_score, lane])
            pull = pull_of(order, values[smell, lane], values[demand, lane])
            lean = bias_of(values[bias, lane], values[allowance, lane], values[aggression, lane])
            utility = utility_of(values[gene, lane], pull, values[desire, lane], lean)
            shut = (values[gate, lane] < 0.5 - TOLERANCE) | (values[allowance, lane] == 0.0)
            utilities[index, lane] = BARRED if shut else utility


@compiled
def is_barred(machine: Machine, seat: Record, index: int) -> bool:
    """Whether a gate, an allowance of 0 or a cooldown shuts the state."""
    ready = machine.tables.states[index].ready
    if ready >= 0 and machine.actor.ready[seat.row, ready] > seat.horizon:
        return True
    return machine.utilities[index, seat.lane] == BARRED


@compiled
def may_follow(machine: Machine, level: Record, current: int, index: int) -> bool:
    """Whether the current state's `to` list, if any, lets the selector go to this sibling."""
    row = -1 if current < 0 else machine.tables.states[current].successors
    return row < 0 or machine.tables.reachable[row + index - level.first]


@compiled
def score_level(machine: Machine, seat: Record, level: Record, current: int) -> float:
    """Write the scores and eligibility of a level's states. Returns what the utilities were divided by."""
    row, lane, scores = seat.row, seat.lane, machine.scores
    divisor = NEUTRAL_UTILITY
    for index in range(level.first, level.stop):
        state = machine.tables.states[index]
        utility = 0.0 if is_barred(machine, seat, index) else machine.utilities[index, lane]
        threshold = state.exit if index == current else state.enter
        eligible = (
            (utility > 0.0)
            & (machine.actor.values[state.desire, lane] >= threshold - TOLERANCE)
            & may_follow(machine, level, current, index)
        )
        machine.eligible[index] = eligible
        scores[row, index] = utility
        divisor = max(divisor, utility * eligible)
    for index in range(level.first, level.stop):
        scores[row, index] = score_of(scores[row, index], divisor)
    return divisor
