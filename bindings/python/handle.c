/* `_core.Handle`, the base of Agent and Squad: what a host does to every agent on every step, without the cost of
 * calling a Python method. It writes a plain number or a tuple of them, and reads the top state. It leaves every other
 * case, and every error, to the subclass's `_write` and `_find_top_state`. */
#include "binding.h"

#include <pythread.h>

typedef struct HandleObject {
    PyObject base;
    WorldObject *world;
    tfaai_handle handle;
    uint64_t edition; /* of the world, when the next two were given */
    PyObject *keys;   /* from the name of each key that takes a number to its own number, and a point's to three */
    PyObject *states; /* the top-level states' names */
} HandleObject;

/* Nothing here lets go of the GIL, so a world that is in no other thread's turn can be called at once. */
static bool is_ready(const HandleObject *self) {
    const WorldObject *world = self->world;
    return world && self->edition == world->edition &&
           (world->depth == 0 || world->holder == PyThread_get_thread_ident());
}

static bool read_real(PyObject *value, double *real) {
    int is_too_large = 0;
    if (PyFloat_Check(value)) {
        *real = PyFloat_AsDouble(value);
    } else if (PyLong_CheckExact(value) || PyBool_Check(value)) {
        *real = (double)PyLong_AsLongLongAndOverflow(value, &is_too_large);
    } else {
        return false;
    }
    return !is_too_large;
}

static bool store_point(const HandleObject *self, PyObject *numbers, PyObject *value) {
    const Py_ssize_t size = PyTuple_CheckExact(value) ? PyTuple_Size(value) : 0;
    int32_t keys[3];
    double point[3] = {0, 0, 0};
    bool is_plain = (size == 2 || size == 3) && PyTuple_Size(numbers) == 3;
    for (Py_ssize_t axis = 0; is_plain && axis < 3; axis++) {
        keys[axis] = (int32_t)PyLong_AsLong(PyTuple_GetItem(numbers, axis));
        is_plain = axis >= size || read_real(PyTuple_GetItem(value, axis), &point[axis]);
    }
    return is_plain && tfaai_write(self->world->world, self->handle, keys, 3, point, 3) == TFAAI_OK;
}

static bool store(const HandleObject *self, PyObject *key, PyObject *value) {
    PyObject *number = is_ready(self) && PyUnicode_CheckExact(key) ? PyDict_GetItem(self->keys, key) : NULL;
    double real = 0;
    if (number && PyTuple_CheckExact(number)) {
        return store_point(self, number, value);
    }
    return number && read_real(value, &real) &&
           tfaai_set(self->world->world, self->handle, (int32_t)PyLong_AsLong(number), real) == TFAAI_OK;
}

static int set_item(PyObject *self, PyObject *key, PyObject *value) {
    if (!value) {
        PyErr_SetString(PyExc_TypeError, "A key cannot be deleted.");
        return -1;
    }
    if (store((HandleObject *)self, key, value)) {
        return 0;
    }
    PyObject *result = PyObject_CallMethod(self, "_write", "OO", key, value);
    Py_XDECREF(result);
    return result ? 0 : -1;
}

static PyObject *get_top_state(PyObject *object, void *closure MAYBE_UNUSED) {
    const HandleObject *self = (HandleObject *)object;
    int32_t state = TFAAI_NONE;
    if (is_ready(self) &&
        tfaai_states(self->world->world, self->handle, tfaai_scope_of(self->handle), &state) == TFAAI_OK) {
        return Py_XNewRef(state == TFAAI_NONE ? Py_None : PyTuple_GetItem(self->states, state));
    }
    return PyObject_CallMethod(object, "_find_top_state", NULL);
}

static void let_go(HandleObject *self) {
    Py_CLEAR(self->world);
    Py_CLEAR(self->keys);
    Py_CLEAR(self->states);
}

static PyObject *bind(PyObject *object, PyObject *args) {
    HandleObject *self = (HandleObject *)object;
    PyObject *world = NULL;
    PyObject *keys = NULL;
    PyObject *states = NULL;
    Handle handle = 0;
    PARSE("O!KO!O!", world_type, &world, &handle, &PyDict_Type, &keys, &PyTuple_Type, &states);
    if (tfaai_scope_of(handle) == TFAAI_CROWD) {
        return PyErr_Format(PyExc_TypeError, "A crowd has no top state.");
    }
    let_go(self);
    self->handle = handle;
    self->keys = Py_NewRef(keys);
    self->states = Py_NewRef(states);
    self->world = (WorldObject *)Py_NewRef(world);
    self->edition = self->world->edition;
    Py_RETURN_NONE;
}

/* No field refers to a handle, so there is no cycle for the collector to find through them. */
static void destroy(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    let_go((HandleObject *)self);
    ((freefunc)(uintptr_t)PyType_GetSlot(type, Py_tp_free))(self); /* NOLINT(performance-no-int-to-ptr) */
    Py_DECREF(type);
}

int add_handle_type(PyObject *module) {
    static PyMethodDef methods[] = {{"_bind", bind, METH_VARARGS, NULL}, {0}};
    static PyGetSetDef properties[] = {
        {"_top_state", get_top_state, NULL, "The top-level state; None before the first step, and while dead.", NULL},
        {0},
    };
    PyType_Slot slots[] = {
        SLOT(Py_mp_ass_subscript, set_item),
        SLOT(Py_tp_dealloc, destroy),
        {Py_tp_getset, properties},
        {Py_tp_methods, methods},
        {0},
    };
    PyType_Spec spec = {"tfaai._core.Handle", sizeof(HandleObject), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    return add_type(module, &spec) ? 0 : -1;
}
