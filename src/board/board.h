/* A puzzle that has been checked, and that the library owns. */
#ifndef TS_BOARD_H
#define TS_BOARD_H

#include "base/env.h"
#include "board/direction.h"

/* Inside the library a cell is its index, row * cols + col. */
typedef struct {
    int32_t rows, cols, size;
    uint8_t *cells;      /* flags, with spare applied; a wall or no trap has no other flag */
    int32_t *order;      /* each toy's start, if the puzzle orders them; else NULL */
    int32_t toys, needs; /* start cells and target cells */
    int32_t eithers, walls, trapless; /* how many of each */
    bool spare, drawn_either;         /* where the either-way cells come from */
    bool lanes;                       /* have been added, so a cell is half a site; see lanes.h */

    /* A board of counts may hold several toys in a cell. Its `cells` mark only the walls, and of
     * the figures above it has only `walls` and `spare`. Any other board has NULL here. */
    const int64_t *start, *target;
    int64_t total, misplaced; /* the toys; and the sum over the cells of |start - target| */

    ts_buffer cell_memory, order_memory, count_memory;
} ts_board;

/* Whether a board of this shape is allowed. */
toyshift_status ts_check_shape(ts_env *env, int64_t rows, int64_t cols);

toyshift_status ts_board_load(ts_env *env, ts_board *board, const toyshift_puzzle *puzzle,
                              bool spare);
toyshift_status ts_board_load_counts(ts_env *env, ts_board *board, const toyshift_counts *counts,
                                     bool spare);
void ts_board_free(ts_env *env, ts_board *board);

static inline toyshift_cell ts_cell_at(const ts_board *board, int32_t index) {
    return (toyshift_cell){index / board->cols, index % board->cols};
}

static inline int32_t ts_index_of(const ts_board *board, toyshift_cell cell) {
    return cell.row * board->cols + cell.col;
}

static inline bool ts_on_board(const ts_board *board, toyshift_cell cell) {
    return cell.row >= 0 && cell.row < board->rows && cell.col >= 0 && cell.col < board->cols;
}

static inline bool ts_same_cell(toyshift_cell a, toyshift_cell b) {
    return a.row == b.row && a.col == b.col;
}

/* The bits of a cell that no flag uses. A walk keeps its way back there, and needs no memory. */
enum { TS_TRAIL_SHIFT = 5, TS_TRAIL = 7 << TS_TRAIL_SHIFT };

/* Leaves a trail on the cells of the region around `first`, counts what they hold, and returns how
 * many they are. It returns 0 at once on a wall or a trail. Of the board it needs only the shape,
 * the cells and any counts. */
int32_t ts_walk_region(const ts_board *board, int32_t first, toyshift_region *region);

/* The first region, in reading order, that has too few toys or too many. */
typedef struct {
    bool found;
    toyshift_region region;
    char reason[TS_MESSAGE_SIZE];
    toyshift_hint hint;
    const uint8_t *inside; /* nonzero on the region's cells; points into the scratch memory */
} ts_fault;

/* A puzzle is possible exactly when there is no fault, because identical toys can reach any
 * arrangement within a region. */
toyshift_status ts_find_fault(ts_env *env, const ts_board *board, ts_buffer *scratch,
                              ts_fault *fault);

#endif
