/* The least that a route of T rounds can cost from each cell, in moves, tolls and price.
 *
 * It goes back in time from the prices, one round at a time. A round only looks at the cells beside
 * one whose bill or toll has just changed, and rounds in which none has are skipped. The time is
 * therefore at most cells times rounds, but does not grow once every bill has settled. */
#ifndef TS_BILLS_H
#define TS_BILLS_H

#include "board/board.h"

/* The bill where there is no route. No sum of 32-bit charges that fits in memory reaches it. */
#define TS_NO_ROUTE (INT64_MAX / 2)

/* What it costs to be in a cell at a time. */
typedef struct {
    int32_t time, cell;
    int64_t amount; /* positive, or TS_NO_ROUTE */
} ts_charge;

typedef struct {
    const ts_board *board;
    int64_t *bill;     /* for each cell */
    int64_t *proposed; /* for each cell in `stale`: its bill one round earlier */
    int32_t *stale;    /* the cells to look at in the next round */
    int32_t *visiting; /* those of this round */
    int32_t stale_count;
    uint8_t *is_stale;
    bool has_parity; /* routes leave a cell only as toyshift_proof says */
    int32_t parity;
} ts_bills;

ts_bills ts_bills_take(ts_arena *arena, const ts_board *board);

/* `bill` holds the price of ending on each cell, and is left with the bill of starting there.
 * `charges` are in falling order of time, from `rounds` to 0, with no repeats. */
toyshift_status ts_find_bills(ts_env *env, ts_bills *bills, int64_t rounds,
                              const ts_charge *charges, size_t count);

#endif
