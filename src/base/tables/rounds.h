/* The rows of limits.h and counters.h for rounds. A slot is a cell at a time at which a toy could
 * be there. Work is counted as in plan/rounds/meter.h. */
#ifndef TS_TABLES_ROUNDS_H
#define TS_TABLES_ROUNDS_H

#define TS_ROUNDS_LIMITS(X)                                                                        \
    /* Sweeps that spread the load before greedy rounds. */                                        \
    X(SPREADING_SWEEPS, 8, 0, FALLS_BACK)                                                          \
    /* The default plan is shortened if it has at most so many moves, in networks of at most so    \
     * many slots, and with a budget of so much work. */                                           \
    X(QUICK_MOVES, 1 << 23, 20, FALLS_BACK)                                                        \
    X(QUICK_SLOTS, 1 << 26, 200, FALLS_BACK)                                                       \
    X(QUICK_WORK, 3 << 27, 1000, FALLS_BACK)                                                       \
    /* The budget is tight once it has less than this for each slot of a trial. */                 \
    X(AMPLE_WORK, 32, INT32_MAX, FALLS_BACK)                                                       \
    /* A plan is rough until it is within this many percent of the bound. After that the default   \
     * plan gets only so much more work, and within the last few percent it gets none. */          \
    X(ROUGH_PERCENT, 10, 0, FALLS_BACK)                                                            \
    X(POLISH_WORK, 1 << 21, 0, FALLS_BACK)                                                         \
    X(SPARE_PERCENT, 3, 30, FALLS_BACK)                                                            \
    /* The cells times the rounds up to which heights give a bound. */                             \
    X(MOST_BOUND_WORK, 1 << 30, 0, FALLS_BACK)                                                     \
    /* The static flow takes 70 bytes a cell, and is tried on boards up to this size, if the       \
     * solver's flow overloads some cell by this many toys. So many waves look for its cuts. */    \
    X(STATIC_CELLS, 1 << 21, 0, FALLS_BACK)                                                        \
    X(LEAST_OVERLOAD, 8, 1, FALLS_BACK)                                                            \
    X(CUT_WAVES, 40, 1, FALLS_BACK)                                                                \
    /* Toys are assigned to ends if each has this many open cells to itself. At 9 that is up to 18 \
     * times as quick as the network, and at 3 it gains nothing. */                                \
    X(ROOM_PER_TOY, 8, 1, FALLS_BACK)                                                              \
    /* For up to this many toys, the assignment is quicker than the other bounds, and goes first.  \
     */                                                                                            \
    X(FEW_TOYS, 200, 0, FALLS_BACK)                                                                \
    /* It may take so many steps for each slot, so many steps in all, and so many trips. */        \
    X(TRIP_WORK, 96, 0, FALLS_BACK)                                                                \
    X(MOST_TRIP_WORK, INT32_MAX, 200, FALLS_BACK)                                                  \
    X(MOST_TRIPS, 3 << 23, 20, FALLS_BACK)                                                         \
    /* The label at which the assignment's pushes give way to searches. On a formation of 5,000, 4 \
     * takes 4 times as long, and 16 half as long again. */                                        \
    X(TRIP_LABELS, 8, 0, FALLS_BACK)                                                               \
    /* Among walls, pricing at a bound that may be too low goes on while every so many waves halve \
     * the unmatched nodes. */                                                                     \
    X(EAGER_WAVES, 4, 0, FALLS_BACK)                                                               \
    /* The moves of a plan that are straightened, and the rounds from one of its windows to the    \
     * next: at most 63, and fewer take more time but leave fewer corners at the seams. */         \
    X(STRAIGHTENED_MOVES, 1 << 23, 10, FALLS_BACK)                                                 \
    X(WINDOW_STRIDE, 48, 1, FALLS_BACK)                                                            \
    /* The largest plan whose rounds are found exactly. */                                         \
    X(MOST_TIMED_MOVES, 1 << 26, 20, REFUSES)                                                      \
    X(MOST_SLOTS, 1 << 27, 200, REFUSES)

/* Each of the counters that begin with BY is 1 if its stage (plan/rounds/engine.c) raised the bound
 * or improved the plan, and more if it did so several times. */
#define TS_ROUNDS_COUNTERS(X)                                                                      \
    X(BY_GREEDY, "by_greedy")                                                                      \
    X(BY_DISTANCE, "by_distance")                                                                  \
    X(BY_HEIGHTS, "by_heights")                                                                    \
    X(BY_STATIC_CUT, "by_static_cut")                                                              \
    X(BY_STATIC_FLOW, "by_static_flow")                                                            \
    X(BY_RELAXATION, "by_relaxation")                                                              \
    X(BY_NARROW_TRIAL, "by_narrow_trial")                                                          \
    X(BY_ROUGH_PLAN, "by_rough_plan")                                                              \
    X(BY_EAGER_PRICING, "by_eager_pricing")                                                        \
    X(BY_SEARCH, "by_search")                                                                      \
    X(BY_PRICING, "by_pricing")                                                                    \
    X(DEADLINES, "deadlines")       /* numbers of rounds that were tried */                        \
    X(STATIC_WAVES, "static_waves") /* of the static flow */                                       \
    X(TRIP_STEPS, "trip_steps")     /* of the searches that list trips and assign the toys */      \
    X(RELAXATIONS, "relaxations")   /* plans that met the bounds of an assignment */

#endif
