/* World's methods for recording. */
#include "binding.h"

#include "tools.h"

WORLD_METHOD(start_recording) {
    PARSE("");
    return none_or_raise(world, tfaai_start_recording(world));
}

/* Gives the bytes, and the message of a failure or None, since a failure too may leave whole blocks. */
WORLD_METHOD(take_recording) {
    int take = 0;
    const void *bytes = NULL;
    size_t size = 0;
    PARSE("i", &take);
    const tfaai_status status = tfaai_take_recording(world, (tfaai_take)take, &bytes, &size);
    PyObject *taken = PyBytes_FromStringAndSize(size ? bytes : "", (Py_ssize_t)size);
    return Py_BuildValue("NN", taken, text_object(status == TFAAI_OK ? NULL : tfaai_message(world)));
}

WORLD_METHOD(drop_recording) {
    PARSE("");
    tfaai_drop_recording(world);
    Py_RETURN_NONE;
}

WORLD_METHOD(limit_recording) {
    unsigned long long file = 0;
    unsigned long long section = 0;
    PARSE("KK", &file, &section);
    tf_limit_recording(world, file, section);
    Py_RETURN_NONE;
}

WORLD_METHOD(record_name) {
    Handle who = 0;
    const char *name = NULL;
    PARSE("Ky", &who, &name);
    return none_or_raise(world, tfaai_record_name(world, who, name));
}

/* The texts of a tuple of bytes, which must outlive them. Free the result with PyMem_Free. */
static const char **texts_of(PyObject *tuple) {
    const char **texts = PyMem_Calloc((size_t)PyTuple_Size(tuple) + 1, sizeof *texts);
    if (!texts) {
        PyErr_NoMemory();
    }
    for (Py_ssize_t at = 0; texts && at < PyTuple_Size(tuple); at++) {
        texts[at] = PyBytes_AsString(PyTuple_GetItem(tuple, at));
        if (!texts[at]) {
            PyMem_Free((void *)texts);
            texts = NULL;
        }
    }
    return texts;
}

WORLD_METHOD(record_map) {
    PyObject *lists[4] = {0};
    const char **texts[4] = {0};
    tfaai_map map = {0};
    PARSE("O!O!O!O!d", &PyTuple_Type, &lists[0], &PyTuple_Type, &lists[1], &PyTuple_Type, &lists[2], &PyTuple_Type,
          &lists[3], &map.cell);
    bool is_read = true;
    for (int list = 0; is_read && list < 4; list++) {
        texts[list] = texts_of(lists[list]);
        is_read = texts[list] != NULL;
    }
    map.rows = texts[0];
    map.marks = texts[1];
    map.meanings = texts[2];
    map.teams = texts[3];
    map.row_count = (int32_t)PyTuple_Size(lists[0]);
    map.mark_count = (int32_t)Py_MIN(PyTuple_Size(lists[1]), PyTuple_Size(lists[2]));
    map.team_count = (int32_t)PyTuple_Size(lists[3]);
    PyObject *result = is_read ? none_or_raise(world, tfaai_record_map(world, &map)) : NULL;
    for (int list = 0; list < 4; list++) {
        PyMem_Free((void *)texts[list]);
    }
    return result;
}

/* `labels` is empty, or has one for each body. */
WORLD_METHOD(record_bodies) {
    Items values = {.item_size = sizeof(float)};
    PyObject *labels = NULL;
    PARSE("O&O!", to_items, &values, &PyTuple_Type, &labels);
    const size_t fields = sizeof(tfaai_body) / sizeof(float);
    const size_t labelled = (size_t)PyTuple_Size(labels);
    const size_t count = labelled ? labelled : values.count / fields;
    const char **texts = has_items(&values, count * fields) ? texts_of(labels) : NULL;
    PyObject *result =
        texts ? none_or_raise(world, tfaai_record_bodies(world, values.start, labelled ? texts : NULL, (int32_t)count))
              : NULL;
    PyMem_Free((void *)texts);
    release_items(&values);
    return result;
}

PyMethodDef recording_methods[] = {
    METHOD(start_recording), METHOD(take_recording), METHOD(drop_recording), METHOD(limit_recording),
    METHOD(record_name),     METHOD(record_map),     METHOD(record_bodies),  {0},
};
