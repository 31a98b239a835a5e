/* The sandbox game, as the type `Sandbox`, whose buffer holds the game's tables. */
#include "binding.h"

#include <string.h>

#include "sandbox.h"
#include "sandbox_facts.h"

typedef struct sandbox_object {
    PyObject base;
    sandbox_game game;
} sandbox_object;

static sandbox_game *game_of(PyObject *self) {
    return &((sandbox_object *)self)->game;
}

static PyObject *refuse(const char *message) {
    return raise_error(TFAAI_REFUSED, message);
}

/* Leaves the world after a call on the game, and gives None or raises. */
static PyObject *finish(const sandbox_game *game, PyObject *core, tfaai_world *world, tfaai_status status) {
    PyObject *result = game->fault ? raise_error(status, game->fault) : none_or_raise(world, status);
    leave_world(core);
    return result;
}

/* ---- Life and tables ------------------------------------------------------------------------------------------ */

/* The contents of a bytes object, or NULL unless they are so many aligned items. */
static const void *items_of(PyObject *bytes, int64_t count, size_t item_size) {
    const char *items = PyBytes_AsString(bytes);
    const size_t size = (size_t)PyBytes_Size(bytes);
    const bool fits = size % item_size == 0 && (int64_t)(size / item_size) == count;
    return fits && (uintptr_t)items % item_size == 0 ? items : NULL;
}

static PyObject *new_sandbox(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"teams",   "squads",       "bodies", "spawns", "waypoints", "weapons",
                            "pickups", "flags",        "points", "width",  "height",    "node_count",
                            "terrain", "nearest_node", "nodes",  "links",  NULL};
    sandbox_sizes sizes = {0};
    sandbox_map map = {0};
    PyObject *terrain = NULL;
    PyObject *nearest_node = NULL;
    PyObject *nodes = NULL;
    PyObject *links = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "iiiiiiiiiiiiSSSS", names, &sizes.teams, &sizes.squads,
                                     &sizes.bodies, &sizes.spawns, &sizes.waypoints, &sizes.weapons, &sizes.pickups,
                                     &sizes.flags, &sizes.points, &map.width, &map.height, &map.node_count, &terrain,
                                     &nearest_node, &nodes, &links)) {
        return NULL;
    }
    const int64_t cells = (int64_t)map.width * map.height;
    map.terrain = items_of(terrain, cells, sizeof(uint8_t));
    map.nearest_node = items_of(nearest_node, cells, sizeof(int32_t));
    map.nodes = items_of(nodes, (int64_t)map.node_count * 2, sizeof(int32_t));
    map.links = items_of(links, (int64_t)map.node_count * SANDBOX_WAYS, sizeof(int32_t));
    if (!map.terrain || !map.nearest_node || !map.nodes || !map.links) {
        return refuse("The arrays of the map do not have the sizes that it states.");
    }
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    const tfaai_status status = sandbox_create(game_of(self), &sizes, &map, &host_allocator);
    if (status != TFAAI_OK) {
        const char *fault = game_of(self)->fault;
        Py_DECREF(self);
        return raise_error(status, fault);
    }
    return self;
}

static void free_sandbox(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    sandbox_destroy(game_of(self));
    PyObject_Free(self);
    Py_DECREF((PyObject *)type);
}

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    const sandbox_game *game = game_of(self);
    return PyBuffer_FillInfo(view, self, game->memory, (Py_ssize_t)game->memory_size, 0, flags);
}

/* Appends an item and gives it up. Returns false, with an exception set, if it is NULL or cannot be added. */
static bool append(PyObject *list, PyObject *item) {
    const bool is_added = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return is_added;
}

static PyObject *describe_table(const char *name, const char *type, Py_ssize_t start, int rows, int columns) {
    if (columns == SANDBOX_LIST) {
        return Py_BuildValue("ssn(i)", name, type, start, rows);
    }
    return Py_BuildValue("ssn(ii)", name, type, start, rows, columns);
}

static PyObject *tables(PyObject *self, PyObject *unused) {
    (void)unused;
    const sandbox_game *game = game_of(self);
    const struct {
        const char *name, *type;
        const void *start;
        int rows, columns;
    } all[] = {
#define DESCRIBE(type, name, rows, columns) {#name, #type, game->name, rows, columns},
        SANDBOX_TABLES(DESCRIBE, game->sizes)};
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < sizeof all / sizeof all[0]; i++) {
        const Py_ssize_t start = (const char *)all[i].start - (const char *)game->memory;
        if (!append(list, describe_table(all[i].name, all[i].type, start, all[i].rows, all[i].columns))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *make_noise(PyObject *self, PyObject *args) {
    sandbox_spot from = {0, 0};
    double carry = 0;
    if (!PyArg_ParseTuple(args, "ddd", &from.x, &from.y, &carry)) {
        return NULL;
    }
    sandbox_make_noise(game_of(self), from, carry);
    return Py_NewRef(Py_None);
}

static PyObject *sees(PyObject *self, PyObject *args) {
    const sandbox_game *game = game_of(self);
    int index = 0;
    sandbox_spot at = {0, 0};
    if (!PyArg_ParseTuple(args, "idd", &index, &at.x, &at.y)) {
        return NULL;
    }
    if (index < 0 || index >= game->sizes.bodies) {
        return refuse("The game has no body of that number.");
    }
    const sandbox_body *body = &game->bodies[index];
    return PyBool_FromLong(sandbox_in_sight(game, body, at, body->sight));
}

/* ---- The world ------------------------------------------------------------------------------------------------ */

static PyObject *call_in_world(PyObject *self, PyObject *core, tfaai_status (*call)(sandbox_game *, tfaai_world *)) {
    tfaai_world *world = enter_world(core);
    return world ? finish(game_of(self), core, world, call(game_of(self), world)) : NULL;
}

static PyObject *join(PyObject *self, PyObject *args) {
    PyObject *core = NULL;
    Handle crowd = 0;
    if (!PyArg_ParseTuple(args, "OK", &core, &crowd)) {
        return NULL;
    }
    tfaai_world *world = enter_world(core);
    return world ? finish(game_of(self), core, world, sandbox_join(game_of(self), world, crowd)) : NULL;
}

/* Gives None past the crowd's last feed. Making a list or a tuple can run any Python code, by way of the garbage
 * collector, so none is made while the feed is in hand. */
static PyObject *describe_feed(const sandbox_game *game, int crowd, int nth) {
    PyObject *keys = PyList_New(0);
    if (!keys) {
        return NULL;
    }
    const sandbox_feed *feed = sandbox_feed_of(game, crowd, nth);
    bool is_whole = feed != NULL;
    for (int32_t i = 0; is_whole && i < feed->key_count; i++) {
        is_whole = append(keys, PyUnicode_FromString(tfaai_name(feed->brain, TFAAI_KEYS, feed->keys[i])));
    }
    if (!is_whole) {
        Py_DECREF(keys);
        return feed ? NULL : Py_NewRef(Py_None);
    }
    const Py_ssize_t size = (Py_ssize_t)(sandbox_feed_size(feed) * sizeof(double));
    PyObject *values = PyByteArray_FromStringAndSize((const char *)feed->values, size);
    if (feed->target == TFAAI_NONE) {
        return Py_BuildValue("iNN(ii)", crowd, keys, values, feed->key_count, feed->rows);
    }
    return Py_BuildValue("iNN(iii)", crowd, keys, values, feed->key_count, feed->rows, SANDBOX_CANDIDATES);
}

static bool append_feeds(PyObject *list, const sandbox_game *game, int crowd) {
    for (int nth = 0;; nth++) {
        PyObject *feed = describe_feed(game, crowd, nth);
        if (feed == Py_None) {
            Py_DECREF(feed);
            return true;
        }
        if (!append(list, feed)) {
            return false;
        }
    }
}

static PyObject *feeds(PyObject *self, PyObject *core) {
    PyObject *gathered = call_in_world(self, core, sandbox_gather);
    PyObject *list = gathered ? PyList_New(0) : NULL;
    Py_XDECREF(gathered);
    for (int crowd = 0; list && crowd < game_of(self)->link_count; crowd++) {
        if (!append_feeds(list, game_of(self), crowd)) {
            Py_CLEAR(list);
        }
    }
    return list;
}

/* Overwrites the values of all the feeds, in turn. Returns false unless that takes all the bytes and no more. */
static bool overwrite_feeds(const sandbox_game *game, PyObject *bytes) {
    const char *next = PyBytes_AsString(bytes);
    size_t left = (size_t)PyBytes_Size(bytes);
    for (int32_t crowd = 0; crowd < game->link_count; crowd++) {
        for (int32_t nth = 0; sandbox_feed_of(game, crowd, nth); nth++) {
            const sandbox_feed *feed = sandbox_feed_of(game, crowd, nth);
            const size_t size = sandbox_feed_size(feed) * sizeof(double);
            if (size > left) {
                return false;
            }
            memcpy(feed->values, next, size);
            next += size;
            left -= size;
        }
    }
    return left == 0;
}

static PyObject *tell_game(PyObject *self, PyObject *args) {
    sandbox_game *game = game_of(self);
    PyObject *core = NULL;
    PyObject *values = NULL;
    if (!PyArg_ParseTuple(args, "O|S", &core, &values)) {
        return NULL;
    }
    tfaai_world *world = enter_world(core);
    if (!world) {
        return NULL;
    }
    const tfaai_status status = sandbox_gather(game, world);
    if (status == TFAAI_OK && values && !overwrite_feeds(game, values)) {
        leave_world(core);
        return refuse(
            "The distorted senses do not fit the brains' keys. Was a brain reloaded while they were distorted?");
    }
    return finish(game, core, world, status == TFAAI_OK ? sandbox_tell(game, world) : status);
}

static PyObject *listen_to(PyObject *self, PyObject *core) {
    return call_in_world(self, core, sandbox_listen);
}

static PyObject *play(PyObject *self, PyObject *core) {
    PyObject *played = call_in_world(self, core, sandbox_play);
    if (!played) {
        return NULL;
    }
    Py_DECREF(played);
    return PyBool_FromLong(game_of(self)->match->over);
}

static PyObject *draw(PyObject *self, PyObject *core) {
    return call_in_world(self, core, sandbox_draw);
}

/* ---- The type ------------------------------------------------------------------------------------------------- */

static PyMethodDef methods[] = {
    {"tables", tables, METH_NOARGS, NULL}, {"make_noise", make_noise, METH_VARARGS, NULL},
    {"sees", sees, METH_VARARGS, NULL},    {"join", join, METH_VARARGS, NULL},
    {"feeds", feeds, METH_O, NULL},        {"tell", tell_game, METH_VARARGS, NULL},
    {"listen", listen_to, METH_O, NULL},   {"play", play, METH_O, NULL},
    {"draw", draw, METH_O, NULL},          {NULL, NULL, 0, NULL},
};

int add_sandbox(PyObject *module) {
    PyType_Slot slots[] = {
        SLOT(Py_tp_new, new_sandbox),
        SLOT(Py_tp_dealloc, free_sandbox),
        SLOT(Py_bf_getbuffer, get_buffer),
        {Py_tp_methods, methods},
        {0, NULL},
    };
    PyType_Spec spec = {"tfaai._core.Sandbox", sizeof(sandbox_object), 0, Py_TPFLAGS_DEFAULT, slots};
    PyObject *type = (PyObject *)add_type(module, &spec);
    if (!type) {
        return -1;
    }
    Py_DECREF(type);
    return add_sandbox_facts(module);
}
