/* The core's formulas as functions of the module, so that Python has no second copy of any. */
#include "binding.h"

#include <string.h>

#include "blackboard.h"
#include "maths.h"
#include "random.h"
#include "rules.h"

typedef struct Formula {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} Formula;

static const Formula FORMULAS[] = {
    {"log", tf_log, NULL},
    {"exp", tf_exp, NULL},
    {"sin", tf_sin, NULL},
    {"cos", tf_cos, NULL},
    {"pow", NULL, tf_pow},
    {"atan2", NULL, tf_atan2},
    {"share_of_gap", tf_share_of_gap, NULL},
    {NULL, NULL, NULL},
};

static PyObject *apply(PyObject *module MAYBE_UNUSED, PyObject *args) {
    const char *name = NULL;
    Items xs = {.item_size = sizeof(double)};
    Items ys = {.item_size = sizeof(double)};
    double *out = NULL;
    PARSE("sO&O&", &name, to_items, &xs, to_items, &ys);
    const Formula *formula = FORMULAS;
    while (formula->name && strcmp(formula->name, name) != 0) {
        formula++;
    }
    PyObject *array = NULL;
    if (!formula->name) {
        PyErr_Format(PyExc_ValueError, "There is no formula '%s'.", name);
    } else if (has_items(&ys, formula->of_two ? xs.count : 0)) {
        array = new_array(xs.count, sizeof *out, &out);
    }
    for (size_t at = 0; array && at < xs.count; at++) {
        const double x = ((const double *)xs.start)[at];
        out[at] = formula->of_two ? formula->of_two(x, ((const double *)ys.start)[at]) : formula->of_one(x);
    }
    release_items(&xs);
    release_items(&ys);
    return array;
}

static PyObject *memberships(PyObject *module MAYBE_UNUSED, PyObject *args) {
    Items knots = {.item_size = sizeof(Knot)};
    Items xs = {.item_size = sizeof(double)};
    int is_trapezoid = 0;
    double steepness = 0;
    double *out = NULL;
    PARSE("O&pO&d", to_items, &knots, &is_trapezoid, to_items, &xs, &steepness);
    const size_t needed = is_trapezoid ? 4 : Py_MAX(knots.count, 1);
    PyObject *array = has_items(&knots, needed) ? new_array(xs.count, sizeof *out, &out) : NULL;
    for (size_t at = 0; array && at < xs.count; at++) {
        out[at] = tf_membership(is_trapezoid ? OP_TRAPEZOID : OP_KNOTS, knots.start, (int32_t)knots.count,
                                ((const double *)xs.start)[at], steepness);
    }
    release_items(&knots);
    release_items(&xs);
    return array;
}

/* None if a key of this type and range refuses the value. */
static PyObject *stored_value_of(PyObject *module MAYBE_UNUSED, PyObject *args) {
    int type = 0;
    tfaai_key_info key = {0};
    double value = 0;
    PARSE("iddd", &type, &key.low, &key.high, &value);
    key.type = (tfaai_type)type;
    const Bounds bounds = tf_bounds_of(&key);
    return fits(&bounds, value) ? PyFloat_FromDouble(stored_value(&bounds, value)) : Py_NewRef(Py_None);
}

static PyObject *fold_gene(PyObject *module MAYBE_UNUSED, PyObject *args) {
    unsigned seed = 0;
    const char *name = NULL;
    double gene = 0;
    PARSE("Isd", &seed, &name, &gene);
    return PyLong_FromUnsignedLong(tf_fold_gene(seed, name, gene));
}

static PyObject *fnv1a(PyObject *module MAYBE_UNUSED, PyObject *args) {
    const char *bytes = NULL;
    Py_ssize_t size = 0;
    PARSE("y#", &bytes, &size);
    return PyLong_FromUnsignedLong(tf_fnv1a(FNV_START, bytes, (size_t)size));
}

static PyObject *stream_start(PyObject *module MAYBE_UNUSED, PyObject *args) {
    unsigned genome_seed = 0;
    unsigned long long seed = 0;
    unsigned id = 0;
    PARSE("IKI", &genome_seed, &seed, &id);
    return PyLong_FromUnsignedLong(tf_stream_start(genome_seed, seed, id));
}

/* Gives the stream's next state, and its number. */
static PyObject *draw(PyObject *module MAYBE_UNUSED, PyObject *args) {
    unsigned state = 0;
    PARSE("I", &state);
    uint32_t stream = state;
    const unsigned number = next_random(&stream);
    return Py_BuildValue("II", (unsigned)stream, number);
}

PyMethodDef formula_functions[] = {
    METHOD(apply),
    METHOD(memberships),
    {"stored_value", stored_value_of, METH_VARARGS, NULL},
    METHOD(fold_gene),
    METHOD(fnv1a),
    METHOD(stream_start),
    METHOD(draw),
    {0},
};
