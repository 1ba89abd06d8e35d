/* Dijkstra's search from the sinks, on bit masks.
 *
 * Reduced costs are 0, 1 or 2, so the search needs no heap. It spreads backwards along admissible
 * arcs. When it stalls, it raises every cell that it has not seen. That keeps the invariants, and
 * changes only the arcs across the frontier, so each height can follow when its cell is seen. */
#include "flow/relabel.h"

#include <string.h>

/* ---- The frontier ---- */

/* Without room every edge is a slope, and the unseen cells rise two levels at a time. */
typedef struct {
    uint64_t by_one; /* all ones if they rise by one level, and otherwise 0 */
    uint64_t flat;   /* nonzero once an edge has turned flat */
} rise;

/* Raises the unseen end of some edges, none of which has an arc from that end or any flow. Returns
 * those that now slope from it, and so gain arc[axis][way]. */
static TS_INLINE uint64_t tilt(rise *r, ts_tile *owner, int axis, int way, uint64_t edges) {
    const uint64_t against = edges & owner->arc[axis][!way], flat = against & r->by_one;
    owner->arc[axis][!way] ^= against;
    owner->arc[axis][way] |= edges ^ flat;
    r->flat |= flat;
    return edges ^ flat;
}

/* Tilts every edge from a seen cell of this tile to an unseen cell, and offers the cells that gain
 * an arc. Returns whether any edge is left to tilt at the next level. */
static TS_INLINE bool tilt_tile(ts_tile_queue *queue, const ts_tiles *tiles, int32_t index,
                                int side) {
    const int32_t across = tiles->across;
    ts_tile *tile = &tiles->tile[index];
    ts_tile *east = tile + 1, *west = tile - 1, *south = tile + across, *north = tile - across;
    const uint64_t seen = tile->seen, *linked = tile->linked;
    const uint64_t seen_right = seen >> 1 & ~TS_RIGHT_COLUMN, seen_below = seen >> 8;

    /* The edges, by where their unseen ends lie. */
    uint64_t right = seen & ~(seen_right | (east->seen & TS_LEFT_COLUMN) << 7) & linked[TS_ACROSS];
    uint64_t below = seen & ~(seen_below | south->seen << 56) & linked[TS_DOWN];
    const uint64_t left = ~seen & seen_right & linked[TS_ACROSS];
    const uint64_t above = ~seen & seen_below & linked[TS_DOWN];
    const uint64_t in_west = (seen & TS_LEFT_COLUMN) << 7 & ~west->seen & west->linked[TS_ACROSS];
    const uint64_t in_north = seen << 56 & ~north->seen & north->linked[TS_DOWN];
    if (!(right | below | left | above | in_west | in_north))
        return false;

    rise r = {.by_one = tiles->grid->room ? UINT64_MAX : 0};
    right = tilt(&r, tile, TS_ACROSS, !side, right);
    below = tilt(&r, tile, TS_DOWN, !side, below);
    ts_offer(queue, tile, index, tilt(&r, tile, TS_ACROSS, side, left), TS_RIGHT);
    ts_offer(queue, tile, index, (right & ~TS_RIGHT_COLUMN) << 1, TS_LEFT);
    ts_offer(queue, tile, index, tilt(&r, tile, TS_DOWN, side, above), TS_BELOW);
    ts_offer(queue, tile, index, below << 8, TS_ABOVE);
    ts_offer(queue, east, index + 1, (right & TS_RIGHT_COLUMN) >> 7, TS_LEFT);
    ts_offer(queue, south, index + across, below >> 56, TS_ABOVE);
    ts_offer(queue, west, index - 1, tilt(&r, west, TS_ACROSS, side, in_west), TS_RIGHT);
    ts_offer(queue, north, index - across, tilt(&r, north, TS_DOWN, side, in_north), TS_BELOW);
    return r.flat != 0;
}

/* Adds to the frontier the tiles of the visits from `first` on, which have come since the last
 * rise, and tilts its edges by one rise. */
static void tilt_frontier(ts_forest *forest, int32_t first) {
    const ts_tiles tiles = forest->tiles; /* private copies can stay in registers */
    ts_tile_queue queue = forest->queue;
    int32_t *frontier = forest->frontier, count = forest->frontier_count, staying = 0;
    for (int32_t i = first, end = forest->visits; i < end; i++) {
        ts_tile *tile = &tiles.tile[forest->visit[i].tile];
        frontier[count] = forest->visit[i].tile;
        count += !tile->on_frontier;
        tile->on_frontier = true;
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t index = frontier[i];
        const bool stays = tilt_tile(&queue, &tiles, index, forest->side);
        tiles.tile[index].on_frontier = stays;
        frontier[staying] = index;
        staying += stays;
    }
    forest->queue = queue;
    forest->frontier_count = staying;
}

/* ---- Room ---- */

/* Lists a tile under the next level that brings some of its unseen room to height 0. */
static void defer(ts_forest *forest, const ts_kernels *kernels, int32_t index) {
    const ts_tile *tile = &forest->tiles.tile[index];
    const uint64_t cells = tile->either & ~tile->seen;
    if (!cells)
        return;
    const int32_t level = kernels->least_depth(forest->tiles.grid, tile, cells,
                                               ts_side_sign(forest->side), forest->level + 1);
    if (level < 0)
        return;
    int32_t *bucket = &forest->bucket[(uint32_t)level & forest->queue.mask];
    forest->next_in_bucket[index] = *bucket;
    *bucket = index;
    forest->deferred++;
}

static void defer_all(ts_forest *forest, const ts_kernels *kernels) {
    memset(forest->bucket, -1, (forest->queue.mask + 1) * sizeof(int32_t));
    for (int32_t index = 0; index < forest->tiles.count; index++)
        defer(forest, kernels, index);
}

/* A cell must not rise past height 0 with its room unfilled, so it stops there and becomes a sink.
 * An excess that exactly fills its own cell's room is gone, and needs no sink. */
static void admit(ts_forest *forest, const ts_kernels *kernels, int32_t index) {
    const ts_grid *grid = forest->tiles.grid;
    ts_tile *tile = &forest->tiles.tile[index];
    const int side = forest->side;
    const int32_t height = -ts_side_sign(side) * forest->level; /* before the rise */
    const uint64_t risen = kernels->cells_at(grid, tile, height) & tile->either & ~tile->seen;
    const bool was_waiting = tile->off[side] & ~tile->seen;
    for (uint64_t rest = risen; rest; rest &= rest - 1) {
        const int bit = ts_lowest_bit(rest);
        const int32_t cell = ts_tile_cell(grid, tile, bit);
        grid->height[cell] = 0;
        ts_classify(grid, tile, bit, cell);
        grid->height[cell] = tile->slack[side] >> bit & 1 ? 0 : height;
    }
    ts_offer(&forest->queue, tile, index, risen & tile->slack[side],
             TS_RIGHT /* unused by a sink */);
    forest->waiting -= was_waiting && !(tile->off[side] & ~tile->seen);
}

static void admit_due(ts_forest *forest, const ts_kernels *kernels) {
    int32_t *bucket = &forest->bucket[(uint32_t)forest->level & forest->queue.mask];
    int32_t index = *bucket;
    *bucket = -1;
    for (int32_t next; index >= 0; index = next) {
        next = forest->next_in_bucket[index];
        forest->deferred--;
        admit(forest, kernels, index);
        defer(forest, kernels, index);
    }
}

/* ---- The search ---- */

/* Gives cells the heights that they have been raised to. Only a full cell rises past 0, and it can
 * then no longer give a toy. */
static void catch_up(ts_forest *forest, const ts_kernels *kernels, int32_t index, uint64_t cells) {
    const ts_grid *grid = forest->tiles.grid;
    ts_tile *tile = &forest->tiles.tile[index];
    const int32_t amount = ts_side_sign(forest->side) * forest->level;
    if (cells == UINT64_MAX && !tile->either)
        forest->tiles.offset[index] += amount;
    else if (cells)
        kernels->lift(grid, tile, cells, amount);
    for (uint64_t rest = cells & tile->either & tile->slack[!forest->side]; rest;
         rest &= rest - 1) {
        const int bit = ts_lowest_bit(rest);
        ts_classify(grid, tile, bit, ts_tile_cell(grid, tile, bit));
    }
}

static void raise_unseen(ts_forest *forest, const ts_kernels *kernels, int32_t first_visit) {
    tilt_frontier(forest, first_visit);
    if (!forest->tiles.grid->room) {
        forest->level += 2;
        return;
    }
    if (forest->level == 0)
        defer_all(forest, kernels);
    forest->level++;
    admit_due(forest, kernels);
}

static void begin_search(ts_forest *forest, int side) {
    const ts_tiles tiles = forest->tiles;
    int32_t *queue = forest->queue.tile, waiting = 0;
    uint32_t tail = 0;
    for (int32_t index = 0; index < tiles.count; index++) {
        ts_tile *tile = &tiles.tile[index];
        tile->seen = tile->vertical = tile->backward = 0;
        tile->on_frontier = false;
        tile->pending = ts_sinks(tile, side);
        queue[tail] = index;
        tail += tile->pending != 0;
        waiting += tile->off[side] != 0;
    }
    forest->side = side;
    forest->queue.head = 0;
    forest->queue.tail = tail;
    forest->waiting = waiting;
    forest->visits = forest->frontier_count = forest->level = forest->deferred = 0;
}

ts_relabel_end ts_relabel(ts_forest *forest, const ts_kernels *kernels, int side, int64_t share) {
    begin_search(forest, side);
    if (forest->waiting == 0)
        return TS_BALANCED;
    forest->waiting -= forest->waiting / (int32_t)share;
    kernels->spread(forest);
    for (int32_t first = 0; forest->waiting > 0;) {
        if (first == forest->visits && forest->level > 0 && !forest->frontier_count &&
            !forest->deferred)
            return TS_STRANDED;
        raise_unseen(forest, kernels, first);
        first = forest->visits;
        kernels->spread(forest);
        for (int32_t i = first; i < forest->visits; i++)
            catch_up(forest, kernels, forest->visit[i].tile, forest->visit[i].cells);
    }
    for (int32_t index = 0; forest->level > 0 && index < forest->tiles.count; index++) {
        const ts_tile *tile = &forest->tiles.tile[index];
        const uint64_t unseen = ts_tile_cells(tile) & ~tile->seen & ~ts_sinks(tile, side);
        if (unseen)
            catch_up(forest, kernels, index, unseen);
    }
    return TS_REACHED;
}
