#include "plan/rounds/schedule.h"

#include <string.h>

toyshift_status ts_schedule_grow(ts_env *env, ts_schedule *schedule, int32_t rounds,
                                 int64_t moves) {
    TS_TRY(ts_grow(env, &schedule->first_memory, TS_BYTES(rounds + 1, int32_t)));
    schedule->first = schedule->first_memory.data;
    TS_TRY(ts_grow(env, &schedule->move_memory, TS_BYTES(moves, int32_t)));
    schedule->moves = schedule->move_memory.data;
    return TOYSHIFT_OK;
}

void ts_schedule_free(ts_env *env, ts_schedule *schedule) {
    ts_release(env, &schedule->first_memory);
    ts_release(env, &schedule->move_memory);
}

toyshift_status ts_schedule_open(ts_env *env, ts_schedule *schedule, int32_t rounds) {
    TS_TRY(ts_schedule_grow(env, schedule, rounds, 0));
    schedule->rounds = rounds;
    memset(schedule->first, 0, ((size_t)rounds + 1) * sizeof(int32_t));
    return TOYSHIFT_OK;
}

toyshift_status ts_schedule_settle(ts_env *env, ts_schedule *schedule) {
    int32_t moves = 0;
    for (int32_t round = 0; round < schedule->rounds; round++) {
        const int32_t count = schedule->first[round + 1];
        schedule->first[round + 1] = moves;
        moves += count;
    }
    return ts_schedule_grow(env, schedule, schedule->rounds, moves);
}
