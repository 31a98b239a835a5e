/* Loading and unloading. */
#include "binding.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

Godot godot;

static void *allocate(void *context, size_t size) {
    (void)context;
    return godot.mem_alloc(size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    if (memory) {
        godot.mem_free(memory);
    }
}

const tfaai_allocator godot_allocator = {allocate, release, NULL};

static void initialize(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        godot.append = new_name("append");
        godot.resize = new_name("resize");
        godot.size = new_name("size");
        register_class(&brain_class);
        register_class(&world_class);
    }
}

static void deinitialize(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        unregister_class(&world_class);
        unregister_class(&brain_class);
        free_name(&godot.append);
        free_name(&godot.resize);
        free_name(&godot.size);
    }
}

/* Returns false, which Godot reports, if the engine lacks a function. */
EXPORTED GDExtensionBool tfaai_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *initialization) {
    bool has_all = true;
#define FIND(type, name)                                                                                               \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                                              \
    has_all &= godot.name != NULL;
    GODOT_FUNCTIONS(FIND)
#undef FIND
    godot.library = library;
    *initialization = (GDExtensionInitialization){
        .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
        .initialize = initialize,
        .deinitialize = deinitialize,
    };
    return has_all;
}
