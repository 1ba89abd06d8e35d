/* The parts from which recipes are put together. Each leaves every toy on a trap.
 *
 * The main idea is that of sorting an array by rows and then by columns: move toys along one axis
 * until each line of the other has as many as it needs, and then finish those lines. Cimring et al.
 * call the halves redistribution and reconfiguration (arXiv:2212.03885). Either can be done in two
 * ways. *Parallel steps* move many lines by one place, which is quick but holds a toy again and
 * again. A compaction takes one line to its goal, which holds a toy once. */
#ifndef TS_PARTS_H
#define TS_PARTS_H

#include "plan/tweezers/layout.h"
#include "plan/tweezers/quotas.h"
#include "plan/tweezers/shortest.h"

/* Room for a part's own lists. The part takes a copy, and so has it all. */
typedef struct {
    int32_t *next, *end;
} ts_pool;

static inline int32_t *ts_borrow(ts_pool *pool, int32_t count) {
    assert(count <= pool->end - pool->next);
    return (pool->next += count) - count;
}

/* What the parts work with. Each may overwrite the pool, the quotas, the layout and `shortest`. */
typedef struct {
    ts_simulation *sim;
    const ts_solution *flow;
    ts_sites lattice, all_traps; /* see ts_sites_find */
    ts_sites sites;              /* in use; a copy of one of those */
    int32_t trips;               /* the fewest toys that any plan moves */
    int32_t crowd;               /* the side of a square that would hold all the toys */
    double fetching;             /* roughly, the cost of bringing one toy to a hole */
    ts_shortest shortest;
    ts_quotas quotas;
    ts_layout layout;
    ts_pool pool;
} ts_scratch;

typedef void ts_part(ts_scratch *scratch, int axis);

/* One hold of all the toys: the k-th row with a toy goes to the k-th row with a target, and the
 * columns likewise. That moves, spreads or gathers any pattern. Every toy must be needed. */
ts_part ts_stretch;

/* The k-th toy of each line goes to its k-th target, along `axis` and then along the other. That
 * suits patterns whose lines repeat. */
ts_part ts_pair_by_rank;

/* The rest are heuristics, which start from wherever the toys are. These three meet the quotas of
 * the lines along `axis`, as far as they can, by moving toys across them. */
ts_part ts_supply;        /* by parallel steps toward the middle */
ts_part ts_deal;          /* by parallel steps from one side; every site must be a trap */
ts_part ts_balance_lines; /* by compactions */

/* Closes the holes of the lines along `axis` by parallel steps, if that pays. */
ts_part ts_gather;

/* Finishes each line along `axis` in one compaction, or comes as near as its toys allow. */
ts_part ts_settle;

/* Fills the holes of each line along `axis` with the spare toys of others, many in a hold. */
ts_part ts_ferry;

/* Finishes any puzzle, a hole or a stray toy at a time. */
void ts_fetch(ts_scratch *scratch);

#endif
