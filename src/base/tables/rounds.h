/* The rows of limits.h and counters.h for rounds. A slot is a cell at a time at which a toy could
 * be there. Work is counted as in plan/rounds/meter.h. */
#ifndef TS_TABLES_ROUNDS_H
#define TS_TABLES_ROUNDS_H

#define TS_ROUNDS_LIMITS(X)                                                                        \
    /* Sweeps that spread the load before greedy rounds. */                                        \
    X(SPREADING_SWEEPS, 8, 0, FALLS_BACK)                                                          \
    /* The largest greedy plan that is shortened on a budget, and that budget. */                  \
    X(QUICK_MOVES, 1 << 23, 20, FALLS_BACK)                                                        \
    X(QUICK_SLOTS, 1 << 25, 200, FALLS_BACK)                                                       \
    X(QUICK_WORK, 3 << 27, 1000, FALLS_BACK)                                                       \
    /* The cells times the rounds up to which heights give a bound. */                             \
    X(MOST_BOUND_WORK, 1 << 30, 0, FALLS_BACK)                                                     \
    /* Toys are first assigned to ends if each has this many open cells to itself. At 9 that is up \
     * to 18 times as quick, and at 3 it gains nothing. It may take so many steps for each slot,   \
     * so many in all, and so many trips. Waves cost about 200 steps for each slot. */             \
    X(ROOM_PER_TOY, 8, 1, FALLS_BACK)                                                              \
    X(TRIP_WORK, 96, 1, FALLS_BACK)                                                                \
    X(MOST_TRIP_WORK, INT32_MAX, 200, FALLS_BACK)                                                  \
    X(MOST_TRIPS, 3 << 23, 20, FALLS_BACK)                                                         \
    /* The label at which the assignment's pushes give way to searches. On a formation of 5,000,   \
     * 4 takes 4 times as long, and 16 half as long again. */                                      \
    X(TRIP_LABELS, 8, 0, FALLS_BACK)                                                               \
    /* With more toys than this for each round, the assignment takes longer than a rough plan,     \
     * which therefore comes first under a time limit. */                                          \
    X(TOYS_PER_ROUND, 32, 0, FALLS_BACK)                                                           \
    /* Waves that look for the cheapest plan at the first bound, before it is known to be met. */  \
    X(EAGER_WAVES, 8, 0, FALLS_BACK)                                                               \
    /* The moves of a plan that are straightened, and the rounds from one of its windows to the    \
     * next: at most 63, and fewer take more time but leave fewer corners at the seams. */         \
    X(STRAIGHTENED_MOVES, 1 << 23, 10, FALLS_BACK)                                                 \
    X(WINDOW_STRIDE, 48, 1, FALLS_BACK)                                                            \
    /* The largest plan whose rounds are found exactly. */                                         \
    X(MOST_TIMED_MOVES, 1 << 26, 20, REFUSES)                                                      \
    X(MOST_SLOTS, 1 << 27, 200, REFUSES)

#define TS_ROUNDS_COUNTERS(X)                                                                      \
    X(DEADLINES, "deadlines")     /* numbers of rounds that were tried */                          \
    X(TRIP_STEPS, "trip_steps")   /* of the searches that list trips and assign the toys */        \
    X(RELAXATIONS, "relaxations") /* plans that met the bounds of an assignment */

#endif
