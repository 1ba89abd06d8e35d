/* The search of a wave, on whole blocks. It takes turns between admissible arcs from the sinks'
 * side, and matched arcs from the active side.
 *
 * With potentials it is Dijkstra's search. A node's potential changes by its distance as it is
 * seen, so the reduced cost of an arc that leads on to an unseen node is the distance that it
 * offers. Such arcs are only looked at when the search stalls. */
#include "plan/rounds/waves.h"

/* A block's offer is 0 unless it is listed on the boundary. It is then the least distance that it
 * offers, or this if more of it has been seen since. */
enum { STALE = -1 };

typedef struct {
    ts_network *network;
    ts_waves *waves;
    ts_side active;
    int32_t pending[2], boundary; /* lengths of the lists */
    uint32_t label;
    int32_t distance;
} search;

static TS_INLINE void reach(search *s, ts_side side, ts_block *block, ts_cells cells) {
    cells &= ~block->seen[side];
    s->waves->pending[side][s->pending[side]] = (int32_t)(block - s->network->blocks);
    s->pending[side] += !block->pending[side] & (cells != 0);
    block->pending[side] |= cells;
    block->seen[side] |= cells;
}

static TS_INLINE void spread_forward(search *s, ts_block *block, ts_cells cells, ts_arc_set set) {
    const ts_network *network = s->network;
    const ts_patch *patch = ts_patch_of(network, block);
    const int32_t then = ts_time_of(network, block) + 1;
    const ts_cells *arcs = block->arcs[set];
    ts_cells within = cells & arcs[TS_WAIT];
    TS_UNROLL
    for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
        const ts_cells over = ts_step_over(cells & arcs[direction], direction);
        within |= ts_step_within(cells & arcs[direction], direction);
        if (over)
            reach(s, TS_ENTERING,
                  &network->blocks[network->patches[patch->beside[direction]].block + then], over);
    }
    reach(s, TS_ENTERING, block + 1, within);
    reach(s, TS_ENTERING, block, cells & arcs[TS_VACANCY]);
}

/* The block before a patch's first is the last of another, which has no moves or waits within it.
 */
static TS_INLINE void spread_backward(search *s, ts_block *block, ts_cells cells, ts_arc_set set) {
    const ts_network *network = s->network;
    const ts_patch *patch = ts_patch_of(network, block);
    const int32_t then = ts_time_of(network, block) - 1;
    const ts_cells *arcs = block[-1].arcs[set];
    const ts_cells vacant = cells & block->arcs[set][TS_VACANCY];
    const ts_cells entered = set == TS_MATCHED ? cells ^ vacant : cells;
    ts_cells within = cells & arcs[TS_WAIT];
    TS_UNROLL
    for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
        const ts_cells over = ts_step_over(entered, direction);
        within |= ts_step_within(cells, direction) & arcs[direction ^ 1];
        if (over) {
            ts_block *from =
                ts_block_at(network, &network->patches[patch->beside[direction]], then);
            reach(s, TS_LEAVING, from, over & from->arcs[set][direction ^ 1]);
        }
    }
    reach(s, TS_LEAVING, block - 1, within);
    reach(s, TS_LEAVING, block, vacant);
}

static void add_to_potentials(const ts_network *network, const ts_block *block, ts_side side,
                              ts_cells cells, int32_t amount) {
    const ts_patch *patch = ts_patch_of(network, block);
    int32_t(*potentials)[2] =
        &network->potentials[ts_first_slot(patch, ts_time_of(network, block))];
    for (; cells; cells &= cells - 1)
        potentials[patch->rank[ts_lowest_bit(cells)]][side] += amount;
}

static TS_INLINE void list_on_boundary(search *s, ts_block *block) {
    s->waves->boundary[s->boundary] = (int32_t)(block - s->network->blocks);
    s->boundary += block->offer == 0;
    block->offer = STALE;
}

static TS_INLINE void set_labels(const search *s, const ts_block *block, ts_cells cells) {
    const ts_patch *patch = ts_patch_of(s->network, block);
    uint32_t *labels = &s->waves->labels[ts_first_slot(patch, ts_time_of(s->network, block))];
    const uint32_t label = s->label;
    for (; cells; cells &= cells - 1)
        labels[patch->rank[ts_lowest_bit(cells)]] = label;
}

/* Counts the active nodes among those that have just been seen. That of a ? cell may be seen by way
 * of its own vacancy, and then no longer looks needy. It is the only kind that has a distance. */
static TS_INLINE void count_seen(search *s, const ts_block *block, ts_cells cells) {
    cells &= block->unmatched[s->active];
    if (cells && s->distance == 0)
        cells &= ts_needy(s->network, block, s->active);
    else if (cells && s->active == TS_LEAVING &&
             ts_time_of(s->network, block) == s->network->rounds)
        cells = 0;
    if (cells) {
        s->waves->unseen -= ts_count_cells(cells);
        s->waves->deepest = s->label;
    }
}

/* Passes on the pending nodes of one side. */
static TS_INLINE toyshift_status scan(search *shared, ts_side side, ts_arc_set set) {
    enum { AHEAD = 4 };
    ts_network network = *shared->network;
    search s = *shared;
    s.network = &network;
    const int32_t *list = s.waves->pending[side], count = s.pending[side];
    for (int32_t i = 0; i < count; i++) {
        const ts_block *soon = &network.blocks[list[ts_min(i + AHEAD, count - 1)]];
        TS_PREFETCH(soon[side == TS_LEAVING ? 0 : -1].arcs[set]);
        TS_PREFETCH(soon[side == TS_LEAVING ? 1 : -1].seen);
        TS_PREFETCH(soon->seen);
        ts_block *block = &network.blocks[list[i]];
        const ts_cells cells = block->pending[side];
        block->pending[side] = 0;
        if (set == TS_ADMISSIBLE)
            set_labels(&s, block, cells);
        else
            count_seen(&s, block, cells);
        if (network.potentials)
            list_on_boundary(&s, block);
        if (s.distance > 0)
            add_to_potentials(&network, block, side, cells,
                              set == TS_ADMISSIBLE ? s.distance : -s.distance);
        if (side == TS_LEAVING)
            spread_forward(&s, block, cells, set);
        else
            spread_backward(&s, block, cells, set);
    }
    s.pending[side] = 0;
    s.network = shared->network;
    *shared = s;
    s.waves->visits += count;
    return ts_spend(network.meter, (int64_t)TS_VISIT_WORK * count);
}

static toyshift_status scan_side(search *s, ts_side side) {
    if (side == s->active)
        return side == TS_LEAVING ? scan(s, TS_LEAVING, TS_MATCHED)
                                  : scan(s, TS_ENTERING, TS_MATCHED);
    return side == TS_LEAVING ? scan(s, TS_LEAVING, TS_ADMISSIBLE)
                              : scan(s, TS_ENTERING, TS_ADMISSIBLE);
}

/* ---- When the search stalls ---- */

/* Arcs of one kind between two blocks, of which the first has their leaving nodes. */
typedef struct {
    ts_block *from, *to;
    int arc;
    ts_cells cells; /* of `from` */
} bundle;

/* The arcs of one kind that lead from seen nodes of a block to unseen ones, either within its patch
 * or `over` its edge. */
static TS_INLINE bundle arcs_to_unseen(const ts_network *network, ts_block *block, ts_side side,
                                       int arc, bool over) {
    const ts_patch *patch = ts_patch_of(network, block);
    const int32_t later = arc == TS_VACANCY ? 0 : side == TS_LEAVING ? 1 : -1;
    ts_block *other = ts_block_at(network, over ? &network->patches[patch->beside[arc]] : patch,
                                  ts_time_of(network, block) + later);
    bundle b =
        side == TS_LEAVING ? (bundle){block, other, arc} : (bundle){other, block, ts_reverse(arc)};
    const ts_cells flip = side == TS_LEAVING ? ~(ts_cells)0 : 0,
                   heads = b.to->seen[TS_ENTERING] ^ flip;
    b.cells = b.arc >= TS_DIRECTIONS ? heads
              : over                 ? ts_step_over(heads, b.arc ^ 1)
                                     : ts_step_within(heads, b.arc ^ 1);
    b.cells &=
        (b.from->seen[TS_LEAVING] ^ ~flip) & network->all_arcs[b.from - network->blocks][b.arc];
    return b;
}

/* Admits the arcs that offer the search's distance, and returns the least offer of the others. */
static TS_INLINE int32_t weigh(search *s, bundle b, bool over) {
    static const int steps[TS_ARCS] = {1, -1, TS_PATCH_SIDE, -TS_PATCH_SIDE};
    const ts_network *network = s->network;
    const ts_patch *from = ts_patch_of(network, b.from), *to = ts_patch_of(network, b.to);
    int32_t(*tails)[2] = &network->potentials[ts_first_slot(from, ts_time_of(network, b.from))];
    int32_t(*heads)[2] = &network->potentials[ts_first_slot(to, ts_time_of(network, b.to))];
    const int step = steps[b.arc] * (over ? 1 - TS_PATCH_SIDE : 1);
    int32_t least = INT32_MAX;
    ts_cells admitted = 0;
    for (ts_cells cells = b.cells; cells; cells &= cells - 1) {
        const int bit = ts_lowest_bit(cells);
        const int32_t offer = (b.arc < TS_DIRECTIONS) + tails[from->rank[bit]][TS_LEAVING] +
                              heads[to->rank[bit + step]][TS_ENTERING];
        admitted |= (ts_cells)(offer == s->distance) << bit;
        least = ts_min(least, offer == s->distance ? INT32_MAX : offer);
    }
    b.from->arcs[TS_ADMISSIBLE][b.arc] |= admitted;
    return least;
}

/* Weighs the arcs that lead on from a block, and sets its offer. Since the distance is about to
 * grow, no arc from an unseen node to a seen active one stays admissible. */
static TS_INLINE void review_side(search *s, ts_block *block, ts_side active, bool admitting) {
    const ts_side side = ts_other_side(active);
    int32_t least = INT32_MAX;
    TS_UNROLL
    for (int arc = 0; arc < TS_ARCS; arc++)
        TS_UNROLL
    for (int over = 0; over <= (arc < TS_DIRECTIONS); over++) {
        const bundle on = arcs_to_unseen(s->network, block, side, arc, over);
        if (on.cells)
            least = ts_min(least, weigh(s, on, over));
        if (admitting)
            continue;
        const bundle back = arcs_to_unseen(s->network, block, active, arc, over);
        back.from->arcs[TS_ADMISSIBLE][back.arc] &= ~back.cells;
    }
    block->offer = least == INT32_MAX ? 0 : least;
}

static void review(search *s, ts_block *block, bool admitting) {
    if (s->active == TS_LEAVING)
        review_side(s, block, TS_LEAVING, admitting);
    else
        review_side(s, block, TS_ENTERING, admitting);
}

/* Takes up the least distance on offer, if there is any. */
static toyshift_status go_further(search *s) {
    ts_network *network = s->network;
    int32_t *list = s->waves->boundary, kept = 0, least = INT32_MAX;
    for (int32_t i = 0; i < s->boundary; i++) {
        ts_block *block = &network->blocks[list[i]];
        if (block->offer == STALE) {
            review(s, block, false);
            TS_TRY(ts_spend(network->meter, (int64_t)4 * TS_VISIT_WORK));
        }
        if (block->offer) {
            list[kept++] = list[i];
            least = ts_min(least, block->offer);
        }
    }
    s->boundary = kept;
    if (kept == 0)
        return TOYSHIFT_OK;
    s->distance = least;
    for (int32_t i = 0; i < kept; i++)
        if (network->blocks[list[i]].offer == least) {
            review(s, &network->blocks[list[i]], true);
            network->blocks[list[i]].offer = STALE;
        }
    for (int32_t i = 0; i < kept; i++) {
        ts_block *block = &network->blocks[list[i]];
        if (block->offer == STALE && s->active == TS_LEAVING)
            spread_backward(s, block, block->seen[TS_ENTERING], TS_ADMISSIBLE);
        else if (block->offer == STALE)
            spread_forward(s, block, block->seen[TS_LEAVING], TS_ADMISSIBLE);
    }
    network->meter->env->count[TS_REPRICINGS]++;
    return ts_spend(network->meter, kept);
}

/* Unseen nodes should change by the last distance. They stay, and all else gives that back. */
static toyshift_status settle_potentials(const search *s) {
    ts_network *network = s->network;
    const ts_side side = ts_other_side(s->active);
    for (ts_block *block = network->blocks + 1; block < network->blocks + network->block_end;
         block++) {
        if (!(block->seen[side] | block->seen[s->active]))
            continue;
        add_to_potentials(network, block, side, block->seen[side], -s->distance);
        add_to_potentials(network, block, s->active, block->seen[s->active], s->distance);
        TS_TRY(ts_spend(network->meter, TS_VISIT_WORK));
    }
    network->ground += side == TS_ENTERING ? -s->distance : s->distance;
    return TOYSHIFT_OK;
}

/* Active nodes that get in each other's way need labels beyond their own, to go round by. */
toyshift_status ts_relabel_network(ts_network *network, ts_waves *waves) {
    search s = {network, waves, waves->active};
    const ts_side side = ts_other_side(s.active);
    for (ts_block *block = network->blocks + 1; block < network->blocks + network->block_end;
         block++)
        if (block->unmatched[side])
            reach(&s, side, block, block->unmatched[side]);
    waves->deepest = 0;
    waves->visits = 0;
    int64_t detour = network->meter->env->limit[TS_DETOUR_LABELS];
    for (; waves->unseen > 0 || s.label <= waves->deepest + detour; s.label++) {
        TS_TRY(scan_side(&s, side));
        while (s.pending[s.active] == 0 && waves->unseen > 0 && s.boundary > 0)
            TS_TRY(go_further(&s));
        if (s.pending[s.active] == 0)
            break;
        TS_TRY(scan_side(&s, s.active));
    }
    /* The mates of the last nodes that were seen need their labels and potentials too. */
    for (int32_t i = 0; i < s.pending[side]; i++) {
        const ts_block *block = &network->blocks[waves->pending[side][i]];
        set_labels(&s, block, block->pending[side]);
        if (s.distance > 0)
            add_to_potentials(network, block, side, block->pending[side], s.distance);
    }
    network->meter->env->count[TS_BLOCK_VISITS] += waves->visits;
    return s.distance > 0 ? settle_potentials(&s) : TOYSHIFT_OK;
}
