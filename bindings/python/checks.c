/* Holds values to the core's rule for their keys, for callers that must know before they write any. */
#include "binding.h"

#include "blackboard.h"

/* To count has no early exit, so it runs on vectors. */
TF_INLINE void count_fitting_loops(const Bounds *given, const double *values, size_t count, size_t *fitting) {
    const Bounds bounds = *given;
    size_t found = 0;
    for (size_t at = 0; at < count; at++) {
        found += fits(&bounds, values[at]) ? 1 : 0;
    }
    *fitting = found;
}
TF_ON_VECTORS(count_fitting, (const Bounds *given, const double *values, size_t count, size_t *fitting),
              (given, values, count, fitting))

static PyObject *find_misfit(const tfaai_brain *brain, const int32_t *keys, size_t key_count, const double *values,
                             size_t each) {
    for (size_t nth = 0; nth < key_count; nth++) {
        if (!brain || !tfaai_describe_key(brain, keys[nth])) {
            return PyErr_Format(PyExc_IndexError, "The brain has no key %d.", (int)keys[nth]);
        }
        const Bounds *bounds = &brain->bounds[keys[nth]];
        size_t fitting = 0;
        count_fitting(brain->is_wide, bounds, values + nth * each, each, &fitting);
        for (size_t at = nth * each; fitting < each && at < (nth + 1) * each; at++) {
            if (!fits(bounds, values[at])) {
                return PyLong_FromSize_t(at);
            }
        }
    }
    return PyLong_FromLong(TFAAI_NONE);
}

/* `values` has equally many for each key in turn. Gives the place of the first that its key refuses, or -1. */
static PyObject *first_misfit(PyObject *module MAYBE_UNUSED, PyObject *args) {
    tfaai_brain *brain = NULL;
    Items keys = {.item_size = sizeof(int32_t)};
    Items values = {.item_size = sizeof(double)};
    PARSE("O&O&O&", to_brain, &brain, to_items, &keys, to_items, &values);
    const size_t each = keys.count ? values.count / keys.count : 0;
    PyObject *place = NULL;
    if (has_items(&values, keys.count * each)) {
        place = find_misfit(brain, keys.start, keys.count, values.start, each);
    }
    release_items(&keys);
    release_items(&values);
    return place;
}

PyMethodDef check_functions[] = {METHOD(first_misfit), {0}};
