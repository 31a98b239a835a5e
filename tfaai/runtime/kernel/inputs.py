"""Copies what a pass's rules read into its registers."""

from tfaai.blackboard.columns import AgentColumn
from tfaai.graph.chart import NONE
from tfaai.native import Array, Record, compiled
from tfaai.runtime.kernel.frame import Frame, Source
from tfaai.runtime.kernel.targets import fetch_claims


@compiled
def seat_lanes(frame: Frame, rows: Array, at: int, count: int) -> bool:
    """Give a lane to each of rows[at:at + count]. Returns whether they are neighbours, which are faster to read."""
    gaps = 0
    for lane in range(count):
        row = rows[at + lane]
        frame.lane_agents[lane] = row
        frame.lane_squads[lane] = frame.roster.agents[row].squad
        gaps += row != rows[at] + lane
    return gaps == 0


@compiled
def fetch(frame: Frame, job: Record, count: int, in_a_row: bool) -> None:
    agents, squads = frame.lane_agents, frame.lane_squads
    for number in range(job.first_input, job.stop_input):
        wanted = frame.plan.inputs[number]
        source, index, out = wanted.source, wanted.index, frame.values[wanted.register]
        if source == Source.CONSTANT or source == Source.WORLD:
            value = wanted.value if source == Source.CONSTANT else frame.board.world[index, 0]
            for lane in range(count):
                out[lane] = value
        elif source == Source.AGENT and in_a_row:
            column = frame.board.agent[index, agents[0] :]
            for lane in range(count):
                out[lane] = column[lane]
        elif source == Source.AGENT:
            for lane in range(count):
                out[lane] = frame.board.agent[index, agents[lane]]
        elif source == Source.SQUAD:
            for lane in range(count):
                out[lane] = frame.board.squad[index, squads[lane]]
        elif source == Source.ORDERS:
            fetch_orders(frame, index, wanted.register, count)
        elif source == Source.BRIEFS:
            fetch_briefs(frame, wanted.register, count)
        elif source == Source.CLAIMS:
            fetch_claims(frame, job, wanted, count)
        else:
            for lane in range(count):
                out[lane] = rare_input(frame, wanted, agents[lane], squads[lane], lane)


@compiled
def rare_input(frame: Frame, wanted: Record, row: int, squad: int, lane: int) -> float:
    source, index = wanted.source, wanted.index
    if source == Source.TOTAL:  # `value` is 1 for a mean
        living = frame.roster.starts[squad + 1] - frame.roster.starts[squad]
        return frame.roster.totals[index, squad] / (living if wanted.value else 1)
    if source == Source.INTENT_SCORE:
        return frame.squad.scores[squad, index]
    if source == Source.ACTIVE:
        return 1.0 if frame.agent.choices[row, frame.agent.tables.states[index].level].current == index else 0.0
    if source == Source.TARGET_SCORE:
        return frame.aims[row, index].score
    return frame.offered[row, index + lane]


@compiled
def fetch_briefs(frame: Frame, register: int, count: int) -> None:
    """Find what each active squad state tells each lane. A leader that gives the orders gets none."""
    plan = frame.plan
    silence = len(plan.fallback) - 1
    for lane in range(count):
        row, squad = frame.lane_agents[lane], frame.lane_squads[lane]
        role = int(frame.board.agent[AgentColumn.ROLE.value, row]) + 1
        exempt = plan.led and frame.roster.leaders[squad] == row
        fallback = NONE
        for level in range(len(frame.briefs)):
            intent = frame.squad.choices[squad, level].current
            brief = silence if intent == NONE or exempt else intent * (plan.roles + 1) + role
            frame.briefs[level, lane] = brief
            fallback = fallback if plan.fallback[brief] == NONE else plan.fallback[brief]
        frame.values[register, lane] = fallback


@compiled
def fetch_orders(frame: Frame, state: int, register: int, count: int) -> None:
    """Any active squad state may order the tactic, and the innermost one that gives an allowance decides that."""
    ordered, allowance = frame.values[register], frame.values[register + 1]
    orders, allowances = frame.plan.ordered[state], frame.plan.allowance[state]
    for level in range(len(frame.briefs)):
        briefs = frame.briefs[level]
        for lane in range(count):
            order, said = orders[briefs[lane]], allowances[briefs[lane]]
            was_ordered, was_allowed = (ordered[lane], allowance[lane]) if level else (0.0, 1.0)
            ordered[lane] = max(was_ordered, order)
            allowance[lane] = max(ordered[lane], was_allowed if said < 0.0 else said)
