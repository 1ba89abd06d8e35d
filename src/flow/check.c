#include "flow/check.h"

#include <stdlib.h>

static bool edge_is_sound(bool linked, int32_t drop, ts_amount flow) {
    return linked ? abs(drop) <= 1 && (flow == 0 || ts_amount_sign(flow) == drop) : flow == 0;
}

bool ts_keeps_invariants(const ts_grid *grid) {
    for (int32_t i = 0; i < grid->size; i++)
        for (int axis = 0; axis < TS_AXES; axis++) {
            const bool linked = grid->edges[i] & TS_LINKED(axis);
            const int32_t next = linked ? i + ts_grid_stride(grid, axis) : i;
            const int32_t drop = grid->height[i] - grid->height[next];
            if (!edge_is_sound(linked, drop, grid->flow[axis][i]) ||
                (linked && !drop && !grid->room))
                return false;
        }
    return true;
}

bool ts_is_balanced(const ts_grid *grid) {
    for (int32_t i = 0; i < grid->size; i++)
        if (grid->kept[i] < ts_least_kept(grid, i) || grid->kept[i] > ts_most_kept(grid, i))
            return false;
    return true;
}
