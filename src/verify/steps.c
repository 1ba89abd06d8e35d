/* The rules for one step of each kind. */
#include "verify/referee.h"

#include <stdlib.h>

static bool foul(ts_referee *referee, const char *what, toyshift_cell cell) {
    return ts_rule(referee, TOYSHIFT_ILLEGAL, "%s (%d, %d)", what, cell.row, cell.col);
}

static int32_t *toy_in(const ts_referee *referee, toyshift_cell cell) {
    return &referee->toy_at[ts_index_of(referee->board, cell)];
}

static bool is_wall(const ts_referee *referee, toyshift_cell cell) {
    return referee->board->cells[ts_index_of(referee->board, cell)] == TOYSHIFT_WALL;
}

static bool pick_up(ts_referee *referee, toyshift_cell cell, int32_t *toy) {
    if (!ts_on_board(referee->board, cell))
        return foul(referee, "starts off the board, at", cell);
    *toy = *toy_in(referee, cell);
    if (*toy < 0)
        return foul(referee, "moves from a cell with no toy,", cell);
    *toy_in(referee, cell) = -1;
    return true;
}

static bool may_enter(ts_referee *referee, toyshift_cell cell) {
    if (is_wall(referee, cell))
        return foul(referee, "runs into the wall at", cell);
    if (*toy_in(referee, cell) >= 0)
        return foul(referee, "runs into the toy at", cell);
    return true;
}

/* Checks the line from `from`, which is on the board, to `to`. */
static bool may_head_for(ts_referee *referee, toyshift_cell from, toyshift_cell to, bool one_cell) {
    if (!ts_on_board(referee->board, to))
        return foul(referee, "goes off the board, to", to);
    const int32_t down = abs(to.row - from.row), across = abs(to.col - from.col);
    if (down > 0 && across > 0)
        return foul(referee, "goes diagonally, to", to);
    if (down + across == 0)
        return foul(referee, "goes nowhere from", from);
    if (one_cell && down + across > 1)
        return foul(referee, "jumps more than one cell, to", to);
    return true;
}

static bool replay_path(ts_referee *referee, const toyshift_cell *cells, size_t count) {
    int32_t toy = 0;
    if (!pick_up(referee, cells[0], &toy))
        return false;
    if (referee->moved[toy])
        return foul(referee, "picks up a toy for the second time, at", cells[0]);
    referee->moved[toy] = 1;
    toyshift_cell at = cells[0];
    for (size_t i = 1; i < count; i++) {
        if (!may_head_for(referee, at, cells[i], false))
            return false;
        for (; at.row != cells[i].row || at.col != cells[i].col; referee->moves++) {
            at.row += ts_sign(cells[i].row - at.row);
            at.col += ts_sign(cells[i].col - at.col);
            if (!may_enter(referee, at))
                return false;
        }
    }
    *toy_in(referee, at) = toy;
    return true;
}

/* A single move is a round of one. */
static bool replay_round(ts_referee *referee, const toyshift_cell *cells, size_t moves) {
    const ts_board *board = referee->board;
    for (size_t i = 0; i < moves; i++) {
        const toyshift_cell from = cells[2 * i], to = cells[2 * i + 1];
        int32_t toy = 0;
        if (ts_on_board(board, from) && referee->bound[ts_index_of(board, from)] >= 0)
            return foul(referee, "makes two moves from", from);
        if (!pick_up(referee, from, &toy) || !may_head_for(referee, from, to, true))
            return false;
        if (referee->bound[ts_index_of(board, to)] == ts_index_of(board, from))
            return foul(referee, "has two toys trade places, at", to);
        referee->held[i] = toy;
        referee->bound[ts_index_of(board, from)] = ts_index_of(board, to);
    }
    for (size_t i = 0; i < moves; i++)
        if (!may_enter(referee, cells[2 * i + 1]))
            return false;
    for (size_t i = 0; i < moves; i++) {
        const toyshift_cell to = cells[2 * i + 1];
        if (*toy_in(referee, to) >= 0)
            return foul(referee, "has two toys collide at", to);
        *toy_in(referee, to) = referee->held[i];
        referee->bound[ts_index_of(board, cells[2 * i])] = -1;
        referee->moves++;
    }
    return true;
}

/* ---- Tweezers ---- */

static bool check_tones(ts_referee *referee, const toyshift_tone *tones, size_t count,
                        int32_t lines, const char *name, bool *travels) {
    if (count == 0)
        return ts_rule(referee, TOYSHIFT_ILLEGAL, "switches on no %s", name);
    if (referee->max_tones && count > (size_t)referee->max_tones)
        return ts_rule(referee, TOYSHIFT_ILLEGAL, "switches on %zu %ss, and the limit is %d", count,
                       name, referee->max_tones);
    for (size_t i = 0; i < count; i++) {
        const toyshift_tone tone = tones[i];
        if (tone.from < 0 || tone.from >= lines || tone.to < 0 || tone.to >= lines)
            return ts_rule(referee, TOYSHIFT_ILLEGAL, "has %s %d -> %d, which is off the board",
                           name, tone.from, tone.to);
        if (i > 0 && (tone.from <= tones[i - 1].from || tone.to <= tones[i - 1].to))
            return ts_rule(referee, TOYSHIFT_ILLEGAL, "has %s %d -> %d out of order", name,
                           tone.from, tone.to);
        *travels |= tone.from != tone.to;
    }
    return true;
}

static toyshift_cell crossing(bool in_row, int32_t line, int32_t place) {
    return in_row ? (toyshift_cell){line, place} : (toyshift_cell){place, line};
}

/* The travelling tones, on one line that stays where it is. */
static bool sweep_line(ts_referee *referee, bool in_row, int32_t line, const toyshift_tone *tones,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        int32_t *toy = toy_in(referee, crossing(in_row, line, tones[i].from));
        referee->held[i] = *toy;
        *toy = -1;
    }
    int32_t place = 0; /* the sweeps are in order, so no cell needs a second look */
    for (size_t i = 0; i < count; i++) {
        place = ts_max(place, ts_min(tones[i].from, tones[i].to));
        for (; place <= ts_max(tones[i].from, tones[i].to); place++)
            if (!may_enter(referee, crossing(in_row, line, place)))
                return false;
    }
    for (size_t i = 0; i < count; i++) {
        *toy_in(referee, crossing(in_row, line, tones[i].to)) = referee->held[i];
        referee->moves += referee->held[i] >= 0 ? abs(tones[i].to - tones[i].from) : 0;
    }
    return true;
}

static bool replay_tweezers(ts_referee *referee, const toyshift_step *step) {
    const ts_board *board = referee->board;
    bool rows_travel = false, cols_travel = false;
    if (!check_tones(referee, step->rows, step->row_count, board->rows, "row", &rows_travel) ||
        !check_tones(referee, step->cols, step->col_count, board->cols, "column", &cols_travel))
        return false;
    if (rows_travel && cols_travel)
        return ts_rule(referee, TOYSHIFT_ILLEGAL, "has both rows and columns travel");
    bool legal = true;
    for (size_t i = 0; legal && i < (rows_travel ? step->col_count : step->row_count); i++)
        legal = rows_travel
                    ? sweep_line(referee, false, step->cols[i].from, step->rows, step->row_count)
                    : sweep_line(referee, true, step->rows[i].from, step->cols, step->col_count);
    return legal;
}

bool ts_replay_step(ts_referee *referee, toyshift_kind kind, const toyshift_step *step) {
    const size_t count = step->cell_count;
    referee->steps++;
    if (kind == TOYSHIFT_TWEEZERS)
        return replay_tweezers(referee, step);
    if (kind == TOYSHIFT_PATHS && count >= 2)
        return replay_path(referee, step->cells, count);
    if (kind == TOYSHIFT_ROUNDS ? count % 2 == 0 : count == 2)
        return replay_round(referee, step->cells, count / 2);
    return ts_rule(referee, TOYSHIFT_ILLEGAL, "lists %zu cell%s, which is no step of %s", count,
                   ts_plural((int64_t)count), toyshift_kind_name(kind));
}
