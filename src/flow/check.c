#include "flow/check.h"

#include <stdlib.h>

static bool edge_is_sound(bool linked, int32_t drop, int32_t flow) {
    return linked ? abs(drop) <= 1 && (flow == 0 || ts_sign(flow) == drop) : flow == 0;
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

static bool edges_are_sound(const ts_board *board, const ts_solution *solution, int32_t cell) {
    const int32_t around[TS_AXES] = {(cell + 1) % board->cols ? cell + 1 : board->size,
                                     cell + board->cols};
    for (int axis = 0; axis < TS_AXES; axis++) {
        const int32_t next = around[axis];
        const bool linked =
            next < board->size && !((board->cells[cell] | board->cells[next]) & TOYSHIFT_WALL);
        const int32_t drop = linked ? solution->height[cell] - solution->height[next] : 0;
        if (!edge_is_sound(linked, drop, solution->flow[axis][cell]))
            return false;
    }
    return true;
}

bool ts_is_certified(const ts_board *board, const ts_solution *solution) {
    const int32_t *across = solution->flow[TS_ACROSS], *down = solution->flow[TS_DOWN];
    int64_t bound = 0;
    for (int32_t i = 0; i < board->size; i++) {
        const uint8_t flags = board->cells[i];
        const int32_t spare = ts_cell_supply(flags);
        const int32_t room = (flags & TOYSHIFT_EITHER) != 0, height = solution->height[i];
        const int32_t in =
            (i > 0 ? across[i - 1] : 0) + (i >= board->cols ? down[i - board->cols] : 0);
        const int32_t kept = spare + in - across[i] - down[i];
        if (kept < 0 || kept > room || !edges_are_sound(board, solution, i))
            return false;
        bound += spare * height - room * ts_max(0, height);
    }
    return bound == solution->moves;
}
