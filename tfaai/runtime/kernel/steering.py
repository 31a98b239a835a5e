"""Gives each lane's squad or agent its turn, and publishes the result on the blackboard."""

from tfaai.blackboard.columns import AgentColumn, SquadColumn
from tfaai.graph.chart import NONE
from tfaai.graph.moves import move
from tfaai.graph.scoring import appraise
from tfaai.graph.turn import take_turn
from tfaai.native import compiled
from tfaai.runtime.kernel.frame import Frame


@compiled
def steer(frame: Frame, of_squads: bool, count: int) -> None:
    machine, seat, board = frame.squad if of_squads else frame.agent, frame.seat[0], frame.board.agent
    appraise(machine, count)
    fallbacks = frame.values[machine.tables.header[0].fallback]
    for lane in range(count):
        row, squad = frame.lane_agents[lane], frame.lane_squads[lane]
        seat.lane = lane
        seat.fallback = int(fallbacks[lane])
        if of_squads:
            seat.id, seat.row, seat.reaction, seat.top_k = frame.squads[squad].id, squad, 0.0, 1
        else:
            seat.id, seat.row = frame.roster.agents[row].id, row
            seat.reaction, seat.top_k = board[AgentColumn.REACTION.value, row], int(board[AgentColumn.TOP_K.value, row])
        turned = take_turn(machine, seat)
        choice = machine.choices[seat.row, 0]
        until = choice.since + machine.tables.states[choice.current].dwell
        leads = not of_squads and frame.plan.led and frame.roster.leaders[squad] == row
        if of_squads:
            frame.roster.turned[squad] = turned
        else:
            board[AgentColumn.TACTIC_UNTIL.value, row] = until
        if leads:
            follow_leader(frame, squad, row)
        if of_squads or leads:
            publish_intent(frame, squad, until)


@compiled
def follow_leader(frame: Frame, squad: int, leader: int) -> None:
    """Make the leader's tactic the intent of a squad that has no graph."""
    seat, tactic = frame.seat[0], frame.agent.choices[leader, 0].current
    for state in range(frame.squad.scores.shape[1]):
        frame.squad.scores[squad, state] = frame.agent.scores[leader, state]
    if tactic != frame.squad.choices[squad, 0].current:
        seat.id, seat.row = frame.squads[squad].id, squad
        move(frame.squad, seat, tactic, NONE)


@compiled
def publish_intent(frame: Frame, squad: int, until: float) -> None:
    board, scores, intent = frame.board.squad, frame.squad.scores[squad], frame.squad.choices[squad, 0].current
    second = 0.0
    for other in range(frame.squad.tables.levels[0].stop):
        second = max(second, 0.0 if other == intent else scores[other])
    board[SquadColumn.INTENT.value, squad] = intent
    board[SquadColumn.PRIMARY_SCORE.value, squad] = scores[intent]
    board[SquadColumn.SECONDARY_SCORE.value, squad] = second
    board[SquadColumn.INTENT_UNTIL.value, squad] = until
