/* World's methods for edited brains: to reload one, to open a save with some, and to tell what was lost. */
#include "binding.h"

#include "reload.h"
#include "tools.h"

WORLD_METHOD(find_replaced) {
    PyObject *edit = NULL;
    tfaai_brain *replacing = NULL;
    tfaai_brain *replaced = NULL;
    PARSE("O!O&", brain_type, &edit, to_brain, &replacing);
    CHECK(tf_find_replaced(world, ((BrainObject *)edit)->brain, replacing, &replaced));
    return replaced ? brain_object(replaced) : Py_NewRef(Py_None);
}

WORLD_METHOD(reload) {
    tfaai_brain *edit = NULL;
    tfaai_brain *replacing = NULL;
    PARSE("O&O&", to_brain, &edit, to_brain, &replacing);
    CHECK(tfaai_reload(world, edit, replacing));
    self->edition++;
    Py_RETURN_NONE;
}

WORLD_METHOD(restore_patched) {
    Items data = {.item_size = 1};
    PyObject *given = NULL;
    PARSE("O&O!", to_items, &data, &PyTuple_Type, &given);
    const Py_ssize_t count = PyTuple_Size(given);
    tfaai_brain **brains = PyMem_Calloc((size_t)count + 1, sizeof(tfaai_brain *));
    bool is_read = brains != NULL || PyErr_NoMemory();
    for (Py_ssize_t at = 0; brains && is_read && at < count; at++) {
        is_read = to_brain(PyTuple_GetItem(given, at), &brains[at]);
    }
    PyObject *result =
        is_read ? none_or_raise(world, tfaai_restore_patched(world, data.start, data.count, brains, (int32_t)count))
                : NULL;
    self->edition++;
    PyMem_Free((void *)brains);
    release_items(&data);
    return result;
}

WORLD_METHOD(foresee_losses) {
    PyObject *old = NULL;
    PyObject *edit = NULL;
    PARSE("O!O!", brain_type, &old, brain_type, &edit);
    return none_or_raise(world, tf_foresee_losses(world, ((BrainObject *)old)->brain, ((BrainObject *)edit)->brain));
}

/* A long message may have been cut within a character. */
static PyObject *loss_object(const tfaai_loss *loss) {
    const Py_ssize_t size = (Py_ssize_t)tf_text_size(loss->message);
    return Py_BuildValue("iiiNNN", (int)loss->kind, (int)loss->scope, loss->members, text_object(loss->brain),
                         PyUnicode_DecodeUTF8(loss->name, (Py_ssize_t)tf_text_size(loss->name), "replace"),
                         PyUnicode_DecodeUTF8(loss->message, size, "replace"));
}

WORLD_METHOD(losses) {
    int32_t count = 0;
    tfaai_loss *found = NULL;
    PARSE("");
    CHECK(tfaai_losses(world, NULL, 0, &count));
    PyObject *array = new_array((size_t)count, sizeof *found, &found);
    array = array ? array_or_raise(array, world, tfaai_losses(world, found, count, &count)) : NULL;
    PyObject *list = array ? PyList_New(count) : NULL;
    for (int32_t at = 0; list && at < count; at++) {
        PyObject *loss = loss_object(&found[at]);
        if (!loss || PyList_SetItem(list, at, loss) < 0) {
            Py_CLEAR(list);
        }
    }
    Py_XDECREF(array);
    return list;
}

WORLD_METHOD(has_namesake) {
    tfaai_brain *brain = NULL;
    PARSE("O&", to_brain, &brain);
    return PyBool_FromLong(tfaai_has_namesake(world, brain));
}

PyMethodDef patch_methods[] = {
    METHOD(find_replaced),
    METHOD(reload),
    METHOD(restore_patched),
    METHOD(foresee_losses),
    METHOD(losses),
    METHOD(has_namesake),
    {0},
};
