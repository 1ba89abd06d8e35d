/* Lays out the time-expanded network, and decides which nodes exist. An arc exists wherever both
 * its nodes do, if the ways and the parity allow it. */
#include "plan/rounds/kernels/kernels.h"

#include <string.h>

/* A run of times. It is empty if `first` is greater. */
typedef struct {
    int32_t first, last;
} span;

/* The slots on one tile. */
typedef struct {
    ts_cells cells;
    int32_t width; /* the number of those cells */
    span times;
} outline;

static outline outline_tile(const ts_network *network, int32_t rounds, toyshift_cell corner) {
    const ts_board *board = network->board;
    const ts_network_cell *sites = &network->sites[ts_index_of(board, corner)];
    const int32_t rows = ts_min(TS_BRICK_SIDE, board->rows - corner.row);
    const int32_t cols = ts_min(TS_BRICK_SIDE, board->cols - corner.col);
    outline tile = {.times = {rounds, 0}};
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++) {
            const ts_network_cell *site = &sites[row * board->cols + col];
            const int32_t first = ts_first_time(site), last = rounds - site->distance[TS_LEAVING];
            if (first > last)
                continue;
            tile.times = (span){ts_min(tile.times.first, first), ts_max(tile.times.last, last)};
            tile.cells |= (ts_cells)1 << (row * TS_BRICK_SIDE + col);
            tile.width++;
        }
    return tile;
}

/* A slot's entering node is in the lane before its time. */
static span layers_of(span times) {
    return (span){ts_max(times.first - 1, 0) / TS_BRICK_LANES, times.last / TS_BRICK_LANES};
}

typedef struct {
    int64_t piles, entries, slots;
} extent;

static extent measure_extent(const ts_network *network, int32_t rounds) {
    extent e = {0};
    for (int32_t row = 0; row < network->board->rows; row += TS_BRICK_SIDE)
        for (int32_t col = 0; col < network->board->cols; col += TS_BRICK_SIDE) {
            const outline tile = outline_tile(network, rounds, (toyshift_cell){row, col});
            if (!tile.cells)
                continue;
            const span layers = layers_of(tile.times);
            const int64_t times = tile.times.last - tile.times.first + 1;
            e.piles++;
            e.entries += layers.last - layers.first + 1;
            e.slots += times * ts_max(tile.width, TS_BRICK_SIDE);
        }
    return e;
}

int64_t ts_count_slots(const ts_network *network, int32_t rounds) {
    return measure_extent(network, rounds).slots;
}

/* The times of the lanes in which a cell has nodes of one side. */
static span lanes_of(const ts_network *network, const ts_network_cell *site, ts_side side) {
    const int32_t end = network->rounds + (site->ending == TS_ENDS_EITHER_WAY);
    const int32_t first = ts_first_time(site), last = end - site->distance[TS_LEAVING];
    return side == TS_LEAVING ? (span){first, ts_min(last, end - 1)}
                              : (span){ts_max(first - 1, 0), last - 1};
}

static int32_t count_layers(const ts_network *network) {
    return network->rounds / TS_BRICK_LANES + 1;
}

/* Marks with a 1 each layer in which the pile needs a brick, and counts the bricks of layer k in
 * `layer_bricks[k + 1]`. */
static void mark_layers(ts_network *network, int32_t index) {
    const ts_pile *pile = &network->piles[index];
    for (ts_cells cells = pile->cells; cells; cells &= cells - 1) {
        const int bit = ts_lowest_bit(cells);
        ts_network_cell *site = &network->sites[ts_cell_in(network, pile->corner, bit)];
        site->pile = index;
        site->bit = (uint8_t)bit;
        const span layers =
            layers_of((span){ts_first_time(site), lanes_of(network, site, TS_LEAVING).last});
        for (int32_t layer = layers.first; layer <= layers.last; layer++)
            network->pile_bricks[pile->entry + layer] = 1;
    }
    for (int32_t layer = pile->first; layer <= pile->last; layer++)
        network->layer_bricks[layer + 1] += network->pile_bricks[pile->entry + layer];
}

static void place_piles(ts_network *network) {
    for (int32_t cell = 0; cell < network->board->size; cell++)
        network->sites[cell].pile = network->sites[cell].bit = 0;
    network->piles[0] = (ts_pile){.first = 1};
    network->pile_end = 1;
    int32_t entries = 0;
    for (int32_t row = 0; row < network->board->rows; row += TS_BRICK_SIDE)
        for (int32_t col = 0; col < network->board->cols; col += TS_BRICK_SIDE) {
            const toyshift_cell corner = {row, col};
            const outline tile = outline_tile(network, network->rounds, corner);
            if (!tile.cells)
                continue;
            const span layers = layers_of(tile.times);
            network->piles[network->pile_end] =
                (ts_pile){layers.first, layers.last, entries - layers.first,
                          ts_index_of(network->board, corner), tile.cells};
            entries += layers.last - layers.first + 1;
            mark_layers(network, network->pile_end++);
        }
}

/* A counting sort of the marked entries, by layer. */
static void number_bricks(ts_network *network) {
    int32_t *next = network->layer_bricks + 1;
    network->brick_end = network->layer_bricks[0] = 1;
    for (int32_t layer = 0; layer < count_layers(network); layer++) {
        const int32_t count = next[layer];
        next[layer] = network->brick_end;
        network->brick_end += count;
    }
    for (const ts_pile *pile = network->piles + 1; pile < network->piles + network->pile_end;
         pile++)
        for (int32_t layer = pile->first; layer <= pile->last; layer++)
            if (network->pile_bricks[pile->entry + layer])
                network->pile_bricks[pile->entry + layer] = next[layer]++;
}

static void take_arrays(ts_network *network, ts_arena *arena, extent e) {
    network->piles = TS_TAKE(arena, e.piles + 1, ts_pile);
    network->pile_bricks = TS_TAKE(arena, e.entries, int32_t);
    network->layer_bricks = TS_TAKE(arena, count_layers(network) + 1, int32_t);
}

static toyshift_status lay_out(ts_network *network) {
    const extent e = measure_extent(network, network->rounds);
    ts_arena arena = {0};
    take_arrays(network, &arena, e);
    TS_TRY(ts_arena_open(network->meter->env, &network->pile_memory, &arena));
    take_arrays(network, &arena, e);
    memset(arena.base, 0, (size_t)arena.used);
    place_piles(network);
    number_bricks(network);
    /* The limits on slots and on cells keep every node's number within 32 bits. */
    assert((uint32_t)network->brick_end <= UINT32_MAX / TS_BRICK_NODES);
    arena = (ts_arena){.used = TS_BYTES(network->brick_end, ts_brick)};
    TS_TRY(ts_regrow(network->meter->env, &network->brick_memory, &arena));
    network->bricks = TS_TAKE(&arena, network->brick_end, ts_brick);
    network->bricks[0] = (ts_brick){0};
    return ts_spend_on_pass(network->meter, (int64_t)2 * network->board->size);
}

/* Empties a pile's bricks, and gives them their place and their ways. */
static void begin_bricks(ts_network *network, const ts_pile *pile) {
    ts_cells ways[TS_DIRECTIONS] = {0};
    int32_t beside[TS_DIRECTIONS] = {0};
    for (ts_cells cells = pile->cells; cells; cells &= cells - 1) {
        const int bit = ts_lowest_bit(cells);
        const ts_network_cell *site = &network->sites[ts_cell_in(network, pile->corner, bit)];
        for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
            ways[direction] |= (ts_cells)(site->ways >> direction & 1) << bit;
            const bool is_joined = site->ways >> direction & (1 | 1 << TS_DIRECTIONS);
            const int32_t other = is_joined ? site[network->step[direction]].pile : 0;
            if (other && other != site->pile)
                beside[direction] = other;
        }
    }
    for (int32_t layer = pile->first; layer <= pile->last; layer++) {
        const int32_t time = layer * TS_BRICK_LANES, index = ts_brick_at(network, pile, time);
        if (!index)
            continue;
        ts_brick *brick = &network->bricks[index];
        *brick = (ts_brick){.corner = pile->corner, .time = time};
        memcpy(brick->ways, ways, sizeof ways);
        for (int direction = 0; direction < TS_DIRECTIONS; direction++)
            brick->beside[direction] =
                ts_brick_at(network, &network->piles[beside[direction]], time);
        brick->beside[TS_EARLIER] = layer ? ts_brick_at(network, pile, time - 1) : 0;
        brick->beside[TS_LATER] = ts_brick_at(network, pile, time + TS_BRICK_LANES);
    }
}

/* A cell has nodes of one side in one run of lanes. The run's two ends are first marked in two
 * planes of the mates, and a sweep through time then fills it in. */
static void add_nodes(ts_network *network, const ts_pile *pile, ts_side side) {
    enum { FIRST, LAST };
    for (ts_cells cells = pile->cells; cells; cells &= cells - 1) {
        const int32_t cell = ts_cell_in(network, pile->corner, ts_lowest_bit(cells));
        const span lanes = lanes_of(network, &network->sites[cell], side);
        for (int end = FIRST; end <= LAST && lanes.first <= lanes.last; end++) {
            const int32_t time = end == FIRST ? lanes.first : lanes.last;
            ts_brick *brick = &network->bricks[ts_brick_at(network, pile, time)];
            brick->mates[side][end].lane[time % TS_BRICK_LANES] |= cells & -cells;
        }
    }
    ts_cells nodes = 0;
    for (int32_t layer = pile->first; layer <= pile->last; layer++) {
        const int32_t index = network->pile_bricks[pile->entry + layer];
        ts_brick *brick = &network->bricks[index];
        for (int lane = 0; index && lane < TS_BRICK_LANES; lane++) {
            const ts_cells ended = brick->mates[side][LAST].lane[lane];
            nodes |= brick->mates[side][FIRST].lane[lane];
            ts_set_mates(brick, side, lane, nodes, TS_UNMATCHED);
            nodes &= ~ended;
        }
    }
}

toyshift_status ts_expand_in_time(ts_network *network, int32_t rounds, int parity) {
    assert(rounds > 0 && rounds >= network->least_rounds);
    network->kernels = ts_choose_brick_kernels();
    network->rounds = rounds;
    network->parity = parity;
    network->potentials = NULL;
    network->ground = 0;
    TS_TRY(lay_out(network));
    for (const ts_pile *pile = network->piles + 1; pile < network->piles + network->pile_end;
         pile++) {
        begin_bricks(network, pile);
        add_nodes(network, pile, TS_LEAVING);
        add_nodes(network, pile, TS_ENTERING);
        TS_TRY(ts_spend(network->meter, 64 + (int64_t)TS_BRICK_WORK * (pile->last - pile->first)));
    }
    return ts_admit_arcs(network);
}

toyshift_status ts_admit_arcs(ts_network *network) {
    for (int32_t index = 1; index < network->brick_end; index++) {
        network->kernels->admit(network, index);
        TS_TRY(ts_spend(network->meter, TS_BRICK_WORK));
    }
    return TOYSHIFT_OK;
}
