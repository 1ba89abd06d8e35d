/* What the solver is asked: a shape, walls, and each cell's supply and room.
 *
 * A cell's supply is the toys that it starts with less those that it needs, and its room is how
 * many more it may keep. Both are computed from the caller's arrays when they are wanted, so that
 * a board of 0 and 1 takes only its one byte for each cell. */
#ifndef TS_PROBLEM_H
#define TS_PROBLEM_H

#include "flow/amount.h"

typedef struct {
    int32_t rows, cols, size;
    bool walled, has_room;
    const uint8_t *cells;          /* flags, as in a toyshift_puzzle; with counts, only the walls */
    const int64_t *start, *target; /* the counts, if amounts are wide */
    int64_t misplaced;             /* with counts, the sum of the supplies' sizes */
} ts_problem;

#ifdef TS_WIDE
static inline ts_amount ts_supply_at(const ts_problem *problem, ptrdiff_t cell) {
    return problem->start[cell] - problem->target[cell];
}

/* Spare toys may end anywhere, but a cheapest flow never moves one. So a cell needs room only for
 * its own, and the sum of all room cannot overflow. */
static inline ts_amount ts_room_at(const ts_problem *problem, ptrdiff_t cell) {
    return problem->has_room ? ts_amount_max(0, ts_supply_at(problem, cell)) : 0;
}
#else
static inline ts_amount ts_supply_at(const ts_problem *problem, ptrdiff_t cell) {
    const uint8_t flags = problem->cells[cell];
    return ((flags & TOYSHIFT_START) != 0) - ((flags & TOYSHIFT_TARGET) != 0);
}

static inline ts_amount ts_room_at(const ts_problem *problem, ptrdiff_t cell) {
    return (problem->cells[cell] & TOYSHIFT_EITHER) != 0;
}
#endif

#endif
