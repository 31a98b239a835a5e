/* From the brains' open requests to a task for each limb, and from ended tasks back to answers. */
#include "link.h"

#define FASTEST_PACE 1.5
#define LEAST_WITHIN 0.5
#define LARGEST_RADIUS 100.0

static sandbox_limb limb_of(int32_t verb) {
    switch (verb) {
    case VERB_LOOK:
    case VERB_SCAN:
        return SANDBOX_EYES;
    case VERB_SHOOT:
    case VERB_TELEGRAPH:
    case VERB_STRIKE:
    case VERB_RELOAD:
        return SANDBOX_HANDS;
    case VERB_DODGE:
    case VERB_CALL:
        return SANDBOX_REFLEX;
    case VERB_SAY:
        return SANDBOX_VOICE;
    default:
        return SANDBOX_LEGS;
    }
}

static double parameter(const sandbox_link *link, const double *params, sandbox_param which, double otherwise) {
    const int32_t column = link->columns[which];
    const bool is_given = column != TFAAI_NONE && params[column] >= -TF_INFINITY; /* it is NaN if the verb lacks it */
    return is_given ? params[column] : otherwise;
}

static sandbox_meanings word(const sandbox_link *link, const double *params, sandbox_param which) {
    const sandbox_meanings *words = link->words.memory;
    const int32_t count = tfaai_count(link->brain, TFAAI_WORDS);
    const double number = parameter(link, params, which, NOBODY);
    if (0 <= number && number < count) {
        return words[whole_below(number, count)];
    }
    return (sandbox_meanings){NOBODY, NOBODY, NOBODY};
}

void sandbox_assign(sandbox_game *game, const sandbox_link *link, const tfaai_request *request, const double *params) {
    const int32_t verb = ((const int32_t *)link->verbs.memory)[request->verb];
    if (verb == NOBODY) {
        return;
    }
    const int32_t place = word(link, params, PARAM_PLACE).place;
    const double seconds = parameter(link, params, PARAM_SECONDS, 0.0);
    sandbox_task *task = &tasks_of(game, link->first_body + request->place)[limb_of(verb)];
    task->request = request->id;
    task->verb = verb;
    task->place = place == NOBODY ? PLACE_HERE : place;
    task->pace = tf_clamp(parameter(link, params, PARAM_PACE, 1.0), 0.0, FASTEST_PACE);
    task->within = tf_clamp(parameter(link, params, PARAM_WITHIN, 0.0), LEAST_WITHIN, LARGEST_RADIUS);
    task->around = tf_min(parameter(link, params, PARAM_AROUND, 0.0), LARGEST_RADIUS);
    task->seconds = seconds != 0 ? seconds : SANDBOX_FAR;
    task->sneak = parameter(link, params, PARAM_SNEAK, 0.0) > 0;
    task->weapon = word(link, params, PARAM_WEAPON).weapon;
    task->cry = word(link, params, PARAM_CRY).cry;
}

static sandbox_progress carry_out(sandbox_game *game, sandbox_body *body, sandbox_task *task) {
    switch (task->verb) {
    case VERB_MOVE_TO:
    case VERB_FOLLOW:
        return sandbox_travel(game, body, task);
    case VERB_STRAFE:
        sandbox_strafe(game, body, task);
        return TASK_RUNNING;
    case VERB_HOLD:
        body->crouched = task->sneak;
        body->busy = true;
        return TASK_RUNNING;
    case VERB_LOOK:
    case VERB_SCAN:
        sandbox_look(game, body, task);
        return TASK_RUNNING;
    case VERB_SHOOT:
        return sandbox_shoot(game, body);
    case VERB_TELEGRAPH:
        return sandbox_telegraph(game, body);
    case VERB_STRIKE:
        return sandbox_strike(game, body, task);
    case VERB_RELOAD:
        return sandbox_reload(game, body, task);
    case VERB_DODGE:
        return sandbox_dodge(game, body);
    case VERB_CALL:
        sandbox_call(game, body);
        return TASK_SUCCEEDED;
    case VERB_SAY:
        sandbox_note(game, SANDBOX_SAID, body->id, task->cry);
        return TASK_SUCCEEDED;
    default:
        return TASK_FAILED;
    }
}

static void run_task(sandbox_game *game, sandbox_body *body, sandbox_task *task) {
    task->fresh = task->request != task->running;
    if (task->fresh) {
        task->running = task->request;
        task->began = now(game);
    }
    const sandbox_progress progress = carry_out(game, body, task);
    if (progress != TASK_RUNNING || now(game) - task->began >= task->seconds) {
        game->answers[game->match->answers++] = (sandbox_answer){task->request, body->id, progress != TASK_FAILED};
        task->request = NOBODY;
    }
}

/* Later limbs overrule earlier ones, so aiming turns the head that walking would. A crouch lasts until a task
 * ends it. */
void sandbox_act(sandbox_game *game, sandbox_body *body) {
    body->wish_x = body->wish_y = 0.0;
    body->gaze = body->facing;
    body->loudness = 0.0;
    body->winding = false;
    body->busy = false;
    if (game->controls[body->id].steered) {
        sandbox_obey(game, body, &game->controls[body->id]);
        return;
    }
    sandbox_draw_weapon(game, body, game->choices[body->id].weapon);
    sandbox_task *tasks = tasks_of(game, body->id);
    for (int32_t limb = 0; limb < SANDBOX_LIMBS; limb++) {
        if (tasks[limb].request != NOBODY) {
            run_task(game, body, &tasks[limb]);
        }
    }
}
