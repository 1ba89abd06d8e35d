/* Pairs the toys with ends by trips of at most T moves, as if no toy were ever in another's way.
 *
 * Every plan of T rounds gives such an assignment. So if there is none, T rounds are too few, and
 * Konig's theorem gives the gates. Otherwise no plan is shorter than the cheapest assignment, whose
 * dual values are prices that need no tolls. On a roomy board a plan usually meets both bounds.
 *
 * Both questions are answered by augmenting paths, in the trips and not the area. */
#ifndef TS_ROUNDS_ASSIGNMENT_H
#define TS_ROUNDS_ASSIGNMENT_H

#include "plan/rounds/queue.h"
#include "plan/rounds/trips.h"

enum { TS_UNPAIRED = -1, TS_NOT_OFFERED = INT32_MAX };

/* A cell, as the end of trips. */
typedef struct {
    int32_t toy;     /* or TS_UNPAIRED */
    int32_t offered; /* the shortest way to it that the search knows */
} ts_end;

typedef struct {
    ts_trips trips;
    ts_trip *trip;   /* of each toy; its end may be TS_UNPAIRED */
    ts_end *ends;    /* for each cell */
    int32_t *prices; /* for each cell; never negative where it may end either way */
    ts_queue queue;
    ts_buffer memory;
} ts_trip_assignment;

/* The trips must have begun. */
toyshift_status ts_begin_assignment(ts_trip_assignment *assignment);
void ts_free_assignment(ts_env *env, ts_trip_assignment *assignment);

/* Whether all the toys and all the needed ends can be paired within the rounds, up to the radius of
 * the trips. If not, the ends that were `offered` and the toys that are paired with other ends are
 * too few, and yet meet every trip that would help. */
toyshift_status ts_assign_within(ts_trip_assignment *assignment, int32_t rounds, bool *assigned);

/* The cheapest assignment, if there is any. */
toyshift_status ts_assign_cheaply(ts_trip_assignment *assignment, int32_t rounds);

#endif
