/* The trips that each toy could make if it were alone on the board: one breadth-first search from
 * each start, as far as a given radius. */
#ifndef TS_TRIPS_H
#define TS_TRIPS_H

#include "plan/rounds/network.h"
#include "plan/rounds/schedule.h"

typedef struct {
    int32_t end; /* a cell */
    int32_t moves;
} ts_trip;

typedef struct {
    const ts_network *network;
    int64_t budget; /* steps of searches; once it is negative, no result is complete */

    int32_t *start; /* the cell of each toy */
    int32_t *first; /* of each toy in `list`, and then its length */
    ts_trip *list;  /* each toy's are in order of their moves */
    int32_t needs;  /* cells that must end full */

    /* For each cell. The first two are the network's, packed for the cache. */
    uint8_t *ways, *ending;
    uint8_t *wanted;  /* whether a path has been traced through it */
    int32_t *reached; /* `base` plus the moves from the toy of the last search, or less if unseen */
    int32_t *queue;
    int32_t base, next_base;

    ts_buffer memory, list_memory;
} ts_trips;

static inline toyshift_status ts_spend_on_trips(const ts_trips *trips, int64_t steps) {
    enum { STEPS_PER_LABEL = 4 };
    return ts_spend(trips->network->meter, steps / STEPS_PER_LABEL + 1);
}

/* Takes the ways and endings of a network. */
toyshift_status ts_trips_begin(ts_trips *trips, const ts_network *network, int64_t budget);
void ts_trips_free(ts_env *env, ts_trips *trips);

/* Of the cells that may end either way, a toy gets only its nearest: one more than the toys that
 * will end on such cells. One of those always stays empty, so no farther one could serve better. */
toyshift_status ts_list_trips(ts_trips *trips, int32_t radius);

/* Sends each toy along a shortest path for its trip, with no regard for the others. Each round
 * lists its moves in the order of their toys. */
toyshift_status ts_trace_trips(ts_trips *trips, const ts_trip *chosen, int32_t rounds,
                               ts_schedule *schedule);

#endif
