/* The invariants of a time-expanded network, for debug and sanitizer builds. */
#include "plan/rounds/waves.h"

/* Each node of a cell has one matched arc, or else is marked as unmatched. */
static bool mates_are_sound(const ts_network *network, const ts_network_cell *site) {
    const ts_network_cell *behind[TS_ARCS]; /* from which each arc enters; NULL if none does */
    for (int arc = 0; arc < TS_ARCS; arc++)
        behind[arc] = arc >= TS_DIRECTIONS                      ? site
                      : site->ways >> (TS_DIRECTIONS + arc) & 1 ? site + network->step[arc]
                                                                : NULL;
    const ts_patch *patch = &network->patches[site->patch];
    const int bit = site->bit;
    for (int32_t time = ts_first_time(site); time <= ts_last_time(network, site); time++) {
        const ts_block *block = ts_block_at(network, patch, time);
        ts_cells leaving = block->unmatched[TS_LEAVING] >> bit & 1;
        ts_cells entering = block->unmatched[TS_ENTERING] >> bit & 1;
        for (int arc = 0; arc < TS_ARCS; arc++) {
            leaving += block->arcs[TS_MATCHED][arc] >> bit & 1;
            const ts_network_cell *from = behind[arc];
            if (!from)
                continue;
            const ts_block *before =
                ts_block_at(network, &network->patches[from->patch], time - (arc != TS_VACANCY));
            entering += before->arcs[TS_MATCHED][ts_reverse(arc)] >> from->bit & 1;
        }
        if (leaving != (time < network->rounds || site->ending == TS_ENDS_EITHER_WAY) ||
            entering != (time > 0))
            return false;
    }
    return true;
}

/* Matched arcs are admissible, and those are the ones whose reduced cost is least, at 0. */
static bool arcs_are_sound(const ts_network *network, const ts_block *block, int arc) {
    const ts_cells admissible = block->arcs[TS_ADMISSIBLE][arc];
    if (block->arcs[TS_MATCHED][arc] & ~admissible)
        return false;
    ts_cells cells = network->potentials ? network->all_arcs[block - network->blocks][arc] : 0;
    const int32_t time = ts_time_of(network, block);
    for (; cells; cells &= cells - 1) {
        const int bit = ts_lowest_bit(cells);
        const ts_node from = {ts_cell_in(network, ts_patch_of(network, block), bit), time};
        const int32_t cost = ts_reduced_cost(network, from, arc);
        if (cost < 0 || (admissible >> bit & 1) != (cost == 0))
            return false;
    }
    return true;
}

bool ts_matching_is_sound(const ts_network *network) {
    bool sound = true;
    for (int32_t cell = 0; cell < network->board->size; cell++)
        sound &= mates_are_sound(network, &network->sites[cell]);
    for (int32_t i = 1; i < network->block_end; i++)
        for (int arc = 0; arc < TS_ARCS; arc++)
            sound &= arcs_are_sound(network, &network->blocks[i], arc);
    return sound;
}
