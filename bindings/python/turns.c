/* Calls on one world take turns, in the order that they came, and a fork never catches a world in the middle of one. */
#include "binding.h"

#include <pythread.h>

#define PATIENCE_AT_EXIT 1000000 /* microseconds */

struct Waiter {
    unsigned long thread;
    PyThread_type_lock baton; /* released when the turn is its own */
    Waiter *next;
};

/* The GIL guards these. */
static WorldObject *first_world;
static int long_calls; /* that are running without the GIL */
static int pauses;     /* forks and exits that wait for those to end */

/* Waits in line for so many microseconds, or for -1 without end, unless a signal comes. False if memory ran out. */
static bool wait_in_line(WorldObject *world, unsigned long thread, PY_TIMEOUT_T patience) {
    Waiter waiter = {thread, PyThread_allocate_lock(), NULL};
    if (!waiter.baton) {
        PyErr_NoMemory();
        return false;
    }
    Waiter **link = &world->waiters;
    while (*link) {
        link = &(*link)->next;
    }
    *link = &waiter;
    PyThread_acquire_lock(waiter.baton, WAIT_LOCK);
    PyThreadState *state = PyEval_SaveThread();
    PyThread_acquire_lock_timed(waiter.baton, patience, 1);
    PyEval_RestoreThread(state);
    link = &world->waiters;
    while (*link && *link != &waiter) {
        link = &(*link)->next;
    }
    if (*link) { /* the turn did not come */
        *link = waiter.next;
    }
    PyThread_acquire_lock(waiter.baton, NOWAIT_LOCK); /* so that it is held either way */
    PyThread_release_lock(waiter.baton);
    PyThread_free_lock(waiter.baton);
    return true; /* NOLINT(clang-analyzer-core.StackAddressEscape): it is off the list */
}

static bool is_others_turn(const WorldObject *world, unsigned long thread) {
    return world->depth > 0 && world->holder != thread;
}

tfaai_world *enter_world(PyObject *core_world) {
    WorldObject *world = (WorldObject *)core_world;
    if (Py_TYPE(core_world) != world_type) {
        PyErr_SetString(PyExc_TypeError, "Expected a world of the core.");
        return NULL;
    }
    const unsigned long thread = PyThread_get_thread_ident();
    while (is_others_turn(world, thread)) {
        if (!wait_in_line(world, thread, -1)) {
            return NULL;
        }
        if (world->depth > 0 && world->holder == thread) {
            return world->world;
        }
        if (PyErr_CheckSignals() < 0) { /* out of line, since a handler may call the world too */
            return NULL;
        }
    }
    world->holder = thread;
    world->depth++;
    return world->world;
}

/* The turn goes straight to the next in line, or a thread that steps in a loop would take it again first. */
void leave_world(PyObject *core_world) {
    WorldObject *world = (WorldObject *)core_world;
    Waiter *next = world->waiters;
    if (--world->depth == 0 && next) {
        world->waiters = next->next;
        world->holder = next->thread;
        world->depth = 1;
        PyThread_release_lock(next->baton);
    }
}

void list_world(WorldObject *world) {
    world->next = first_world;
    if (first_world) {
        first_world->previous = world;
    }
    first_world = world;
}

void unlist_world(WorldObject *world) {
    *(world->previous ? &world->previous->next : &first_world) = world->next;
    if (world->next) {
        world->next->previous = world->previous;
    }
}

PyThreadState *begin_long_call(void) {
    if (pauses > 0) {
        return NULL;
    }
    long_calls++;
    return PyEval_SaveThread();
}

void end_long_call(PyThreadState *state) {
    if (state) {
        PyEval_RestoreThread(state);
        long_calls--;
    }
}

/* Calls of the core always end. A whole turn may run a game's callbacks, which need not. */
static void wait_for_long_calls(void) {
    PyThread_type_lock timer = long_calls > 0 ? PyThread_allocate_lock() : NULL;
    while (long_calls > 0) {
        PyThreadState *state = PyEval_SaveThread();
        if (timer) {
            PyThread_acquire_lock_timed(timer, 200, 0); /* microseconds, once it is held */
        }
        PyEval_RestoreThread(state);
    }
    if (timer) {
        PyThread_release_lock(timer);
        PyThread_free_lock(timer);
    }
}

PyObject *seize_turn(PyObject *core_world, PyObject *nothing MAYBE_UNUSED) {
    WorldObject *world = (WorldObject *)core_world;
    const unsigned long thread = PyThread_get_thread_ident();
    if (!is_others_turn(world, thread)) {
        return enter_world(core_world) ? Py_NewRef(Py_None) : NULL;
    }
    if (!wait_in_line(world, thread, PATIENCE_AT_EXIT)) {
        return NULL;
    }
    pauses++;
    wait_for_long_calls();
    pauses--;
    world->holder = thread;
    world->depth = 1;
    Py_RETURN_NONE;
}

static PyObject *before_fork(PyObject *module MAYBE_UNUSED, PyObject *args MAYBE_UNUSED) {
    pauses++;
    wait_for_long_calls();
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_parent(PyObject *module MAYBE_UNUSED, PyObject *args MAYBE_UNUSED) {
    pauses--;
    Py_RETURN_NONE;
}

/* The child has no other threads: not those of the pools, and not those that held a turn or waited for one. */
static PyObject *after_fork_in_child(PyObject *module MAYBE_UNUSED, PyObject *args MAYBE_UNUSED) {
    pauses = 0;
    for (WorldObject *world = first_world; world; world = world->next) {
        world->pool = NULL;
        world->waiters = NULL;
        world->depth = world->holder == PyThread_get_thread_ident() ? world->depth : 0;
    }
    Py_RETURN_NONE;
}

int watch_forks(void) {
    static PyMethodDef hooks[] = {METHOD(before_fork), METHOD(after_fork_in_parent), METHOD(after_fork_in_child)};
    PyObject *os = PyImport_ImportModule("os");
    if (!os || !PyObject_HasAttrString(os, "register_at_fork")) { /* Windows has no fork */
        Py_XDECREF(os);
        return os ? 0 : -1;
    }
    PyObject *register_at_fork = PyObject_GetAttrString(os, "register_at_fork");
    PyObject *none = PyTuple_New(0);
    PyObject *named =
        Py_BuildValue("{sNsNsN}", "before", PyCFunction_New(&hooks[0], NULL), "after_in_parent",
                      PyCFunction_New(&hooks[1], NULL), "after_in_child", PyCFunction_New(&hooks[2], NULL));
    PyObject *result = register_at_fork && none && named ? PyObject_Call(register_at_fork, none, named) : NULL;
    Py_XDECREF(result);
    Py_XDECREF(named);
    Py_XDECREF(none);
    Py_XDECREF(register_at_fork);
    Py_DECREF(os);
    return result ? 0 : -1;
}
