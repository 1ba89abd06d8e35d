#include "board/board.h"

#include <inttypes.h>
#include <stdlib.h>

toyshift_status ts_check_shape(ts_env *env, int64_t rows, int64_t cols) {
    if (rows < 1 || cols < 1)
        return TS_FAIL(env, TOYSHIFT_INVALID, "a board of %" PRId64 "x%" PRId64 " has no cells",
                       rows, cols);
    if (rows > TOYSHIFT_MAX_CELLS / cols)
        return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                       "a board of %" PRId64 "x%" PRId64 " is past the limit of %d cells", rows,
                       cols, TOYSHIFT_MAX_CELLS);
    return TOYSHIFT_OK;
}

/* The legal sets of flags are 0 to 5 and a wall alone; without a trap, none that has a toy. */
static bool flags_clash(uint8_t flags) {
    const uint8_t rest = flags & (uint8_t)~TOYSHIFT_NO_TRAP;
    return ((rest > (TOYSHIFT_START | TOYSHIFT_EITHER)) & (rest != TOYSHIFT_WALL)) |
           ((rest != flags) & ((flags & (TOYSHIFT_START | TOYSHIFT_TARGET)) != 0));
}

static const char *describe_clash(uint8_t flags) {
    if (flags >= 2 * TOYSHIFT_NO_TRAP)
        return "has a flag that is not known";
    if (flags & TOYSHIFT_WALL)
        return flags & TOYSHIFT_START    ? "has a toy on a wall"
               : flags & TOYSHIFT_TARGET ? "has a target on a wall"
                                         : "is both a wall and an either-way cell";
    if (flags & TOYSHIFT_NO_TRAP)
        return flags & TOYSHIFT_START ? "has a toy but no trap" : "has a target but no trap";
    return "is both a target and an either-way cell";
}

static toyshift_status name_clash(ts_env *env, const ts_board *board, const uint8_t *cells) {
    int32_t index = 0;
    while (!flags_clash(cells[index]))
        index++;
    toyshift_cell cell = ts_cell_at(board, index);
    return TS_FAIL(env, TOYSHIFT_INVALID, "row %d, column %d %s", cell.row, cell.col,
                   describe_clash(cells[index]));
}

static toyshift_status load_order(ts_env *env, ts_board *board, const toyshift_cell *toys) {
    TS_TRY(ts_reserve(env, &board->order_memory, (size_t)board->size * sizeof(int32_t)));
    board->order = board->order_memory.data;
    /* Lifting each toy off the board as it is listed catches repeats. */
    for (int32_t toy = 0; toy < board->toys; toy++) {
        toyshift_cell cell = toys[toy];
        if (!ts_on_board(board, cell) || !(board->cells[ts_index_of(board, cell)] & TOYSHIFT_START))
            return TS_FAIL(env, TOYSHIFT_INVALID,
                           "toy %d is listed at row %d, column %d, which is no start or a repeat",
                           toy, cell.row, cell.col);
        board->order[toy] = ts_index_of(board, cell);
        board->cells[board->order[toy]] ^= TOYSHIFT_START;
    }
    for (int32_t toy = 0; toy < board->toys; toy++)
        board->cells[board->order[toy]] ^= TOYSHIFT_START;
    return TOYSHIFT_OK;
}

static void apply_traps(ts_board *board) {
    for (uint8_t *cell = board->cells; cell < board->cells + board->size; cell++)
        if (*cell & TOYSHIFT_NO_TRAP) {
            board->eithers -= (*cell & TOYSHIFT_EITHER) != 0;
            *cell = *cell & TOYSHIFT_WALL ? TOYSHIFT_WALL : TOYSHIFT_NO_TRAP;
            board->trapless += *cell == TOYSHIFT_NO_TRAP;
        }
}

toyshift_status ts_board_load(ts_env *env, ts_board *board, const toyshift_puzzle *puzzle,
                              bool spare) {
    if (!puzzle || !puzzle->cells)
        return TS_FAIL(env, TOYSHIFT_INVALID, "the puzzle or its cells are NULL");
    TS_TRY(ts_check_shape(env, puzzle->rows, puzzle->cols));
    const int32_t size = puzzle->rows * puzzle->cols;
    TS_TRY(ts_reserve(env, &board->cell_memory, (size_t)size));
    board->rows = puzzle->rows;
    board->cols = puzzle->cols;
    board->size = size;
    board->cells = board->cell_memory.data;
    board->order = NULL;
    board->start = board->target = NULL;

    const uint8_t *restrict given = puzzle->cells;
    uint8_t *restrict cells = board->cells;
    const uint8_t loose = spare ? TOYSHIFT_EITHER : 0;
    uint8_t clash = 0, seen = 0;
    int32_t toys = 0, needs = 0, eithers = 0, walls = 0;
    for (int32_t i = 0; i < size; i++) {
        uint8_t flags = given[i];
        clash |= flags_clash(flags);
        seen |= flags;
        flags |= flags <= TOYSHIFT_START ? loose : 0;
        cells[i] = flags;
        toys += (flags & TOYSHIFT_START) != 0;
        needs += (flags & TOYSHIFT_TARGET) != 0;
        eithers += (flags & TOYSHIFT_EITHER) != 0;
        walls += (flags & TOYSHIFT_WALL) != 0;
    }
    if (clash)
        return name_clash(env, board, given);
    board->toys = toys;
    board->needs = needs;
    board->eithers = eithers;
    board->walls = walls;
    board->trapless = 0;
    board->spare = spare;
    board->drawn_either = seen & TOYSHIFT_EITHER;
    if (seen & TOYSHIFT_NO_TRAP)
        apply_traps(board);
    return puzzle->toys ? load_order(env, board, puzzle->toys) : TOYSHIFT_OK;
}

/* Copies the start or the target, whose `name` is for messages, and sums it. */
static toyshift_status copy_counts(ts_env *env, const ts_board *board, const char *name,
                                   const int64_t *given, int64_t *copy, int64_t *total) {
    const uint8_t *cells = board->cells;
    int64_t sum = 0;
    for (int32_t i = 0, size = board->size; i < size; i++) {
        const int64_t toys = copy[i] = given[i];
        if (toys < 0 || (cells[i] && toys))
            return TS_FAIL(env, TOYSHIFT_INVALID,
                           "row %d, column %d of the %s holds %" PRId64 ", but %s", i / board->cols,
                           i % board->cols, name, toys,
                           toys < 0 ? "a count cannot be negative" : "it is a wall");
        if (toys > TOYSHIFT_MAX_TOYS - sum)
            return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                           "the %s has more than 2^50 toys in all, which is the limit", name);
        sum += toys;
    }
    *total = sum;
    return TOYSHIFT_OK;
}

toyshift_status ts_board_load_counts(ts_env *env, ts_board *board, const toyshift_counts *counts,
                                     bool spare) {
    if (!counts || !counts->start || !counts->target)
        return TS_FAIL(env, TOYSHIFT_INVALID, "the counts, their start or their target are NULL");
    TS_TRY(ts_check_shape(env, counts->rows, counts->cols));
    const int32_t size = counts->rows * counts->cols;
    TS_TRY(ts_reserve(env, &board->cell_memory, (size_t)size));
    TS_TRY(ts_reserve(env, &board->count_memory, 2 * TS_BYTES(size, int64_t)));
    uint8_t *cells = board->cell_memory.data;
    int64_t *start = board->count_memory.data, *target = start + size, needs = 0, misplaced = 0;
    const uint8_t *given_walls = counts->walls;
    int32_t walls = 0;
    for (int32_t i = 0; i < size; i++) {
        cells[i] = given_walls && given_walls[i] ? TOYSHIFT_WALL : 0;
        walls += cells[i] != 0;
    }
    *board = (ts_board){counts->rows,
                        counts->cols,
                        size,
                        cells,
                        .walls = walls,
                        .spare = spare,
                        .start = start,
                        .target = target,
                        .cell_memory = board->cell_memory,
                        .order_memory = board->order_memory,
                        .count_memory = board->count_memory};
    TS_TRY(copy_counts(env, board, "start", counts->start, start, &board->total));
    TS_TRY(copy_counts(env, board, "target", counts->target, target, &needs));
    for (int32_t i = 0; i < size; i++)
        misplaced += llabs(start[i] - target[i]);
    board->misplaced = misplaced;
    return TOYSHIFT_OK;
}

void ts_board_free(ts_env *env, ts_board *board) {
    ts_release(env, &board->cell_memory);
    ts_release(env, &board->order_memory);
    ts_release(env, &board->count_memory);
}
