/* Checks gates, tolls and prices. docs/verifying.md says why they prove what they do. A proof that
 * fails gets the verdict TOYSHIFT_BAD_CERTIFICATE. */
#ifndef TS_PROOF_H
#define TS_PROOF_H

#include "board/board.h"
#include "verify/finding.h"

typedef struct {
    ts_env *env;
    const ts_board *board;
    ts_buffer *memory;
    ts_finding *finding;
} ts_proof_check;

/* That no plan has at most `rounds` rounds; or with a parity, none that keeps to it. */
toyshift_status ts_check_gates(const ts_proof_check *check, const toyshift_proof *proof,
                               int64_t rounds);

/* That no plan of at most `rounds` rounds has fewer than `moves` moves. If that is -1, there is no
 * such plan, so any bound is true and only the form is checked. */
toyshift_status ts_check_prices(const ts_proof_check *check, const toyshift_proof *proof,
                                int64_t rounds, int64_t moves);

#endif
