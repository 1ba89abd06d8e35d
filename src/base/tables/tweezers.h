/* The rows of limits.h and counters.h for tweezer steps. */
#ifndef TS_TABLES_TWEEZERS_H
#define TS_TABLES_TWEEZERS_H

#define TS_TWEEZER_LIMITS(X)                                                                       \
    /* The load is layered before the first sweep and, except in a march, before so many more. */  \
    X(LAYERED_SWEEPS, 3, 0, FALLS_BACK)                                                            \
    /* After those, a crowded board is layered again once a move has been made for every so many   \
     * cells; a sparse board waits longer. Among 5% of dead traps, 200 saves 1% of the lab's time  \
     * and plans for longer. */                                                                    \
    X(LAYER_INTERVAL, 50, 1, FALLS_BACK)                                                           \
    /* The most straight legs in a cycle by which the load is layered; at most TS_MOST_LEGS. With  \
     * 4, the plan of a fill lasts 6% longer. */                                                   \
    X(CYCLE_LEGS, 24, 2, FALLS_BACK)                                                               \
    /* Layering leaves a window after so many searches for a cycle have failed. With 8, plans      \
     * among dead traps last up to 30% longer. */                                                  \
    X(LAYER_FAILURES, 64, 1, FALLS_BACK)                                                           \
    /* Each search that finds a cycle lets layering fail so many more times in that window. */     \
    X(LAYER_CREDIT, 4, 0, FALLS_BACK)                                                              \
    /* Sweeps may look at so many cells for each of the fewest moves, and twice as many for each   \
     * cell of the board. After that, the toys go one at a time. */                                \
    X(SWEEP_WORK, 16, 0, FALLS_BACK)                                                               \
    /* A march is given a reach as if each of its steps held so many toys. */                      \
    X(MARCH_TOYS, 32, 0, FALLS_BACK)                                                               \
    /* At a reach of so many cells, a step of a march may cost as much in holding as in travel.    \
     * The reach grows with the square root of what holding costs. */                              \
    X(MARCH_CELLS, 12, 0, FALLS_BACK)                                                              \
    /* A march also reaches far enough for the average toy to arrive in so many holds, which       \
     * bounds the time to plan it. */                                                              \
    X(MARCH_HOLDS, 64, 1, FALLS_BACK)                                                              \
    /* Planning a march takes time for each move, so it is tried up to so many moves a cell. */    \
    X(MARCH_MOVES, 256, 0, FALLS_BACK)                                                             \
    /* Among walls, a march is layered so many times as often as plain sweeps are. With 1, long    \
     * hauls lose up to 20% more atoms. */                                                         \
    X(MARCH_LAYERS, 16, 0, FALLS_BACK)                                                             \
    /* A step is played once so many lines in a row have failed to share it. */                    \
    X(SHARE_TRIES, 64, 0, FALLS_BACK)                                                              \
    /* When a step is cut to fit the hardware, a piece is played once more than so many tones in a \
     * row have been unable to join it. */                                                         \
    X(CUT_WAITS, 64, 0, FALLS_BACK)                                                                \
    /* The spare room, in tones, of the scripts that hold plans for time or loss. A heuristic that \
     * overflows it is dropped, and a plan with the fewest moves is made a second time. The plan   \
     * for a fill of 640x640 with 5% of dead traps fits. */                                        \
    X(SCRIPT_ENTRIES, 1 << 22, 0, FALLS_BACK)                                                      \
    /* A bit for each row of the table in plan/tweezers/recipes.c, which switches that recipe      \
     * on. */                                                                                      \
    X(RECIPES, 1023, 0, FALLS_BACK)                                                                \
    /* In a puzzle of up to so many moves, heuristics try both axes even if those look alike. That \
     * saves up to 16% of the lab's time. */                                                       \
    X(BOTH_AXES_MOVES, 4096, 0, FALLS_BACK)                                                        \
    /* Two axes look alike if their lines and their targets differ by at most one line in so many. \
     * With 2, the plan for a target that is off centre lasts 1.6 times as long. */                \
    X(LINES_PER_SLACK, 16, 1, FALLS_BACK)                                                          \
    /* The estimate for compacting assumes that one hold brings so many toys to lines that lack    \
     * them. From 2 to 6, the plans are the same. */                                               \
    X(MISSES_PER_HOLD, 3, 1, FALLS_BACK)                                                           \
    /* The estimate for dealing assumes that each step holds one toy in so many. From 4 to 32, the \
     * plans are the same. */                                                                      \
    X(DEALT_SHARE, 8, 1, FALLS_BACK)                                                               \
    /* The cells that the heuristics may search, for each of the fewest moves and each cell of the \
     * board. With 32, a pack of 256x256 loses 7% more atoms. */                                   \
    X(SEARCH_WORK, 64, 1, FALLS_BACK)                                                              \
    /* On a sparse board, only so many cells for each move add to the heuristics' budget. */       \
    X(CELLS_PER_MOVE, 64, 0, FALLS_BACK)                                                           \
    /* On a board with unused lines, the estimates of recipes are rough. Up to so many cells,      \
     * where simulating is cheap, more recipes are tried. */                                       \
    X(THOROUGH_CELLS, 8192, 0, FALLS_BACK)                                                         \
    /* Heuristics are tried only if the box around the targets has at most so many sites for each  \
     * target. */                                                                                  \
    X(SITES_PER_TARGET, 32, 0, FALLS_BACK)                                                         \
    /* On a board with unused lines, where most heuristics are tried twice, their budget is at     \
     * least so many cells. */                                                                     \
    X(LEAST_SEARCH, 5 << 20, 0, FALLS_BACK)                                                        \
    /* A recipe for loss is dropped once it costs this percentage of the best plan. The margin is  \
     * there because costs count spare toys too, and expected defects do not. */                   \
    X(LOSS_MARGIN, 125, 100, FALLS_BACK)                                                           \
    /* Toys are plenty if more than one is spare for every so many that are needed. Each half of a \
     * line is then supplied by itself, which saves a fill of 64x64 a seventh of its time. */      \
    X(NEEDS_PER_SPARE, 16, 1, FALLS_BACK)                                                          \
    /* Lines are supplied in halves only if they have at most so many runs of targets, on average. \
     * With no bound, the plan for a checkerboard over the whole array lasts 6% longer. */         \
    X(SOLID_RUNS, 2, 0, FALLS_BACK)                                                                \
    /* Lines are supplied from both ends, and the place where the two sides meet leaves each this  \
     * percentage of the spare toys. With 0, the plan for an unevenly loaded array lasts 1.5 times \
     * as long. */                                                                                 \
    X(SIDE_SPARES, 25, 100, FALLS_BACK)                                                            \
    /* If toys are not plenty, a parallel step prefers the lines with most toys behind the hole.   \
     * Each such toy counts so much, where filling the hole counts 256. With 0, the plan for an    \
     * array with 3% of spare toys lasts 12% longer. */                                            \
    X(BEHIND_WEIGHT, 64, 0, FALLS_BACK)                                                            \
    /* Passes of the coordinate descent that chooses the lines of a parallel step. */              \
    X(SUPPLY_PASSES, 4, 1, FALLS_BACK)                                                             \
    /* How far the first compactions that balance the lines may carry a toy, as a percentage of    \
     * the toys that the average line lacks. With 200, fills lose up to 5% more atoms. */          \
    X(FIRST_REACH, 250, 0, FALLS_BACK)                                                             \
    /* Balancing prefers lines near the middle: one that is a board's side divided by this away    \
     * counts half. With no such preference, fills lose 6% more atoms. */                          \
    X(MIDDLE_PULL, 6, 1, FALLS_BACK)                                                               \
    /* A line takes no more ferries once so many other lines have had no free route to it. */      \
    X(FERRY_TRIES, 8, 1, FALLS_BACK)

/* A recipe wins when its plan is the one that is handed out. */
#define TS_TWEEZER_COUNTERS(X)                                                                     \
    X(SWEPT, "swept")             /* cells at which tweezer sweeps looked */                       \
    X(SIMULATIONS, "simulations") /* of heuristic recipes */                                       \
    X(STRETCH_WINS, "stretch_wins")                                                                \
    X(RANK_WINS, "rank_wins")                                                                      \
    X(SWEEP_WINS, "sweep_wins")                                                                    \
    X(TRIP_WINS, "trip_wins")                                                                      \
    X(MARCH_WINS, "march_wins")                                                                    \
    X(PARALLEL_WINS, "parallel_wins")                                                              \
    X(DEAL_WINS, "deal_wins")                                                                      \
    X(COMPACT_WINS, "compact_wins")                                                                \
    X(FERRY_WINS, "ferry_wins")                                                                    \
    X(FETCH_WINS, "fetch_wins")

#endif
