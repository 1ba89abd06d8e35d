/* What it costs to pair each toy with a target, under a given idea of a step. The cheapest pairing
 * is what a right search finds with those steps, so this models the programs whose steps are
 * wrong. The dearer ones are what a greedy program may find. */
#ifndef CLI_JUDGE_PAIRING_H
#define CLI_JUDGE_PAIRING_H

#include "cases.h"

/* Steps beyond the four of the rules, as flags. */
enum {
    WRAP_FORWARD = 1, /* from the end of a row to the start of the next */
    WRAP_BACK = 2,
    FALLING_DIAGONAL = 4, /* down and right, or back */
    RISING_DIAGONAL = 8
};

typedef struct {
    int64_t least, most;
    uint64_t above; /* bit k: some pairing costs least + k */
} pairing_costs;

/* `above` is 0 where the costs cannot be told: past 16 toys or 100 cells, with spare toys, or if
 * there is no pairing. */
pairing_costs find_pairing_costs(const test_case *c, int extra_steps);

/* Exact up to 63 above the least. Beyond that, any cost up to the most is let through. */
bool has_cost(pairing_costs costs, int64_t cost);

#endif
