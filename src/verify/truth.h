/* What is true of a puzzle, where a plan's own proof does not settle it. The verifier asks an
 * oracle for an answer and its proof, and checks those like anyone's, so the solver is never
 * trusted. */
#ifndef TS_TRUTH_H
#define TS_TRUTH_H

#include "verify/replay.h"

/* Gives the best plan of rounds for an aim, with its proof; or with no aim, heights and a flow. The
 * puzzle is possible. */
typedef struct {
    toyshift_status (*ask)(void *context, ts_aim aim, ts_plan *plan);
    void *context;
} ts_oracle;

typedef struct {
    ts_env *env;
    const ts_board *board;
    ts_oracle oracle;
    ts_replay *replay; /* which the truth may use up */
    ts_buffer *memory;
} ts_inquiry;

/* The best that any plan can do. With no following and an aim in time, it is only what some plan
 * does. */
typedef struct {
    int64_t moves; /* -1 if the deadline cannot be met */
    int64_t
        rounds; /* the fewest, if the aim is time; of a claim, its makespan, or -1 if it has none */
} ts_truth;

toyshift_status ts_find_truth(const ts_inquiry *inquiry, ts_aim aim, ts_truth *truth);

/* Checks every gate, toll and price of a plan that does so well. `*whole` says whether they are all
 * that the aim needs. */
toyshift_status ts_check_proof(const ts_inquiry *inquiry, const ts_plan *plan, ts_aim aim,
                               ts_truth claimed, ts_finding *finding, bool *whole);

#endif
