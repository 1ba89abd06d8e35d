/* States the flow problem, at the board's scale and at each coarser one. */
#include "flow/grid.h"

#include <string.h>

ts_grid ts_grid_take(ts_arena *arena, int32_t rows, int32_t cols, bool with_room) {
    ts_grid grid = {.rows = rows, .cols = cols, .size = rows * cols};
    const int32_t count = grid.size + TS_PADDING_CELLS;
    grid.edges = TS_TAKE(arena, count, uint8_t);
    grid.height = TS_TAKE(arena, count, int32_t);
    grid.flow[TS_ACROSS] = TS_TAKE(arena, count, ts_amount);
    grid.flow[TS_DOWN] = TS_TAKE(arena, count, ts_amount);
    grid.kept = TS_TAKE(arena, count, ts_amount);
    grid.room = with_room ? TS_TAKE(arena, count, ts_amount) : NULL;
    return grid;
}

static void clear_padding(ts_grid *grid) {
    memset(grid->edges + grid->size, 0, TS_PADDING_CELLS);
    memset(grid->height + grid->size, 0, TS_PADDING_CELLS * sizeof(int32_t));
    grid->kept[grid->size] = 0;
    if (grid->room)
        grid->room[grid->size] = 0;
}

void ts_grid_from_problem(ts_grid *grid, ts_problem problem) {
    const uint8_t *restrict cells = problem.cells;
    uint8_t *restrict edges = grid->edges;
    ts_amount *restrict kept = grid->kept, *restrict room = grid->room;
    const int32_t size = grid->size, cols = grid->cols;

    grid->walled = problem.walled;
    for (int32_t i = 0; i < size; i++)
        kept[i] = ts_supply_at(&problem, i);
    if (room)
        for (int32_t i = 0; i < size; i++)
            room[i] = ts_room_at(&problem, i);
    for (int32_t i = 0; i < size - 1; i++)
        edges[i] = (uint8_t)((cells[i] | cells[i + 1]) & TOYSHIFT_WALL ? 0 : TS_LINKED(TS_ACROSS));
    for (int32_t i = cols - 1; i < size; i += cols)
        edges[i] = 0;
    for (int32_t i = 0; i < size - cols; i++)
        edges[i] |=
            (uint8_t)((cells[i] | cells[i + cols]) & TOYSHIFT_WALL ? 0 : TS_LINKED(TS_DOWN));
    clear_padding(grid);
}

static void add_pairs(ts_amount *restrict sums, const ts_amount *restrict row, ptrdiff_t cols) {
    for (ptrdiff_t i = 0; i < cols / 2; i++)
        sums[i] += row[2 * i] + row[2 * i + 1];
    if (cols % 2)
        sums[cols / 2] += row[cols - 1];
}

/* `leaving` is the links of this row that leave a block downward: none, in a block's top row. */
static void link_pairs(uint8_t *restrict links, const uint8_t *restrict row, ptrdiff_t cols,
                       uint8_t leaving) {
    for (ptrdiff_t i = 0; i < cols / 2; i++)
        links[i] |= (row[2 * i] & leaving) | (row[2 * i + 1] & (leaving | TS_LINKED(TS_ACROSS)));
    if (cols % 2)
        links[cols / 2] |= row[cols - 1] & leaving;
}

void ts_grid_coarsen(const ts_grid *fine, ts_grid *coarse) {
    coarse->walled = fine->walled;
    memset(coarse->edges, 0, (size_t)coarse->size);
    memset(coarse->kept, 0, (size_t)coarse->size * sizeof(ts_amount));
    if (coarse->room)
        memset(coarse->room, 0, (size_t)coarse->size * sizeof(ts_amount));
    for (int32_t row = 0; row < fine->rows; row++) {
        int32_t from = row * fine->cols, to = row / 2 * coarse->cols;
        add_pairs(coarse->kept + to, fine->kept + from, fine->cols);
        if (coarse->room)
            add_pairs(coarse->room + to, fine->room + from, fine->cols);
        link_pairs(coarse->edges + to, fine->edges + from, fine->cols,
                   row % 2 ? TS_LINKED(TS_DOWN) : 0);
    }
    clear_padding(coarse);
}

void ts_clear_flow(ts_grid *grid) {
    for (int axis = 0; axis < TS_AXES; axis++)
        memset(grid->flow[axis], 0, (size_t)grid->size * sizeof(ts_amount));
}
