/* World's methods for keys, offers and events. */
#include "binding.h"

WORLD_METHOD(get) {
    Handle who = 0;
    int key = 0;
    double value = 0;
    PARSE("Ki", &who, &key);
    CHECK(tfaai_get(world, who, key, &value));
    return PyFloat_FromDouble(value);
}

WORLD_METHOD(write_keys) {
    Handle who = 0;
    Items keys = {.item_size = sizeof(int32_t)};
    Items values = {.item_size = sizeof(double)};
    PARSE("KO&O&", &who, to_items, &keys, to_items, &values);
    const tfaai_status status = tfaai_write(world, who, keys.start, (int32_t)keys.count, values.start, values.count);
    release_items(&keys);
    release_items(&values);
    return none_or_raise(world, status);
}

WORLD_METHOD(read_keys) {
    Handle who = 0;
    Items keys = {.item_size = sizeof(int32_t)};
    Py_ssize_t size = 0;
    double *values = NULL;
    PARSE("KO&n", &who, to_items, &keys, &size);
    PyObject *array = new_array((size_t)size, sizeof *values, &values);
    if (array) {
        array =
            array_or_raise(array, world, tfaai_read(world, who, keys.start, (int32_t)keys.count, values, (size_t)size));
    }
    release_items(&keys);
    return array;
}

WORLD_METHOD(world_key) {
    int number = 0;
    PARSE("i", &number);
    const tfaai_key_info *key = tfaai_describe_world_key(world, number);
    return key ? key_object(key) : Py_NewRef(Py_None);
}

WORLD_METHOD(set_world_key) {
    const char *name = NULL;
    double value = 0;
    PARSE("sd", &name, &value);
    return none_or_raise(world, tfaai_set_world_key(world, name, value));
}

WORLD_METHOD(get_world_key) {
    const char *name = NULL;
    double value = 0;
    PARSE("s", &name);
    CHECK(tfaai_get_world_key(world, name, &value));
    return PyFloat_FromDouble(value);
}

WORLD_METHOD(offer) {
    Handle who = 0;
    int target = 0;
    int candidates = 0;
    Items ids = {.item_size = sizeof(int64_t)};
    Items values = {.item_size = sizeof(double)};
    tfaai_member member;
    PARSE("KiiO&O&", &who, &target, &candidates, to_items, &ids, to_items, &values);
    tfaai_status status = tfaai_describe(world, who, &member);
    if (status == TFAAI_OK && has_items(&ids, members_in(&member, TFAAI_AGENT) * (size_t)candidates)) {
        status = tfaai_offer(world, who, target, candidates, ids.start, values.start, values.count);
    }
    release_items(&ids);
    release_items(&values);
    return PyErr_Occurred() ? NULL : none_or_raise(world, status);
}

WORLD_METHOD(offer_to_world) {
    tfaai_brain *brain = NULL;
    int target = 0;
    int candidates = 0;
    Items ids = {.item_size = sizeof(int64_t)};
    Items values = {.item_size = sizeof(double)};
    PARSE("O&iiO&O&", to_brain, &brain, &target, &candidates, to_items, &ids, to_items, &values);
    PyObject *result = NULL;
    if (has_items(&ids, (size_t)candidates)) {
        result = none_or_raise(
            world, tfaai_offer_to_world(world, brain, target, candidates, ids.start, values.start, values.count));
    }
    release_items(&ids);
    release_items(&values);
    return result;
}

WORLD_METHOD(send_event) {
    Handle who = 0;
    int event = 0;
    Items mask = {.item_size = sizeof(bool)};
    tfaai_member member;
    PARSE("KiO&", &who, &event, to_items, &mask);
    tfaai_status status = tfaai_describe(world, who, &member);
    if (status == TFAAI_OK && (!mask.start || has_items(&mask, members_in(&member, TFAAI_AGENT)))) {
        status = tfaai_send(world, who, event, mask.start);
    }
    release_items(&mask);
    return PyErr_Occurred() ? NULL : none_or_raise(world, status);
}

PyMethodDef sense_methods[] = {
    METHOD(get),           METHOD(write_keys), METHOD(read_keys),      METHOD(world_key),  METHOD(set_world_key),
    METHOD(get_world_key), METHOD(offer),      METHOD(offer_to_world), METHOD(send_event), {0},
};
