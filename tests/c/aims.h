/* What the tests of rounds share: planning a solved puzzle for each aim. */
#ifndef TESTS_AIMS_H
#define TESTS_AIMS_H

#include "support.h"

enum { NO_DEADLINE = -1, NO_PLAN = -1 };

typedef struct {
    int64_t rounds, moves;
    size_t tolls;
} answer;

/* A plan that comes with a bound on its makespan. */
typedef struct {
    int64_t rounds, moves, at_least;
    bool heuristic;
} bounded;

/* Toys and targets are placed independently, which makes long trips and crowded corners. */
toyshift_puzzle shuffled_puzzle(uint64_t *seed, int32_t rows, int32_t cols, uint8_t *cells);

/* Some toys, as many targets or fewer, and enough ? cells for the rest. */
toyshift_puzzle roomy_puzzle(uint64_t *seed, int32_t side, uint8_t *cells);

/* A square board, split by walls from top to bottom that each have one door. A crowd on the left
 * must cross them all. Some of the cells may end either way, and some toys may then be spare. */
toyshift_puzzle door_puzzle(uint64_t *seed, int32_t side, uint8_t *cells);

void set_aim(toyshift_solver *solver, bool earliest, int64_t deadline);
int64_t quick_rounds(toyshift_solver *solver);
int64_t fewest_rounds(toyshift_solver *solver);

/* Plans the solved puzzle with an aim in time, and has the other solver check the proof. */
answer proven(void **state, const toyshift_puzzle *puzzle, bool earliest, int64_t deadline);

/* These have it check the plan and the proof of the bound. The first keeps the options as set. */
bounded with_bound(void **state, const toyshift_puzzle *puzzle);
bounded without_following(void **state, const toyshift_puzzle *puzzle, bool earliest);

#endif
