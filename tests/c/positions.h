/* All that is true of a tiny puzzle, from a search over its positions, one round at a time. A
 * position is a mask of the cells that hold a toy. */
#ifndef TESTS_POSITIONS_H
#define TESTS_POSITIONS_H

#include "support.h"

enum { MOST_TINY_CELLS = 6, POSITIONS = 1 << MOST_TINY_CELLS, HORIZON = 8, NEVER = 1000 };

typedef struct {
    int count;
    int from[MOST_TINY_CELLS], to[MOST_TINY_CELLS];
} round_of_moves;

typedef struct {
    int rounds;
    round_of_moves round[HORIZON];
} tiny_plan;

/* Both tables are indexed first by whether following is forbidden, and then by the rounds. */
typedef struct {
    toyshift_puzzle puzzle;
    int start;
    int cost[2][HORIZON + 1][POSITIONS];            /* the fewest moves to there, or NEVER */
    round_of_moves last[2][HORIZON + 1][POSITIONS]; /* the round that ends such a way */
} searched;

void search_positions(searched *search, toyshift_puzzle puzzle);

/* The fewest moves to the target within so many rounds, or NEVER. */
int cheapest(const searched *search, bool spaced, int rounds);

/* The fewest rounds of a plan with at most so many moves, or NEVER. */
int earliest(const searched *search, bool spaced, int moves);

/* A cheapest plan within so many rounds, which must exist. Some rounds may be empty. */
tiny_plan best_plan(const searched *search, bool spaced, int rounds);

/* Whether a plan is legal and ends on the target. */
bool reaches_target(const searched *search, const tiny_plan *plan, bool spaced);

#endif
