/* The solver's rows of limits.h and counters.h. */
#ifndef TS_TABLES_FLOW_H
#define TS_TABLES_FLOW_H

#define TS_FLOW_LIMITS(X)                                                                          \
    /* Pairs of toy and target that an assignment may weigh, per cell, before waves take over. */  \
    X(ASSIGNMENT_WORK, 128, 1, FALLS_BACK)                                                         \
    /* It is tried only if there are this many cells to each misplaced toy. */                     \
    X(CELLS_PER_ASSIGNED, 16, 1, FALLS_BACK)                                                       \
    /* A grid with no side longer than this is solved without a coarser one. */                    \
    X(COARSEST_SIDE, 8, 1, FALLS_BACK)                                                             \
    /* Multigrid gives way to scaling after this many sweeps to correct interpolated heights; */   \
    X(MOST_SWEEPS, 24, 0, FALLS_BACK)                                                              \
    /* or if a warm start leaves this many toys out of balance, per 100 cells of the board; */     \
    X(MOST_IMBALANCE, 125, 0, FALLS_BACK)                                                          \
    /* or this many on a coarse grid with walls, which foretells more on the finer ones; */        \
    X(MOST_COARSE_IMBALANCE, 40, 0, FALLS_BACK)                                                    \
    /* or, with counts, this many times the sum of the supplies' sizes, among walls or without; */ \
    X(WALLED_GROWTH, 30, 0, FALLS_BACK)                                                            \
    X(OPEN_GROWTH, 1000, 0, FALLS_BACK)                                                            \
    /* or after this many visits per cell, on a board with walls and on one without. */            \
    X(WALLED_WORK, 8, 0, FALLS_BACK)                                                               \
    X(OPEN_WORK, 24, 0, FALLS_BACK)                                                                \
    /* A search may leave half of the excesses unseen for this many waves, then a third, ... */    \
    X(PARTIAL_SEARCH_WAVES, 8, 1, FALLS_BACK)                                                      \
    /* From this wave on, a push may search a tile again so many times, for its blocked excesses.  \
     */                                                                                            \
    X(FIRST_REROUTE, 3, 0, FALLS_BACK)                                                             \
    X(MOST_REROUTES, 8, 0, FALLS_BACK)                                                             \
    /* From the first of these waves on, one wave in each interval begins by splitting every       \
     * excess of the least size or more, in toys or lumps. An odd interval serves both sides in    \
     * turn. */                                                                                    \
    X(FIRST_SPLIT, 6, 0, FALLS_BACK)                                                               \
    X(SPLIT_INTERVAL, 7, 1, FALLS_BACK)                                                            \
    X(LEAST_SPLIT, 8, 1 << 30, FALLS_BACK)                                                         \
    /* A smaller board takes less time to solve than the kernels take to choose. */                \
    X(VECTOR_CELLS, 128, 0, FALLS_BACK)                                                            \
    /* On a smaller grid, prefetching costs more than it saves. */                                 \
    X(PREFETCH_CELLS, 1 << 17, 0, FALLS_BACK)                                                      \
    /* How far from 0 a height may drift. */                                                       \
    X(MOST_HEIGHT, 1 << 28, 0, REFUSES)

#define TS_FLOW_COUNTERS(X)                                                                        \
    X(WAVES, "waves")                   /* on all grids */                                         \
    X(VISITS, "visits")                 /* of a search to a tile */                                \
    X(SPLIT_STEPS, "split_steps")       /* taken to break up large excesses */                     \
    X(SCALING_PHASES, "scaling_phases") /* 0 unless multigrid gave way */                          \
    X(ASSIGNED, "assigned")             /* toys matched to targets directly, with no wave */

#endif
