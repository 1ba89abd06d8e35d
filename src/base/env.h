/* A handle's link to its caller: memory, progress, limits, counters and the last error. */
#ifndef TS_ENV_H
#define TS_ENV_H

#include "base/counters.h"
#include "base/limits.h"

#include <stdarg.h>

enum { TS_MESSAGE_SIZE = 320 };

/* Memory that only ever grows, so that a reused handle stops allocating. */
typedef struct {
    void *data;
    size_t size;
} ts_buffer;

typedef struct {
    toyshift_allocator allocator;
    toyshift_progress_fn *progress;
    void *progress_context;
    double (*clock)(void); /* in seconds; tests put their own here */
    int64_t work;          /* since progress was last reported */
    toyshift_error error;
    char message[TS_MESSAGE_SIZE];
    ts_buffer file; /* the name in an error that was copied from another handle */
    int64_t limit[TS_LIMIT_COUNT];
    int64_t count[TS_COUNTER_COUNT]; /* since the puzzle was loaded */
} ts_env;

/* Allocates a zeroed handle whose first member is its ts_env. */
void *ts_handle_new(const toyshift_allocator *allocator, size_t size);
void ts_handle_free(ts_env *env);

void ts_set_error(ts_env *env, const char *format, ...) TS_PRINTF(2, 3);

/* The copy stays valid when `from` is freed. */
void ts_copy_error(ts_env *to, const ts_env *from);

/* Records the message and evaluates to the status. */
#define TS_FAIL(env, status, ...) (ts_set_error(env, __VA_ARGS__), status)

/* Reports progress, and gives TOYSHIFT_CANCELLED if the caller asks for it. */
toyshift_status ts_poll(ts_env *env, const char *phase, int64_t done, int64_t total);

/* Counts work, in cells touched, and polls once enough of it has added up. */
static inline toyshift_status ts_work(ts_env *env, int64_t work, const char *phase, int64_t done,
                                      int64_t total) {
    env->work += work;
    return env->work < env->limit[TS_POLL_WORK] ? TOYSHIFT_OK : ts_poll(env, phase, done, total);
}

static inline double ts_now(const ts_env *env) {
    return env->clock();
}

/* Bytes are counted in 64 bits on every machine. A size that a 32-bit one cannot hold then gives
 * TOYSHIFT_NO_MEMORY, where a size_t would wrap and give a buffer that is too small. */
#define TS_BYTES(count, type) ((uint64_t)(count) * sizeof(type))

/* Makes room for `size` bytes and drops the contents. */
toyshift_status ts_reserve(ts_env *env, ts_buffer *buffer, uint64_t size);
/* Makes room for `size` bytes, keeping the contents, in amortised constant time. */
toyshift_status ts_grow(ts_env *env, ts_buffer *buffer, uint64_t size);
void ts_release(ts_env *env, ts_buffer *buffer);

/* Cuts arrays from one buffer. A layout runs twice: on an empty arena to learn its size, and then
 * on a buffer of that size. Passing an arena by value lends out what is left of it. */
typedef struct {
    char *base;
    uint64_t used;
} ts_arena;

enum { TS_CACHE_LINE = 64 }; /* every array begins on one */

static inline void *ts_take_bytes(ts_arena *arena, uint64_t size) {
    const uint64_t start = arena->used;
    arena->used += (size + TS_CACHE_LINE - 1) / TS_CACHE_LINE * TS_CACHE_LINE;
    return arena->base ? arena->base + start : NULL;
}

#define TS_TAKE(arena, count, type) ((type *)ts_take_bytes(arena, TS_BYTES(count, type)))

/* Points a measured arena at the start of a buffer that is large enough for it. */
toyshift_status ts_arena_open(ts_env *env, ts_buffer *buffer, ts_arena *arena);

#endif
