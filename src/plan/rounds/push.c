/* The pushes of a wave. Active nodes take turns, first in and first out. */
#include "plan/rounds/waves.h"

/* A key is a label and then an arc. A label is less than the number of slots. */
enum { ARC_BITS = 3, LAST_ARC = 7, NO_LABEL = (1 << 28) - 1 };

typedef enum { SET_ASIDE, EVICTED, MATCHED } outcome;

/* A node, as it is stored. */
typedef struct {
    ts_block *block;
    int bit;
    uint32_t slot;
} place;

static TS_INLINE place place_of(const ts_network *network, ts_node node) {
    const ts_network_cell *site = &network->sites[node.cell];
    const ts_patch *patch = &network->patches[site->patch];
    return (place){ts_block_at(network, patch, node.time), site->bit,
                   ts_slot_at(patch, node.time, site->bit)};
}

/* Where there is no way, this is the cell itself, and `*open` is 0. That saves a branch. */
static TS_INLINE place place_across(const ts_network *network, ts_side side, ts_node node, int arc,
                                    unsigned *open) {
    *open = arc >= TS_DIRECTIONS ||
            network->sites[node.cell].ways >> ((int)side * TS_DIRECTIONS + arc) & 1;
    ts_node other = ts_across(network, side, node, arc);
    other.cell = *open ? other.cell : node.cell;
    return place_of(network, other);
}

/* The set that holds an arc of the node `own`, and the arc's bit in it. */
static TS_INLINE ts_cells *set_of(ts_arc_set set, ts_side side, place own, int arc, place other,
                                  int *bit) {
    *bit = side == TS_LEAVING ? own.bit : other.bit;
    return side == TS_LEAVING ? &own.block->arcs[set][arc]
                              : &other.block->arcs[set][ts_reverse(arc)];
}

/* Parts a matched node from its mate, and returns that. */
static TS_INLINE ts_node evict(const ts_network *network, ts_side side, ts_node node, place own) {
    for (int arc = TS_VACANCY;; arc--) {
        unsigned open;
        int bit;
        const place other = place_across(network, side, node, arc, &open);
        ts_cells *matched = set_of(TS_MATCHED, side, own, arc, other, &bit);
        if (*matched >> bit & open) {
            *matched ^= (ts_cells)1 << bit;
            other.block->unmatched[ts_other_side(side)] |= (ts_cells)1 << other.bit;
            return ts_across(network, side, node, arc);
        }
    }
}

/* Matches an active node, which then becomes the mate that it has evicted. */
static TS_INLINE outcome push(const ts_network *network, uint32_t *labels, ts_side active,
                              ts_node *node, int32_t most_label) {
    const ts_side side = ts_other_side(active);
    const place own = place_of(network, *node);
    int32_t best = NO_LABEL << ARC_BITS, second = best;
    int bit;
    TS_UNROLL
    for (int arc = 0; arc < TS_ARCS; arc++) {
        unsigned open;
        const place other = place_across(network, active, *node, arc, &open);
        const ts_cells admissible = *set_of(TS_ADMISSIBLE, active, own, arc, other, &bit);
        open &= (unsigned)(admissible >> bit & other.block->seen[side] >> other.bit);
        /* Of equal labels, a vacancy or a wait wins, which saves moves. */
        const int32_t key = (int32_t)labels[other.slot & -open] << ARC_BITS | (LAST_ARC - arc);
        second = ts_min(second, ts_max(best, key));
        best = ts_min(best, key);
    }
    if (best >> ARC_BITS > most_label)
        return SET_ASIDE;
    const int arc = LAST_ARC - (best & LAST_ARC);
    const ts_node chosen = ts_across(network, active, *node, arc);
    const place taken = place_of(network, chosen);
    const bool is_sink = taken.block->unmatched[side] >> taken.bit & 1;
    if (is_sink)
        taken.block->unmatched[side] ^= (ts_cells)1 << taken.bit;
    else
        *node = evict(network, side, chosen, taken);
    ts_cells *matched = set_of(TS_MATCHED, active, own, arc, taken, &bit);
    *matched |= (ts_cells)1 << bit;
    own.block->unmatched[active] ^= (ts_cells)1 << own.bit;
    labels[taken.slot] = (uint32_t)ts_min((second >> ARC_BITS) + 1, NO_LABEL);
    return is_sink ? MATCHED : EVICTED;
}

/* Gives each of the nodes one turn, and returns how many are matched for good. */
static TS_INLINE int32_t push_each(const ts_network *shared, const ts_waves *waves, ts_side active,
                                   int32_t *count, int32_t most_label) {
    const ts_network network = *shared;
    ts_node *nodes = waves->node_memory.data;
    int32_t kept = 0, matched = 0;
    for (int32_t i = 0, end = *count; i < end; i++) {
        ts_node node = nodes[i];
        const outcome result = push(&network, waves->labels, active, &node, most_label);
        nodes[kept] = node;
        kept += result == EVICTED;
        matched += result == MATCHED;
    }
    *count = kept;
    return matched;
}

static toyshift_status list_active_nodes(const ts_network *network, ts_waves *waves,
                                         int32_t *count) {
    for (const ts_block *block = network->blocks + 1; block < network->blocks + network->block_end;
         block++) {
        ts_cells cells = ts_needy(network, block, waves->active) & block->seen[waves->active];
        if (!cells)
            continue;
        TS_TRY(ts_grow(network->meter->env, &waves->node_memory,
                       TS_BYTES(*count + TS_PATCH_CELLS, ts_node)));
        ts_node *nodes = waves->node_memory.data;
        for (; cells; cells &= cells - 1)
            nodes[(*count)++] =
                (ts_node){ts_cell_in(network, ts_patch_of(network, block), ts_lowest_bit(cells)),
                          ts_time_of(network, block)};
    }
    return TOYSHIFT_OK;
}

/* Labels grow stale, so pushing stops once it has cost about as much as they did. The lowest active
 * label falls in every pass until some node is matched. */
toyshift_status ts_push_active_nodes(ts_network *network, ts_waves *waves) {
    ts_env *env = network->meter->env;
    int32_t count = 0;
    TS_TRY(list_active_nodes(network, waves, &count));
    waves->labels[0] = NO_LABEL;
    const int32_t most_label =
        (int32_t)ts_min64(waves->deepest + env->limit[TS_DETOUR_LABELS], NO_LABEL - 1);
    int64_t most = (waves->visits + network->block_end / 4) * env->limit[TS_PUSH_PERCENT] / 100;
    int64_t pushes = 0, matched = 0;
    while (count > 0 && (pushes < most || matched == 0)) {
        pushes += count;
        TS_TRY(ts_spend(network->meter, (int64_t)TS_VISIT_WORK * count));
        matched += waves->active == TS_LEAVING
                       ? push_each(network, waves, TS_LEAVING, &count, most_label)
                       : push_each(network, waves, TS_ENTERING, &count, most_label);
    }
    env->count[TS_PUSHES] += pushes;
    env->count[TS_REROUTES] += matched;
    return TOYSHIFT_OK;
}
