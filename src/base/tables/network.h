/* The rows of limits.h and counters.h for waves in the time-expanded network. */
#ifndef TS_TABLES_NETWORK_H
#define TS_TABLES_NETWORK_H

#define TS_NETWORK_LIMITS(X)                                                                       \
    /* A search goes on for so many levels after it has seen its last active node. */              \
    X(DETOUR_LEVELS, 12, 0, FALLS_BACK)                                                            \
    /* A wave makes so many pushes for each 100 visits to a brick, which each take about 8 times   \
     * as long. It stops sooner once the second share of them has passed with no match. */         \
    X(PUSH_PERCENT, 1500, 0, FALLS_BACK)                                                           \
    X(IDLE_PERCENT, 8, 0, FALLS_BACK)                                                              \
    /* Where moves are free, waves give up when this share of the active nodes is cut off. */      \
    X(CUT_PERCENT, 70, 0, FALLS_BACK)                                                              \
    /* The levels of a search that a label has room for. A level is up to four steps. */           \
    X(MOST_LEVELS, (1 << 21) - 2, 1, REFUSES)

#define TS_NETWORK_COUNTERS(X)                                                                     \
    X(MATCHING_WAVES, "time_waves") /* in the time-expanded network */                             \
    X(BRICK_VISITS, "brick_visits") /* of their searches, to 8x8 cells at 8 times */               \
    X(PUSHES, "pushes")             /* of a node to a new mate */

#endif
