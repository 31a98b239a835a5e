"""Who takes part in a pass."""

from math import inf

from tfaai.blackboard.columns import AgentColumn
from tfaai.gai.genome import LEADERSHIP
from tfaai.native import Array, Entry, Record, compiled
from tfaai.runtime.kernel.frame import Action, Fold, Frame, Roster, Who
from tfaai.runtime.kernel.targets import track_target


def _muster(roster: Roster, board: Array, agents: int, squads: int) -> None:
    """Sort the living agents by squad, and find each leader: the most leadership, the earliest on a tie."""
    starts, leaders, leadership = roster.starts, roster.leaders, board[AgentColumn.GENES + LEADERSHIP]
    for squad in range(squads):
        starts[squad], leaders[squad] = 0, -1
    starts[squads] = 0
    for row in range(agents):
        if roster.agents[row].alive:
            squad = roster.agents[row].squad
            starts[squad] += 1
            if leaders[squad] < 0 or leadership[row] > leadership[leaders[squad]]:
                leaders[squad] = row
    for squad in range(squads):
        starts[squad + 1] += starts[squad]
    for row in range(agents - 1, -1, -1):  # each squad's count has become its end, and now runs back to its start
        if roster.agents[row].alive:
            squad = roster.agents[row].squad
            starts[squad] -= 1
            roster.members[starts[squad]] = row


muster = Entry(_muster)


@compiled
def pick(frame: Frame, job: Record, first: int, last: int) -> int:
    """Fill the part of `picked` that belongs to squads first..last, and return where the picks stop."""
    roster, who, horizon = frame.roster, job.who, frame.seat[0].horizon
    stop = roster.starts[first]
    if who == Who.AWAKE_SQUADS or who == Who.TURNED_SQUADS or who == Who.SQUADS:
        for squad in range(first, last):
            if who == Who.AWAKE_SQUADS:
                roster.turned[squad] = False
            wanted = frame.squad.minds[squad].wake <= horizon if who == Who.AWAKE_SQUADS else roster.turned[squad]
            if (wanted or who == Who.SQUADS) and roster.leaders[squad] >= 0:
                roster.picked[stop] = roster.leaders[squad]
                stop += 1
        return stop
    for place in range(roster.starts[first], roster.starts[last]):
        row = roster.members[place]
        if who == Who.EVERYONE:
            wanted = True
        elif who == Who.CHOOSERS:
            wanted = track_target(frame, job, row) or frame.agent.minds[row].due <= horizon
        else:
            wanted = frame.agent.minds[row].wake <= horizon
            if who != Who.AWAKE:
                wanted &= (roster.leaders[roster.agents[row].squad] == row) == (who == Who.AWAKE_LEADERS)
        roster.picked[stop] = row
        stop += wanted
    return stop


@compiled
def pick_squadmates(frame: Frame, job: Record, start: int, stop: int) -> int:
    """Fill `mates` with the living of every squad in picked[start:stop], and reset the totals that `job` tallies."""
    roster, previous, end = frame.roster, -1, start
    for place in range(start, stop):
        squad = roster.agents[roster.picked[place]].squad
        if squad != previous:
            previous = squad
            for member in range(roster.starts[squad], roster.starts[squad + 1]):
                roster.mates[end] = roster.members[member]
                end += 1
            if job.action == Action.TALLY:
                for index in range(job.first_outlet, job.stop_outlet):
                    outlet = frame.plan.outlets[index]
                    roster.totals[outlet.column, squad] = inf if outlet.fold == Fold.MIN else 0.0
    return end
