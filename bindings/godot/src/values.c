/* Between C's values and Godot's. */
#include "binding.h"

Text new_name(const char *text) {
    Text name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void free_name(Text *name) {
    godot.variant_get_ptr_destructor(TYPE(STRING_NAME))(name);
}

Text new_string(const char *text) {
    Text string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

void free_string(Text *string) {
    godot.variant_get_ptr_destructor(TYPE(STRING))(string);
}

static Variant from_type(GDExtensionVariantType type, void *held) {
    Variant value = NOTHING;
    godot.get_variant_from_type_constructor(type)(&value, held);
    return value;
}

Variant from_flag(bool flag) {
    GDExtensionBool held = flag;
    return from_type(TYPE(BOOL), &held);
}

Variant from_whole(int64_t whole) {
    return from_type(TYPE(INT), &whole);
}

Variant from_number(double number) {
    return from_type(TYPE(FLOAT), &number);
}

Variant from_text(const char *text) {
    if (!text) {
        return NOTHING;
    }
    Text string = new_string(text);
    const Variant value = from_type(TYPE(STRING), &string);
    free_string(&string);
    return value;
}

Variant empty(GDExtensionVariantType type) {
    Variant value = NOTHING;
    GDExtensionCallError error;
    godot.variant_construct(type, &value, NULL, 0, &error);
    return value;
}

Variant call_method(const Variant *self, const Text *name, const Variant *argument) {
    Variant returned = NOTHING;
    GDExtensionCallError error;
    const GDExtensionConstVariantPtr arguments[] = {argument};
    godot.variant_call((Variant *)self, name, arguments, argument != NULL, &returned, &error);
    return returned;
}

void append(Variant *array, Variant item) {
    call_method(array, &godot.append, &item);
    godot.variant_destroy(&item);
}

Variant array_of(const Variant *items, size_t count) {
    Variant array = empty(TYPE(ARRAY));
    for (size_t at = 0; at < count; at++) {
        append(&array, items[at]);
    }
    return array;
}

void *inside(const Variant *value, GDExtensionVariantType type) {
    return godot.variant_get_ptr_internal_getter(type)((Variant *)value);
}

size_t size_of(const Variant *array) {
    const Variant size = call_method(array, &godot.size, NULL);
    return (size_t)(*(const int64_t *)inside(&size, TYPE(INT)));
}

const void *items_of(const Variant *array, GDExtensionVariantType type) {
    const void *packed = inside(array, type);
    switch (type) {
    case TYPE(PACKED_BYTE_ARRAY):
        return godot.packed_byte_array_operator_index_const(packed, 0);
    case TYPE(PACKED_INT32_ARRAY):
        return godot.packed_int32_array_operator_index_const(packed, 0);
    case TYPE(PACKED_INT64_ARRAY):
        return godot.packed_int64_array_operator_index_const(packed, 0);
    case TYPE(PACKED_FLOAT32_ARRAY):
        return godot.packed_float32_array_operator_index_const(packed, 0);
    default:
        return godot.packed_float64_array_operator_index_const(packed, 0);
    }
}

void *new_packed(GDExtensionVariantType type, size_t count, Variant *array) {
    *array = empty(type);
    if (count == 0) {
        return array; /* any aligned address will do */
    }
    const Variant size = from_whole((int64_t)count);
    call_method(array, &godot.resize, &size);
    if (size_of(array) != count) {
        godot.variant_destroy(array);
        *array = NOTHING;
        return NULL;
    }
    return (void *)items_of(array, type); /* no other array shares them yet */
}
