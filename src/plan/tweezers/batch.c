#include "plan/tweezers/batch.h"

#include <string.h>

void ts_batch_take(ts_batch *batch, ts_arena *arena, ts_simulation *sim) {
    const ts_board *board = sim->board;
    const int32_t longest = ts_max(board->rows, board->cols);
    *batch = (ts_batch){.sim = sim};
    batch->compactions = TS_TAKE(arena, longest, ts_compaction);
    batch->tones = TS_TAKE(arena, board->size, toyshift_tone);
    batch->moving = TS_TAKE(arena, board->size, uint8_t);
    toyshift_tone **lists[] = {&batch->lines,  &batch->places, &batch->merged, &sim->queue[0],
                               &sim->queue[1], &sim->piece[0], &sim->piece[1], &sim->loaded};
    for (size_t i = 0; i < TS_COUNT(lists); i++)
        *lists[i] = TS_TAKE(arena, longest, toyshift_tone);
    if (batch->moving)
        memset(batch->moving, 0, (size_t)board->size);
}

void ts_add_compaction(ts_batch *batch, int32_t line, const int32_t *from, const int32_t *to,
                       int32_t count) {
    toyshift_tone *tones = batch->tones + batch->tone_count;
    int32_t added = 0;
    for (int32_t i = 0; i < count; i++) {
        tones[added] = (toyshift_tone){from[i], to[i]};
        added += from[i] != to[i];
    }
    if (added == 0)
        return;
    if (batch->count == 0 || batch->compactions[batch->count - 1].line != line)
        batch->compactions[batch->count++] = (ts_compaction){line, batch->tone_count, 0, false};
    batch->compactions[batch->count - 1].count += added;
    batch->tone_count += added;
}

/* Whether a tone meets no wall in the line, and no toy that stays. */
static bool meets_nothing(const ts_batch *batch, int32_t line, toyshift_tone tone) {
    const ts_simulation *sim = batch->sim;
    const int32_t stride = sim->stride[batch->axis];
    const int32_t last = ts_cell_on(sim, batch->axis, line, ts_max(tone.from, tone.to));
    for (int32_t cell = ts_cell_on(sim, batch->axis, line, ts_min(tone.from, tone.to));
         cell <= last; cell += stride)
        if ((sim->toys[cell] && !batch->moving[cell]) || sim->board->cells[cell] & TOYSHIFT_WALL)
            return false;
    return true;
}

/* Adds the compaction to the step in `motion`, if they can share it. */
static bool share(ts_batch *batch, ts_motion *motion, ts_compaction compaction) {
    const toyshift_tone *ours = motion->places.tones, *our_end = ours + motion->places.count;
    const toyshift_tone *its = batch->tones + compaction.first, *its_end = its + compaction.count;
    toyshift_tone *merged = batch->merged, last = {-1, -1};
    int32_t count = 0;
    while (ours < our_end || its < its_end) {
        const bool take_ours = its == its_end || (ours < our_end && ours->from <= its->from);
        const bool take_its = ours == our_end || (its < its_end && its->from <= ours->from);
        const toyshift_tone tone = take_ours ? *ours : *its;
        if (tone.to <= last.to || (take_its && its->to != tone.to) ||
            (!take_its && !meets_nothing(batch, compaction.line, tone)))
            return false;
        for (int32_t i = 0; !take_ours && i < motion->lines.count; i++)
            if (!meets_nothing(batch, batch->lines[i].from, tone))
                return false;
        merged[count++] = last = tone;
        ours += take_ours;
        its += take_its;
    }
    batch->merged = batch->places;
    batch->places = merged;
    batch->lines[motion->lines.count++] = (toyshift_tone){compaction.line, compaction.line};
    motion->places = (ts_tones){merged, count};
    return true;
}

static void mark_moving(const ts_batch *batch, uint8_t mark) {
    const ts_simulation *sim = batch->sim;
    const ptrdiff_t stride = sim->stride[batch->axis];
    for (int32_t i = 0; i < batch->count; i++) {
        const ts_compaction *compaction = &batch->compactions[i];
        uint8_t *moving = batch->moving + ts_cell_on(sim, batch->axis, compaction->line, 0);
        const toyshift_tone *tone = batch->tones + compaction->first;
        for (const toyshift_tone *end = tone + compaction->count; tone < end; tone++)
            moving[tone->from * stride] = mark;
    }
}

void ts_play_batch(ts_batch *batch, int axis) {
    ts_simulation *sim = batch->sim;
    const int64_t tries = sim->env->limit[TS_SHARE_TRIES];
    ts_compaction *const end = batch->compactions + batch->count;
    batch->axis = axis;
    mark_moving(batch, 1);

    for (ts_compaction *seed = batch->compactions; seed < end && !sim->dropped; seed++) {
        if (seed->played)
            continue;
        batch->lines[0] = (toyshift_tone){seed->line, seed->line};
        ts_motion motion = {axis, {batch->lines, 1}, {batch->tones + seed->first, seed->count}};
        for (ts_compaction *next = seed + 1, *joined = seed; next < end && next - joined <= tries;
             next++)
            if (!next->played && share(batch, &motion, *next)) {
                next->played = true;
                joined = next;
            }
        ts_play_cut(sim, motion);
    }
    mark_moving(batch, 0);
    batch->count = batch->tone_count = 0;
}
