/* The rows of limits.h and counters.h for waves in the time-expanded network. */
#ifndef TS_TABLES_NETWORK_H
#define TS_TABLES_NETWORK_H

#define TS_NETWORK_LIMITS(X)                                                                       \
    /* A wave labels this much deeper than its last active node, and makes so many pushes for each \
     * 100 visits to a block. With 60, a third of the waves are saved, but no time. */             \
    X(DETOUR_LABELS, 50, 0, FALLS_BACK)                                                            \
    X(PUSH_PERCENT, 20, 0, FALLS_BACK)

#define TS_NETWORK_COUNTERS(X)                                                                     \
    X(MATCHING_WAVES, "time_waves") /* in the time-expanded network */                             \
    X(BLOCK_VISITS, "block_visits") /* of their searches, to 8x8 cells at one time */              \
    X(REPRICINGS, "repricings")     /* distances by which they changed potentials */               \
    X(PUSHES, "pushes")             /* of a node to a new mate */                                  \
    X(REROUTES, "reroutes")         /* augmenting paths that those completed */

#endif
