#include "board/lanes.h"

#include <string.h>

toyshift_status ts_add_lanes(ts_env *env, ts_board *board, const toyshift_puzzle *puzzle,
                             ts_buffer *scratch) {
    const int32_t rows = 2 * board->rows - 1, cols = 2 * board->cols - 1;
    if (rows > TOYSHIFT_MAX_CELLS / cols)
        return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                       "%dx%d sites and their lanes are past the limit of %d cells", board->rows,
                       board->cols, TOYSHIFT_MAX_CELLS);
    const int32_t listed = puzzle->toys ? board->toys : 0;
    TS_TRY(
        ts_reserve(env, scratch, TS_BYTES(listed, toyshift_cell) + TS_BYTES(rows * cols, uint8_t)));
    toyshift_cell *toys = scratch->data;
    uint8_t *cells = (uint8_t *)(toys + listed);
    for (int32_t toy = 0; toy < listed; toy++)
        toys[toy] = (toyshift_cell){2 * puzzle->toys[toy].row, 2 * puzzle->toys[toy].col};
    memset(cells, TOYSHIFT_NO_TRAP, (size_t)rows * (size_t)cols);
    for (int32_t row = 0, site = 0; row < rows; row += 2)
        for (int32_t col = 0; col < cols; col += 2)
            cells[row * cols + col] = puzzle->cells[site++];
    const toyshift_puzzle finer = {rows, cols, cells, puzzle->toys ? toys : NULL};
    return ts_board_load(env, board, &finer, board->spare);
}
