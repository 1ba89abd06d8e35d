#include "plan/rounds/queue.h"

toyshift_status ts_queue_add_keys(ts_env *env, ts_queue *queue, int32_t keys) {
    TS_TRY(ts_grow(env, &queue->bucket_memory, TS_BYTES(keys, ts_bucket)));
    queue->buckets = queue->bucket_memory.data;
    while (queue->keys < keys)
        queue->buckets[queue->keys++].first = 0;
    return TOYSHIFT_OK;
}

toyshift_status ts_queue_grow(ts_env *env, ts_queue *queue, int32_t last_item) {
    enum { SPARE_ROOM = 1024 }; /* so that this is seldom called */
    const int32_t room = last_item + SPARE_ROOM;
    TS_TRY(ts_grow(env, &queue->items, (uint64_t)room * queue->item_size));
    TS_TRY(ts_grow(env, &queue->next_memory, TS_BYTES(room, int32_t)));
    queue->next = queue->next_memory.data;
    queue->room = room;
    return TOYSHIFT_OK;
}

void ts_queue_free(ts_env *env, ts_queue *queue) {
    ts_release(env, &queue->items);
    ts_release(env, &queue->bucket_memory);
    ts_release(env, &queue->next_memory);
}
