#include "flow/scaling.h"

#include "flow/heights.h"

#include <stdlib.h>
#include <string.h>

enum { BASE_BITS = 2, BASE = 1 << BASE_BITS, MOST_DIGIT = BASE / 2, PHASES = 16 };

/* ---- A tour of each region ---- */

typedef struct {
    int32_t *parent; /* a union-find forest of the pieces joined so far */
    int32_t *next;   /* each piece's cells, as a ring */
} tours;

static int32_t find_root(int32_t *parent, int32_t cell) {
    while (parent[cell] != cell) {
        parent[cell] = parent[parent[cell]];
        cell = parent[cell];
    }
    return cell;
}

/* Splices two rings where they touch, so that the result walks round a spanning tree, as an Euler
 * tour does. */
static void join(const tours *t, int32_t a, int32_t b) {
    const int32_t first = find_root(t->parent, a), second = find_root(t->parent, b);
    if (first == second)
        return;
    t->parent[ts_max(first, second)] = ts_min(first, second);
    const int32_t after = t->next[a];
    t->next[a] = t->next[b];
    t->next[b] = after;
}

/* Joins squares of doubling side. Any stretch of a tour then covers a compact patch, as a stretch
 * of Hilbert's curve does, but never reaches through a wall. */
static toyshift_status make_tours(const ts_job *job, const ts_grid *grid, const tours *t) {
    const int32_t rows = grid->rows, cols = grid->cols;
    for (int32_t i = 0; i < grid->size; i++)
        t->parent[i] = t->next[i] = i;
    for (int32_t side = 1; side < ts_max(rows, cols); side *= 2) {
        TS_TRY(ts_job_poll(job));
        for (int32_t row = 0; row < rows; row++)
            for (int32_t i = row * cols + side - 1; i < (row + 1) * cols; i += 2 * side)
                if (grid->edges[i] & TS_LINKED(TS_ACROSS))
                    join(t, i, i + 1);
        for (int32_t row = side - 1; row < rows; row += 2 * side)
            for (int32_t i = row * cols; i < (row + 1) * cols; i++)
                if (grid->edges[i] & TS_LINKED(TS_DOWN))
                    join(t, i, i + cols);
    }
    return TOYSHIFT_OK;
}

/* ---- Choosing the lumps ---- */

/* A cell's rank is the highest phase that has its toy or target, plus PHASES times the highest that
 * has its room. */
typedef uint8_t rank;

/* Adds 1, 0 or -1 to a number in base 4 with digits from -2 to 2, and returns how far the carry
 * goes. A carry out of digit k is a lump of phase k + 1, near the middle of the four that it stands
 * for. Two carries of opposite signs lie over a third of a lump apart, so no phase has over three
 * times the puzzle's toys. */
static int count_on(int8_t digit[PHASES], int32_t amount) {
    int phase = 0;
    for (; phase < PHASES - 1; phase++) {
        digit[phase] = (int8_t)(digit[phase] + amount);
        if (abs(digit[phase]) <= MOST_DIGIT)
            break;
        digit[phase] = (int8_t)(digit[phase] - BASE * amount);
    }
    return phase;
}

/* Room is rounded up and toys to the nearest, so each phase of a possible region is possible.
 * Returns the highest phase that has a toy or a target. */
static int rank_region(const ts_board *board, const int32_t *next, int32_t first, rank *ranks) {
    int8_t supplies[PHASES] = {0}, rooms[PHASES];
    memset(rooms, MOST_DIGIT, sizeof rooms);
    int highest = 0;
    int32_t cell = first;
    do {
        const int supply = count_on(supplies, ts_cell_supply(board->cells[cell]));
        const int room = count_on(rooms, (board->cells[cell] & TOYSHIFT_EITHER) != 0);
        ranks[cell] = (rank)(supply + PHASES * room);
        highest = ts_max(highest, supply);
        cell = next[cell];
    } while (cell != first);
    return highest;
}

/* ---- The phases ---- */

/* Puts the lumps of a phase in the place of those of the phase before. The flow stays. */
static void enter_phase(ts_grid *grid, const ts_board *board, const rank *restrict ranks,
                        int phase) {
    const uint8_t *restrict cells = board->cells;
    int32_t *restrict kept = grid->kept, *restrict room = grid->room;
    const int32_t size = grid->size, lump = 1 << BASE_BITS * phase;
    for (int32_t i = 0; i < size; i++) {
        const int32_t highest = ranks[i] % PHASES;
        const int32_t change = (highest >= phase ? lump : 0) - (highest > phase ? BASE * lump : 0);
        kept[i] += change * ts_cell_supply(cells[i]);
    }
    for (int32_t i = 0; room && i < size; i++)
        room[i] = lump * (ranks[i] / PHASES >= phase) * ((cells[i] & TOYSHIFT_EITHER) != 0);
}

uint64_t ts_scaling_memory(ts_grid grid, ts_arena arena) {
    (void)TS_TAKE(&arena, grid.size, rank);
    ts_forest_take(&arena, &grid);
    return arena.used;
}

toyshift_status ts_solve_by_scaling(ts_job *job, ts_grid *grid, ts_arena arena) {
    rank *ranks = TS_TAKE(&arena, grid->size, rank);
    const tours t = {grid->flow[TS_ACROSS], grid->flow[TS_DOWN]}; /* borrowed: no flow yet */
    TS_TRY(make_tours(job, grid, &t));
    int phase = 0;
    for (int32_t i = 0; i < grid->size; i++)
        if (t.parent[i] == i)
            phase = ts_max(phase, rank_region(job->board, t.next, i, ranks));

    ts_start_cold(grid);
    memset(grid->kept, 0, (size_t)grid->size * sizeof(int32_t));
    job->budget = INT64_MAX;
    for (job->end = TS_SOLVED; phase >= 0 && job->end == TS_SOLVED; phase--) {
        job->env->count[TS_SCALING_PHASES]++;
        enter_phase(grid, job->board, ranks, phase);
        TS_TRY(ts_balance(job, grid, 1 << BASE_BITS * phase, arena));
    }
    return TOYSHIFT_OK;
}
