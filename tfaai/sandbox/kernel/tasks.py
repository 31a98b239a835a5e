"""From the brains' open requests to a task for each limb, and from ended tasks back to answers."""

import math

from tfaai.native import Array, Record, compiled
from tfaai.sandbox.kernel.codes import FAR, NOBODY, Deed, Place, Status, Verb
from tfaai.sandbox.kernel.deeds import call, note
from tfaai.sandbox.kernel.hands import draw_chosen_weapon, reload, shoot, strike, telegraph
from tfaai.sandbox.kernel.legs import dodge, look, strafe, travel
from tfaai.sandbox.kernel.state import Game, Phrasebook


@compiled
def parameter(params: Array, column: int, default: float) -> float:
    return default if column < 0 or math.isnan(params[column]) else float(params[column])


@compiled
def word(params: Array, column: int, meanings: Array) -> int:
    index = parameter(params, column, -1.0)
    return int(meanings[int(index)]) if 0 <= index < len(meanings) else NOBODY


def take_requests(game: Game, book: Phrasebook, ids: Array, agents: Array, verbs: Array, params: Array) -> None:
    """Give each limb of one crowd its newest open request."""
    for body in range(book.first_body, book.first_body + book.bodies):
        for limb in range(game.tasks.shape[1]):
            game.tasks[body, limb].request = NOBODY
    for index in range(len(ids)):
        task, values = game.tasks[book.first_body + agents[index], book.limbs[verbs[index]]], params[index]
        task.request, task.verb = ids[index], book.verbs[verbs[index]]
        task.place = max(word(values, book.columns[0], book.places), Place.HERE.value)
        task.pace = min(max(parameter(values, book.columns[1], 1.0), 0.0), 1.5)
        task.within = min(max(parameter(values, book.columns[2], 0.0), 0.5), 100.0)
        task.around = min(parameter(values, book.columns[3], 0.0), 100.0)
        task.seconds = parameter(values, book.columns[4], 0.0) or FAR
        task.sneak = parameter(values, book.columns[5], 0.0) > 0
        task.weapon = word(values, book.columns[6], book.weapons)
        task.cry = word(values, book.columns[7], book.cries)


@compiled
def carry_out(game: Game, body: Record, task: Record) -> Status:
    verb = task.verb
    if verb == Verb.MOVE_TO or verb == Verb.FOLLOW:
        return travel(game, body, task)
    if verb == Verb.STRAFE:
        return strafe(game, body, task)
    if verb == Verb.HOLD:
        body.crouched, body.busy = task.sneak, True
        return Status.RUNNING
    if verb == Verb.LOOK or verb == Verb.SCAN:
        return look(game, body, task)
    if verb == Verb.SHOOT:
        return shoot(game, body)
    if verb == Verb.TELEGRAPH:
        return telegraph(game, body)
    if verb == Verb.STRIKE:
        return strike(game, body, task)
    if verb == Verb.RELOAD:
        return reload(game, body, task)
    if verb == Verb.DODGE:
        return dodge(game, body)
    if verb == Verb.CALL:
        return call(game, body)
    note(game, Deed.SAID, body.id, task.cry)
    return Status.SUCCEEDED


@compiled
def act(game: Game, body: Record) -> None:
    """Run the body's tasks. Later limbs overrule earlier ones, so aiming turns the head that walking would."""
    match = game.match[0]
    body.wish_x, body.wish_y, body.gaze, body.loudness = 0.0, 0.0, body.facing, 0.0
    body.winding, body.busy = False, False  # a crouch lasts until a request ends it
    draw_chosen_weapon(game, body)
    for limb in range(game.tasks.shape[1]):
        task = game.tasks[body.id, limb]
        if task.request == NOBODY:
            continue
        task.fresh = task.request != task.running
        if task.fresh:
            task.running, task.began = task.request, match.time
        status = carry_out(game, body, task)
        if status == Status.RUNNING and match.time - task.began >= task.seconds:
            status = Status.SUCCEEDED
        if status != Status.RUNNING:
            answer = game.answers[match.answers]
            answer.request, answer.body, answer.succeeded = task.request, body.id, status == Status.SUCCEEDED
            match.answers += 1
            task.request = NOBODY
