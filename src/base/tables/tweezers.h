/* The rows of limits.h and counters.h for tweezer steps. */
#ifndef TS_TABLES_TWEEZERS_H
#define TS_TABLES_TWEEZERS_H

#define TS_TWEEZER_LIMITS(X)                                                                       \
    /* The sweeps after the first, before each of which the load is layered. */                    \
    X(LAYERED_SWEEPS, 3, 0, FALLS_BACK)                                                            \
    /* Cells for each move that is made before it is layered again. Among 5% of dead traps, four   \
     * times as many save 1% of the lab's time, and plan for longer. */                            \
    X(LAYER_INTERVAL, 50, 1, FALLS_BACK)                                                           \
    /* Straight legs in a cycle that layers it; no more than TS_MOST_LEGS. 4 cost a fill 6%. */    \
    X(CYCLE_LEGS, 24, 2, FALLS_BACK)                                                               \
    /* Searches for one that may fail in a window, with four more for each that does not. 8 cost   \
     * up to 30% among dead traps. */                                                              \
    X(LAYER_FAILURES, 64, 1, FALLS_BACK)                                                           \
    /* Cells that sweeps may look at for each move. Door 256 needs 5, and fill 320 with 5% of dead \
     * traps 15. Such a fill of 640 would take 46, for a plan that is 10% quicker. */              \
    X(SWEEP_WORK, 16, 0, FALLS_BACK)                                                               \
    /* Lines in a row that fail to share a step, before it is played. */                           \
    X(SHARE_TRIES, 64, 0, FALLS_BACK)                                                              \
    /* Tones in a row that cannot join a piece of a step, before it is played. */                  \
    X(CUT_WAITS, 64, 0, FALLS_BACK)                                                                \
    /* The most tones by which pieces may lengthen a plan for time or loss. A longer plan with the \
     * fewest moves is made twice. That of fill 640 with 5% of dead traps fits. */                 \
    X(SCRIPT_ENTRIES, 1 << 22, 0, FALLS_BACK)                                                      \
    /* A switch for each row of the table in plan/tweezers/recipes.c. */                           \
    X(RECIPES, 511, 0, FALLS_BACK)                                                                 \
    /* Up to so many moves, recipes try both axes even if they look alike. That saves up to 16%.   \
     */                                                                                            \
    X(BOTH_AXES_MOVES, 4096, 0, FALLS_BACK)                                                        \
    /* The axes look alike if they differ by at most one line in so many. With 2, a target that is \
     * off centre takes 1.6 times as long. */                                                      \
    X(LINES_PER_SLACK, 16, 1, FALLS_BACK)                                                          \
    /* For estimates: the missed toys that a compaction mends, and the toys for each that a step   \
     * of dealing holds. From 2 to 6, and from 4 to 32, the plans are the same. */                 \
    X(MISSES_PER_HOLD, 3, 1, FALLS_BACK)                                                           \
    X(DEALT_SHARE, 8, 1, FALLS_BACK)                                                               \
    /* Cells that all recipes may search, for each of the fewest moves and each quarter of a cell. \
     * Twice as many give the same plans; with half, pack 256 loses 7% more atoms. */              \
    X(SEARCH_WORK, 64, 1, FALLS_BACK)                                                              \
    /* A recipe for loss is dropped at this percentage of the best cost, which counts spare toys   \
     * too and so is only near the loss. */                                                        \
    X(LOSS_MARGIN, 125, 100, FALLS_BACK)                                                           \
    /* Toys are plenty if fewer are needed for each that is spare. Lines are then supplied in      \
     * halves, which saves fill 64 a seventh of its time. */                                       \
    X(NEEDS_PER_SPARE, 16, 1, FALLS_BACK)                                                          \
    /* Runs of targets for each line, up to which lines may be supplied in halves. With no bound,  \
     * a checkerboard over the whole array takes 6% longer. */                                     \
    X(SOLID_RUNS, 2, 0, FALLS_BACK)                                                                \
    /* The percentage of the spare toys that each side of a supply keeps. With no regard to them,  \
     * an unevenly loaded array takes 1.5 times as long. */                                        \
    X(SIDE_SPARES, 25, 0, FALLS_BACK)                                                              \
    /* If toys are not plenty, what each toy behind the hole counts for a line, against 256 for    \
     * filling it. 0 costs 12% with 3% of spare toys. */                                           \
    X(BEHIND_WEIGHT, 64, 0, FALLS_BACK)                                                            \
    /* Passes of the coordinate descent that chooses the lines of a parallel step. */              \
    X(SUPPLY_PASSES, 4, 1, FALLS_BACK)                                                             \
    /* How far a balancing compaction reaches, as a percentage of the toys missed for each line.   \
     * With 200, fills lose up to 5% more atoms. */                                                \
    X(FIRST_REACH, 250, 0, FALLS_BACK)                                                             \
    /* A toy is worth so much to a segment that misses any, and 1 more for each that it misses. If \
     * all were alike, fill 64 would lose 4% more atoms. */                                        \
    X(BASE_WORTH, 32, 1, FALLS_BACK)                                                               \
    /* A line counts half for balancing when it is a board's side over this from the middle. With  \
     * no such preference, fills lose 6% more atoms. */                                            \
    X(MIDDLE_PULL, 6, 1, FALLS_BACK)                                                               \
    /* Sources in which a line finds no free route, before it takes no more ferries. */            \
    X(FERRY_TRIES, 8, 1, FALLS_BACK)                                                               \
    /* Toys that are fetched before their cost may show the rest to be hopeless. Going on gives    \
     * the same plans in 1.3 times the time. */                                                    \
    X(FETCH_SAMPLE, 16, 1, FALLS_BACK)

/* A recipe wins when its plan is the one that is handed out. */
#define TS_TWEEZER_COUNTERS(X)                                                                     \
    X(SWEPT, "swept")            /* cells at which tweezer sweeps looked */                        \
    X(SIMULATIONS, "rehearsals") /* of heuristic recipes, by its released name */                  \
    X(STRETCH_WINS, "stretch_wins")                                                                \
    X(RANK_WINS, "rank_wins")                                                                      \
    X(SWEEP_WINS, "sweep_wins")                                                                    \
    X(TRIP_WINS, "trip_wins")                                                                      \
    X(PARALLEL_WINS, "parallel_wins")                                                              \
    X(DEAL_WINS, "deal_wins")                                                                      \
    X(COMPACT_WINS, "compact_wins")                                                                \
    X(FERRY_WINS, "ferry_wins")                                                                    \
    X(FETCH_WINS, "fetch_wins")

#endif
