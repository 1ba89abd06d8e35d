/* Reads gates, tolls and prices off the searches. docs/verifying.md says what they prove. */
#ifndef TS_ROUNDS_PROOF_H
#define TS_ROUNDS_PROOF_H

#include "plan/rounds/assignment.h"
#include "plan/rounds/waves.h"

/* Each function replaces its own part of the proof. None asks the meter, so none stops halfway. */
typedef struct {
    toyshift_proof proof;
    ts_buffer gates, tolls, prices;
} ts_prover;

/* There are never as many gates as toys. */
toyshift_status ts_begin_gates(ts_env *env, ts_prover *prover, const ts_board *board, int parity);
void ts_add_gate(ts_prover *prover, const ts_board *board, int32_t time, int32_t cell);

/* The minimum cut at the edge of what a search had seen when it could go no further. */
toyshift_status ts_gates_from_cut(ts_prover *prover, const ts_network *network, ts_side active);

/* For an assignment that has failed. */
toyshift_status ts_gates_from_assignment(ts_prover *prover, const ts_trip_assignment *assignment,
                                         int32_t rounds);

/* Prices that need no tolls, by cell: the solver's heights, or those of a cheapest assignment. */
toyshift_status ts_prices_from_cells(ts_env *env, ts_prover *prover, const ts_board *board,
                                     const int32_t *prices);

/* For a complete matching. */
toyshift_status ts_prices_from_potentials(ts_prover *prover, const ts_network *network);

void ts_prover_free(ts_env *env, ts_prover *prover);

#endif
