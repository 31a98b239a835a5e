/* Requests that move a body or turn its head. */
#include "rules.h"

#define FLANK_WITHIN 0.7 /* how near counts as being on the ring */

/* Keeps the task's spot up to date, and says whether it is known. Spots that are searched for or drawn stay put. */
static bool aim_task(sandbox_game *game, const sandbox_body *body, sandbox_task *task) {
    const bool stays_put =
        task->place == PLACE_ANYWHERE || task->place == PLACE_COVER || task->place == PLACE_AWAY || task->around > 0;
    if (task->fresh || task->x < 0 || !stays_put) {
        sandbox_spot place = sandbox_locate(game, body, task);
        if (task->around > 0 && place.x >= 0) {
            place = sandbox_spot_near(game, place, task->around);
        }
        task->x = place.x;
        task->y = place.y;
    }
    return task->x >= 0;
}

void sandbox_head_for(sandbox_game *game, sandbox_body *body, sandbox_spot to, double pace) {
    const sandbox_spot toward = way(AT(body), sandbox_next_corner(game, AT(body), to));
    const double apart = length(toward.x, toward.y);
    body->wish_x = toward.x * pace / apart;
    body->wish_y = toward.y * pace / apart;
    body->gaze = tf_atan2(toward.y, toward.x);
}

/* 1 or -1 to step to one side of a direction, or 0 to stand, as often as the body's footwork says. */
static double sidestep(sandbox_game *game, sandbox_body *body, sandbox_spot direction) {
    if (now(game) >= body->sidestep_until) {
        body->sidestep_until = now(game) + 0.4 + 0.6 * roll(game);
        body->sidestep = 0.0;
        if (roll(game) <= body->footwork) {
            body->sidestep = roll(game) < 0.5 ? 1.0 : -1.0;
        }
    }
    const double scale = body->sidestep / length(direction.x, direction.y);
    if (!sandbox_can_walk(game, AT(body), spot(-direction.y * scale, direction.x * scale))) {
        body->sidestep = -body->sidestep;
    }
    return body->sidestep;
}

/* Bends the body's wish to one side, at the same pace. */
static void weave(sandbox_game *game, sandbox_body *body) {
    const sandbox_spot wish = spot(body->wish_x, body->wish_y);
    const double side = 0.5 * sidestep(game, body, wish);
    const double slowed = 1 / length(1.0, side);
    body->wish_x = (wish.x - side * wish.y) * slowed;
    body->wish_y = (wish.y + side * wish.x) * slowed;
}

static bool has_arrived(const sandbox_game *game, const sandbox_body *body, const sandbox_task *task) {
    const double within = task->place == PLACE_FLANK ? FLANK_WITHIN : task->within; /* there, it is the ring's radius */
    return distance(AT(body), AT(task)) <= within &&
           (within > 3 || sandbox_can_walk(game, AT(body), way(AT(body), AT(task))));
}

/* `move_to` ends on arrival, and fails if its place is unknown. `follow` waits in both cases. */
sandbox_progress sandbox_travel(sandbox_game *game, sandbox_body *body, sandbox_task *task) {
    body->crouched = task->sneak;
    if (!aim_task(game, body, task)) {
        return task->verb == VERB_MOVE_TO ? TASK_FAILED : TASK_RUNNING;
    }
    if (has_arrived(game, body, task)) {
        body->busy = true;
        if (task->verb == VERB_FOLLOW) {
            return TASK_RUNNING;
        }
        if (task->place == PLACE_WAYPOINT && body->waypoints) {
            body->waypoint = (body->waypoint + 1) % body->waypoints;
        }
        return TASK_SUCCEEDED;
    }
    sandbox_head_for(game, body, AT(task), task->pace * (task->sneak ? SNEAK_PACE : 1.0));
    const int32_t enemy = game->choices[body->id].enemy;
    if (body->dodges && enemy != NOBODY && view_of(game, body)[enemy] > 0 && distance(AT(body), AT(task)) > 3) {
        weave(game, body);
    }
    return TASK_RUNNING;
}

/* Steps from side to side at `within` metres from the enemy, and moves up whenever it is out of sight. */
void sandbox_strafe(sandbox_game *game, sandbox_body *body, const sandbox_task *task) {
    body->crouched = false;
    const int32_t enemy = game->choices[body->id].enemy;
    if (enemy == NOBODY) {
        return;
    }
    const sandbox_spot known = AT(trace_of(game, body->squad, enemy));
    const sandbox_spot toward = way(AT(body), known);
    const double apart = distance(AT(body), known);
    if (view_of(game, body)[enemy] == 0 || apart > task->within + 6) {
        if (apart > 1) {
            sandbox_head_for(game, body, known, task->pace);
        }
        return;
    }
    const double side = sidestep(game, body, toward);
    if (side != 0) {
        const double forward = 2 * unit(0.5 + (apart - task->within) / 8) - 1;
        const double scale = task->pace / (apart * length(forward, side));
        body->wish_x = (toward.x * forward - toward.y * side) * scale;
        body->wish_y = (toward.y * forward + toward.x * side) * scale;
    }
}

/* Gets out of the way of the danger that it sees: with a leap if it can dodge, and at a run otherwise. */
sandbox_progress sandbox_dodge(const sandbox_game *game, sandbox_body *body) {
    if (body->danger == 0) {
        return TASK_FAILED;
    }
    const double scale = (body->dodges ? LEAP_PACE : 1.0) / length(body->danger_x, body->danger_y);
    body->dash_x = body->danger_x * scale;
    body->dash_y = body->danger_y * scale;
    body->dash_until = now(game) + DASH_SECONDS;
    return TASK_SUCCEEDED;
}

/* `look` faces a place. `scan` sweeps the way to it, or turns on the spot if it names none. */
void sandbox_look(sandbox_game *game, sandbox_body *body, sandbox_task *task) {
    body->busy = true;
    if (!aim_task(game, body, task) || distance(AT(body), AT(task)) < 1) {
        if (task->verb == VERB_SCAN) {
            body->gaze = body->facing + 2 * DT;
        }
    } else if (task->verb == VERB_LOOK) {
        body->gaze = bearing(AT(body), AT(task));
    } else {
        const double sweep = 0.8 * tf_sin(1.5 * (now(game) - task->began));
        body->gaze = bearing(AT(body), sandbox_next_corner(game, AT(body), AT(task))) + sweep;
    }
}
