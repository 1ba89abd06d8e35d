#include "flow/scaling.h"

#include "flow/heights.h"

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

/* Joins squares of doubling side. Any stretch of a tour then covers a compact area, as a stretch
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

/* The lumps of each phase are BASE times as large as those of the phase below it.
 *
 * A cell's lumps in phase k + 1 are its lumps in phase k divided by BASE, and rounded either toward
 * zero or away from it. A cell's `roundings` record which: bit BASE_BITS * k is set if its supply
 * was rounded away, and the next bit if its room was. */
#ifdef TS_WIDE
typedef uint64_t roundings;
enum { BASE_BITS = 4, TOP_PHASE = 13 };
#else
typedef uint16_t roundings;
enum { BASE_BITS = 2, TOP_PHASE = 8 };
#endif

enum { BASE = 1 << BASE_BITS, MOST_DIGIT = BASE / 2 };

/* Adds a cell's amount to a running sum, whose digits go from -MOST_DIGIT to MOST_DIGIT. What
 * carries out of digit k is the cell's lumps in phase k + 1, so a lump lies near the middle of the
 * toys that it stands for. A digit must change by 2 between carries of opposite signs, and so no
 * phase has over BASE times the problem's toys. Raises `highest` to the last phase with a lump. */
static roundings add_to_sum(int digit[TOP_PHASE], ts_amount lumps, int *highest) {
    roundings away = 0;
    for (int phase = 0; phase < TOP_PHASE && lumps != 0; phase++) {
        digit[phase] += (int)(lumps % BASE);
        const int carry = (digit[phase] > MOST_DIGIT) - (digit[phase] < -MOST_DIGIT);
        digit[phase] -= BASE * carry;
        away |= (roundings)((roundings)(carry != 0) << BASE_BITS * phase);
        lumps = lumps / BASE + carry;
        *highest = ts_max(*highest, lumps ? phase + 1 : 0);
    }
    return away;
}

/* Room is rounded up and toys to the nearest, so each phase of a possible region is possible.
 * Returns the highest phase in which some cell has a supply. */
static int round_region(const ts_problem *problem, const int32_t *next, int32_t first,
                        roundings *rounded) {
    int supplies[TOP_PHASE] = {0}, rooms[TOP_PHASE], highest = 0, highest_room = 0;
    for (int phase = 0; phase < TOP_PHASE; phase++)
        rooms[phase] = MOST_DIGIT;
    int32_t cell = first;
    do {
        const roundings supply = add_to_sum(supplies, ts_supply_at(problem, cell), &highest);
        const roundings room = add_to_sum(rooms, ts_room_at(problem, cell), &highest_room);
        rounded[cell] = (roundings)(supply | room << 1);
        cell = next[cell];
    } while (cell != first);
    return highest;
}

/* ---- The phases ---- */

static ts_amount lump_of(int phase) {
    return (ts_amount)1 << BASE_BITS * phase;
}

/* What an amount comes to in a phase with this lump: all of its divisions and roundings at once. */
static ts_amount in_lumps(ts_amount amount, roundings away, ts_amount lump) {
    const ts_amount one_bit_a_phase = (lump - 1) / (BASE - 1);
    const ts_amount size =
        (ts_amount_abs(amount) + BASE * ((ts_amount)away & one_bit_a_phase)) & -lump;
    return amount < 0 ? -size : size;
}

/* Puts the lumps of a phase in the place of those of the phase above it, or for the first
 * phase, in the place of whatever the cells hold. The flow stays. */
static void enter_phase(ts_grid *grid, ts_problem problem, const roundings *restrict rounded,
                        ts_amount lump, bool first) {
    ts_amount *restrict kept = grid->kept, *restrict room = grid->room;
    for (int32_t i = 0; i < problem.size; i++) {
        const ts_amount supply = ts_supply_at(&problem, i);
        const ts_amount before = first ? kept[i] : in_lumps(supply, rounded[i], BASE * lump);
        kept[i] += in_lumps(supply, rounded[i], lump) - before;
    }
    for (int32_t i = 0; room && i < problem.size; i++)
        room[i] = in_lumps(ts_room_at(&problem, i), rounded[i] >> 1, lump);
}

uint64_t ts_scaling_memory(ts_grid grid, ts_arena arena) {
    (void)TS_TAKE(&arena, grid.size, roundings);
    ts_forest_take(&arena, &grid);
    return arena.used;
}

toyshift_status ts_solve_by_scaling(ts_job *job, ts_grid *grid, ts_arena arena) {
    roundings *rounded = TS_TAKE(&arena, grid->size, roundings);
    /* Borrowed: there is no flow yet. */
    const tours t = {(int32_t *)grid->flow[TS_ACROSS], (int32_t *)grid->flow[TS_DOWN]};
    TS_TRY(make_tours(job, grid, &t));
    int highest = 0;
    for (int32_t i = 0; i < grid->size; i++)
        if (t.parent[i] == i)
            highest = ts_max(highest, round_region(job->problem, t.next, i, rounded));

    ts_start_cold(grid);
    job->budget = INT64_MAX;
    job->end = TS_SOLVED;
    for (int phase = highest; phase >= 0 && job->end == TS_SOLVED; phase--) {
        job->env->count[TS_SCALING_PHASES]++;
        enter_phase(grid, *job->problem, rounded, lump_of(phase), phase == highest);
        TS_TRY(ts_balance(job, grid, lump_of(phase), arena));
    }
    return TOYSHIFT_OK;
}
