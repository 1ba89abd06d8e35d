/* Every threshold, budget and fallback of the library. Code reads them from `env->limit`, so that
 * tests/c/test_limits.c can lower each in turn and run the code on its far side. Constants of a
 * grammar, a picture or a data layout, such as the bits of a word, stay beside their code.
 *
 * A row is X(NAME, usual, lowered, effect). Past a limit that FALLS_BACK the result is as right as
 * ever, if slower to find or less good; past one that REFUSES, a call gives TOYSHIFT_TOO_LARGE. */
#ifndef TS_LIMITS_H
#define TS_LIMITS_H

#include "base/tables/flow.h"
#include "base/tables/network.h"
#include "base/tables/rounds.h"
#include "base/tables/tweezers.h"

#define TS_LIMITS(X)                                                                               \
    /* Work, in cells touched, between two calls of the progress callback. */                      \
    X(POLL_WORK, 1 << 16, 1, FALLS_BACK)                                                           \
    /* The verifier looks at each cell of a leg up to this long, and keeps bit sets for longer     \
     * ones. */                                                                                    \
    X(LONG_LEG, 128, 1, FALLS_BACK)                                                                \
    /* Cells beyond the nearest toy in which a path looks for one that can go round it. */         \
    X(LOOK_BEYOND, 8, 0, FALLS_BACK)                                                               \
    /* Cells that a scan along a line takes one by one, before it leaps over runs of them. */      \
    X(CELLS_BEFORE_LEAPING, 32, 0, FALLS_BACK)                                                     \
    /* Characters in a line of a board, map or scenario that is joined from several reads. */      \
    X(LONGEST_LINE, 1 << 26, 2, REFUSES)                                                           \
    /* What a browser can replay smoothly. */                                                      \
    X(PAGE_CELLS, 1 << 20, 50, REFUSES)                                                            \
    X(PAGE_MOVES, 2000000, 20, REFUSES)                                                            \
    /* Past any of these, a figure is drawn in blocks of cells. */                                 \
    X(FIGURE_SIDE, 400, 4, FALLS_BACK)                                                             \
    X(FIGURE_TOYS, 10000, 4, FALLS_BACK)                                                           \
    X(FIGURE_ENDS, 70000, 4, FALLS_BACK)                                                           \
    X(FIGURE_MOVES, 100000, 4, FALLS_BACK)                                                         \
    /* The most blocks along its side. */                                                          \
    X(FIGURE_BLOCKS, 48, 3, FALLS_BACK)                                                            \
    TS_FLOW_LIMITS(X)                                                                              \
    TS_ROUNDS_LIMITS(X)                                                                            \
    TS_NETWORK_LIMITS(X)                                                                           \
    TS_TWEEZER_LIMITS(X)

#define TS_LIMIT_NAME(name, usual, lowered, effect) TS_##name,
#define TS_USUAL_LIMIT(name, usual, lowered, effect) usual,

enum { TS_LIMITS(TS_LIMIT_NAME) TS_LIMIT_COUNT };

#endif
