/* Plans for regular tasks, which pair the toys with the targets by rank and ignore the flow. Each
 * is a guess, in time linear in the cells and the moves, and is dropped unless it has the fewest
 * moves.
 */
#include "plan/tweezers/parts.h"

#include <stdlib.h>

/* ---- Stretching ---- */

/* The first place from `place` on at which some line has the flag, or the length of a line. */
static int32_t next_place_with(const ts_view *view, int32_t place, uint8_t flag) {
    for (; place < view->length; place++)
        for (int32_t line = 0; line < view->line_count; line++)
            if (ts_flags(view, line, place) & flag)
                return place;
    return place;
}

/* Returns no tones unless as many places have a toy as have a target. */
static ts_tones pair_places(ts_view view, toyshift_tone *tones) {
    for (int32_t count = 0, from = -1, to = -1;; count++) {
        from = next_place_with(&view, from + 1, TOYSHIFT_START);
        to = next_place_with(&view, to + 1, TOYSHIFT_TARGET);
        if (ts_max(from, to) == view.length)
            return (ts_tones){tones, from == to ? count : 0};
        tones[count] = (toyshift_tone){view.places[from], view.places[to]};
    }
}

static bool patterns_match(const ts_simulation *sim, ts_tones rows, ts_tones cols) {
    const uint8_t *cells = sim->board->cells;
    for (const toyshift_tone *row = rows.tones; row < rows.tones + rows.count; row++)
        for (const toyshift_tone *col = cols.tones; col < cols.tones + cols.count; col++)
            if (!(cells[ts_cell_on(sim, TS_ACROSS, row->from, col->from)] & TOYSHIFT_START) !=
                !(cells[ts_cell_on(sim, TS_ACROSS, row->to, col->to)] & TOYSHIFT_TARGET))
                return false;
    return rows.count > 0 && cols.count > 0;
}

static bool lands_on_traps(const ts_simulation *sim, ts_motion motion) {
    for (int32_t i = 0; i < motion.lines.count; i++)
        for (int32_t j = 0; j < motion.places.count; j++) {
            const int32_t line = motion.lines.tones[i].from;
            const toyshift_tone place = motion.places.tones[j];
            if (sim->toys[ts_cell_on(sim, motion.axis, line, place.from)] &&
                sim->board->cells[ts_cell_on(sim, motion.axis, line, place.to)] & TOYSHIFT_NO_TRAP)
                return false;
        }
    return true;
}

/* Plays one leg of the hold, or unless it is `whole`, pieces that each release their toys. */
static void play_leg(ts_simulation *sim, ts_motion motion, bool whole) {
    bool travels = false;
    for (int32_t i = 0; i < motion.places.count; i++)
        travels |= motion.places.tones[i].from != motion.places.tones[i].to;
    sim->dropped |=
        travels && !(ts_is_clear(sim, motion) && (whole || lands_on_traps(sim, motion)));
    if (travels && !sim->dropped)
        ts_play_cut(sim, motion);
}

void ts_stretch(ts_scratch *scratch, int axis) {
    ts_simulation *sim = scratch->sim;
    ts_batch *batch = scratch->sites.batch;
    ts_tones paired[TS_AXES];
    paired[TS_ACROSS] = pair_places(ts_view_along(&scratch->lattice, TS_ACROSS), batch->places);
    paired[TS_DOWN] = pair_places(ts_view_along(&scratch->lattice, TS_DOWN), batch->merged);
    sim->dropped |= sim->board->toys != sim->board->needs ||
                    !patterns_match(sim, paired[TS_DOWN], paired[TS_ACROSS]);
    for (int leg = 0; leg < 2 && !sim->dropped; leg++, axis = !axis) {
        const ts_tones lines = paired[!axis];
        for (int32_t i = 0; i < lines.count; i++) {
            const int32_t line = leg == 0 ? lines.tones[i].from : lines.tones[i].to;
            batch->lines[i] = (toyshift_tone){line, line};
        }
        play_leg(sim, (ts_motion){axis, {batch->lines, lines.count}, paired[axis]},
                 ts_fits(&sim->lab, (ts_motion){axis, lines, paired[axis]}));
    }
    sim->dropped |= sim->moves != sim->fewest;
}

/* ---- Pairing by rank ---- */

/* Adds the compaction of a line. Toys beyond the last target before a wall stay. Returns false if
 * one is in the way, or if some move is not downhill. */
static bool pair_line(ts_batch *batch, int axis, int32_t line, const int32_t *height) {
    const ts_simulation *sim = batch->sim;
    const ptrdiff_t first = ts_cell_on(sim, axis, line, 0), stride = sim->stride[axis];
    const uint8_t *cells = sim->board->cells + first;
    for (int32_t place = 0, target = 0, reached = -1; place < sim->length[axis]; place++) {
        target = cells[place * stride] & TOYSHIFT_WALL ? place + 1 : target;
        if (!sim->toys[first + place * stride])
            continue;
        while (target < sim->length[axis] &&
               !(cells[target * stride] & (TOYSHIFT_TARGET | TOYSHIFT_WALL)))
            target++;
        const bool paired = target < sim->length[axis] && ts_needs_toy(cells[target * stride]);
        if (paired ? height[first + place * stride] - height[first + target * stride] !=
                         abs(target - place)
                   : place <= reached)
            return false;
        if (paired)
            ts_add_tone(batch, line, place, reached = target++);
    }
    return true;
}

void ts_pair_by_rank(ts_scratch *scratch, int axis) {
    ts_simulation *sim = scratch->sim;
    for (int pass = 0; pass < 2 && !sim->dropped; pass++, axis = !axis) {
        for (int32_t line = 0; line < sim->length[!axis] && !sim->dropped; line++)
            sim->dropped = !pair_line(scratch->sites.batch, axis, line, scratch->flow->height);
        ts_play_batch(scratch->sites.batch, axis);
    }
    const ts_faults faults = sim->moves == sim->fewest ? ts_count_faults(sim) : (ts_faults){1, 1};
    sim->dropped |= faults.holes + faults.strays > 0;
}
