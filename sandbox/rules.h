/* What the sandbox's files share with each other. */
#ifndef SANDBOX_RULES_H
#define SANDBOX_RULES_H

#include "maths.h"
#include "sandbox.h"

#define DT SANDBOX_DT
#define NOBODY SANDBOX_NOBODY
#define TAU (2 * TF_PI)
#define MOST_ARMOR 100.0
#define SNEAK_PACE 0.55
#define LEAP_PACE 1.8
#define DASH_SECONDS 0.3
#define RELOAD_SECONDS 1.8

typedef enum sandbox_verb {
    VERB_MOVE_TO,
    VERB_FOLLOW,
    VERB_STRAFE,
    VERB_HOLD,
    VERB_LOOK,
    VERB_SCAN,
    VERB_SHOOT,
    VERB_TELEGRAPH,
    VERB_STRIKE,
    VERB_RELOAD,
    VERB_DODGE,
    VERB_CALL,
    VERB_SAY,
} sandbox_verb;

typedef enum sandbox_param {
    PARAM_PLACE,
    PARAM_PACE,
    PARAM_WITHIN,
    PARAM_AROUND,
    PARAM_SECONDS,
    PARAM_SNEAK,
    PARAM_WEAPON,
    PARAM_CRY,
    PARAM_COUNT,
} sandbox_param;

typedef enum sandbox_place {
    PLACE_HERE,
    PLACE_ANYWHERE,
    PLACE_HOME,
    PLACE_POST,
    PLACE_RALLY,
    PLACE_GOAL,
    PLACE_WAYPOINT,
    PLACE_ENEMY,
    PLACE_FLANK,
    PLACE_COVER,
    PLACE_AWAY,
    PLACE_NOISE,
    PLACE_ITEM,
    PLACE_POINT,
    PLACE_OWN_FLAG,
    PLACE_ENEMY_FLAG,
    PLACE_WARD,
    PLACE_SCREEN,
    PLACE_ALLY,
} sandbox_place;

typedef enum sandbox_progress {
    TASK_RUNNING,
    TASK_SUCCEEDED,
    TASK_FAILED,
} sandbox_progress;

/* ---- Lengths and angles --------------------------------------------------------------------------------------- */

/* Where a row with an x and a y is. */
#define AT(row) spot((row)->x, (row)->y)

static inline sandbox_spot spot(double x, double y) {
    return (sandbox_spot){x, y};
}

/* The way from one spot to another. */
static inline sandbox_spot way(sandbox_spot from, sandbox_spot to) {
    return spot(to.x - from.x, to.y - from.y);
}

/* Never quite 0, so that it can be divided by. */
static inline double length(double dx, double dy) {
    return tf_sqrt(dx * dx + dy * dy) + 1e-9;
}

static inline double distance(sandbox_spot from, sandbox_spot to) {
    return length(to.x - from.x, to.y - from.y);
}

static inline double bearing(sandbox_spot from, sandbox_spot to) {
    return tf_atan2(to.y - from.y, to.x - from.x);
}

static inline double radians(double degrees) {
    return degrees * (TF_PI / 180);
}

/* The shorter turn, from -pi to pi. */
static inline double turn_between(double start, double end) {
    const double turn = end - start;
    return turn - TAU * tf_floor(turn / TAU + 0.5);
}

static inline double unit(double value) {
    return tf_clamp(value, 0.0, 1.0);
}

static inline double one_if(bool condition) {
    return condition ? 1.0 : 0.0;
}

/* The whole part of any double, NaN too, kept from 0 to below `count`. */
static inline int32_t whole_below(double value, int32_t count) {
    return value > 0 ? (int32_t)tf_min(value, count - 1) : 0;
}

/* ---- Tables --------------------------------------------------------------------------------------------------- */

static inline size_t cell(int32_t row, int32_t columns, int32_t column) {
    return (size_t)row * (size_t)columns + (size_t)column;
}

static inline double now(const sandbox_game *game) {
    return game->match->time;
}

static inline sandbox_trace *trace_of(const sandbox_game *game, int32_t squad, int32_t body) {
    return &game->traces[cell(squad, game->sizes.bodies, body)];
}

static inline sandbox_spot *flag_trace_of(const sandbox_game *game, int32_t squad, int32_t team) {
    return &game->flag_traces[cell(squad, game->sizes.flags, team)];
}

/* These four give the row of a body, or of its squad. */
static inline double *rounds_of(const sandbox_game *game, const sandbox_body *body) {
    return &game->rounds[cell(body->id, game->sizes.weapons, 0)];
}

static inline double *view_of(const sandbox_game *game, const sandbox_body *body) {
    return &game->in_view[cell(body->id, game->sizes.bodies, 0)];
}

static inline double *expected_by(const sandbox_game *game, const sandbox_body *body) {
    return &game->expected[cell(body->squad, game->sizes.pickups, 0)];
}

static inline sandbox_task *tasks_of(const sandbox_game *game, int32_t body) {
    return &game->tasks[cell(body, SANDBOX_LIMBS, 0)];
}

static inline sandbox_spot home_of(const sandbox_squad *squad) {
    return spot(squad->home_x, squad->home_y);
}

static inline bool is_survey(int32_t tick) {
    return tick % SANDBOX_SURVEY_TICKS == 0;
}

/* ---- Chance --------------------------------------------------------------------------------------------------- */

/* Uniform between 0 and 1, both excluded, from the match's one stream: the Park-Miller generator.
 * C leaves the order of operands and arguments open, so no statement may draw twice. */
static inline double roll(sandbox_game *game) {
    game->match->dice = game->match->dice * 48271 % SANDBOX_DICE_MODULUS;
    return (double)game->match->dice / SANDBOX_DICE_MODULUS;
}

static inline double scatter(sandbox_game *game, double most) {
    return (2 * roll(game) - 1) * most;
}

static inline sandbox_spot scatter_around(sandbox_game *game, sandbox_spot middle, double most) {
    const double x = middle.x + scatter(game, most);
    return spot(x, middle.y + scatter(game, most));
}

/* ---- The rules, file by file ---------------------------------------------------------------------------------- */

/* game.c */
/* Sets the game's fault, and returns the status. */
tfaai_status sandbox_fail(sandbox_game *game, tfaai_status status, const char *fault);
/* Memory that is kept from one use to the next. */
typedef struct sandbox_room {
    void *memory;
    size_t size;
} sandbox_room;
/* Makes room for at least so many items. It keeps the contents only if there was room already. */
tfaai_status sandbox_reserve(sandbox_game *game, sandbox_room *room, uint64_t count, size_t item_size);
void sandbox_release(sandbox_game *game, sandbox_room *room);

/* check.c: each gives a fault, or NULL */
const char *sandbox_check_sizes(const sandbox_sizes *sizes);
const char *sandbox_check_map(const sandbox_map *map);
const char *sandbox_check_tables(const sandbox_game *game);

/* ground.c */
typedef struct sandbox_ground {
    sandbox_map map;
    sandbox_room room;   /* holds this struct and all that it points to */
    uint16_t *distances; /* goal node x node, in decimetres; a row is filled when it is first needed */
    uint8_t *charted;    /* by goal node: whether its row is filled */
    int32_t *queue;
    uint8_t *queued;
} sandbox_ground;
tfaai_status sandbox_copy_ground(sandbox_game *game, const sandbox_map *map);
/* A spot off the map is on its edge. */
int32_t sandbox_terrain_at(const sandbox_game *game, sandbox_spot at);
/* The share of a straight line that lies before the first cell of `blocking` terrain or worse. */
double sandbox_free_run(const sandbox_game *game, sandbox_spot from, sandbox_spot line, sandbox_terrain blocking);
/* Whether no wall lies between. */
bool sandbox_in_line(const sandbox_game *game, sandbox_spot from, sandbox_spot to);
/* Whether nothing on a straight line stops a walk. */
bool sandbox_can_walk(const sandbox_game *game, sandbox_spot from, sandbox_spot line);
/* Whether a spot is just behind a crate, for someone who is not standing right over it. */
bool sandbox_is_sheltered(const sandbox_game *game, sandbox_spot at, sandbox_spot from);

/* paths.c */
sandbox_spot sandbox_middle_of(const sandbox_game *game, int32_t node);
/* The middle of the open cell at, or nearest to, any spot. */
sandbox_spot sandbox_open_spot(const sandbox_game *game, sandbox_spot at);
double sandbox_walking_distance(sandbox_game *game, sandbox_spot from, sandbox_spot to);
/* The farthest spot along the shortest path that can be walked straight to. */
sandbox_spot sandbox_next_corner(sandbox_game *game, sandbox_spot from, sandbox_spot to);

/* places.c */
/* The task's place, as far as the body's squad knows. Its x is negative if it is unknown. */
sandbox_spot sandbox_locate(sandbox_game *game, const sandbox_body *body, const sandbox_task *task);
/* A random open spot that is a walk of about `radius` or less from the middle. */
sandbox_spot sandbox_spot_near(sandbox_game *game, sandbox_spot middle, double radius);
typedef struct sandbox_gaps {
    double clockwise, anticlockwise;
} sandbox_gaps;
/* Seen from the enemy: the angles from the body to the next squadmates within reach of that enemy. */
sandbox_gaps sandbox_gaps_around(const sandbox_game *game, const sandbox_body *body, sandbox_spot enemy, double reach);
/* The nearest living squadmate, or NULL. */
const sandbox_body *sandbox_nearest_ally(const sandbox_game *game, const sandbox_body *body);

/* perception.c */
void sandbox_perceive(sandbox_game *game, sandbox_body *body);
/* Updates what the body's squad believes about the pickups and the flags. */
void sandbox_survey(sandbox_game *game, const sandbox_body *body);
/* What is left of the last sound that it heard. */
double sandbox_noise_heard(const sandbox_game *game, const sandbox_body *body);
/* Tells the body's squad roughly where an unseen enemy is, unless it has fresher news. */
void sandbox_suspect(sandbox_game *game, const sandbox_body *body, const sandbox_body *other);
/* A death is announced to everyone. */
void sandbox_forget(sandbox_game *game, const sandbox_body *body);
/* Passes what the squad knows of its enemies to the friendly squads whose homes are in range. */
void sandbox_call(sandbox_game *game, const sandbox_body *body);

/* tasks.c */
/* Runs the body's tasks, and adds those that end to the answers. */
void sandbox_act(sandbox_game *game, sandbox_body *body);

/* controls.c */
/* Does what a person asks of the body. */
void sandbox_obey(sandbox_game *game, sandbox_body *body, const sandbox_control *control);

/* legs.c */
void sandbox_head_for(sandbox_game *game, sandbox_body *body, sandbox_spot to, double pace);
sandbox_progress sandbox_travel(sandbox_game *game, sandbox_body *body, sandbox_task *task);
void sandbox_strafe(sandbox_game *game, sandbox_body *body, const sandbox_task *task);
sandbox_progress sandbox_dodge(const sandbox_game *game, sandbox_body *body);
void sandbox_look(sandbox_game *game, sandbox_body *body, sandbox_task *task);

/* hands.c */
/* Does nothing if the weapon is NOBODY, or one that the body has no rounds for. */
void sandbox_draw_weapon(const sandbox_game *game, sandbox_body *body, int32_t weapon);
/* Uses the weapon in hand along the body's gaze, give or take `error`. Only a melee weapon needs the enemy. */
void sandbox_attack(sandbox_game *game, sandbox_body *body, sandbox_body *enemy, double error);
bool sandbox_is_loaded(const sandbox_game *game, const sandbox_body *body);
sandbox_progress sandbox_shoot(sandbox_game *game, sandbox_body *body);
sandbox_progress sandbox_strike(sandbox_game *game, sandbox_body *body, const sandbox_task *task);
sandbox_progress sandbox_telegraph(const sandbox_game *game, sandbox_body *body);
sandbox_progress sandbox_reload(const sandbox_game *game, sandbox_body *body, const sandbox_task *task);

/* damage.c */
/* The only way to lose health. Deaths wait for the end of the tick, so nobody wins by acting first. */
void sandbox_hurt(sandbox_game *game, sandbox_body *victim, const sandbox_body *attacker, double damage);
/* These two say whether they hit an enemy. */
bool sandbox_fire_bullet(sandbox_game *game, sandbox_body *body, const sandbox_weapon *weapon, double angle);
bool sandbox_blast(sandbox_game *game, const sandbox_body *owner, const sandbox_weapon *weapon, sandbox_spot at);
void sandbox_launch(sandbox_game *game, const sandbox_body *body, const sandbox_weapon *weapon, double angle);
void sandbox_fly_missiles(sandbox_game *game);

/* motion.c */
void sandbox_steer(sandbox_game *game, sandbox_body *body);
void sandbox_move(sandbox_game *game, sandbox_body *body);

/* lives.c */
void sandbox_spawn(sandbox_game *game, sandbox_body *body);
void sandbox_die(sandbox_game *game, sandbox_body *body);
/* The share of a full load that the body lacks; 0 for a weapon that it does not have or that never runs out. */
double sandbox_ammo_missing(const sandbox_game *game, const sandbox_body *body, int32_t weapon);
/* How short the body is of the ammunition that a pickup holds. */
double sandbox_ammo_in(const sandbox_game *game, const sandbox_body *body, const sandbox_pickup *pickup);
bool sandbox_can_take(const sandbox_game *game, const sandbox_body *body, const sandbox_pickup *pickup);
void sandbox_collect(sandbox_game *game, sandbox_body *body);

/* objectives.c */
void sandbox_touch_flags(sandbox_game *game, const sandbox_body *body);
/* Moves the flags, contests the points, and ends the match if it is decided. */
void sandbox_judge(sandbox_game *game);

/* senses.c */
/* Call this after sandbox_offer_enemies(), whose candidates it sums up. */
void sandbox_sense_agent(sandbox_game *game, const sandbox_body *body);
void sandbox_sense_squad(sandbox_game *game, int32_t index);
double sandbox_from_ward(const sandbox_game *game, const sandbox_squad *squad, sandbox_spot at);

/* offers.c */
void sandbox_offer_enemies(sandbox_game *game, const sandbox_body *body);
void sandbox_offer_items(sandbox_game *game, const sandbox_body *body);
void sandbox_offer_weapons(sandbox_game *game, const sandbox_body *body);
void sandbox_offer_points(sandbox_game *game, const sandbox_body *body);

/* tick.c */
/* Adds to the deeds of this tick. */
void sandbox_note(sandbox_game *game, sandbox_deed_kind kind, int32_t who, int32_t what);
/* The tables must have passed their check. */
void sandbox_tick(sandbox_game *game);

#endif
