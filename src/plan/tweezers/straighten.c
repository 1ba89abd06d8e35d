/* A trip is a shortest path, so any route with one corner and no wall between two of its points is
 * as short, and is downhill too. */
#include "plan/tweezers/layering.h"

/* The cells are numbered line by line, for the lines along `axis`. */
static int32_t number_of(const ts_board *board, int axis, toyshift_cell at) {
    return axis == TS_ACROSS ? ts_index_of(board, at) : at.col * board->rows + at.row;
}

/* The corner of the route that sets out along `axis`. */
static toyshift_cell bend_of(toyshift_cell from, toyshift_cell to, int axis) {
    return axis == TS_ACROSS ? (toyshift_cell){from.row, to.col}
                             : (toyshift_cell){to.row, from.col};
}

static bool can_bend(const ts_board *board, const ts_bitset *walls, toyshift_cell from,
                     toyshift_cell to, int axis) {
    const toyshift_cell route[] = {from, bend_of(from, to, axis), to};
    for (int leg = 0; leg < 2; leg++, axis = !axis) {
        const int32_t a = number_of(board, axis, route[leg]),
                      b = number_of(board, axis, route[leg + 1]);
        if (ts_bitset_any(&walls[axis], ts_min(a, b), ts_max(a, b)))
            return false;
    }
    return true;
}

/* Returns whether the leg has any length. */
static bool add_leg(ts_traffic *traffic, toyshift_cell from, toyshift_cell to, int axis) {
    const int32_t a = ts_index_of(traffic->board, from), b = ts_index_of(traffic->board, to);
    for (int32_t cell = ts_min(a, b); cell < ts_max(a, b); cell += traffic->step[2 * axis])
        ++*ts_load(traffic, cell, 2 * axis);
    return a != b;
}

/* Each stretch sets out along the axis on which the last one ended, if it can. */
static void add_trip(ts_traffic *traffic, const ts_bitset *walls, toyshift_step trip) {
    const toyshift_cell *last = trip.cells + trip.cell_count - 1;
    int axis = TS_ACROSS;
    for (const toyshift_cell *from = trip.cells, *to = from + 1; from < last; from = to++) {
        while (to < last && (can_bend(traffic->board, walls, *from, to[1], TS_ACROSS) ||
                             can_bend(traffic->board, walls, *from, to[1], TS_DOWN)))
            to++;
        axis ^= !can_bend(traffic->board, walls, *from, *to, axis);
        const toyshift_cell bend = bend_of(*from, *to, axis);
        add_leg(traffic, *from, bend, axis);
        axis ^= add_leg(traffic, bend, *to, !axis);
    }
}

toyshift_status ts_straighten_load(ts_traffic *traffic, ts_paths *paths, const ts_bitset *walls) {
    const ts_board *board = traffic->board;
    for (int axis = 0; axis < TS_AXES; axis++) {
        ts_bitset_clear(&walls[axis], board->size);
        for (int32_t cell = 0; cell < board->size; cell++) {
            *ts_load(traffic, cell, 2 * axis) = 0;
            if (board->cells[cell] & TOYSHIFT_WALL)
                ts_bitset_flip(&walls[axis], number_of(board, axis, ts_cell_at(board, cell)));
        }
    }
    ts_paths_begin(paths, traffic->env, traffic->solution);
    for (toyshift_step trip; paths->left > 0; add_trip(traffic, walls, trip))
        TS_TRY(ts_next_path(paths, &trip));
    return TOYSHIFT_OK;
}
