#include "pairing.h"

#include <limits.h>

/* The distance to a cell that cannot be reached: more than any pairing that avoids it costs. */
enum { FAR = MOST_PAIRS * MOST_PAIRED_CELLS };

/* ---- Distances ---- */

/* The open cell beside a cell in one of the four directions, or -1. */
static int32_t neighbour(const toyshift_puzzle *puzzle, int32_t cell, int direction) {
    static const toyshift_cell offsets[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int32_t row = cell / puzzle->cols + offsets[direction].row;
    const int32_t col = cell % puzzle->cols + offsets[direction].col;
    if (row < 0 || row >= puzzle->rows || col < 0 || col >= puzzle->cols)
        return -1;
    const int32_t next = row * puzzle->cols + col;
    return puzzle->cells[next] & TOYSHIFT_WALL ? -1 : next;
}

/* Breadth-first search. */
static void measure(const toyshift_puzzle *puzzle, int32_t from, int *distance) {
    int32_t queue[MOST_PAIRED_CELLS] = {from};
    for (int32_t cell = 0; cell < MOST_PAIRED_CELLS; cell++)
        distance[cell] = cell == from ? 0 : FAR;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int direction = 0; direction < 4; direction++) {
            const int32_t next = neighbour(puzzle, queue[head], direction);
            if (next >= 0 && distance[next] == FAR) {
                distance[next] = distance[queue[head]] + 1;
                queue[tail++] = next;
            }
        }
}

bool find_strays(const toyshift_puzzle *puzzle, strays *s) {
    if (puzzle->rows > MOST_PAIRED_SIDE || puzzle->cols > MOST_PAIRED_SIDE)
        return false;
    *s = (strays){puzzle};
    int targets = 0;
    for (int32_t cell = 0; cell < puzzle->rows * puzzle->cols; cell++) {
        const uint8_t flags = puzzle->cells[cell];
        if (flags & TOYSHIFT_EITHER || (flags == TOYSHIFT_START && s->count == MOST_PAIRS) ||
            (flags == TOYSHIFT_TARGET && targets == MOST_PAIRS))
            return false;
        if (flags == TOYSHIFT_START)
            s->toys[s->count++] = cell;
        if (flags == TOYSHIFT_TARGET) {
            measure(puzzle, cell, s->distance[targets]);
            s->targets[targets++] = cell;
        }
    }
    return true;
}

int trace_route(const strays *s, int toy, int target, int32_t route[MOST_PAIRED_CELLS]) {
    const int *distance = s->distance[target];
    int count = 0;
    int32_t cell = route[count++] = s->toys[toy];
    /* A direction is kept for as long as it leads nearer, so that the route has few corners. */
    for (int direction = 0; distance[cell] > 0;) {
        const int32_t next = neighbour(s->puzzle, cell, direction);
        if (next >= 0 && distance[next] < distance[cell])
            cell = route[count++] = next;
        else
            direction = (direction + 1) % 4;
    }
    return count;
}

/* ---- Pairings. A set of toys or of targets has a bit for each. ---- */

static int length_of(const strays *s, int toy, int target) {
    return s->distance[target][s->toys[toy]];
}

/* Completes `partial` by greedy matching in every way, and keeps the cheapest result in `best`. */
static void try_greedily(const strays *s, unsigned toys, unsigned targets, pairing partial,
                         pairing *best) {
    if (partial.cost >= best->cost)
        return;
    if (toys == 0)
        *best = partial;
    int nearest = FAR;
    for (int i = 0; i < s->count; i++)
        for (int j = 0; j < s->count; j++)
            if (toys >> i & targets >> j & 1 && length_of(s, i, j) < nearest)
                nearest = length_of(s, i, j);
    partial.cost += nearest;
    for (int i = 0; i < s->count; i++)
        for (int j = 0; j < s->count; j++)
            if (toys >> i & targets >> j & 1 && length_of(s, i, j) == nearest) {
                partial.target_of[i] = j;
                try_greedily(s, toys ^ 1U << i, targets ^ 1U << j, partial, best);
            }
}

pairing pair_greedily(const strays *s) {
    const unsigned all = (1U << s->count) - 1;
    pairing best = {INT_MAX};
    try_greedily(s, all, all, (pairing){0}, &best);
    return best;
}

static int count_common(const strays *s, const pairing *a, const pairing *b) {
    int common = 0;
    for (int toy = 0; toy < s->count; toy++)
        common += a->target_of[toy] == b->target_of[toy];
    return common;
}

/* Completes `partial`, from `toy` on, in every way, and keeps in `best` what pair_best wants. */
static void try_all(const strays *s, const pairing *other, int toy, unsigned targets,
                    pairing partial, pairing *best) {
    if (partial.cost > best->cost)
        return;
    if (toy == s->count && (partial.cost < best->cost ||
                            count_common(s, &partial, other) > count_common(s, best, other)))
        *best = partial;
    for (int target = 0; target < s->count; target++)
        if (targets >> target & 1) {
            pairing longer = partial;
            longer.target_of[toy] = target;
            longer.cost += length_of(s, toy, target);
            try_all(s, other, toy + 1, targets ^ 1U << target, longer, best);
        }
}

pairing pair_best(const strays *s, const pairing *other) {
    pairing best = *other;
    try_all(s, other, 0, (1U << s->count) - 1, (pairing){0}, &best);
    return best;
}
