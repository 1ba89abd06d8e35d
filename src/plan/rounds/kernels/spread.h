/* One level of a search.
 *
 * A search that took one step at each visit would find only a few nodes of a brick each time, and
 * spend its time fetching bricks. So a visit takes several steps within the brick, in registers,
 * and then hands all that crosses its faces to the next level. Each node of the sinks' side still
 * gets a higher label than the one from which it was found. */
#ifndef TS_BRICK_SPREAD_H
#define TS_BRICK_SPREAD_H

#include "plan/rounds/kernels/planes.h"

/* The level that is being queued. A local copy spares the compiler from reading it all again after
 * each store of a vector. */
typedef struct {
    ts_brick *bricks;
    ts_brick_note *notes;
    ts_brick_list queue;
    int turn; /* the level's parity */
    ts_side active;
} frontier;

static INLINE frontier frontier_of(const ts_network *network, const ts_waves *waves,
                                   ts_side active) {
    const int turn = waves->level % 2;
    return (frontier){network->bricks, waves->notes, waves->queue[turn], turn, active};
}

/* Queues nodes of the active side, unless they have been seen, and nodes of the other. Each of the
 * latter is a sink, or is found once, from its mate. */
static INLINE void reach(frontier *f, int32_t index, plane actives, plane others) {
    ts_brick *brick = &f->bricks[index];
    actives = without(actives, load(&brick->seen[f->active]));
    add_to(&brick->pending[f->turn][f->active], actives);
    add_to(&brick->pending[f->turn][ts_other_side(f->active)], others);
    const bool is_reached = has_any(either(actives, others));
    bool *queued = &f->notes[index].queued[f->turn];
    f->queue.bricks[f->queue.count] = index;
    f->queue.count += is_reached & !*queued;
    *queued |= is_reached;
}

static void find_sinks(const ts_network *network, ts_waves *waves) {
    frontier f = frontier_of(network, waves, waves->active);
    for (int32_t index = 1; index < network->brick_end; index++) {
        ts_brick *brick = &f.bricks[index];
        for (ts_side side = TS_LEAVING; side <= TS_ENTERING; side++) {
            store(&brick->seen[side], nothing());
            store(&brick->pending[0][side], nothing());
            store(&brick->pending[1][side], nothing());
        }
        reach(&f, index, nothing(), with_mate(brick, ts_other_side(f.active), TS_UNMATCHED));
    }
    waves->queue[f.turn] = f.queue;
}

/* Moves the potentials of a brick's seen nodes by the distance that it has missed. */
static void catch_up(const ts_network *network, ts_waves *waves, int32_t index) {
    const int32_t missed = waves->distance - waves->notes[index].distance;
    if (missed == 0)
        return;
    waves->notes[index].distance = waves->distance;
    const plane seen = load(&network->bricks[index].seen[TS_ENTERING]);
    if (!has_any(seen))
        return;
    const int32_t change = waves->active == TS_LEAVING ? -missed : missed;
    ts_plane *potentials = ((ts_slate *)network->potentials)[index].planes;
    for (int j = 0; j < TS_SLATE_PLANES; j++)
        EACH_PART {
            const ints is_seen = signs_of(seen, i, j) >> 31;
            set_part(&potentials[j], i,
                     (lanes)((ints)part_of(&potentials[j], i) + (change & is_seen)));
        }
}

/* A node that has not been seen has the level of the last visit to its brick. So a visit flips only
 * the bits in which the level has changed, and planes in which none ever has need not be stored. */
static INLINE void store_level_bits(ts_brick_note *note, ts_plane *slate, int bits) {
    for (; note->level_bits < bits; note->level_bits++)
        store(&slate[TS_LEVEL_BIT + note->level_bits],
              in_every_lane(-(ts_cells)(note->level >> note->level_bits & 1)));
}

static INLINE void set_level(ts_brick_note *note, ts_plane *slate, plane seen, int32_t level) {
    for (uint32_t changed = (uint32_t)(level ^ note->level); changed; changed &= changed - 1) {
        const int bit = ts_lowest_bit(changed);
        store_level_bits(note, slate, bit + 1);
        ts_plane *bits = &slate[TS_LEVEL_BIT + bit];
        EACH_PART set_part(bits, i, part_of(bits, i) ^ ~seen.part[i]);
    }
    note->level = level;
}

/* The admissible arcs of the sinks' side. Those of entering nodes lie in six bricks, so a search
 * gathers them once. Later changes of potential only touch arcs that it has no more use for. */
static INLINE const ts_plane *arcs_of(const ts_brick *brick, const ts_plane *slate, ts_side side) {
    return side == TS_LEAVING ? brick->admissible : &slate[TS_ARC_BIT];
}

/* For the first visit to a brick since the search began, or last stalled. */
static void arrive(const ts_network *network, ts_waves *waves, int32_t index, int32_t level) {
    ts_brick_note *note = &waves->notes[index];
    note->visited = true;
    waves->visited.bricks[waves->visited.count++] = index;
    catch_up(network, waves, index);
    if (note->opened)
        return;
    note->opened = true;
    note->level = level;
    ts_plane *slate = waves->slates[index].planes;
    for (int bit = TS_LABEL_BIT; bit < TS_LEVEL_BIT; bit++)
        store(&slate[bit], nothing());
    if (waves->active == TS_LEAVING)
        EACH_ARC store(&slate[TS_ARC_BIT + arc],
                       admissible(network, &network->bricks[index], TS_ENTERING, arc));
}

/* A step takes the pending active nodes to their mates, and those along their admissible arcs. */
static INLINE void visit(frontier *f, int32_t index, ts_plane *slate, int32_t level) {
    const ts_side active = f->active, side = ts_other_side(active);
    ts_brick *brick = &f->bricks[index];
    ts_plane *pending = brick->pending[!f->turn];
    plane arcs[TS_ARCS], matched[TS_ARCS], step_bits[TS_STEP_BITS];
    EACH_ARC arcs[arc] = load(&arcs_of(brick, slate, side)[arc]);
    EACH_ARC matched[arc] = with_mate(brick, active, arc + 1);
    for (int bit = 0; bit < TS_STEP_BITS; bit++)
        step_bits[bit] = load(&slate[TS_LABEL_BIT + bit]);

    const plane seen_before = load(&brick->seen[active]);
    plane seen = seen_before, labelled = nothing();
    plane actives = without(load(&pending[active]), seen), others = load(&pending[side]);
    UNROLL
    for (int step = 0; step < 1 << TS_STEP_BITS; step++) {
        seen = either(seen, actives);
        EACH_ARC others = either(others, step_within(active, arc, both(actives, matched[arc])));
        labelled = either(labelled, others);
        for (int bit = 0; bit < TS_STEP_BITS; bit++)
            if (step >> bit & 1)
                step_bits[bit] = either(step_bits[bit], others);
        actives = nothing();
        EACH_ARC actives = either(actives, step_within(side, arc, both(others, arcs[arc])));
        actives = without(actives, seen);
        others = nothing();
    }

    store(&pending[active], nothing());
    store(&pending[side], nothing());
    store(&brick->seen[active], seen);
    set_level(&f->notes[index], slate, load(&brick->seen[side]), level);
    add_to(&brick->seen[side], labelled);
    for (int bit = 0; bit < TS_STEP_BITS; bit++)
        store(&slate[TS_LABEL_BIT + bit], step_bits[bit]);

    const plane passed = without(seen, seen_before);
    reach(f, index, actives, nothing());
    EACH_ARC {
        if (arc == TS_WAIT)
            continue;
        actives = step_over(side, arc, both(labelled, arcs[arc]));
        others = step_over(active, arc, both(passed, matched[arc]));
        /* The two sides' vacancies lead opposite ways in time. */
        reach(f, ts_beside(brick, side, arc), actives, arc == TS_VACANCY ? nothing() : others);
        if (arc == TS_VACANCY)
            reach(f, ts_beside(brick, active, arc), nothing(), others);
    }
}

/* What a visit will read. Of the level, the low bits change most often. */
static INLINE void prefetch(const frontier *f, int32_t index, const ts_plane *slate) {
    const ts_brick *brick = &f->bricks[index];
    TS_PREFETCH(brick);
    EACH_ARC TS_PREFETCH(&arcs_of(brick, slate, ts_other_side(f->active))[arc]);
    EACH_ARC TS_PREFETCH(&slate[TS_LABEL_BIT + arc]);
    for (int bit = 0; bit < TS_MATE_BITS; bit++)
        TS_PREFETCH(&brick->mates[f->active][bit]);
    for (ts_side side = TS_LEAVING; side <= TS_ENTERING; side++) {
        TS_PREFETCH(&brick->seen[side]);
        TS_PREFETCH(&brick->pending[!f->turn][side]);
    }
}

/* The bricks that were queued last are visited first, while they are still in the cache. */
static INLINE void spread_toward(const ts_network *network, ts_waves *waves, ts_side active) {
    enum { AHEAD = 2 };
    const int32_t level = waves->level++;
    const ts_brick_list queue = waves->queue[level % 2];
    ts_slate *slates = waves->slates;
    frontier f = frontier_of(network, waves, active);
    for (int32_t i = queue.count - 1; i >= 0; i--) {
        const int32_t index = queue.bricks[i], soon = queue.bricks[ts_max(i - AHEAD, 0)];
        prefetch(&f, soon, slates[soon].planes);
        if (!f.notes[index].visited)
            arrive(network, waves, index, level);
        f.notes[index].queued[!f.turn] = false;
        visit(&f, index, slates[index].planes, level);
    }
    waves->queue[f.turn] = f.queue;
    waves->queue[!f.turn].count = 0;
}

static void spread(const ts_network *network, ts_waves *waves) {
    if (waves->active == TS_LEAVING)
        spread_toward(network, waves, TS_LEAVING);
    else
        spread_toward(network, waves, TS_ENTERING);
}

#endif
