/* Solves a small board by the search over positions. It shares no logic with the flow solver. */
#ifndef TS_BFS_H
#define TS_BFS_H

#include "board/board.h"

/* The longest answer is 156, for half of a corridor of 25 cells. */
enum { TS_MOST_BFS_MOVES = 156 };

typedef struct {
    int32_t moves; /* or -1 */
    toyshift_cell move[TS_MOST_BFS_MOVES][2];
    int32_t depths;
    int32_t met[TS_MOST_BFS_MOVES + 1]; /* positions at each depth, up to the answer */
} ts_bfs_solution;

toyshift_status ts_solve_bfs(ts_env *env, const ts_board *board, ts_buffer *memory,
                             ts_bfs_solution *solution);

#endif
