#include "pairing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TOYS = 16, MOST_CELLS = 100, COST_BITS = 64 };

/* The cell that a step leads to, or -1 if there is no such step. */
static int step_from(const test_case *c, int cell, int down, int right, int extra_steps) {
    const int col = cell % c->cols + right, to = cell + down * c->cols + right;
    const bool wraps = col < 0 || col >= c->cols, diagonal = down && right;
    const int needs = diagonal ? (down == right ? FALLING_DIAGONAL : RISING_DIAGONAL)
                      : wraps  ? (right > 0 ? WRAP_FORWARD : WRAP_BACK)
                               : 0;
    const bool allowed = !(wraps && diagonal) && (extra_steps & needs) == needs;
    return allowed && to >= 0 && to < c->rows * c->cols && !(c->cells[to] & TOYSHIFT_WALL) ? to
                                                                                           : -1;
}

/* By breadth-first search. A cell that cannot be reached gets -1. */
static void find_distances(const test_case *c, int from, int extra_steps,
                           int distance[MOST_CELLS]) {
    int queue[MOST_CELLS] = {from};
    memset(distance, -1, MOST_CELLS * sizeof *distance);
    distance[from] = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int way = 0; way < 9; way++) {
            const int to = step_from(c, queue[head], way / 3 - 1, way % 3 - 1, extra_steps);
            if (to >= 0 && distance[to] < 0) {
                distance[to] = distance[queue[head]] + 1;
                queue[tail++] = to;
            }
        }
}

/* The same costs, as bits above a lower `least`. */
static uint64_t counted_from(pairing_costs costs, int64_t least) {
    return costs.least - least < COST_BITS ? costs.above << (costs.least - least) : 0;
}

static pairing_costs either_of(pairing_costs a, pairing_costs b) {
    if (!a.above || !b.above)
        return a.above ? a : b;
    const int64_t least = a.least < b.least ? a.least : b.least;
    return (pairing_costs){least, a.most > b.most ? a.most : b.most,
                           counted_from(a, least) | counted_from(b, least)};
}

/* For each set of k targets, the costs of giving them to the first k toys. */
static pairing_costs pair_up(int count, int cost[MOST_TOYS][MOST_TOYS]) {
    const unsigned sets = 1U << count;
    pairing_costs *of_set = calloc(sets, sizeof *of_set);
    if (!of_set)
        return (pairing_costs){0};
    of_set[0].above = 1;
    for (unsigned set = 1; set < sets; set++) {
        const int toy = count_bits(set) - 1;
        for (int target = 0; target < count; target++) {
            if (!(set >> target & 1) || cost[toy][target] < 0)
                continue;
            pairing_costs extended = of_set[set ^ 1U << target];
            extended.least += cost[toy][target];
            extended.most += cost[toy][target];
            of_set[set] = either_of(of_set[set], extended);
        }
    }
    const pairing_costs all = of_set[sets - 1];
    free(of_set);
    return all;
}

pairing_costs find_pairing_costs(const test_case *c, int extra_steps) {
    const int64_t count = toy_count(c);
    if (cell_count(c) > MOST_CELLS || count > MOST_TOYS || count != cells_with(c, TOYSHIFT_TARGET))
        return (pairing_costs){0};
    const int cells = (int)cell_count(c);
    int cost[MOST_TOYS][MOST_TOYS] = {0}, distance[MOST_CELLS];
    for (int from = 0, toy = 0; from < cells; from++) {
        if (!(c->cells[from] & TOYSHIFT_START))
            continue;
        find_distances(c, from, extra_steps, distance);
        for (int to = 0, target = 0; to < cells; to++)
            if (c->cells[to] & TOYSHIFT_TARGET)
                cost[toy][target++] = distance[to];
        toy++;
    }
    return pair_up((int)count, cost);
}

bool has_cost(pairing_costs costs, int64_t cost) {
    if (!costs.above || cost < costs.least || cost > costs.most)
        return false;
    return cost - costs.least >= COST_BITS || costs.above >> (cost - costs.least) & 1;
}
