"""The log of what happened in this tick, and what bodies say."""

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.codes import Deed, Status
from tfaai.sandbox.kernel.geometry import length
from tfaai.sandbox.kernel.state import Game

RADIO_RANGE = 30.0


@compiled
def note(game: Game, kind: Deed, who: int, what: int) -> None:
    match = game.match[0]
    if match.deeds < len(game.deeds):
        deed = game.deeds[match.deeds]
        deed.kind, deed.who, deed.what = kind.value, who, what
        match.deeds += 1


@compiled
def call(game: Game, body: Record) -> Status:
    """Pass what the squad knows of its enemies to the friendly squads whose homes are in range."""
    answered = 0
    for index in range(len(game.squads)):
        squad = game.squads[index]
        in_range = length(squad.home_x - body.x, squad.home_y - body.y) < RADIO_RANGE
        if index != body.squad and squad.team == body.team and in_range:
            answered += 1
            squad.called_at = game.match[0].time
            for other in range(len(game.bodies)):
                if game.traces[body.squad, other].at > game.traces[index, other].at:
                    game.traces[index, other] = game.traces[body.squad, other]
    note(game, Deed.CALLED, body.id, answered)
    return Status.SUCCEEDED
