/* How many toys each *segment* has, against what it can end with. A segment is the part of a line
 * between two walls, so once every quota is met, compactions along those lines finish the puzzle.
 *
 * Toys change segment by moving along the other axis, and the view here is along that other axis: a
 * segment lies at one place, across many lines. */
#ifndef TS_QUOTAS_H
#define TS_QUOTAS_H

#include "plan/tweezers/sites.h"

typedef struct {
    int32_t lack;              /* its targets less its toys */
    int32_t slack;             /* its either-way cells */
    int32_t place, first, end; /* where it lies; the last two are lines */
} ts_quota;

typedef struct {
    ts_quota *quotas; /* in the order of their places */
    int32_t count;
    int32_t *index; /* of each site's quota, line by line; for a wall, of one next to it */
} ts_quotas;

void ts_quotas_take(ts_quotas *quotas, ts_arena *arena, const ts_board *board);

/* For the lines along `axis`. Segments also end at the sites' cut. Returns the sum of the misses.
 */
int32_t ts_quotas_count(ts_quotas *quotas, const ts_sites *sites, int axis);

static inline ts_quota *ts_quota_at(const ts_quotas *quotas, const ts_view *view, int32_t line,
                                    int32_t place) {
    place = view->order > 0 ? place : view->length - 1 - place;
    return &quotas->quotas[quotas->index[line * view->length + place]];
}

/* The toys that a segment would have too few or too many, with `more` added. */
static inline int32_t ts_miss(const ts_quota *quota, int32_t more) {
    return ts_max(0, ts_max(quota->lack - more, more - quota->lack - quota->slack));
}

#endif
