/* Pairings of toys with targets on a small board, found by trying them all. A pairing costs the sum
 * of its pairs' distances round the walls, and the cheapest one costs the fewest moves. A toy that
 * starts on a target is paired with it, and is left out. */
#ifndef PAIRING_H
#define PAIRING_H

#include "toyshift.h"

#include <stdbool.h>

/* The time is exponential in the pairs. A larger board could not be read in a small picture. */
enum { MOST_PAIRS = 7, MOST_PAIRED_SIDE = 10, MOST_PAIRED_CELLS = 100 };

/* The toys that are off the targets, and the targets that have no toy. */
typedef struct {
    const toyshift_puzzle *puzzle;
    int count;
    int32_t toys[MOST_PAIRS], targets[MOST_PAIRS];
    int distance[MOST_PAIRS][MOST_PAIRED_CELLS]; /* from each target to each cell */
} strays;

typedef struct {
    int cost;
    int target_of[MOST_PAIRS]; /* for each toy, an index into `targets` */
} pairing;

/* Returns false if the puzzle is past the limits or has either-way cells. The calls below need a
 * puzzle that is possible, too. */
bool find_strays(const toyshift_puzzle *puzzle, strays *s);

/* Greedy matching pairs the nearest toy and target, again and again. This is the cheapest pairing
 * that it can give, with every tie broken in its favour. */
pairing pair_greedily(const strays *s);

/* Of the cheapest pairings, one that has the most pairs in common with `other`. */
pairing pair_best(const strays *s, const pairing *other);

/* Lists the cells of a shortest way from a toy to a target, with both ends. Returns how many. */
int trace_route(const strays *s, int toy, int target, int32_t route[MOST_PAIRED_CELLS]);

#endif
