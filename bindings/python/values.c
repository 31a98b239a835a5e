/* Between C's values and Python's. */
#include "binding.h"

#include <string.h>

/* The core writes a zero within a text as C0 80. */
PyObject *text_object(const char *text) {
    if (!text) {
        Py_RETURN_NONE;
    }
    if (!strchr(text, '\xC0')) {
        return PyUnicode_FromString(text);
    }
    PyObject *spelled = PyBytes_FromString(text);
    PyObject *plain = spelled ? PyObject_CallMethod(spelled, "replace", "yy#", "\xC0\x80", "", (Py_ssize_t)1) : NULL;
    PyObject *decoded = plain ? PyUnicode_FromEncodedObject(plain, "utf-8", NULL) : NULL;
    Py_XDECREF(spelled);
    Py_XDECREF(plain);
    return decoded;
}

PyObject *numbers_object(const int32_t *numbers, int32_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (int32_t at = 0; tuple && at < count; at++) {
        PyObject *number = PyLong_FromLong(numbers[at]);
        if (!number || PyTuple_SetItem(tuple, at, number) < 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}

PyObject *key_object(const tfaai_key_info *key) {
    PyObject *values = PyTuple_New(key->value_count);
    for (int32_t at = 0; values && at < key->value_count; at++) {
        PyObject *value = text_object(key->values[at]);
        if (!value || PyTuple_SetItem(values, at, value) < 0) {
            Py_CLEAR(values);
        }
    }
    return Py_BuildValue("NiiidddN", text_object(key->name), (int)key->type, (int)key->scope, (int)key->writer,
                         key->low, key->high, key->initial, values);
}

PyObject *new_array(size_t count, size_t item_size, void *start_address) {
    static double nothing[8]; /* an empty bytearray's own memory is not aligned */
    if (item_size != 0 && count > (size_t)PY_SSIZE_T_MAX / item_size) {
        return PyErr_NoMemory();
    }
    PyObject *array = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * item_size));
    void *start = array && count * item_size > 0 ? (void *)PyByteArray_AsString(array) : (void *)nothing;
    memcpy(start_address, &start, sizeof start);
    return array;
}

PyObject *array_or_raise(PyObject *array, tfaai_world *world, tfaai_status status) {
    if (status == TFAAI_OK) {
        return array;
    }
    Py_XDECREF(array);
    return raise_status(world, status);
}

void release_items(Items *items) {
    if (items->view.obj) {
        PyBuffer_Release(&items->view);
    }
}

int to_items(PyObject *object, void *address) {
    Items *items = address;
    if (!object) { /* a later argument was wrong */
        release_items(items);
        return 0;
    }
    if (object == Py_None) {
        return 1;
    }
    if (PyObject_GetBuffer(object, &items->view, PyBUF_SIMPLE) < 0) {
        return 0;
    }
    items->count = (size_t)items->view.len / items->item_size;
    items->start = items->count ? items->view.buf : (const void *)items;
    const size_t alignment = items->item_size % 8 ? (items->item_size % 4 ? 1 : 4) : 8;
    if ((size_t)items->view.len % items->item_size != 0 || (uintptr_t)items->start % alignment != 0) {
        release_items(items);
        PyErr_SetString(PyExc_ValueError, "The array is not aligned, or has items of another size.");
        return 0;
    }
    return Py_CLEANUP_SUPPORTED;
}

bool has_items(const Items *items, size_t count) {
    if (items->count != count) {
        PyErr_Format(PyExc_ValueError, "The array has %zu items, not %zu.", items->count, count);
    }
    return items->count == count;
}
