/* The four ways from a cell to a neighbour. */
#ifndef TS_DIRECTION_H
#define TS_DIRECTION_H

#include <toyshift.h>

/* A cell owns the edge to its right and the edge below it. */
enum { TS_ACROSS, TS_DOWN, TS_AXES };

/* A direction's opposite is direction ^ 1. */
enum { TS_RIGHT, TS_LEFT, TS_BELOW, TS_ABOVE, TS_DIRECTIONS };

static inline int ts_axis_of(int direction) {
    return direction / 2;
}

/* What a step in a direction adds to a cell's row and column. */
static inline toyshift_cell ts_offset_of(int direction) {
    static const toyshift_cell offsets[TS_DIRECTIONS] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    return offsets[direction];
}

#endif
