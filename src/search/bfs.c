/* Breadth-first search over positions, each a word with a bit for every open cell. */
#include "search/bfs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BITS = 25 };

typedef struct {
    toyshift_cell cell_of_bit[MOST_BITS];
    uint32_t pairs[2 * MOST_BITS]; /* the two bits of each pair of neighbours */
    int pair_count;
    uint32_t start, target, either;

    uint8_t *visited; /* a bit for each position */
    uint32_t *queue;  /* has room for every position with the start's number of toys */
    uint32_t *parent; /* for each position in the queue, the index of the one before it */
    uint32_t head, tail;
    int32_t finished; /* the index of a position that matches the target, or -1 */
} search;

static void pack_board(const ts_board *board, search *s) {
    int bits = 0;
    for (int32_t index = 0; index < board->size; index++) {
        const uint8_t flags = board->cells[index];
        if (flags == TOYSHIFT_WALL)
            continue;
        const uint32_t bit = UINT32_C(1) << bits;
        s->start |= flags & TOYSHIFT_START ? bit : 0;
        s->target |= flags & TOYSHIFT_TARGET ? bit : 0;
        s->either |= flags & TOYSHIFT_EITHER ? bit : 0;
        s->cell_of_bit[bits++] = ts_cell_at(board, index);
    }
    /* The order is that of contest/solution.c, so that both meet the same positions. */
    for (int first = 0; first < bits; first++)
        for (int second = first + 1; second < bits; second++) {
            const toyshift_cell a = s->cell_of_bit[first], b = s->cell_of_bit[second];
            if (b.row - a.row + abs(b.col - a.col) == 1)
                s->pairs[s->pair_count++] = UINT32_C(1) << first | UINT32_C(1) << second;
        }
}

static int64_t binomial(int n, int k) {
    int64_t count = 1;
    for (int i = 1; i <= k; i++)
        count = count * (n - k + i) / i;
    return count;
}

/* Takes enough for any board of the same size. */
static void take_search(ts_arena *arena, const ts_board *board, search *s) {
    const int bits = ts_min(board->size, MOST_BITS);
    s->visited = TS_TAKE(arena, (1 << bits) / 8 + 1, uint8_t);
    s->queue = TS_TAKE(arena, binomial(bits, bits / 2), uint32_t);
    s->parent = TS_TAKE(arena, binomial(bits, bits / 2), uint32_t);
}

/* Marking a position when it is queued, not when it is expanded, queues each at most once. */
static void enqueue_if_new(search *s, uint32_t position) {
    const uint8_t bit = (uint8_t)(1U << position % 8);
    if (s->visited[position / 8] & bit)
        return;
    s->visited[position / 8] |= bit;
    if ((position & ~s->either) == s->target)
        s->finished = (int32_t)s->tail;
    s->parent[s->tail] = s->head;
    s->queue[s->tail++] = position;
}

/* Stops after the position whose moves first meet the target, or with the queue empty. */
static toyshift_status explore(ts_env *env, search *s, int64_t positions) {
    for (enqueue_if_new(s, s->start); s->head < s->tail && s->finished < 0; s->head++) {
        TS_TRY(ts_work(env, s->pair_count, "searching", s->head, positions));
        const uint32_t position = s->queue[s->head];
        /* A move swaps two neighbours of which exactly one has a toy. */
        for (int i = 0; i < s->pair_count; i++) {
            const uint32_t pair = s->pairs[i], toys = position & pair;
            if (toys != 0 && toys != pair)
                enqueue_if_new(s, position ^ pair);
        }
    }
    return TOYSHIFT_OK;
}

/* The queue is in order of depth, and a depth ends where its own positions' children begin. */
static void count_depths(const search *s, ts_bfs_solution *solution) {
    solution->depths = 0;
    for (uint32_t first = 0, end = 1; first < s->tail;) {
        solution->met[solution->depths++] = (int32_t)(end - first);
        for (first = end; end < s->tail && s->parent[end] < first;)
            end++;
    }
}

toyshift_status ts_solve_bfs(ts_env *env, const ts_board *board, ts_buffer *memory,
                             ts_bfs_solution *solution) {
    const int32_t open = board->size - board->walls;
    if (open > MOST_BITS)
        return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                       "the bfs method takes up to %d open cells, and this board has %d; "
                       "the flow method takes any size",
                       MOST_BITS, open);
    search s = {.finished = -1};
    ts_arena arena = {0};
    take_search(&arena, board, &s);
    TS_TRY(ts_arena_open(env, memory, &arena));
    take_search(&arena, board, &s);
    memset(s.visited, 0, ((size_t)1 << open) / 8 + 1);
    pack_board(board, &s);
    TS_TRY(explore(env, &s, binomial(open, board->toys)));

    env->count[TS_POSITIONS] = s.tail;
    count_depths(&s, solution);
    solution->moves = s.finished < 0 ? -1 : solution->depths - 1;
    uint32_t index = (uint32_t)s.finished;
    for (int32_t i = solution->moves; i-- > 0; index = s.parent[index]) {
        const uint32_t after = s.queue[index], before = s.queue[s.parent[index]];
        solution->move[i][0] = s.cell_of_bit[ts_lowest_bit(before & ~after)];
        solution->move[i][1] = s.cell_of_bit[ts_lowest_bit(after & ~before)];
    }
    return TOYSHIFT_OK;
}
