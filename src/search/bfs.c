#include "search/bfs.h"

#include "search/positions.h"

#include <stdlib.h>
#include <string.h>

/* Gives each open cell a bit, and returns the start position. */
static uint32_t pack_board(const ts_board *board, ts_search *search, toyshift_cell *cell_of_bit) {
    uint32_t start = 0;
    int bits = 0;
    for (int32_t index = 0; index < board->size; index++) {
        uint8_t flags = board->cells[index];
        if (flags == TOYSHIFT_WALL)
            continue;
        uint32_t bit = UINT32_C(1) << bits;
        toyshift_cell cell = ts_cell_at(board, index);
        start |= flags & TOYSHIFT_START ? bit : 0;
        search->target |= flags & TOYSHIFT_TARGET ? bit : 0;
        search->either |= flags & TOYSHIFT_EITHER ? bit : 0;
        for (int other = 0; other < bits; other++)
            if (cell.row - cell_of_bit[other].row + abs(cell.col - cell_of_bit[other].col) == 1)
                search->pairs[search->pair_count++] = bit | UINT32_C(1) << other;
        cell_of_bit[bits++] = cell;
    }
    return start;
}

static int64_t binomial(int n, int k) {
    int64_t count = 1;
    for (int i = 1; i <= k; i++)
        count = count * (n - k + i) / i;
    return count;
}

/* Takes enough for any board of the same size. */
static void take_search(ts_arena *arena, const ts_board *board, ts_search *search) {
    int bits = ts_min(board->size, TS_MOST_BITS);
    search->visited = TS_TAKE(arena, (1 << bits) / 8 + 1, uint8_t);
    search->queue = TS_TAKE(arena, binomial(bits, bits / 2), uint32_t);
    search->parent = TS_TAKE(arena, binomial(bits, bits / 2), uint32_t);
}

/* The queue is in order of depth, and a depth ends where the children of its own positions begin.
 */
static void count_depths(const ts_search *search, ts_bfs_solution *solution) {
    solution->depths = 0;
    for (uint32_t first = 0, end = 1; first < search->tail;) {
        solution->met[solution->depths++] = (int32_t)(end - first);
        for (first = end; end < search->tail && search->parent[end] < first;)
            end++;
    }
}

toyshift_status ts_solve_bfs(ts_env *env, const ts_board *board, ts_buffer *memory,
                             ts_bfs_solution *solution) {
    const int32_t open = board->size - board->walls;
    if (open > TS_MOST_BITS)
        return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                       "the bfs method takes up to %d open cells, and this board has %d; "
                       "the flow method takes any size",
                       TS_MOST_BITS, open);
    ts_search search = {0};
    ts_arena arena = {0};
    take_search(&arena, board, &search);
    TS_TRY(ts_arena_open(env, memory, &arena));
    take_search(&arena, board, &search);
    memset(search.visited, 0, ((size_t)1 << open) / 8 + 1);

    toyshift_cell cell_of_bit[TS_MOST_BITS];
    ts_search_begin(&search, pack_board(board, &search, cell_of_bit));
    ts_search_state state = TS_SEARCHING;
    while (state == TS_SEARCHING) {
        TS_TRY(ts_poll(env, "searching", search.head, binomial(open, board->toys)));
        state = ts_search_run(&search, 1 << 14);
    }

    env->count[TS_POSITIONS] = search.tail;
    count_depths(&search, solution);
    solution->moves = state == TS_FOUND ? ts_search_depth(&search, search.head) : -1;
    uint32_t index = search.head;
    for (int32_t i = solution->moves; i-- > 0; index = search.parent[index]) {
        uint32_t after = search.queue[index], before = search.queue[search.parent[index]];
        solution->move[i][0] = cell_of_bit[ts_lowest_bit(before & ~after)];
        solution->move[i][1] = cell_of_bit[ts_lowest_bit(after & ~before)];
    }
    return TOYSHIFT_OK;
}
