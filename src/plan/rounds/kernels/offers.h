/* Compares the prices of a brick's arcs: to find which are admissible, and by how much the
 * potentials must change for a search to go on. */
#ifndef TS_OFFERS_H
#define TS_OFFERS_H

#include "plan/rounds/kernels/spread.h"

/* All arcs of a brick's leaving nodes. */
static INLINE void find_arcs(const ts_network *network, const ts_brick *brick,
                             plane arcs[TS_ARCS]) {
    plane movers;
    for (int lane = 0; lane < TS_BRICK_LANES; lane++)
        movers.part[lane / PART_LANES][lane % PART_LANES] = ts_movers(network, lane);
    const plane leaving = nodes_of(brick, TS_LEAVING), entering = nodes_of(brick, TS_ENTERING);
    EACH_ARC {
        const plane beyond = nodes_of(next_to(network, brick, TS_LEAVING, arc), TS_ENTERING);
        arcs[arc] = both(leaving, look(TS_LEAVING, arc, entering, beyond));
        if (arc < TS_DIRECTIONS)
            arcs[arc] = both(arcs[arc], both(movers, in_every_lane(brick->ways[arc])));
    }
}

/* For the leaving nodes of one part of plane j of a slate, the potentials across an arc. That plane
 * has cell j of the tile in the low half of each lane, and the cell four rows below in the high. */
static INLINE lanes potentials_across(const ts_plane *own, const ts_plane *beyond, int arc, int row,
                                      int col, int part) {
    const int j = row * TS_BRICK_SIDE + col;
    if (arc == TS_RIGHT)
        return part_of(col < 7 ? &own[j + 1] : &beyond[j - 7], part);
    if (arc == TS_LEFT)
        return part_of(col > 0 ? &own[j - 1] : &beyond[j + 7], part);
    if (arc == TS_BELOW && row == 3)
        return part_of(&own[j - 24], part) >> 32 | part_of(&beyond[j - 24], part) << 32;
    if (arc == TS_ABOVE && row == 0)
        return part_of(&own[j + 24], part) << 32 | part_of(&beyond[j + 24], part) >> 32;
    if (arc != TS_VACANCY)
        return part_of(&own[arc == TS_BELOW ? j + 8 : arc == TS_ABOVE ? j - 8 : j], part);
    const lanes before = part > 0 ? part_of(&own[j], part - 1) : part_of(&beyond[j], PARTS - 1);
    return from_last(before, part_of(&own[j], part));
}

/* Without `onward`, stores which of the arcs are admissible. With it, returns the least by which
 * one of the onward arcs is dearer than its node's bill. */
static INLINE int32_t weigh(const ts_network *network, int32_t index, const plane *arcs,
                            const plane *onward) {
    ts_brick *brick = &network->bricks[index];
    const ts_slate *potentials = (const ts_slate *)network->potentials;
    const ts_plane *own = potentials[index].planes, *beyond[TS_ARCS];
    EACH_ARC beyond[arc] = potentials[ts_beside(brick, TS_LEAVING, arc)].planes;
    const ints most = (ints){0} + INT32_MAX;
    ints gaps = most;
    for (int part = 0; part < PARTS; part++) {
        ints cheapest[TS_ARCS] = {{0}};
        for (int row = 0; row < TS_BRICK_SIDE / 2; row++) {
            UNROLL
            for (int col = 0; col < TS_BRICK_SIDE; col++) {
                const int j = row * TS_BRICK_SIDE + col;
                ints prices[TS_ARCS], bill = most, offer = most;
                EACH_ARC {
                    prices[arc] = (ints)potentials_across(own, beyond[arc], arc, row, col, part) +
                                  (arc < TS_DIRECTIONS);
                    bill = least_if(signs_of(arcs[arc], part, j), bill, prices[arc]);
                    if (onward)
                        offer = least_if(signs_of(onward[arc], part, j), offer, prices[arc]);
                }
                const ints has_offer = offer != most;
                gaps = least_if(has_offer, gaps, offer - (bill & has_offer));
                EACH_ARC cheapest[arc] |= (prices[arc] == bill) & (int32_t)(1U << j);
            }
        }
        if (!onward)
            EACH_ARC set_part(&brick->admissible[arc], part,
                              (lanes)cheapest[arc] & arcs[arc].part[part]);
    }
    int32_t gap = INT32_MAX;
    for (int i = 0; i < 2 * PART_LANES; i++)
        gap = ts_min(gap, gaps[i]);
    return gap;
}

static void admit(const ts_network *network, int32_t index) {
    plane arcs[TS_ARCS];
    find_arcs(network, &network->bricks[index], arcs);
    if (network->potentials)
        weigh(network, index, arcs, NULL);
    else
        EACH_ARC store(&network->bricks[index].admissible[arc], arcs[arc]);
}

/* The arcs of one kind, at their leaving nodes, of which only the node of this side has been seen.
 * They need not exist. */
static INLINE plane seen_only_on(const ts_network *network, const ts_brick *brick, ts_side side,
                                 int arc) {
    const plane leaving = load(&brick->seen[TS_LEAVING]);
    const plane entering = look(TS_LEAVING, arc, load(&brick->seen[TS_ENTERING]),
                                load(&next_to(network, brick, TS_LEAVING, arc)->seen[TS_ENTERING]));
    return side == TS_LEAVING ? without(leaving, entering) : without(entering, leaving);
}

static void catch_up_around(const ts_network *network, ts_waves *waves, int32_t index) {
    EACH_ARC catch_up(network, waves,
                      arc == TS_WAIT ? index : ts_beside(&network->bricks[index], TS_LEAVING, arc));
}

/* As the distance grows, the arcs that lead on get cheaper for their node, and those that lead back
 * from an unseen node get dearer. No others change. */
static int32_t find_offer(const ts_network *network, ts_waves *waves, int32_t index) {
    const ts_brick *brick = &network->bricks[index];
    plane arcs[TS_ARCS], onward[TS_ARCS], all_onward = nothing(), back = nothing();
    find_arcs(network, brick, arcs);
    EACH_ARC {
        onward[arc] =
            both(arcs[arc], seen_only_on(network, brick, ts_other_side(waves->active), arc));
        all_onward = either(all_onward, onward[arc]);
        back = either(back, both(load(&brick->admissible[arc]),
                                 seen_only_on(network, brick, waves->active, arc)));
    }
    waves->notes[index].outdated |= has_any(either(all_onward, back));
    if (!has_any(all_onward))
        return 0;
    catch_up_around(network, waves, index);
    return waves->distance + weigh(network, index, arcs, onward);
}

static void settle(const ts_network *network, ts_waves *waves, int32_t index) {
    catch_up(network, waves, index);
    if (!waves->notes[index].outdated)
        return;
    catch_up_around(network, waves, index);
    admit(network, index);
    waves->notes[index].outdated = false;
}

static void take_offer(const ts_network *network, ts_waves *waves, int32_t index) {
    const ts_brick *brick = &network->bricks[index];
    settle(network, waves, index);
    frontier f = frontier_of(network, waves, waves->active);
    plane own = nothing();
    EACH_ARC {
        const plane onward = both(load(&brick->admissible[arc]),
                                  seen_only_on(network, brick, ts_other_side(f.active), arc));
        own = either(own, f.active == TS_LEAVING ? onward : step_within(TS_LEAVING, arc, onward));
        if (f.active == TS_ENTERING && arc != TS_WAIT)
            reach(&f, ts_beside(brick, TS_LEAVING, arc), step_over(TS_LEAVING, arc, onward),
                  nothing());
    }
    reach(&f, index, own, nothing());
    waves->queue[f.turn] = f.queue;
}

#endif
