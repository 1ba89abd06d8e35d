/* The rows of limits.h and counters.h for rounds. A slot is a cell in play during one round. */
#ifndef TS_TABLES_ROUNDS_H
#define TS_TABLES_ROUNDS_H

#define TS_ROUNDS_LIMITS(X)                                                                        \
    /* Sweeps that spread the load before greedy rounds. */                                        \
    X(SPREADING_SWEEPS, 8, 0, FALLS_BACK)                                                          \
    /* The largest greedy plan that is shortened on a budget, and that budget: visits to blocks,   \
     * for each cell in play and in all. */                                                        \
    X(QUICK_MOVES, 1 << 23, 20, FALLS_BACK)                                                        \
    X(QUICK_SLOTS, 1 << 26, 200, FALLS_BACK)                                                       \
    X(QUICK_VISITS, 384, 2, FALLS_BACK)                                                            \
    X(MOST_QUICK_VISITS, 1 << 25, 100, FALLS_BACK)                                                 \
    /* Toys are first paired with ends if each has this many cells in play to itself. That may     \
     * take so many steps for each block of the timetable, so many in all, and so many trips. */   \
    X(ROOM_PER_TOY, 16, 1, FALLS_BACK)                                                             \
    X(PAIRING_WORK, 512, 2, FALLS_BACK)                                                            \
    X(MOST_PAIRING_WORK, 1 << 29, 200, FALLS_BACK)                                                 \
    X(MOST_TRIPS, 1 << 23, 20, FALLS_BACK)                                                         \
    /* With this many ends to mend, a search of this many visits bars the way for a pass. */       \
    X(MANY_WRONG_ENDS, 128, 1, FALLS_BACK)                                                         \
    X(LONG_SEARCH, 2048, 1, FALLS_BACK)                                                            \
    /* The largest plan whose rounds are found exactly. */                                         \
    X(MOST_TIMED_MOVES, 1 << 26, 20, REFUSES)                                                      \
    X(MOST_SLOTS, 1 << 27, 200, REFUSES)

#define TS_ROUNDS_COUNTERS(X)                                                                      \
    X(DEADLINES, "deadlines")       /* numbers of rounds that were tried */                        \
    X(REROUTES, "reroutes")         /* augmenting paths through time */                            \
    X(BLOCK_VISITS, "block_visits") /* of their searches, to 32 rounds of one cell */              \
    X(REPRICINGS, "repricings")     /* changes of the heights in time */                           \
    X(LABELS, "labels")             /* that their searches settled */                              \
    X(TRIP_STEPS, "trip_steps")     /* of the searches that list trips and pair the toys */        \
    X(SHORTCUTS, "shortcuts")       /* plans that were found on the cells of a pairing alone */

#endif
