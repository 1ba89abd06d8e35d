/* The invariants of a time-expanded network, for debug and sanitizer builds. */
#include "plan/rounds/waves.h"

/* How many matched arcs a node has, and one more if it is marked as unmatched. */
static int count_mates(const ts_network *network, ts_side side, ts_node node) {
    int mates = (ts_block_of(network, node)->unmatched[side] & ts_bit_of(network, node)) != 0;
    for (int arc = 0; arc < TS_ARCS; arc++) {
        if (arc < TS_DIRECTIONS &&
            !(network->sites[node.cell].ways >> ((int)side * TS_DIRECTIONS + arc) & 1))
            continue;
        const ts_node from = side == TS_LEAVING ? node : ts_across(network, side, node, arc);
        const int kind = side == TS_LEAVING ? arc : ts_reverse(arc);
        mates +=
            (ts_block_of(network, from)->arcs[TS_MATCHED][kind] & ts_bit_of(network, from)) != 0;
    }
    return mates;
}

static bool arcs_are_sound(const ts_network *network, ts_node from) {
    const ts_block *block = ts_block_of(network, from);
    const ts_cells bit = ts_bit_of(network, from);
    bool sound = true;
    for (int arc = 0; arc < TS_ARCS; arc++) {
        const bool admissible = block->arcs[TS_ADMISSIBLE][arc] & bit;
        sound &= admissible || !(block->arcs[TS_MATCHED][arc] & bit);
        if (network->potentials && network->all_arcs[block - network->blocks][arc] & bit) {
            const int32_t cost = ts_reduced_cost(network, from, arc);
            sound &= cost >= 0 && admissible == (cost == 0);
        }
    }
    return sound;
}

bool ts_matching_is_sound(const ts_network *network) {
    bool sound = true;
    for (int32_t cell = 0; cell < network->board->size; cell++) {
        const ts_network_cell *site = &network->sites[cell];
        for (int32_t time = ts_first_time(site); time <= ts_last_time(network, site); time++) {
            const ts_node node = {cell, time};
            const bool leaves = time < network->rounds || site->ending == TS_ENDS_EITHER_WAY;
            sound &= count_mates(network, TS_LEAVING, node) == leaves &&
                     count_mates(network, TS_ENTERING, node) == (time > 0) &&
                     arcs_are_sound(network, node);
        }
    }
    return sound;
}
