/* What can be known of a puzzle without trusting anyone. The solver may be asked, but its answers
 * are checked like anyone's. */
#ifndef TS_TRUTH_H
#define TS_TRUTH_H

#include "verify/replay.h"

/* Gives the best plan of rounds for an aim, with its proof. For the fewest moves, with following
 * allowed, it gives heights and a flow instead. The puzzle is possible. */
typedef struct {
    toyshift_status (*ask)(void *context, ts_aim aim, ts_plan *plan);
    void *context;
} ts_oracle;

typedef struct {
    ts_env *env;
    const ts_board *board;
    ts_oracle oracle;
    ts_replay *replay; /* which ts_find_truth may use up */
    ts_buffer *memory;
} ts_inquiry;

enum { TS_NO_ROUNDS = -1 };

/* What a plan achieves. */
typedef struct {
    int64_t moves; /* -1 where there is no plan */
    int64_t
        rounds; /* its makespan; TS_NO_ROUNDS for a number alone, or for steps of another kind */
} ts_score;

/* What the proof of a plan shows. With no proof these are 0, 0 and TS_NO_ROUNDS. */
typedef struct {
    int64_t least_rounds;        /* of any plan */
    int64_t least_spaced_rounds; /* of any plan without following */
    int64_t priced_rounds;       /* no plan within so many has fewer moves than this one */
} ts_proven;

/* Checks every gate, toll and price of a plan that achieves `score`. The aim is the one that the
 * proof was made for, which says how many rounds it is about. A proof that fails shows nothing. */
toyshift_status ts_check_proof(const ts_inquiry *inquiry, const ts_plan *plan, ts_aim aim,
                               ts_score score, ts_finding *finding, ts_proven *proven);

/* Whether it is proven that no plan meets an aim in time better than `score` does. */
bool ts_proves_aim(ts_proven proven, ts_aim aim, ts_score score);

/* The best that any plan can do. Without following, it is only what the solver's plan does. */
typedef struct {
    ts_score score;
    ts_proven proven;
} ts_truth;

toyshift_status ts_find_truth(const ts_inquiry *inquiry, ts_aim aim, ts_truth *truth);

#endif
