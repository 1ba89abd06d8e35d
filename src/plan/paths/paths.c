#include "plan/paths/paths.h"

#include <stdlib.h>

/* Taken off the gains of a cell with a toy or a wall, so that every scan ends there. Over free
 * cells a sum of gains is the difference of two loads, which is far less than this. */
enum { BLOCKED = 8 * TOYSHIFT_MAX_CELLS };

/* A cell's links. Bit d says that the flow enters it from direction d. */
enum {
    ENTRIES = (1 << TS_DIRECTIONS) - 1,
    SOLE = 1 << TS_DIRECTIONS, /* exactly one toy enters it, and no trip has touched it yet */
    EXIT = SOLE << 1           /* added for each unfinished neighbour that the flow leaves for */
};

void ts_paths_take(ts_paths *paths, ts_arena *arena, const ts_board *board) {
    *paths = (ts_paths){.board = board};
    for (int axis = 0; axis < TS_AXES; axis++)
        ts_sums_take(&paths->gains[axis], arena, board, axis);
    paths->links = TS_TAKE(arena, board->size, uint8_t);
    paths->ready = TS_TAKE(arena, board->size + 1, int32_t);
    paths->walk = TS_TAKE(arena, board->size + 1, toyshift_cell);
    paths->corners = TS_TAKE(arena, board->size + 1, toyshift_cell);
}

/* Sets the gains and links of the cells from `first` to before `end`, in a loop that a compiler can
 * vectorise. No load leaves the end of a row, so only the very first cell lacks an edge on its
 * left. */
static TS_INLINE void link_cells(ts_paths *paths, const uint8_t *restrict toys, ptrdiff_t spacing,
                                 ptrdiff_t first, ptrdiff_t end, bool has_left, bool has_above) {
    const int32_t *restrict across = paths->load[TS_ACROSS], *restrict down = paths->load[TS_DOWN];
    const uint8_t *restrict cells = paths->board->cells;
    int32_t *restrict gain_across = paths->gains[TS_ACROSS].value, *restrict gain_down =
                                                                       paths->gains[TS_DOWN].value;
    uint8_t *restrict links = paths->links;
    const ptrdiff_t cols = paths->board->cols;
    for (ptrdiff_t i = first; i < end; i++) {
        const int32_t in[TS_DIRECTIONS] = {
            -across[spacing * i],
            has_left ? across[spacing * (i - 1)] : 0,
            -down[spacing * i],
            has_above ? down[spacing * (i - cols)] : 0,
        };
        const int32_t blocked =
            (toys[i] & TOYSHIFT_START) | (cells[i] & TOYSHIFT_WALL) ? BLOCKED : 0;
        gain_across[i] = in[TS_RIGHT] + in[TS_LEFT] - blocked;
        gain_down[i] = in[TS_BELOW] + in[TS_ABOVE] - blocked;
        int32_t entering = 0, link = 0;
        for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
            entering += ts_max(in[direction], 0);
            link += (in[direction] > 0 ? 1 << direction : 0) + (in[direction] < 0 ? EXIT : 0);
        }
        links[i] = (uint8_t)(link + (entering == 1 ? SOLE : 0));
    }
}

/* `toys` has TOYSHIFT_START for each cell that holds one now. */
static TS_INLINE void begin(ts_paths *paths, const uint8_t *toys, int32_t spacing) {
    const ts_board *board = paths->board;
    paths->spacing = spacing;
    for (int axis = 0; axis < TS_AXES; axis++)
        ts_sums_begin(&paths->gains[axis], paths->env);
    link_cells(paths, toys, spacing, 0, 1, false, false);
    link_cells(paths, toys, spacing, 1, board->cols, true, false);
    link_cells(paths, toys, spacing, board->cols, board->size, true, true);
    int32_t count = 0;
    for (int32_t cell = board->size; cell-- > 0;) {
        paths->ready[count] = cell;
        count += (paths->links[cell] > 0) & (paths->links[cell] < EXIT);
    }
    paths->ready_count = count;
}

void ts_paths_begin(ts_paths *paths, ts_env *env, const ts_solution *solution) {
    paths->env = env;
    paths->moves = paths->left = solution->moves;
    for (int axis = 0; axis < TS_AXES; axis++)
        paths->load[axis] = solution->flow[axis];
    begin(paths, paths->board->cells, 1);
}

void ts_paths_resume(ts_paths *paths, ts_traffic *traffic) {
    paths->env = traffic->env;
    paths->moves = traffic->solution->moves;
    paths->left = traffic->left;
    for (int axis = 0; axis < TS_AXES; axis++) {
        for (int32_t cell = 0; cell < paths->board->size; cell++)
            *ts_load(traffic, cell, 2 * axis) *= ts_downhill(traffic, cell, 2 * axis) ? 1 : -1;
        paths->load[axis] = ts_load(traffic, 0, 2 * axis);
    }
    begin(paths, traffic->full, TS_AXES);
}

/* ---- Trips ---- */

/* A way back along the load, and how much load is sure to be on its first edge. */
typedef struct {
    int direction;
    int32_t load;
} way;

static inline ts_spot spot_of(toyshift_cell cell, int axis) {
    return axis == TS_ACROSS ? (ts_spot){cell.row, cell.col} : (ts_spot){cell.col, cell.row};
}

static inline bool is_blocked(const ts_paths *paths, int32_t cell) {
    return paths->gains[TS_ACROSS].value[cell] < -BLOCKED / 2;
}

/* A way from a cell that gains along some axis. Where load enters from both sides, that from the
 * right or from below is taken first, so that the gain tells how much is left of each. */
static inline way way_back(const ts_paths *paths, int32_t cell) {
    const int axis = paths->gains[TS_DOWN].value[cell] > 0;
    const int32_t gain = paths->gains[axis].value[cell];
    const int32_t backward = paths->links[cell] >> (2 * axis + 1) & 1;
    const int32_t edge = cell - backward * paths->gains[axis].stride;
    const int32_t rest = gain - backward * paths->load[axis][(ptrdiff_t)paths->spacing * edge];
    return (way){2 * axis + (rest <= 0), rest > 0 ? rest : gain};
}

static inline int32_t scan(ts_paths *paths, toyshift_cell from, way w, int32_t most) {
    const int axis = ts_axis_of(w.direction);
    return ts_scan_line(&paths->gains[axis], spot_of(from, axis), w.direction & 1 ? -1 : 1, w.load,
                        most);
}

static inline int32_t distance_to(toyshift_cell from, toyshift_cell to) {
    return abs(to.row - from.row) + abs(to.col - from.col);
}

/* Whether the cells after `from`, up to `to` in the same row or column, are empty and open. */
static bool line_is_free(ts_paths *paths, toyshift_cell from, toyshift_cell to) {
    const int direction =
        from.row == to.row ? TS_RIGHT + (to.col < from.col) : TS_BELOW + (to.row < from.row);
    const int32_t length = distance_to(from, to);
    return scan(paths, from, (way){direction, BLOCKED / 2}, length) > length;
}

/* Makes the trip one of at most one corner, if such a route is free. The rest of the plan depends
 * on where the toy ends, not on how it got there. */
static bool take_direct_route(ts_paths *paths, toyshift_cell from, toyshift_cell to) {
    const toyshift_cell corners[] = {{from.row, to.col}, {to.row, from.col}};
    const bool straight = from.row == to.row || from.col == to.col;
    for (int i = 0; i < (straight ? 1 : 2); i++)
        if (line_is_free(paths, from, corners[i]) && line_is_free(paths, corners[i], to)) {
            paths->corner_count = straight ? 2 : 3;
            paths->corners[0] = from;
            paths->corners[1] = corners[i];
            paths->corners[paths->corner_count - 1] = to;
            return true;
        }
    return false;
}

/* Makes the trip the first legs of the walk, reversed. */
static void take_walked_route(ts_paths *paths, int32_t legs) {
    paths->corner_count = (size_t)legs + 1;
    for (int32_t i = 0; i <= legs; i++)
        paths->corners[i] = paths->walk[legs - i];
}

/* Chooses the toy that fills `hole` and its route, and returns the legs of the walk to it. */
static int32_t choose_trip(ts_paths *paths, int32_t hole) {
    const ts_board *board = paths->board;
    const toyshift_cell end = paths->walk[0] = ts_cell_at(board, hole);
    toyshift_cell at = end;
    int32_t legs = 0, chosen = 0, reach = board->size;
    for (way w = way_back(paths, hole);;) {
        const int32_t length = scan(paths, at, w, reach);
        if ((reach -= length) < 0)
            return chosen;
        at.row += length * ts_offset_of(w.direction).row;
        at.col += length * ts_offset_of(w.direction).col;
        paths->walk[++legs] = at;
        const int32_t cell = ts_index_of(board, at);
        if (!is_blocked(paths, cell)) {
            w = way_back(paths, cell);
            continue;
        }
        if (!chosen) {
            if (legs <= 2 || !take_direct_route(paths, at, end))
                take_walked_route(paths, legs);
            chosen = legs;
            reach = (int32_t)paths->env->limit[TS_LOOK_BEYOND];
        } else if (take_direct_route(paths, at, end)) {
            chosen = legs;
        }
        /* A toy that exactly one other would replace need not move, if that one can go round. */
        if (!(paths->links[cell] & SOLE))
            return chosen;
        w = (way){ts_lowest_bit(paths->links[cell] & ENTRIES), 1};
    }
}

/* Takes one toy's load off the first legs of the walk, and moves the toy. */
static void make_trip(ts_paths *paths, int32_t legs) {
    const toyshift_cell *walk = paths->walk;
    for (int32_t i = 0; i < legs; i++) {
        const int axis = walk[i].row != walk[i + 1].row;
        ts_add_to_value(&paths->gains[axis], spot_of(walk[i], axis), -1);
        ts_add_to_value(&paths->gains[axis], spot_of(walk[i + 1], axis), 1);
        paths->links[ts_index_of(paths->board, walk[i])] &= (uint8_t)~SOLE;
        paths->left -= distance_to(walk[i], walk[i + 1]);
    }
    for (int axis = 0; axis < TS_AXES; axis++) {
        ts_add_to_value(&paths->gains[axis], spot_of(walk[legs], axis), BLOCKED);
        ts_add_to_value(&paths->gains[axis], spot_of(walk[0], axis), -BLOCKED);
    }
}

/* Takes a cell off the stack. It is about to be finished, so its neighbours stop waiting for it.
 * Those in its row go on top: keeping to a line gives fewer corners. */
static int32_t next_ready(ts_paths *paths) {
    const int32_t cell = paths->ready[--paths->ready_count];
    const int32_t cols = paths->board->cols, step[TS_DIRECTIONS] = {1, -1, cols, -cols};
    const uint8_t link = paths->links[cell];
    int32_t count = paths->ready_count;
    for (int direction = TS_DIRECTIONS; direction-- > 0;) {
        if (!(link >> direction & 1))
            continue;
        const int32_t uphill = cell + step[direction];
        paths->links[uphill] -= EXIT;
        paths->ready[count] = uphill;
        count += paths->links[uphill] < EXIT;
    }
    paths->ready_count = count;
    return cell;
}

toyshift_status ts_next_path(ts_paths *paths, toyshift_step *step) {
    const int64_t left = paths->left;
    if (left == 0)
        return TOYSHIFT_END;
    int32_t hole = next_ready(paths);
    while (ts_max(paths->gains[TS_ACROSS].value[hole], paths->gains[TS_DOWN].value[hole]) <= 0)
        hole = next_ready(paths);
    make_trip(paths, choose_trip(paths, hole));
    *step = (toyshift_step){.cells = paths->corners, .cell_count = paths->corner_count};
    return ts_work(paths->env, left - paths->left, "planning", paths->moves - paths->left,
                   paths->moves);
}

toyshift_status ts_next_move(ts_paths *paths, toyshift_step *step) {
    if (paths->leg == paths->corner_count) {
        TS_TRY(ts_next_path(paths, step));
        paths->leg = 1;
        paths->move[1] = paths->corners[0];
    }
    const toyshift_cell from = paths->move[1], goal = paths->corners[paths->leg];
    const toyshift_cell to = {from.row + ts_sign(goal.row - from.row),
                              from.col + ts_sign(goal.col - from.col)};
    paths->move[0] = from;
    paths->move[1] = to;
    paths->leg += to.row == goal.row && to.col == goal.col;
    *step = (toyshift_step){.cells = paths->move, .cell_count = 2};
    return TOYSHIFT_OK;
}
