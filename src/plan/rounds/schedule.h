/* Rounds that are kept in memory, as a list of moves. */
#ifndef TS_SCHEDULE_H
#define TS_SCHEDULE_H

#include "board/board.h"

/* A move is the cell that it leaves, times TS_DIRECTIONS, plus its direction. */
typedef struct {
    int32_t rounds;
    int32_t *first; /* of each round in `moves`, and then their number */
    int32_t *moves;
    ts_buffer first_memory, move_memory;
} ts_schedule;

static inline int32_t ts_move(int32_t from, int direction) {
    return from * TS_DIRECTIONS + direction;
}

static inline int32_t ts_move_from(int32_t move) {
    return move >> 2;
}

static inline int ts_move_direction(int32_t move) {
    return move & 3;
}

/* `step` leads from a cell to its neighbour, by direction. */
static inline int32_t ts_move_to(const int32_t *step, int32_t move) {
    return ts_move_from(move) + step[ts_move_direction(move)];
}

static inline int32_t ts_count_moves(const ts_schedule *schedule) {
    return schedule->first[schedule->rounds];
}

/* Makes room for so many rounds and moves, and keeps the contents. */
toyshift_status ts_schedule_grow(ts_env *env, ts_schedule *schedule, int32_t rounds, int64_t moves);
void ts_schedule_free(ts_env *env, ts_schedule *schedule);

static inline void ts_schedule_swap(ts_schedule *a, ts_schedule *b) {
    const ts_schedule was_a = *a;
    *a = *b;
    *b = was_a;
}

/* A counting sort fills a schedule: open it, count each move in its round, settle it, and then put
 * each move. */
toyshift_status ts_schedule_open(ts_env *env, ts_schedule *schedule, int32_t rounds);
toyshift_status ts_schedule_settle(ts_env *env, ts_schedule *schedule);

static inline void ts_schedule_count(ts_schedule *schedule, int32_t round) {
    schedule->first[round + 1]++;
}

static inline void ts_schedule_put(ts_schedule *schedule, int32_t round, int32_t move) {
    schedule->moves[schedule->first[round + 1]++] = move;
}

#endif
