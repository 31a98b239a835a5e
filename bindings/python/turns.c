/* Calls on one world take turns, in the order that they came, and a fork never catches a world in the middle of one. */
#include "binding.h"

#include <pythread.h>

struct Waiter {
    unsigned long thread;
    PyThread_type_lock baton; /* released when the turn is its own */
    Waiter *next;
};

/* The GIL guards these. */
static WorldObject *first_world;
static int long_calls; /* that are running without the GIL */
static int forks;      /* that are about to happen */

static bool wait_for_turn(WorldObject *world, unsigned long thread) {
    Waiter waiter = {thread, PyThread_allocate_lock(), NULL};
    if (!waiter.baton) {
        PyErr_NoMemory();
        return false;
    }
    Waiter **last = &world->waiters;
    while (*last) {
        last = &(*last)->next;
    }
    *last = &waiter;
    PyThread_acquire_lock(waiter.baton, WAIT_LOCK);
    PyThreadState *state = PyEval_SaveThread();
    PyThread_acquire_lock(waiter.baton, WAIT_LOCK);
    PyEval_RestoreThread(state);
    PyThread_release_lock(waiter.baton);
    PyThread_free_lock(waiter.baton);
    return true; /* NOLINT(clang-analyzer-core.StackAddressEscape): to hand over the turn took it off the list */
}

tfaai_world *enter_world(PyObject *core_world) {
    WorldObject *world = (WorldObject *)core_world;
    if (Py_TYPE(core_world) != world_type) {
        PyErr_SetString(PyExc_TypeError, "Expected a world of the core.");
        return NULL;
    }
    const unsigned long thread = PyThread_get_thread_ident();
    if (world->depth > 0 && world->holder != thread) {
        return wait_for_turn(world, thread) ? world->world : NULL;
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
    if (forks > 0) {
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

/* It waits only for calls of the core, which always end. A whole turn may run a game's callbacks, which need not. */
static PyObject *before_fork(PyObject *module MAYBE_UNUSED, PyObject *args MAYBE_UNUSED) {
    forks++;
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
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_parent(PyObject *module MAYBE_UNUSED, PyObject *args MAYBE_UNUSED) {
    forks--;
    Py_RETURN_NONE;
}

/* The child has no other threads: not those of the pools, and not those that held a turn or waited for one. */
static PyObject *after_fork_in_child(PyObject *module MAYBE_UNUSED, PyObject *args MAYBE_UNUSED) {
    forks = 0;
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
