#include "flow/wave.h"

#include "flow/check.h"
#include "flow/relabel.h"
#include "flow/split.h"

#include <stdlib.h>

/* Work is counted in visits. One takes as long as so many steps of a split, or resets of a tile. */
enum { STEPS_PER_VISIT = 4, TILES_PER_VISIT = 8 };

ts_forest ts_forest_take(ts_arena *arena, ts_grid *grid) {
    ts_forest forest = {.tiles = ts_tiles_take(arena, grid), .queue.mask = 1};
    const int32_t count = forest.tiles.count;
    while (forest.queue.mask < (uint32_t)count)
        forest.queue.mask = 2 * forest.queue.mask + 1;
    forest.queue.tile = TS_TAKE(arena, forest.queue.mask + 1, int32_t);
    forest.frontier = TS_TAKE(arena, count + 1, int32_t);
    forest.bucket = TS_TAKE(arena, forest.queue.mask + 1, int32_t);
    forest.next_in_bucket = TS_TAKE(arena, count, int32_t);
    forest.visit = TS_TAKE(arena, grid->size + TS_BATCH, ts_visit);
    return forest;
}

/* Brings the grid's heights up to date. */
static void settle_heights(const ts_job *job, ts_tiles *tiles) {
    for (int32_t index = 0; index < tiles->count; index++) {
        if (tiles->offset[index])
            job->kernels->lift(tiles->grid, &tiles->tile[index], UINT64_MAX, tiles->offset[index]);
        tiles->offset[index] = 0;
    }
}

/* Waves move heights up and down, and nothing ties them to 0. No puzzle is known to make them
 * drift far, but an overflow would give a wrong answer in silence. */
static toyshift_status check_drift(ts_job *job, ts_tiles *tiles) {
    const int64_t most = job->env->limit[TS_MOST_HEIGHT];
    if (job->drift <= most / 4)
        return TOYSHIFT_OK;
    job->drift = 0;
    settle_heights(job, tiles);
    for (int32_t i = 0; i < tiles->grid->size; i++)
        if (abs(tiles->grid->height[i]) > most)
            return TS_FAIL(job->env, TOYSHIFT_TOO_LARGE, "the heights have drifted out of range");
    return TOYSHIFT_OK;
}

static void account(ts_job *job, const ts_forest *forest) {
    job->env->count[TS_WAVES]++;
    job->env->count[TS_VISITS] += forest->visits;
    job->work += forest->visits + forest->tiles.count / TILES_PER_VISIT;
    job->drift += forest->level;
}

toyshift_status ts_balance(ts_job *job, ts_grid *grid, ts_amount unit, ts_arena arena) {
    assert(ts_keeps_invariants(grid));
    const int64_t *limit = job->env->limit;
    ts_forest forest = ts_forest_take(&arena, grid);
    forest.prefetch = grid->size >= limit[TS_PREFETCH_CELLS];
    uint8_t *marks = (uint8_t *)forest.visit; /* borrowed: no search has run yet */
    job->kernels->mark_cells(grid, marks);
    ts_tiles_build(&forest.tiles, marks);
    bool balanced[TS_SIDES] = {false, false}; /* a side that is balanced stays so */
    int side = TS_DEFICIT;
    for (int64_t wave = 0; !balanced[TS_EXCESS] || !balanced[TS_DEFICIT]; wave++) {
        TS_TRY(ts_job_poll(job));
        side = balanced[!side] ? side : !side;
        if (wave >= limit[TS_FIRST_SPLIT] && wave % limit[TS_SPLIT_INTERVAL] == 0) {
            const int32_t steps = ts_split(&forest.tiles, side, unit * limit[TS_LEAST_SPLIT]);
            job->env->count[TS_SPLIT_STEPS] += steps;
            job->work += steps / STEPS_PER_VISIT;
        }
        const ts_relabel_end end =
            ts_relabel(&forest, job->kernels, side, 2 + wave / limit[TS_PARTIAL_SEARCH_WAVES]);
        account(job, &forest);
        if (end == TS_STRANDED || job->work > job->budget) {
            job->end = end == TS_STRANDED ? TS_IMPOSSIBLE : TS_GAVE_UP;
            return TOYSHIFT_OK;
        }
        forest.reroutes = wave < limit[TS_FIRST_REROUTE] ? 0 : (int32_t)limit[TS_MOST_REROUTES];
        job->kernels->push(&forest);
        balanced[side] = end == TS_BALANCED;
        TS_TRY(check_drift(job, &forest.tiles));
    }
    settle_heights(job, &forest.tiles);
    assert(ts_keeps_invariants(grid) && ts_is_balanced(grid));
    return TOYSHIFT_OK;
}
