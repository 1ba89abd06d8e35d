/* The rules for steps that list cells: moves, rounds and trips. */
#include "verify/position.h"

#include <stdlib.h>

static inline bool pick_up(ts_position *position, toyshift_cell cell, int32_t *toy) {
    if (!ts_on_board(position->board, cell))
        return ts_foul(position, "starts off the board, at", cell);
    *toy = *ts_toy_on(position, cell);
    return *toy >= 0 ||
           ts_foul(position,
                   *toy <= TS_LEFT_FOR ? "makes two moves from" : "moves from a cell with no toy,",
                   cell);
}

/* Checks the line from `from`, which is on the board, to `to`. */
static inline bool may_head_for(ts_position *position, toyshift_cell from, toyshift_cell to,
                                int32_t longest) {
    if (!ts_on_board(position->board, to))
        return ts_foul(position, "goes off the board, to", to);
    const int32_t down = abs(to.row - from.row), across = abs(to.col - from.col);
    if ((down > 0) & (across > 0))
        return ts_foul(position, "goes diagonally, to", to);
    if (down + across == 0)
        return ts_foul(position, "goes nowhere from", from);
    return down + across <= longest || ts_foul(position, "jumps more than one cell, to", to);
}

static bool refuse_count(ts_position *position, size_t count) {
    ts_illegal_step(position, position->summary.steps);
    ts_remark(position->finding, "lists %zu cell%s, which is no step of this kind", count,
              ts_plural((int64_t)count));
    return false;
}

/* ---- Moves ---- */

static inline bool lift_movers(ts_position *position, const toyshift_cell *cells, size_t moves) {
    const ts_board *board = position->board;
    for (size_t i = 0; i < moves; i++) {
        ts_leg leg = {0, cells[2 * i], cells[2 * i + 1]};
        if (!pick_up(position, leg.from, &leg.toy) || !may_head_for(position, leg.from, leg.to, 1))
            return false;
        const int32_t from = ts_index_of(board, leg.from), to = ts_index_of(board, leg.to);
        if (position->toy_on[to] == TS_LEFT_FOR - from)
            return ts_foul(position, "has two toys trade places, at", leg.to);
        position->toy_on[from] = TS_LEFT_FOR - to;
        position->legs[i] = leg;
    }
    return true;
}

/* Tells a toy that has just arrived from one that stood still. */
static bool refuse_arrival(ts_position *position, size_t index) {
    const toyshift_cell to = position->legs[index].to;
    for (size_t i = 0; i < index; i++)
        if (position->legs[i].toy == *ts_toy_on(position, to))
            return ts_foul(position, "has two toys collide at", to);
    return ts_may_enter(position, to);
}

bool ts_refuse_following(ts_position *position) {
    position->summary.steps = position->following_round;
    return ts_foul(position, "has a toy follow another into", position->following_at);
}

/* Once the movers are lifted, a cell that one has left still says so. */
static bool check_following(ts_position *position, size_t moves) {
    for (size_t i = 0; i < moves && !position->following_round; i++)
        if (*ts_toy_on(position, position->legs[i].to) <= TS_LEFT_FOR) {
            position->following_round = position->summary.steps;
            position->following_at = position->legs[i].to;
        }
    return !position->no_following || !position->following_round || ts_refuse_following(position);
}

bool ts_make_move(ts_position *position, const toyshift_step *step) {
    if (step->cell_count != 2)
        return refuse_count(position, step->cell_count);
    const toyshift_cell from = step->cells[0], to = step->cells[1];
    ts_leg leg = {0, from, to};
    if (!pick_up(position, from, &leg.toy) || !may_head_for(position, from, to, 1) ||
        !ts_may_enter(position, to))
        return false;
    *ts_toy_on(position, from) = TS_EMPTY_CELL;
    *ts_toy_on(position, to) = leg.toy;
    position->legs[0] = leg;
    position->leg_count = 1;
    position->summary.carried++;
    position->summary.travel += ts_count_leg(position, &leg);
    return true;
}

bool ts_make_round(ts_position *position, const toyshift_step *step) {
    const size_t moves = step->cell_count / 2;
    if (step->cell_count % 2)
        return refuse_count(position, step->cell_count);
    if (!lift_movers(position, step->cells, moves) || !check_following(position, moves))
        return false;
    for (size_t i = 0; i < moves; i++) {
        const ts_leg leg = position->legs[i];
        int32_t *from = ts_toy_on(position, leg.from), *to = ts_toy_on(position, leg.to);
        if (*to >= TS_WALL_CELL)
            return refuse_arrival(position, i);
        *to = leg.toy;
        *from = ts_max(*from, TS_EMPTY_CELL);
        position->tally[leg.toy] = position->summary.steps;
        ts_count_leg(position, &leg);
    }
    position->leg_count = moves;
    position->summary.carried += (int64_t)moves;
    position->summary.travel += moves > 0;
    position->summary.makespan = moves ? position->summary.steps : position->summary.makespan;
    return true;
}

/* ---- Trips ---- */

static int32_t place_along(const ts_board *board, int axis, toyshift_cell cell) {
    return axis == TS_ACROSS ? ts_index_of(board, cell) : cell.col * board->rows + cell.row;
}

static void flip_blocked(ts_position *position, toyshift_cell cell) {
    for (int axis = 0; position->has_blocked && axis < TS_AXES; axis++)
        ts_bitset_flip(&position->blocked[axis], place_along(position->board, axis, cell));
}

static void note_blocked(ts_position *position) {
    const ts_board *board = position->board;
    position->has_blocked = true;
    for (int axis = 0; axis < TS_AXES; axis++)
        ts_bitset_clear(&position->blocked[axis], board->size);
    for (toyshift_cell cell = {0, 0}; cell.row < board->rows; cell.row++)
        for (cell.col = 0; cell.col < board->cols; cell.col++)
            if (*ts_toy_on(position, cell) != TS_EMPTY_CELL)
                flip_blocked(position, cell);
}

static inline bool is_clear(ts_position *position, toyshift_cell from, toyshift_cell to) {
    const ts_board *board = position->board;
    const int axis = from.row == to.row ? TS_ACROSS : TS_DOWN;
    if (abs(to.row - from.row + to.col - from.col) > position->long_leg) {
        const int32_t a = place_along(board, axis, from), b = place_along(board, axis, to);
        if (!position->has_blocked)
            note_blocked(position);
        return !ts_bitset_any(&position->blocked[axis], ts_min(a, b), ts_max(a, b));
    }
    const int32_t a = ts_index_of(board, from), b = ts_index_of(board, to);
    const int32_t last = ts_max(a, b), stride = axis == TS_ACROSS ? 1 : board->cols;
    int32_t held = TS_EMPTY_CELL;
    for (int32_t cell = ts_min(a, b); cell <= last; cell += stride)
        held = ts_max(held, position->toy_on[cell]);
    return held == TS_EMPTY_CELL;
}

static bool refuse_leg(ts_position *position, toyshift_cell at, toyshift_cell to) {
    while (ts_may_enter(position, at))
        at = (toyshift_cell){at.row + ts_sign(to.row - at.row), at.col + ts_sign(to.col - at.col)};
    return false;
}

bool ts_make_trip(ts_position *position, const toyshift_step *step) {
    const toyshift_cell *cells = step->cells;
    const size_t count = step->cell_count;
    int32_t toy = 0;
    if (count < 2)
        return refuse_count(position, count);
    if (!pick_up(position, cells[0], &toy))
        return false;
    if (position->heading[toy])
        return ts_foul(position, "picks up a toy for the second time, at", cells[0]);
    *ts_toy_on(position, cells[0]) = TS_EMPTY_CELL;
    flip_blocked(position, cells[0]);
    for (size_t i = 1; i < count; i++) {
        if (!may_head_for(position, cells[i - 1], cells[i], INT32_MAX))
            return false;
        if (!is_clear(position, cells[i - 1], cells[i]))
            return refuse_leg(position, cells[i - 1], cells[i]);
        position->legs[i - 1] = (ts_leg){toy, cells[i - 1], cells[i]};
        position->summary.travel += ts_count_leg(position, &position->legs[i - 1]);
    }
    *ts_toy_on(position, cells[count - 1]) = toy;
    flip_blocked(position, cells[count - 1]);
    position->summary.carried++;
    position->leg_count = count - 1;
    return position->board->cells[ts_index_of(position->board, cells[count - 1])] !=
               TOYSHIFT_NO_TRAP ||
           ts_foul(position, "releases a toy where there is no trap, at", cells[count - 1]);
}
