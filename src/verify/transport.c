#include "verify/transport.h"

#include <stdlib.h>

static bool is_open(const toyshift_counts *counts, int32_t cell) {
    return !counts->walls || !counts->walls[cell];
}

/* `to` is `from` itself past the rim. No edge of a cheapest flow carries more than all the toys. */
static bool edge_is_sound(const toyshift_counts *counts, const int32_t *heights, int32_t from,
                          int32_t to, int64_t flow) {
    if (!is_open(counts, from) || !is_open(counts, to))
        return flow == 0;
    const int64_t drop = (int64_t)heights[from] - heights[to];
    return (llabs(drop) <= 1) & (flow >= (drop < 0 ? -TOYSHIFT_MAX_TOYS : 0)) &
           (flow <= (drop > 0 ? TOYSHIFT_MAX_TOYS : 0));
}

toyshift_status ts_check_transport(ts_env *env, const toyshift_counts *counts, bool spare,
                                   toyshift_result *result) {
    const int32_t rows = counts->rows, cols = counts->cols, *heights = result->heights;
    const int64_t *right = result->right, *down = result->down;
    int64_t moves = 0;
    for (int32_t row = 0, cell = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++, cell++) {
            const int32_t beside = col + 1 < cols ? cell + 1 : cell;
            const int32_t below = row + 1 < rows ? cell + cols : cell;
            if (!edge_is_sound(counts, heights, cell, beside, right[cell]) ||
                !edge_is_sound(counts, heights, cell, below, down[cell]))
                return TS_FAIL(env, TOYSHIFT_INTERNAL, "the flow does not follow its heights");
            const int64_t in = (col ? right[cell - 1] : 0) + (row ? down[cell - cols] : 0);
            const int64_t kept =
                counts->start[cell] + in - right[cell] - down[cell] - counts->target[cell];
            if (kept < 0 || (kept > 0 && (!spare || heights[cell] < 0)) ||
                (spare && heights[cell] > 0))
                return TS_FAIL(env, TOYSHIFT_INTERNAL, "the flow does not end as it should");
            const int64_t cost = llabs(right[cell]) + llabs(down[cell]);
            if (cost > INT64_MAX - moves)
                return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                               "the toys need 2^63 moves or more, which is past the limit");
            moves += cost;
        }
    result->moves = moves;
    return TOYSHIFT_OK;
}
