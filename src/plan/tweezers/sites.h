/* The *sites* are where the rows and columns that are in use cross. The other lines are lanes, in
 * which no toy is set down. Lines and places are counted among the sites. */
#ifndef TS_SITES_H
#define TS_SITES_H

#include "plan/tweezers/batch.h"

typedef struct {
    int32_t first, middle, end;
} ts_extent;

typedef struct {
    ts_batch *batch;
    ts_board board;       /* the puzzle, with no trap in the lanes */
    uint8_t *cells;       /* for that */
    int32_t *at[TS_AXES]; /* the places along each axis that are not lanes */
    int32_t count[TS_AXES];
    ts_extent targets[TS_AXES]; /* the places that have any, and that halves them */
    bool solid[TS_AXES];        /* the lines along the axis have few gaps between targets */

    /* Where lines along the axis are cut into halves that each get their own toys, or 0. No toy
     * then crosses the middle, which saves parallel steps, and leaves the toys around it in peace.
     */
    int32_t cut[TS_AXES];
} ts_sites;

/* The sites as lines along one axis, from either end. */
typedef struct {
    ts_simulation *sim;
    ts_batch *batch;
    const int32_t *toys;
    const uint8_t *cells;
    ptrdiff_t line_stride, place_stride;
    int axis;
    int32_t line_count, length;
    const int32_t *lines, *places;
    ptrdiff_t order; /* of `places`: 1, or -1 in a mirrored view */
} ts_view;

void ts_sites_take(ts_sites *sites, ts_arena *arena, ts_batch *batch);

/* Uses every line with a trap or a wall, or for the `lattice` only those that any plan needs: with
 * a toy, a target or a wall. Sets all up to `count`; ts_sites_survey sets the rest. */
void ts_sites_find(ts_sites *sites, const ts_board *puzzle, bool lattice);
void ts_sites_survey(ts_sites *sites);

ts_view ts_view_along(const ts_sites *sites, int axis);
ts_view ts_mirrored(ts_view view);

static inline bool ts_has_plenty(const ts_view *view, int32_t toys, int32_t needs) {
    return toys - needs > needs / view->sim->env->limit[TS_NEEDS_PER_SPARE];
}

/* The usual distance between places, in cells. */
static inline int32_t ts_pitch(const ts_view *view) {
    const int32_t span = view->places[(view->length - 1) * view->order] - view->places[0];
    return (int32_t)(span * view->order) / ts_max(view->length - 1, 1);
}

static inline ptrdiff_t ts_site(const ts_view *view, int32_t line, int32_t place) {
    return view->lines[line] * view->line_stride +
           view->places[place * view->order] * view->place_stride;
}

static inline bool ts_has_toy(const ts_view *view, int32_t line, int32_t place) {
    return view->toys[ts_site(view, line, place)] != 0;
}

static inline uint8_t ts_flags(const ts_view *view, int32_t line, int32_t place) {
    return view->cells[ts_site(view, line, place)];
}

static inline bool ts_is_trap(uint8_t flags) {
    return !(flags & (TOYSHIFT_WALL | TOYSHIFT_NO_TRAP));
}

/* In each of the lines, the toys from the place `first` up to `end` go on by `distance` places. The
 * lines must be in rising order, and have only traps on the way, which are empty from `end` on. */
void ts_parallel_step(const ts_view *view, const int32_t *lines, int32_t count, int32_t first,
                      int32_t end, int32_t distance);

#endif
