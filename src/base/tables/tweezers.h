/* The rows of limits.h and counters.h for tweezer steps. */
#ifndef TS_TABLES_TWEEZERS_H
#define TS_TABLES_TWEEZERS_H

#define TS_TWEEZER_LIMITS(X)                                                                       \
    /* The first sweeps, before each of which the load is layered. */                              \
    X(LAYERED_SWEEPS, 4, 0, FALLS_BACK)                                                            \
    /* Places that later sweeps look at, for each cell, before it is layered again. */             \
    X(LAYER_INTERVAL, 2, 1, FALLS_BACK)                                                            \
    /* Straight legs in a cycle that layers it; no more than TS_MOST_LEGS. */                      \
    X(CYCLE_LEGS, 24, 2, FALLS_BACK)                                                               \
    /* Searches for one that may fail in a window, with four more for each that does not. */       \
    X(LAYER_FAILURES, 64, 1, FALLS_BACK)                                                           \
    /* Lines in a row that fail to share a step, before it is played. */                           \
    X(SHARE_TRIES, 64, 0, FALLS_BACK)                                                              \
    /* Sources in which a line finds no free route, before it takes no more ferries. */            \
    X(FERRY_TRIES, 8, 1, FALLS_BACK)                                                               \
    /* Cells that a recipe may search, for each cell of the board and each of the fewest moves. */ \
    X(SEARCH_WORK, 64, 1, FALLS_BACK)

#define TS_TWEEZER_COUNTERS(X)                                                                     \
    X(SWEPT, "swept") /* places at which tweezer sweeps looked for a toy that can move */          \
    X(REHEARSALS, "rehearsals") /* of recipes for time or loss */

#endif
