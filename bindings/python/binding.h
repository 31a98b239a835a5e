/* The extension `tfaai._core`. It converts names and values, and decides nothing. tfaai/_core.pyi lists what
 * it offers. */
#ifndef TFAAI_BINDING_H
#define TFAAI_BINDING_H

#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030B0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "tfaai.h"

typedef struct Pool Pool;
typedef struct Waiter Waiter;

typedef struct BrainObject {
    PyObject base;
    tfaai_brain *brain;
} BrainObject;

/* The GIL guards every field. Only the thread whose turn it is may call `world`, and it may do so without the GIL. */
typedef struct WorldObject {
    PyObject base;
    tfaai_world *world;
    unsigned long holder; /* of the turn, if `depth` is above 0 */
    int depth;
    Waiter *waiters; /* the longest waiting first */
    Pool *pool;
    int32_t threads;
    uint64_t edition; /* changes whenever a member's brain may have. It stays 0 until the first reload. */
    struct WorldObject *previous, *next; /* among all worlds */
} WorldObject;

extern const tfaai_allocator host_allocator;
extern PyTypeObject *brain_type, *world_type;

/* module.c. Each sets the exception that goes with the status, and returns NULL. */
PyObject *raise_error(tfaai_status status, const char *message);
PyObject *raise_status(tfaai_world *world, tfaai_status status);
/* None, or that exception. */
PyObject *none_or_raise(tfaai_world *world, tfaai_status status);
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec);

/* values.c */
PyObject *text_object(const char *text); /* None for NULL */
PyObject *numbers_object(const int32_t *numbers, int32_t count);
PyObject *key_object(const tfaai_key_info *key);
/* A bytearray for the caller to fill. */
PyObject *new_array(size_t count, size_t item_size, void *start_address);
/* The array, or the exception after letting go of it. */
PyObject *array_or_raise(PyObject *array, tfaai_world *world, tfaai_status status);

/* An argument that is a contiguous, aligned array, or None. Convert it with "O&" and `to_items`, having set
 * `item_size`. */
typedef struct Items {
    size_t item_size;
    size_t count;
    const void *start;
    Py_buffer view;
} Items;

int to_items(PyObject *object, void *address);
void release_items(Items *items);
/* Raises ValueError unless there are that many. */
bool has_items(const Items *items, size_t count);

/* brain.c. The new object holds on to the brain. */
PyObject *brain_object(tfaai_brain *brain);
/* An "O&" converter to `tfaai_brain *`, which takes None for NULL. */
int to_brain(PyObject *object, void *brain);

/* turns.c. Calls on one world take turns. To enter waits for the turn, and gives NULL with an exception if
 * it cannot. */
tfaai_world *enter_world(PyObject *core_world);
void leave_world(PyObject *core_world);
/* For Python's exit, when another thread's callback may never return: waits a while, and then takes the turn. */
PyObject *seize_turn(PyObject *core_world, PyObject *nothing);
void list_world(WorldObject *world);
void unlist_world(WorldObject *world);
/* Lets other threads run during a long call. A fork waits until all such calls are over. */
PyThreadState *begin_long_call(void);
void end_long_call(PyThreadState *state);
int watch_forks(void);

/* pool.c. Starts the world's threads, unless they are running. With fewer than it asks for, a step still works. */
void start_pool(WorldObject *world);
void stop_pool(WorldObject *world);
void run_tasks(void *context, tfaai_task *task, void *step, int32_t count);

/* world.c. Takes over `world`. */
PyObject *world_object(tfaai_world *world);

/* Defines a method of World, whose body runs in its turn. */
#define WORLD_METHOD(name)                                                                                             \
    static PyObject *name##_in_turn(WorldObject *self, tfaai_world *world, PyObject *args);                            \
    static PyObject *name(PyObject *self, PyObject *args) {                                                            \
        tfaai_world *world = enter_world(self);                                                                        \
        if (!world) {                                                                                                  \
            return NULL;                                                                                               \
        }                                                                                                              \
        PyObject *result = name##_in_turn((WorldObject *)self, world, args);                                           \
        leave_world(self);                                                                                             \
        return result;                                                                                                 \
    }                                                                                                                  \
    static PyObject *name##_in_turn(WorldObject *self MAYBE_UNUSED, tfaai_world *world, PyObject *args)

#if defined(__GNUC__) || defined(__clang__)
#define MAYBE_UNUSED __attribute__((unused))
#else
#define MAYBE_UNUSED
#endif

/* Parses `args`, or returns from the function. */
#define PARSE(...)                                                                                                     \
    do {                                                                                                               \
        if (!PyArg_ParseTuple(args, __VA_ARGS__)) {                                                                    \
            return NULL;                                                                                               \
        }                                                                                                              \
    } while (0)

/* Returns from the function if the call fails. */
#define CHECK(call)                                                                                                    \
    do {                                                                                                               \
        const tfaai_status checked = (call);                                                                           \
        if (checked != TFAAI_OK) {                                                                                     \
            return raise_status(world, checked);                                                                       \
        }                                                                                                              \
    } while (0)

/* What "K" parses and builds. */
typedef unsigned long long Handle;

/* members.c. How many squads or agents of that scope a handle stands for. */
size_t members_in(const tfaai_member *member, tfaai_scope scope);

#define METHOD(name)                                                                                                   \
    { #name, name, METH_VARARGS, NULL }
/* ISO C has no conversion from a function to `void *`, which is what a type's slots hold. */
#define SLOT(number, function)                                                                                         \
    { number, (void *)(uintptr_t)(function) } /* NOLINT(performance-no-int-to-ptr) */

/* World's methods, from a file for each concern. Each list ends with an empty entry. */
extern PyMethodDef member_methods[], sense_methods[], request_methods[], recording_methods[], tool_methods[];
extern PyMethodDef formula_functions[], check_functions[], declaring_methods[], patch_methods[];

int add_brain_type(PyObject *module);
int add_world_type(PyObject *module);
int add_handle_type(PyObject *module);
int add_formats(PyObject *module);
int add_sandbox(PyObject *module);

#endif
