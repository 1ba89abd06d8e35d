/* Verdicts, and the checks that come after the last step. */
#include "verify/referee.h"

#include <stdio.h>
#include <string.h>

static void take_replay(ts_referee *referee, ts_arena *arena, int32_t size) {
    referee->toy_at = TS_TAKE(arena, size, int32_t);
    referee->held = TS_TAKE(arena, size, int32_t);
    referee->bound = TS_TAKE(arena, size, int32_t);
    referee->moved = TS_TAKE(arena, size, uint8_t);
}

toyshift_status ts_referee_begin(ts_referee *referee, ts_env *env, const ts_board *board,
                                 int32_t max_tones) {
    ts_arena arena = {0};
    take_replay(referee, &arena, board->size);
    TS_TRY(ts_arena_open(env, &referee->memory, &arena));
    take_replay(referee, &arena, board->size);
    referee->board = board;
    referee->max_tones = max_tones;
    referee->steps = referee->moves = 0;
    referee->report.verdict = TOYSHIFT_OPTIMAL;
    for (int32_t cell = 0; cell < board->size; cell++) {
        referee->toy_at[cell] = board->cells[cell] & TOYSHIFT_START ? cell : -1;
        referee->bound[cell] = -1;
        referee->moved[cell] = 0;
    }
    return TOYSHIFT_OK;
}

bool ts_rule(ts_referee *referee, toyshift_verdict verdict, const char *format, ...) {
    static const char *const words[] = {"optimal",     "malformed", "illegal",        "incomplete",
                                        "wrong-count", "longer",    "bad-certificate"};
    const int64_t step = verdict == TOYSHIFT_ILLEGAL ? referee->steps : 0;
    size_t used = 0;
    if (step)
        used = (size_t)snprintf(referee->message, sizeof referee->message, "step %lld ",
                                (long long)step);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(referee->message + used, sizeof referee->message - used, format, arguments);
    va_end(arguments);
    referee->report = (toyshift_report){verdict, words[verdict], referee->message, step};
    return verdict == TOYSHIFT_OPTIMAL;
}

bool ts_check_target(ts_referee *referee) {
    const ts_board *board = referee->board;
    for (int32_t index = 0; index < board->size; index++) {
        const bool full = referee->toy_at[index] >= 0;
        if (board->cells[index] & TOYSHIFT_EITHER ||
            full == !!(board->cells[index] & TOYSHIFT_TARGET))
            continue;
        const toyshift_cell cell = ts_cell_at(board, index);
        return ts_rule(referee, TOYSHIFT_INCOMPLETE, "(%d, %d) must end %s", cell.row, cell.col,
                       full ? "empty, but has a toy" : "with a toy, but is empty");
    }
    return true;
}

bool ts_check_toys(ts_referee *referee, const toyshift_cell *toys, size_t count) {
    const ts_board *board = referee->board;
    if (count != (size_t)board->toys)
        return ts_rule(referee, TOYSHIFT_MALFORMED, "%zu toys are listed, and the puzzle has %d",
                       count, board->toys);
    for (size_t i = 0; i < count; i++) {
        const toyshift_cell start = toys[2 * i], end = toys[2 * i + 1];
        if (!ts_on_board(board, start) || !ts_on_board(board, end) ||
            referee->toy_at[ts_index_of(board, end)] != ts_index_of(board, start))
            return ts_rule(referee, TOYSHIFT_MALFORMED,
                           "a toy is listed as going from (%d, %d) to (%d, %d), and in the plan "
                           "none does",
                           start.row, start.col, end.row, end.col);
        referee->toy_at[ts_index_of(board, end)] = -1;
    }
    return true;
}

static bool check_neighbours(ts_referee *referee, const int32_t *heights, int32_t a, int32_t b) {
    const int64_t gap = (int64_t)heights[a] - heights[b];
    if (referee->board->cells[b] == TOYSHIFT_WALL || (gap >= -1 && gap <= 1))
        return true;
    const toyshift_cell one = ts_cell_at(referee->board, a), other = ts_cell_at(referee->board, b);
    return ts_rule(referee, TOYSHIFT_BAD_CERTIFICATE,
                   "the heights of (%d, %d) and (%d, %d) differ by more than 1", one.row, one.col,
                   other.row, other.col);
}

/* The proof is with toyshift_result, in toyshift.h. */
bool ts_check_heights(ts_referee *referee, const int32_t *heights, int64_t *least) {
    const ts_board *board = referee->board;
    *least = 0;
    for (int32_t row = 0, index = 0; row < board->rows; row++)
        for (int32_t col = 0; col < board->cols; col++, index++) {
            const uint8_t flags = board->cells[index];
            const int64_t height = heights[index];
            if (flags == TOYSHIFT_WALL)
                continue;
            if (height == INT32_MIN)
                return ts_rule(referee, TOYSHIFT_BAD_CERTIFICATE, "(%d, %d) has no height", row,
                               col);
            if ((col > 0 && !check_neighbours(referee, heights, index, index - 1)) ||
                (row > 0 && !check_neighbours(referee, heights, index, index - board->cols)))
                return false;
            *least += flags & TOYSHIFT_START ? height : 0;
            *least -=
                flags & TOYSHIFT_TARGET || (flags & TOYSHIFT_EITHER && height > 0) ? height : 0;
        }
    return true;
}
