#include "binding.h"

#include <string.h>

static PyObject *errors; /* the module tfaai.errors */

PyObject *raise_error(tfaai_status status, const char *message) {
    const char *name = status == TFAAI_REFUSED ? "ContractError" : "TfaaiError";
    PyObject *type = status == TFAAI_NO_MEMORY
                         ? Py_NewRef(PyExc_MemoryError)
                         : PyObject_GetAttrString(errors, status == TFAAI_BAD_DATA ? "SnapshotError" : name);
    PyObject *text = type ? PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "replace") : NULL;
    if (text) {
        PyErr_SetObject(type, text);
    }
    Py_XDECREF(type);
    Py_XDECREF(text);
    return NULL;
}

PyObject *raise_status(tfaai_world *world, tfaai_status status) {
    return raise_error(status, tfaai_message(world));
}

PyObject *none_or_raise(tfaai_world *world, tfaai_status status) {
    return status == TFAAI_OK ? Py_NewRef(Py_None) : raise_status(world, status);
}

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec) {
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    return type && PyModule_AddType(module, type) == 0 ? type : NULL;
}

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "tfaai._core",
    .m_size = -1,
    .m_methods = formula_functions,
};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    errors = PyImport_ImportModule("tfaai.errors");
    PyObject *module = errors ? PyModule_Create(&definition) : NULL;
    if (module && (add_brain_type(module) < 0 || add_world_type(module) < 0 || add_handle_type(module) < 0 ||
                   add_formats(module) < 0 || add_sandbox(module) < 0 || watch_forks() < 0 ||
                   PyModule_AddFunctions(module, check_functions) < 0)) {
        Py_CLEAR(module);
    }
    return module;
}
