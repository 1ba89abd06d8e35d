#include "flow/assignment.h"

#include "flow/heights.h"
#include "flow/line.h"

#include <stdlib.h>
#include <string.h>

/* Lengths and potentials are packed, so that one minimum finds the nearest target, names it, and
 * prefers a free one, which ends the search:
 *
 *     high bits: moves | the bit `taken`: the target has a toy | low bits: the target's number
 *
 * One move is therefore 2 * `taken` units. A target's potential, in moves, is its height. */
typedef struct {
    int32_t count, taken;
    ts_targets targets;
    toyshift_cell *toys;
    int32_t *toy_of, *target_of;
    int32_t *final; /* the distances that one search has settled, in order */
} assignment;

static assignment take_assignment(ts_arena *arena, int32_t count) {
    assignment a = {.count = count, .taken = TS_TARGET_GROUP};
    const int32_t padded = a.targets.count = (count + TS_TARGET_GROUP - 1) & -TS_TARGET_GROUP;
    while (a.taken < count)
        a.taken *= 2;
    a.targets.row = TS_TAKE(arena, padded, int32_t);
    a.targets.col = TS_TAKE(arena, padded, int32_t);
    a.targets.potential = TS_TAKE(arena, padded, int32_t);
    a.targets.distance = TS_TAKE(arena, padded, int32_t);
    a.targets.toy = TS_TAKE(arena, padded, int32_t);
    a.toys = TS_TAKE(arena, count, toyshift_cell);
    a.toy_of = TS_TAKE(arena, count, int32_t);
    a.target_of = TS_TAKE(arena, count, int32_t);
    a.final = TS_TAKE(arena, count, int32_t);
    return a;
}

/* The most toys that an assignment takes. No distance passes three times the board's span, so the
 * second bound keeps the packed distances within 32 bits. */
static int32_t most_toys(const ts_env *env, const ts_grid *grid) {
    return ts_min(grid->size / (int32_t)env->limit[TS_CELLS_PER_ASSIGNED],
                  (1 << 27) / (grid->rows + grid->cols));
}

uint64_t ts_assignment_memory(const ts_env *env, const ts_grid *grid, ts_arena arena) {
    take_assignment(&arena, most_toys(env, grid));
    return arena.used;
}

static void list_cells(assignment *a, const ts_problem *problem) {
    const ts_targets *t = &a->targets;
    const int32_t move = 2 * a->taken;
    int32_t toys = 0, targets = 0;
    for (int32_t i = 0; toys + targets < 2 * a->count; i++) {
        for (uint64_t eight; i + 8 < problem->size; i += 8) {
            memcpy(&eight, problem->cells + i, sizeof eight);
            if (eight)
                break;
        }
        const int32_t supply = ts_supply_at(problem, i);
        if (supply == 0)
            continue;
        const toyshift_cell place = {i / problem->cols * move, i % problem->cols * move};
        if (supply > 0) {
            a->toys[toys++] = place;
        } else {
            t->row[targets] = place.row;
            t->col[targets++] = place.col;
        }
    }
    for (int32_t i = 0; i < t->count; i++) {
        t->potential[i] = i;
        t->toy[i] = 0;
        if (i >= a->count)
            t->row[i] = t->col[i] = 0;
    }
}

/* Dijkstra's search from a new toy to the nearest free target. Returns how many targets it settled;
 * the free one is the last. */
static int32_t search(const ts_kernels *kernels, const assignment *a, int32_t toy) {
    const ts_targets *t = &a->targets;
    for (int32_t i = 0, count = a->count, padded = t->count; i < padded; i++)
        t->distance[i] = i < count ? INT32_MAX : -1;
    for (int32_t settled = 0, distance = 0;;) {
        const int32_t nearest = a->final[settled++] =
            kernels->relax(t, toy, a->toys[toy], distance);
        const int32_t target = nearest & (a->taken - 1);
        if (!(nearest & a->taken))
            return settled;
        t->distance[target] = -1;
        toy = a->toy_of[target];
        distance = nearest - t->potential[target] - abs(t->row[target] - a->toys[toy].row) -
                   abs(t->col[target] - a->toys[toy].col);
    }
}

/* Raises the settled targets until the way to the free one costs nothing, and moves each toy on
 * that way to the next target. */
static void augment(const assignment *a, int32_t new_toy, int32_t settled) {
    const ts_targets *t = &a->targets;
    const int32_t whole_moves = -2 * a->taken, last = a->final[settled - 1];
    for (int32_t i = 0; i < settled; i++)
        t->potential[a->final[i] & (a->taken - 1)] +=
            (last & whole_moves) - (a->final[i] & whole_moves);
    int32_t target = last & (a->taken - 1);
    t->potential[target] += a->taken;
    for (;;) {
        const int32_t toy = a->toy_of[target] = t->toy[target];
        const int32_t given_up = toy == new_toy ? -1 : a->target_of[toy];
        a->target_of[toy] = target;
        if (given_up < 0)
            return;
        target = given_up;
    }
}

static void add_trip(int32_t *flow, int32_t from, int32_t to, int32_t stride) {
    for (int32_t i = ts_min(from, to), end = ts_max(from, to); i < end; i += stride)
        flow[i] += from < to ? 1 : -1;
}

/* A cell's height is the least, over the targets, of a target's height plus its distance. Each toy
 * then goes downhill all the way to its own, along its row and then along a column. */
static void fill_grid(const assignment *a, ts_grid *grid) {
    const ts_targets *t = &a->targets;
    const int32_t move = 2 * a->taken, cols = grid->cols, size = grid->size;
    const int32_t ceiling = a->count ? 2 * (grid->rows + cols) : 0;
    for (int32_t i = 0; i < size; i++)
        grid->height[i] = ceiling;
    ts_clear_flow(grid);
    for (int32_t i = 0; i < a->count; i++) {
        const toyshift_cell toy = a->toys[a->toy_of[i]];
        const int32_t from = toy.row / move * cols + toy.col / move;
        const int32_t corner = toy.row / move * cols + t->col[i] / move;
        const int32_t to = t->row[i] / move * cols + t->col[i] / move;
        add_trip(grid->flow[TS_ACROSS], from, corner, 1);
        add_trip(grid->flow[TS_DOWN], corner, to, cols);
        grid->height[to] = t->potential[i] / move;
    }
    ts_clamp_heights(grid, 2);
}

/* How many toys are not on targets, if the board is one that this suits; or -1. */
static int32_t count_misplaced(const ts_job *job, const ts_grid *grid) {
    if (grid->walled || grid->room || ts_is_line(grid))
        return -1;
    int32_t count = 0, spare = 0;
    for (int32_t i = 0; i < grid->size; i++) {
        count += grid->kept[i] > 0;
        spare += grid->kept[i];
    }
    if (spare != 0)
        return -1;
    /* Each toy has a search, which weighs every target once for each that it settles. A search
     * usually settles about one target in 16. */
    const int64_t budget = job->env->limit[TS_ASSIGNMENT_WORK] * grid->size;
    const double likely_work = (double)count * count * count / 16;
    return count <= most_toys(job->env, grid) && likely_work <= (double)budget ? count : -1;
}

toyshift_status ts_solve_by_assignment(ts_job *job, ts_grid *grid, ts_arena arena) {
    job->end = TS_GAVE_UP;
    const int32_t count = count_misplaced(job, grid);
    if (count < 0)
        return TOYSHIFT_OK;
    assignment a = take_assignment(&arena, count);
    list_cells(&a, job->problem);
    int64_t budget = job->env->limit[TS_ASSIGNMENT_WORK] * grid->size;
    /* In reading order, the first toys would take the targets of all the rest. An odd stride
     * modulo a power of two visits each once, and one near the golden ratio spreads them evenly. */
    for (int32_t i = 0, toy = 0; i < a.taken;
         i++, toy = (toy + (a.taken * 79 / 128 | 1)) % a.taken) {
        if (toy >= count)
            continue;
        const int32_t settled = search(job->kernels, &a, toy);
        augment(&a, toy, settled);
        TS_TRY(ts_work(job->env, (int64_t)settled * count / TS_TARGET_GROUP, "solving", 0, 1));
        if ((budget -= (int64_t)settled * count) < 0)
            return TOYSHIFT_OK;
    }
    fill_grid(&a, grid);
    job->env->count[TS_ASSIGNED] += count;
    job->end = TS_SOLVED;
    return TOYSHIFT_OK;
}
