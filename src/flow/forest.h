/* The result of one wave's search, and its scratch.
 *
 * The search is Dijkstra's, run backwards from the sinks. It grows a forest: each cell that it has
 * seen has a way, which is the admissible arc to its parent, one step nearer to a sink. A visit
 * extends the forest as far as it can within one tile. */
#ifndef TS_FOREST_H
#define TS_FOREST_H

#include "flow/tiles.h"

/* How many tiles the search visits at once. It is the same for every kernel, so that all find the
 * same forest. */
enum { TS_BATCH = 8 };

/* A ring buffer of the tiles with pending cells. */
typedef struct {
    int32_t *tile;
    uint32_t mask, head, tail;
} ts_tile_queue;

#pragma pack(push, 4) /* 12 bytes, not 16 */
typedef struct {
    uint64_t cells; /* those newly seen, except sinks */
    int32_t tile;
} ts_visit;
#pragma pack(pop)

typedef struct {
    ts_tiles tiles;
    bool prefetch;    /* the grid is too large for the nearest caches */
    int32_t reroutes; /* how often the push may search a tile again, in one visit */
    int side;         /* TS_EXCESS or TS_DEFICIT */
    ts_tile_queue queue;
    int32_t waiting; /* how many more tiles must have all their excesses seen */
    int32_t level;   /* how far the unseen cells have been raised */

    /* The visits, in order. Each sees at least one new cell, whose way leads to an earlier visit,
     * or to a cell of the same one. */
    int32_t visits;
    ts_visit *visit;

    int32_t *frontier; /* tiles whose seen cells may have unseen neighbours */
    int32_t frontier_count;

    /* Tiles with unseen room below height 0, listed under the level that brings the first of it to
     * 0, modulo the size of the queue. A list ends with -1. */
    int32_t *bucket, *next_in_bucket;
    int32_t deferred; /* how many tiles those lists hold */
} ts_forest;

/* Hands cells to a tile, with the direction of their way, and queues it if that gives it work.
 * A branch on that could not be predicted, so there is none. */
static TS_INLINE void ts_offer(ts_tile_queue *queue, ts_tile *tile, int32_t index, uint64_t cells,
                               int direction) {
    const uint64_t fresh = cells & ~(tile->seen | tile->pending);
    queue->tile[queue->tail & queue->mask] = index;
    queue->tail += (tile->pending == 0) & (fresh != 0);
    tile->pending |= fresh;
    if (ts_axis_of(direction))
        tile->vertical |= fresh;
    if (direction % 2)
        tile->backward |= fresh;
}

#endif
