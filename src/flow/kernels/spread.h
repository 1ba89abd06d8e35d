/* Grows the forest along admissible arcs: a breadth-first search, a batch of tiles at a time.
 *
 * Within a tile, one step of the search is a few shifts of a mask. The tiles of a batch take their
 * steps side by side, each in one lane of a vector, and then pass on to their neighbours. */
#ifndef TS_KERNELS_SPREAD_H
#define TS_KERNELS_SPREAD_H

#include "flow/forest.h"
#include "flow/kernels/loops.h"

enum { LANES = sizeof(lanes) / 8 };

/* One mask for each tile of a batch. */
typedef union {
    lanes group[TS_BATCH / LANES];
    uint64_t lane[TS_BATCH];
} batch_masks;

typedef struct {
    batch_masks arc[TS_AXES][2], pending, seen_before; /* given */
    batch_masks seen, vertical, backward;              /* found */
} batch;

/* A cell with a choice of ways takes the first in the order of the directions. */
static TS_INLINE void search_tiles(batch *b, int group) {
    const lanes may_right = b->arc[TS_ACROSS][0].group[group] & ~TS_RIGHT_COLUMN;
    const lanes may_left = (b->arc[TS_ACROSS][1].group[group] & ~TS_RIGHT_COLUMN) << 1;
    const lanes may_down = b->arc[TS_DOWN][0].group[group];
    const lanes may_up = b->arc[TS_DOWN][1].group[group] << 8;
    lanes layer = b->pending.group[group], unseen = ~(b->seen_before.group[group] | layer);
    lanes vertical = {0}, backward = {0};
    do {
        for (int twice = 0; twice < 2; twice++) {
            const lanes right = may_right & layer >> 1, left = may_left & layer << 1;
            const lanes down = may_down & layer >> 8, up = may_up & layer << 8;
            layer = (right | left | down | up) & unseen;
            unseen ^= layer;
            vertical |= layer & ~(right | left);
            backward |= layer & ~right & (left | ~down);
        }
    } while (any(layer));
    b->seen.group[group] = ~unseen;
    b->vertical.group[group] = vertical;
    b->backward.group[group] = backward;
}

static TS_INLINE void load_lane(batch *b, int lane, const ts_tile *tile, int side) {
    for (int axis = 0; axis < TS_AXES; axis++) {
        b->arc[axis][0].lane[lane] = tile->arc[axis][side];
        b->arc[axis][1].lane[lane] = tile->arc[axis][!side];
    }
    b->pending.lane[lane] = tile->pending;
    b->seen_before.lane[lane] = tile->seen;
}

static TS_INLINE void store_lane(const batch *b, int lane, ts_tile *tile) {
    tile->seen = b->seen.lane[lane];
    tile->pending = 0;
    tile->vertical |= b->vertical.lane[lane];
    tile->backward |= b->backward.lane[lane];
}

/* Offers the four tiles around their cells that have an arc to a newly seen one. */
static TS_INLINE void pass_on(ts_tile_queue *queue, const ts_tiles *tiles, int32_t index,
                              uint64_t fresh, int side) {
    const int32_t across = tiles->across;
    ts_tile *tile = &tiles->tile[index], *west = tile - 1, *north = tile - across;
    ts_offer(queue, tile + 1, index + 1,
             (fresh & tile->arc[TS_ACROSS][!side] & TS_RIGHT_COLUMN) >> 7, TS_LEFT);
    ts_offer(queue, west, index - 1, (fresh & TS_LEFT_COLUMN) << 7 & west->arc[TS_ACROSS][side],
             TS_RIGHT);
    ts_offer(queue, tile + across, index + across, (fresh & tile->arc[TS_DOWN][!side]) >> 56,
             TS_ABOVE);
    ts_offer(queue, north, index - across, fresh << 56 & north->arc[TS_DOWN][side], TS_BELOW);
}

static TS_INLINE void prefetch_around(const ts_tile *tile, int32_t across) {
    TS_PREFETCH(tile->off);
    TS_PREFETCH(tile + 1);
    TS_PREFETCH(tile - 1);
    TS_PREFETCH(tile + across);
    TS_PREFETCH(tile - across);
}

static TS_INLINE void spread_side(ts_forest *forest, int side) {
    enum { BLANK_TILE = -1 };
    const ts_tiles tiles = forest->tiles; /* private copies can stay in registers */
    ts_tile_queue queue = forest->queue;
    int32_t waiting = forest->waiting;
    batch b;
    while (queue.head != queue.tail && waiting > 0) {
        const int count = ts_min(TS_BATCH, (int32_t)(queue.tail - queue.head));
        ts_visit *visit = &forest->visit[forest->visits];
        forest->visits += count;
        for (int group = 0; group * LANES < count; group++)
            for (int i = group * LANES; i < (group + 1) * LANES; i++) {
                const int32_t next = queue.tile[(queue.head + (uint32_t)i) & queue.mask];
                visit[i].tile = i < count ? next : BLANK_TILE;
                load_lane(&b, i, &tiles.tile[visit[i].tile], side);
            }
        queue.head += (uint32_t)count;
        for (int i = 0; forest->prefetch && i < count; i++)
            prefetch_around(&tiles.tile[visit[i].tile], tiles.across);
        for (int group = 0; group * LANES < count; group++)
            search_tiles(&b, group);
        for (int i = 0; i < count; i++)
            store_lane(&b, i, &tiles.tile[visit[i].tile]);
        for (int i = 0; i < count; i++) {
            const ts_tile *tile = &tiles.tile[visit[i].tile];
            const uint64_t fresh = tile->seen ^ b.seen_before.lane[i], excess = tile->off[side];
            waiting -= ((excess & fresh) != 0) & ((excess & ~tile->seen) == 0);
            visit[i].cells = fresh & ~ts_sinks(tile, side);
            pass_on(&queue, &tiles, visit[i].tile, fresh, side);
        }
    }
    forest->queue = queue;
    forest->waiting = waiting;
}

static void spread(ts_forest *forest) {
    if (forest->side == TS_EXCESS)
        spread_side(forest, TS_EXCESS);
    else
        spread_side(forest, TS_DEFICIT);
}

#endif
