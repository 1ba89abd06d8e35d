/* Counts of work, in `env->count`, for the tests and for toyshift_counter. A row is
 * X(NAME, "name"). */
#ifndef TS_COUNTERS_H
#define TS_COUNTERS_H

#include "base/base.h"
#include "base/tables/flow.h"
#include "base/tables/network.h"
#include "base/tables/rounds.h"
#include "base/tables/tweezers.h"

#define TS_COUNTERS(X)                                                                             \
    X(POSITIONS, "positions") /* that the search met */                                            \
    TS_FLOW_COUNTERS(X)                                                                            \
    X(SUM_LOOKS, "sum_looks") /* of paths, at a cell or a run of cells */                          \
    TS_ROUNDS_COUNTERS(X)                                                                          \
    TS_NETWORK_COUNTERS(X)                                                                         \
    TS_TWEEZER_COUNTERS(X)

#define TS_COUNTER_NAME(name, word) TS_##name,
#define TS_COUNTER_WORD(name, word) word,

enum { TS_COUNTERS(TS_COUNTER_NAME) TS_COUNTER_COUNT };

#endif
