/* Lays out the time-expanded network. Nothing else decides which nodes and arcs exist. */
#include "plan/rounds/network.h"

#include <string.h>

/* The times and the cells of the patch with this corner. Its width is 0 if it has no slots. */
static ts_cells outline_patch(const ts_network *network, int32_t rounds, toyshift_cell corner,
                              ts_patch *patch) {
    const ts_board *board = network->board;
    const int32_t rows = ts_min(TS_PATCH_SIDE, board->rows - corner.row);
    const int32_t cols = ts_min(TS_PATCH_SIDE, board->cols - corner.col);
    *patch = (ts_patch){.first = rounds, .corner = ts_index_of(board, corner)};
    ts_cells cells = 0;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++) {
            const ts_network_cell *site = &network->sites[patch->corner + row * board->cols + col];
            const int32_t first = ts_first_time(site), last = rounds - site->distance[TS_LEAVING];
            if (first > last)
                continue;
            patch->first = ts_min(patch->first, first);
            patch->last = ts_max(patch->last, last);
            patch->rank[row * TS_PATCH_SIDE + col] = (uint8_t)patch->width++;
            cells |= (ts_cells)1 << (row * TS_PATCH_SIDE + col);
        }
    return cells;
}

typedef struct {
    int64_t patches, blocks, slots;
} extent;

static extent measure_extent(const ts_network *network, int32_t rounds) {
    extent e = {0};
    for (int32_t row = 0; row < network->board->rows; row += TS_PATCH_SIDE)
        for (int32_t col = 0; col < network->board->cols; col += TS_PATCH_SIDE) {
            ts_patch patch;
            if (!outline_patch(network, rounds, (toyshift_cell){row, col}, &patch))
                continue;
            const int64_t times = patch.last - patch.first + 1;
            e.patches++;
            e.blocks += times;
            e.slots += times * ts_max(patch.width, TS_PATCH_SIDE);
        }
    return e;
}

int64_t ts_count_slots(const ts_network *network, int32_t rounds) {
    return measure_extent(network, rounds).slots;
}

static void take_arrays(ts_network *network, ts_arena *arena, extent e) {
    network->patches = TS_TAKE(arena, e.patches + 1, ts_patch);
    network->blocks = TS_TAKE(arena, e.blocks + 2, ts_block);
}

static void add_patch(ts_network *network, ts_patch patch, ts_cells cells) {
    const int32_t times = patch.last - patch.first + 1;
    patch.block = network->block_end - patch.first;
    patch.slot = (uint32_t)network->slot_end - (uint32_t)patch.first * (uint32_t)patch.width;
    network->block_end += times;
    network->slot_end += times * patch.width;
    for (; cells; cells &= cells - 1) {
        const int bit = ts_lowest_bit(cells);
        ts_network_cell *site = &network->sites[ts_cell_in(network, &patch, bit)];
        site->patch = network->patch_end;
        site->bit = (uint8_t)bit;
        patch.starts |= (ts_cells)(ts_first_time(site) == 0) << bit;
        patch.ends |= (ts_cells)(site->ending != TS_ENDS_EMPTY) << bit;
        patch.eithers |= (ts_cells)(site->ending == TS_ENDS_EITHER_WAY) << bit;
    }
    network->patches[network->patch_end++] = patch;
}

static void place_patches(ts_network *network) {
    for (int32_t cell = 0; cell < network->board->size; cell++)
        network->sites[cell].patch = network->sites[cell].bit = 0;
    network->patches[0] = (ts_patch){.first = 1};
    network->patch_end = network->block_end = network->slot_end = 1;
    for (int32_t row = 0; row < network->board->rows; row += TS_PATCH_SIDE)
        for (int32_t col = 0; col < network->board->cols; col += TS_PATCH_SIDE) {
            ts_patch patch;
            const ts_cells cells =
                outline_patch(network, network->rounds, (toyshift_cell){row, col}, &patch);
            if (cells)
                add_patch(network, patch, cells);
        }
}

/* A cell has each kind of node and arc for one run of times. Its bit is flipped at the first time
 * and after the last, so that sums over time give the sets. The leaving nodes of its slots stand
 * for both sides until then. */
static void mark_cell(ts_network *network, ts_patch *patch, int bit) {
    const int32_t cell = ts_cell_in(network, patch, bit);
    const ts_network_cell *site = &network->sites[cell];
    const int32_t first = ts_first_time(site), last = ts_last_time(network, site);
    const ts_cells own = (ts_cells)1 << bit;
    ts_block_at(network, patch, first)->unmatched[TS_LEAVING] ^= own;
    ts_block_at(network, patch, last + 1)->unmatched[TS_LEAVING] ^= own;
    for (int arc = 0; arc <= TS_WAIT; arc++) {
        if (arc != TS_WAIT && !(site->ways >> arc & 1))
            continue;
        const ts_network_cell *to = arc == TS_WAIT ? site : site + network->step[arc];
        const int32_t end = ts_last_time(network, to);
        if (end <= first)
            continue;
        ts_block_at(network, patch, first)->arcs[TS_ADMISSIBLE][arc] ^= own;
        ts_block_at(network, patch, end)->arcs[TS_ADMISSIBLE][arc] ^= own;
        if (to->patch != site->patch) {
            patch->beside[arc] = to->patch;
            network->patches[to->patch].beside[arc ^ 1] = site->patch;
        }
    }
}

static void fill_blocks(ts_network *network, int32_t index) {
    ts_patch *patch = &network->patches[index];
    ts_block *first = ts_block_at(network, patch, patch->first);
    memset(first, 0, (size_t)(patch->last - patch->first + 1) * sizeof *first);
    const toyshift_cell corner = ts_cell_at(network->board, patch->corner);
    ts_patch outline;
    for (ts_cells cells = outline_patch(network, network->rounds, corner, &outline); cells;
         cells &= cells - 1)
        mark_cell(network, patch, ts_lowest_bit(cells));

    ts_cells slots = 0, arcs[TS_WAIT + 1] = {0};
    for (int32_t time = patch->first; time <= patch->last; time++) {
        ts_block *block = first + (time - patch->first);
        ts_cells *admissible = block->arcs[TS_ADMISSIBLE];
        block->patch = index;
        slots ^= block->unmatched[TS_LEAVING];
        block->unmatched[TS_LEAVING] = time < network->rounds ? slots : patch->eithers;
        block->unmatched[TS_ENTERING] = time > 0 ? slots : 0;
        admissible[TS_VACANCY] = block->unmatched[TS_LEAVING] & block->unmatched[TS_ENTERING];
        admissible[TS_WAIT] = arcs[TS_WAIT] ^= admissible[TS_WAIT];
        for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
            arcs[direction] ^= admissible[direction];
            admissible[direction] = arcs[direction] & ts_movers(network, time);
        }
    }
}

toyshift_status ts_expand_in_time(ts_network *network, int32_t rounds, int parity) {
    assert(rounds > 0 && rounds >= network->least_rounds);
    const extent e = measure_extent(network, rounds);
    ts_arena arena = {0};
    take_arrays(network, &arena, e);
    TS_TRY(ts_arena_open(network->meter->env, &network->block_memory, &arena));
    take_arrays(network, &arena, e);
    network->rounds = rounds;
    network->parity = parity;
    network->potentials = NULL;
    network->ground = 0;
    place_patches(network);
    TS_TRY(ts_spend_on_pass(network->meter, network->board->size));
    network->blocks[0] = (ts_block){0};
    for (int32_t index = 1; index < network->patch_end; index++) {
        const ts_patch *patch = &network->patches[index];
        fill_blocks(network, index);
        TS_TRY(ts_spend(network->meter, patch->width + patch->last - patch->first));
    }
    network->blocks[0] = network->blocks[network->block_end] = (ts_block){0};
    return TOYSHIFT_OK;
}
