/* The invariants of a time-expanded network, for debug and sanitizer builds. They are checked one
 * node at a time, with no use of the kernels. */
#include "plan/rounds/waves.h"

static int mate_of(const ts_network *network, ts_side side, ts_node node) {
    const ts_plane *planes = network->bricks[ts_brick_of(node)].mates[side];
    return ts_plane_has(&planes[0], node) | ts_plane_has(&planes[1], node) << 1 |
           ts_plane_has(&planes[2], node) << 2;
}

/* A matched node is its mate's mate, by an admissible arc. */
static bool mate_is_sound(const ts_network *network, ts_side side, ts_node node) {
    const int mate = mate_of(network, side, node), arc = mate - 1;
    if (mate == TS_UNMATCHED)
        return true;
    const ts_node other = ts_across(network->bricks, side, node, arc);
    return mate_of(network, ts_other_side(side), other) == ts_reverse(arc) + 1 &&
           (side == TS_ENTERING ||
            ts_plane_has(&network->bricks[ts_brick_of(node)].admissible[arc], node));
}

/* The admissible arcs of a leaving node are those of the least price. */
static bool arcs_are_sound(const ts_network *network, int32_t index, int lane, int bit) {
    const ts_brick *brick = &network->bricks[index];
    const ts_node node = ts_node_at(index, lane, bit);
    int32_t prices[TS_ARCS], bill = INT32_MAX - 1;
    for (int arc = 0; arc < TS_ARCS; arc++) {
        const ts_node to = ts_across(network->bricks, TS_LEAVING, node, arc);
        const bool exists =
            mate_of(network, TS_ENTERING, to) != TS_NO_NODE &&
            (arc >= TS_DIRECTIONS || (brick->ways[arc] & ts_movers(network, lane)) >> bit & 1);
        prices[arc] = exists ? ts_price_of(network, node, arc) : INT32_MAX;
        bill = ts_min(bill, prices[arc]);
    }
    bool sound = true;
    for (int arc = 0; arc < TS_ARCS; arc++)
        sound &= ts_plane_has(&brick->admissible[arc], node) == (prices[arc] == bill);
    return sound;
}

bool ts_matching_is_sound(const ts_network *network) {
    bool sound = true;
    for (int32_t index = 1; index < network->brick_end; index++)
        for (int lane = 0; lane < TS_BRICK_LANES; lane++)
            for (ts_side side = TS_LEAVING; side <= TS_ENTERING; side++)
                for (ts_cells cells = ts_nodes_in(&network->bricks[index], side, lane); cells;
                     cells &= cells - 1) {
                    const int bit = ts_lowest_bit(cells);
                    sound &= mate_is_sound(network, side, ts_node_at(index, lane, bit));
                    if (side == TS_LEAVING && network->potentials)
                        sound &= arcs_are_sound(network, index, lane, bit);
                }
    return sound;
}
