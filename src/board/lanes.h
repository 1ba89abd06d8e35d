/* A *lane* is a row or column with no traps, along which toys pass between the *sites*. */
#ifndef TS_BOARD_LANES_H
#define TS_BOARD_LANES_H

#include "board/board.h"

/* Puts a lane between any two rows and any two columns of a board that was just loaded from the
 * puzzle, so that site (r, c) becomes cell (2r, 2c). */
toyshift_status ts_add_lanes(ts_env *env, ts_board *board, const toyshift_puzzle *puzzle,
                             ts_buffer *scratch);

#endif
