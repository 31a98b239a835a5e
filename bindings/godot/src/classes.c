/* Registers a table of methods as a class that extends RefCounted, and reports their failures. */
#include "binding.h"

#include <string.h>

Variant fail(Call *call, tfaai_status status, const char *message) {
    Instance *self = call->self;
    const size_t most = sizeof self->error.message - 1;
    const size_t length = strlen(message) < most ? strlen(message) : most;
    memmove(self->error.message, message, length);
    self->error.message[length] = '\0';
    self->status = status;
    return NOTHING;
}

Variant refuse(Call *call, const char *message) {
    return fail(call, TFAAI_REFUSED, message);
}

Variant lack_memory(Call *call) {
    return fail(call, TFAAI_NO_MEMORY, "There is not enough memory.");
}

Variant result(Call *call, tfaai_status status, Variant value) {
    if (status == TFAAI_OK) {
        return value;
    }
    godot.variant_destroy(&value);
    return fail(call, status, tfaai_message(call->world));
}

Variant done(Call *call, tfaai_status status) {
    return result(call, status, from_flag(true));
}

static Variant last_message(Call *call) {
    return from_text(call->self->error.message);
}

static Variant last_status(Call *call) {
    return from_whole(call->self->status);
}

/* Every class has these, and they may be called at any time. */
static const Method error_methods[] = {
    {"message", "", last_message, false},
    {"status", "", last_status, false},
    {0},
};

static Variant run_method(const Method *method, Call *call, const GDExtensionConstVariantPtr *given, int64_t count) {
    const bool is_open = call->self->brain || call->self->world;
    if (method->is_opener && is_open) {
        return refuse(call, "This object is already in use.");
    }
    if (!method->is_opener && !is_open && method->run != last_message && method->run != last_status) {
        return fail(call, TFAAI_GONE, call->self->class->if_empty);
    }
    return read_arguments(call, method->signature, given, count) ? method->run(call) : NOTHING;
}

static void on_call(void *method, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr *given,
                    GDExtensionInt count, GDExtensionVariantPtr returned, GDExtensionCallError *error) {
    Argument arguments[MOST_ARGUMENTS];
    Instance *self = instance;
    Call call = {.self = self, .world = self->world, .in = arguments};
    Variant value = run_method(method, &call, given, count);
    free_scratch(&call);
    /* Godot's own Variant may be shorter than ours, so Godot does the copying. */
    godot.variant_new_copy(returned, &value);
    godot.variant_destroy(&value);
    error->error = GDEXTENSION_CALL_OK;
}

static GDExtensionObjectPtr create_instance(void *class, GDExtensionBool notify) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    (void)notify; /* neither these classes nor RefCounted listen for it */
    Instance *self = godot.mem_alloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (Instance){.class = class};
    Text parent = new_name("RefCounted");
    Text name = new_name(self->class->name);
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&parent);
    godot.object_set_instance(object, &name, self);
    godot.object_set_instance_binding(object, godot.library, self, &no_callbacks);
    free_name(&parent);
    free_name(&name);
    return object;
}

static void free_instance(void *class, GDExtensionClassInstancePtr instance) {
    Instance *self = instance;
    (void)class;
    tfaai_destroy_world(self->world);
    tfaai_release_brain(self->brain);
    godot.mem_free(self);
}

/* Each takes any arguments, so Godot always calls it with Variants, and read_arguments() is the only check. */
static void register_methods(const Text *class_name, const Method *methods) {
    enum {
        NULL_MEANS_ANY_TYPE = 1 << 17
    };
    Text no_name = new_name("");
    Text no_hint = new_string("");
    GDExtensionPropertyInfo any = {
        .name = &no_name, .class_name = &no_name, .hint_string = &no_hint, .usage = NULL_MEANS_ANY_TYPE};
    for (const Method *method = methods; method && method->name; method++) {
        Text name = new_name(method->name);
        const GDExtensionClassMethodInfo info = {
            .name = &name,
            .method_userdata = (void *)method,
            .call_func = on_call,
            .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
            .has_return_value = true,
            .return_value_info = &any,
        };
        godot.classdb_register_extension_class_method(godot.library, class_name, &info);
        free_name(&name);
    }
    free_name(&no_name);
    free_string(&no_hint);
}

void register_class(const Class *class) {
    Text parent = new_name("RefCounted");
    Text name = new_name(class->name);
    const GDExtensionClassCreationInfo4 info = {
        .is_exposed = true,
        .create_instance_func = create_instance,
        .free_instance_func = free_instance,
        .class_userdata = (void *)class,
    };
    godot.classdb_register_extension_class4(godot.library, &name, &parent, &info);
    register_methods(&name, error_methods);
    for (size_t at = 0; at < METHOD_LISTS; at++) {
        register_methods(&name, class->methods[at]);
    }
    free_name(&parent);
    free_name(&name);
}

void unregister_class(const Class *class) {
    Text name = new_name(class->name);
    godot.classdb_unregister_extension_class(godot.library, &name);
    free_name(&name);
}
