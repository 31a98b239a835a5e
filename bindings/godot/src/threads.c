/* Runs the tasks of a step on Godot's WorkerThreadPool. */
#include "binding.h"

#include <stdatomic.h>

typedef struct Tasks {
    tfaai_task *task;
    void *step;
    int32_t count;
    atomic_int next;
} Tasks;

/* Godot gives each worker a different number, which is thus fit to be the core's `thread`. */
static void work(void *context, uint32_t worker) {
    Tasks *tasks = context;
    for (int at = atomic_fetch_add(&tasks->next, 1); at < tasks->count; at = atomic_fetch_add(&tasks->next, 1)) {
        tasks->task(tasks->step, at, (int32_t)worker);
    }
}

void run_tasks(void *context, tfaai_task *task, void *step, int32_t count) {
    const int32_t helpers = ((const Instance *)context)->threads - 1;
    Tasks tasks = {task, step, count, 0};
    if (helpers < 1 || count < 2) {
        work(&tasks, 0);
        return;
    }
    Text pool_name = new_name("WorkerThreadPool");
    Text wait = new_name("wait_for_group_task_completion");
    Text description = new_string("tfaai");
    GDExtensionObjectPtr object = godot.global_get_singleton(&pool_name);
    Variant pool = NOTHING;
    godot.get_variant_from_type_constructor(TYPE(OBJECT))(&pool, &object);
    const Variant group = from_whole(
        godot.worker_thread_pool_add_native_group_task(object, work, &tasks, helpers, helpers, true, &description));
    work(&tasks, (uint32_t)helpers);
    call_method(&pool, &wait, &group);
    godot.variant_destroy(&pool);
    free_string(&description);
    free_name(&wait);
    free_name(&pool_name);
}
