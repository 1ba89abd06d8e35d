/* The two questions that are put to the time-expanded network.
 *
 * Will T rounds do? Load the last matching that was tried, and complete it with free moves. In a
 * network of downhill ways, that asks about plans with the fewest moves.
 *
 * What do T rounds cost? Begin from potentials that are nearly right, and from moves that keep to
 * them, and complete the matching at the least cost.
 *
 * Either gives TOYSHIFT_TOO_LARGE if the network would have too many slots. */
#ifndef TS_TRIAL_H
#define TS_TRIAL_H

#include "plan/rounds/best.h"

/* What pricing begins from. */
typedef struct {
    const int32_t *prices; /* of ending on each cell; NULL for the solver's heights */
    const int32_t *tolls;  /* for each cell, at every time; or NULL */
    ts_schedule moves;     /* which keep to them, but may collide */
    int32_t most_rounds;   /* for which it is a good guide; 0 if there is none yet */
} ts_guide;

typedef struct {
    ts_network network;
    ts_waves waves;
    int64_t most_slots;
    ts_guide guide;
    ts_schedule matching;    /* the last one, complete or not */
    const ts_schedule *seed; /* for the next trial: that, the guide's moves or the best plan */
} ts_trials;

/* A trial costs at least a unit of work for each slot, so none begins with a smaller budget. */
static inline bool ts_network_fits(const ts_trials *trials, int32_t rounds) {
    const ts_network *network = &trials->network;
    return ts_count_slots(network, rounds) <= ts_min64(trials->most_slots, network->meter->budget);
}

/* If the rounds will do, the waves are complete afterwards, and their plan has been offered. With
 * `prices`, only a plan that meets their bound will do. */
toyshift_status ts_try_rounds(ts_trials *trials, ts_best *best, int32_t rounds, int parity,
                              const int32_t *prices);

/* Likewise, but the plan is a cheapest in the network. It gives up if so many waves in a row do not
 * halve the unmatched nodes. */
toyshift_status ts_find_cheapest(ts_trials *trials, ts_best *best, int32_t rounds, int parity,
                                 int64_t most_waves);

/* Raises the bound if the last trial, in a network with all of the goal's ways, has failed. */
toyshift_status ts_bound_by_trial(const ts_trials *trials, ts_best *best);

void ts_trials_free(ts_env *env, ts_trials *trials);

#endif
