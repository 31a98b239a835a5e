/* The threads that share a world's step. They never touch Python. */
#include "binding.h"

#include <pythread.h>
#include <stdlib.h>

#include "platform.h"

typedef struct Worker {
    Pool *pool;
    int32_t number;
    PyThread_type_lock go, done; /* each is released to say so */
} Worker;

struct Pool {
    tfaai_task *task; /* NULL tells the workers to end */
    void *step;
    int32_t count;
    volatile int32_t taken, from_front, from_back;
    int32_t worker_count;
    Worker workers[TFAAI_MOST_THREADS];
};

/* Threads start from opposite ends, so that a squad tends to stay in one core's cache. */
static void take_tasks(Pool *pool, int32_t thread) {
    while (tf_add_atomically(&pool->taken, 1) <= pool->count) {
        const int32_t task = thread % 2 ? pool->count - tf_add_atomically(&pool->from_back, 1)
                                        : tf_add_atomically(&pool->from_front, 1) - 1;
        pool->task(pool->step, task, thread);
    }
}

static void work(void *argument) {
    const Worker *worker = argument;
    for (bool goes_on = true; goes_on;) {
        PyThread_acquire_lock(worker->go, WAIT_LOCK);
        goes_on = worker->pool->task != NULL;
        if (goes_on) {
            take_tasks(worker->pool, worker->number);
        }
        PyThread_release_lock(worker->done);
    }
}

static PyThread_type_lock held_lock(void) {
    PyThread_type_lock lock = PyThread_allocate_lock();
    if (lock) {
        PyThread_acquire_lock(lock, WAIT_LOCK);
    }
    return lock;
}

static void free_held_lock(PyThread_type_lock lock) {
    if (lock) {
        PyThread_release_lock(lock);
        PyThread_free_lock(lock);
    }
}

void start_pool(WorldObject *world) {
    if (world->pool || world->threads < 2) {
        return;
    }
    Pool *pool = world->pool = calloc(1, sizeof *pool);
    while (pool && pool->worker_count + 1 < world->threads) {
        Worker *worker = &pool->workers[pool->worker_count];
        *worker = (Worker){pool, pool->worker_count + 1, held_lock(), held_lock()};
        if (!worker->go || !worker->done || PyThread_start_new_thread(work, worker) == (unsigned long)-1) {
            free_held_lock(worker->go);
            free_held_lock(worker->done);
            return;
        }
        pool->worker_count++;
    }
}

static void run_workers(Pool *pool, int32_t workers) {
    for (int32_t at = 0; at < workers; at++) {
        PyThread_release_lock(pool->workers[at].go);
    }
    if (pool->task) {
        take_tasks(pool, 0);
    }
    for (int32_t at = 0; at < workers; at++) {
        PyThread_acquire_lock(pool->workers[at].done, WAIT_LOCK);
    }
}

void stop_pool(WorldObject *world) {
    Pool *pool = world->pool;
    if (!pool) {
        return;
    }
    pool->task = NULL;
    run_workers(pool, pool->worker_count);
    for (int32_t at = 0; at < pool->worker_count; at++) {
        free_held_lock(pool->workers[at].go);
        free_held_lock(pool->workers[at].done);
    }
    free(pool);
    world->pool = NULL;
}

void run_tasks(void *context, tfaai_task *task, void *step, int32_t count) {
    Pool *pool = ((WorldObject *)context)->pool;
    if (!pool) {
        for (int32_t number = 0; number < count; number++) {
            task(step, number, 0);
        }
        return;
    }
    pool->task = task;
    pool->step = step;
    pool->count = count;
    pool->taken = pool->from_front = pool->from_back = 0;
    run_workers(pool, pool->worker_count < count ? pool->worker_count : count - 1);
}
