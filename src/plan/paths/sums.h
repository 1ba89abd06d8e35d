/* A number on every cell for each axis, and a search along a row or column for the place where the
 * running sum of those numbers gives out.
 *
 * Each line is kept as a segment tree of fan-out 16: blocks of 16 cells, blocks of
 * 16 blocks, and so on. A long search leaps over blocks by their summaries, which are only worked
 * out when it needs them. A change or a search thus takes amortised time logarithmic in the line's
 * length, and a short one costs no more than its cells. */
#ifndef TS_SUMS_H
#define TS_SUMS_H

#include "board/board.h"
#include "board/direction.h"

enum { TS_BLOCK_BITS = 4, TS_BLOCK_LEVELS = 5 }; /* enough for the longest line */

typedef struct {
    int64_t sum;
    int64_t least[2]; /* of 0 and the running sums, from the first cell and from the last */
} ts_block_summary;

/* The rows, or the columns. */
typedef struct {
    ts_env *env;
    int32_t count, length; /* of the lines */
    int32_t stride;        /* from a cell to the next of its line */
    int32_t interval;      /* from a cell to its neighbour in the next line */
    int32_t *value;        /* for each cell of the board */
    /* The whole blocks of each line, from level 1. One is fresh if its summary is up to date,
     * and then all its parts are fresh too. */
    ts_block_summary *blocks[TS_BLOCK_LEVELS + 1];
    uint8_t *fresh[TS_BLOCK_LEVELS + 1];
    bool summarised; /* whether any block has been fresh */
} ts_sums;

void ts_sums_take(ts_sums *sums, ts_arena *arena, const ts_board *board, int axis);

/* Forgets the summaries. The caller sets the values. */
void ts_sums_begin(ts_sums *sums, ts_env *env);

/* A cell, as its line and its place along that. */
typedef struct {
    int32_t line, place;
} ts_spot;

static inline int32_t *ts_value_at(const ts_sums *sums, ts_spot at) {
    return &sums->value[at.line * sums->interval + at.place * sums->stride];
}

void ts_drop_summaries(ts_sums *sums, ts_spot at);

static inline void ts_add_to_value(ts_sums *sums, ts_spot at, int32_t change) {
    *ts_value_at(sums, at) += change;
    if (sums->summarised)
        ts_drop_summaries(sums, at);
}

/* As ts_scan_line, for long distances. */
int32_t ts_leap_along_line(ts_sums *sums, ts_spot from, int sign, int64_t sum, int32_t most);

/* Adds to `sum` the values after `from`, in the direction `sign`, and returns the distance at which
 * it is first 0 or less; or `most` + 1 if it lasts for `most` cells. One of the two must happen
 * before the line ends. */
static TS_INLINE int32_t ts_scan_line(ts_sums *sums, ts_spot from, int sign, int32_t sum,
                                      int32_t most) {
    const int32_t *value = ts_value_at(sums, from), stride = sign * sums->stride;
    const int32_t near = ts_min(most, (int32_t)sums->env->limit[TS_CELLS_BEFORE_LEAPING]);
    int32_t distance = 1;
    while (distance <= near && (sum += *(value += stride)) > 0)
        distance++;
    sums->env->count[TS_SUM_LOOKS] += distance;
    if (distance <= near || near == most)
        return distance;
    from.place += sign * near;
    return near + ts_leap_along_line(sums, from, sign, sum, most - near);
}

#endif
