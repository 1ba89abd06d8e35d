#include "plan/tweezers/simulation.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Each line and each place of a step has a toy, so a toy accounts for at most three entries, and
 * so does a leg of a trip. Up to a limit the room goes by the cells alone, so that later puzzles of
 * the same size need no more. */
int32_t ts_script_pass(const ts_simulation *sim) {
    const int64_t enough = sim->env->limit[TS_SCRIPT_ENTRIES] + sim->board->toys + sim->fewest;
    return 3 * (int32_t)ts_min64(sim->board->size, enough);
}

int32_t ts_script_read(const ts_script *script, int32_t at, toyshift_step *step) {
    const toyshift_tone *entry = &script->entries[at];
    const int32_t rows = entry->from, cols = entry->to;
    *step = (toyshift_step){NULL, 0, entry + 1, entry + 1 + rows, (size_t)rows, (size_t)cols};
    return at + 1 + rows + cols;
}

void ts_script_rewind(ts_script *script) {
    if (script->last <= 0)
        return;
    script->used -= script->last;
    memmove(script->entries, script->entries + script->last,
            (size_t)script->used * sizeof(toyshift_tone));
    script->last = 0;
    script->rewound = true;
}

void ts_simulation_reset(ts_simulation *sim) {
    const uint8_t *restrict cells = sim->board->cells;
    int32_t *restrict toys = sim->toys;
    for (int32_t cell = 0, size = sim->placed ? 0 : sim->board->size; cell < size; cell++)
        toys[cell] = cells[cell] & TOYSHIFT_START;
    if (sim->carried && !sim->placed)
        memset(sim->carried, 0, (size_t)sim->board->size * sizeof *sim->carried);
    sim->script = (ts_script){sim->script.entries, 0, sim->script.capacity, -1, false};
    sim->steps = sim->moves = sim->held = 0;
    sim->clock = 0;
    sim->placed = true;
    sim->cost = (ts_cost){0, 0};
    sim->bound = (ts_cost){DBL_MAX, DBL_MAX};
    sim->budget = INT64_MAX;
    sim->dropped = sim->status != TOYSHIFT_OK;
}

static void poll(ts_simulation *sim, int64_t work) {
    if (sim->status == TOYSHIFT_OK)
        sim->status = ts_work(sim->env, work, "planning", sim->moves, sim->fewest);
    sim->dropped |= sim->status != TOYSHIFT_OK;
}

void ts_search_work(ts_simulation *sim, int64_t work) {
    sim->budget -= work;
    sim->dropped |= sim->budget < 0;
    poll(sim, work);
}

static bool starts_where_ended(const toyshift_tone *ended, size_t count, ts_tones next) {
    if (count != (size_t)next.count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (ended[i].to != next.tones[i].from)
            return false;
    return true;
}

/* Returns whether the step joins the one before it. */
static bool write_step(ts_script *script, ts_tones rows, ts_tones cols) {
    toyshift_step before = {0};
    if (script->last >= 0)
        ts_script_read(script, script->last, &before);
    toyshift_tone *entry = &script->entries[script->used];
    *entry = (toyshift_tone){rows.count, cols.count};
    memcpy(entry + 1, rows.tones, (size_t)rows.count * sizeof *entry);
    memcpy(entry + 1 + rows.count, cols.tones, (size_t)cols.count * sizeof *entry);
    script->last = script->used;
    script->used += 1 + rows.count + cols.count;
    return starts_where_ended(before.rows, before.row_count, rows) &&
           starts_where_ended(before.cols, before.col_count, cols);
}

/* Carries one place of every line, and returns its toys. `fresh` is 1 if a hold begins, else 0. */
static inline int32_t carry(ts_simulation *sim, const ts_motion *motion, toyshift_tone place,
                            int32_t fresh) {
    const int32_t start = ts_cell_on(sim, motion->axis, 0, place.from);
    const int32_t end = ts_cell_on(sim, motion->axis, 0, place.to);
    int32_t *from = sim->toys + start, *to = sim->toys + end;
    const ptrdiff_t stride = sim->stride[!motion->axis];
    const ts_tones lines = motion->lines;
    int32_t loaded = 0;
    for (int32_t i = 0; i < lines.count; i++) {
        const ptrdiff_t line = lines.tones[i].from * stride;
        const int32_t toy = from[line], there = toy != 0;
        from[line] = 0;
        assert(to[line] == 0);
        to[line] = toy + (there & fresh);
        loaded += there;
    }
    const int32_t cells = abs(place.to - place.from);
    for (int32_t i = 0; sim->carried && i < lines.count; i++) {
        const ptrdiff_t line = lines.tones[i].from * stride;
        sim->carried[end + line] = to[line] ? sim->carried[start + line] + cells : 0;
    }
    sim->moves += (int64_t)loaded * cells;
    return loaded;
}

void ts_play(ts_simulation *sim, ts_motion motion) {
    const ts_tones lines = motion.lines, places = motion.places;
    assert(ts_fits(&sim->lab, motion));
    sim->dropped |= 1 + lines.count + places.count > sim->script.capacity - sim->script.used;
    if (sim->dropped)
        return;
    const bool joins = motion.axis == TS_ACROSS ? write_step(&sim->script, lines, places)
                                                : write_step(&sim->script, places, lines);
    /* The foremost go first, so that each finds its new place empty. */
    int32_t longest = 0, toys = 0;
    for (int32_t i = places.count; i-- > 0;) {
        longest = ts_max(longest, abs(places.tones[i].to - places.tones[i].from));
        if (places.tones[i].to > places.tones[i].from)
            toys += carry(sim, &motion, places.tones[i], !joins);
    }
    for (int32_t i = 0; i < places.count; i++)
        if (places.tones[i].to <= places.tones[i].from)
            toys += carry(sim, &motion, places.tones[i], !joins);
    if (!joins) {
        sim->clock = sim->cost.time + sim->lab.transfer_time;
        sim->held += toys;
    }
    sim->steps++;
    sim->placed = false;
    sim->clock += ts_travel_time(&sim->lab, longest);
    sim->cost.time = sim->clock + sim->lab.transfer_time;
    sim->cost.total = ts_weigh(sim->weights, sim->cost.time, (double)sim->held, (double)sim->moves);
    sim->dropped |= sim->cost.time > sim->bound.time || sim->cost.total > sim->bound.total;
    poll(sim, (int64_t)lines.count * places.count);
}

void ts_play_trip(ts_simulation *sim, const toyshift_cell *corners, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const toyshift_tone row = {corners[i - 1].row, corners[i].row};
        const toyshift_tone col = {corners[i - 1].col, corners[i].col};
        ts_play(sim, row.from == row.to ? (ts_motion){TS_ACROSS, {&row, 1}, {&col, 1}}
                                        : (ts_motion){TS_DOWN, {&col, 1}, {&row, 1}});
    }
}

static bool line_is_clear(const ts_simulation *sim, int axis, int32_t line, ts_tones places) {
    int32_t place = 0, next = 0; /* the first tone that starts at `place` or beyond */
    for (int32_t i = 0; i < places.count; i++) {
        const toyshift_tone tone = places.tones[i];
        place = ts_max(place, ts_min(tone.from, tone.to));
        for (; place <= ts_max(tone.from, tone.to); place++) {
            const int32_t cell = ts_cell_on(sim, axis, line, place);
            const bool carried = next < places.count && places.tones[next].from == place;
            next += carried;
            if ((sim->toys[cell] && !carried) || sim->board->cells[cell] & TOYSHIFT_WALL)
                return false;
        }
    }
    return true;
}

bool ts_is_clear(const ts_simulation *sim, ts_motion motion) {
    for (int32_t i = 0; i < motion.lines.count; i++)
        if (!line_is_clear(sim, motion.axis, motion.lines.tones[i].from, motion.places))
            return false;
    return true;
}

ts_faults ts_count_faults(const ts_simulation *sim) {
    const uint8_t *cells = sim->board->cells;
    const int32_t *toys = sim->toys;
    int32_t holes = 0, strays = 0;
    for (int32_t cell = 0, size = sim->board->size; cell < size; cell++) {
        const int32_t flags = cells[cell];
        holes += (toys[cell] == 0) & ((flags & TOYSHIFT_TARGET) != 0);
        strays += (toys[cell] != 0) & ((flags & (TOYSHIFT_TARGET | TOYSHIFT_EITHER)) == 0);
    }
    return (ts_faults){holes, strays};
}
