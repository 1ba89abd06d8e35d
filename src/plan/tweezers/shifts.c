#include "plan/tweezers/shifts.h"

#include <string.h>

void ts_shifts_take(ts_shifts *shifts, ts_arena *arena, ts_stage *stage) {
    const ts_board *board = stage->board;
    const int32_t longest = ts_max(board->rows, board->cols);
    *shifts = (ts_shifts){.stage = stage};
    shifts->shifts = TS_TAKE(arena, longest, ts_shift);
    shifts->tones = TS_TAKE(arena, board->size, toyshift_tone);
    shifts->moving = TS_TAKE(arena, board->size, uint8_t);
    toyshift_tone **lists[] = {&shifts->lines,       &shifts->places,       &shifts->merged,
                               &shifts->piece_lines, &shifts->piece_places, &shifts->loaded};
    for (size_t i = 0; i < TS_COUNT(lists); i++)
        *lists[i] = TS_TAKE(arena, longest, toyshift_tone);
    if (shifts->moving)
        memset(shifts->moving, 0, (size_t)board->size);
}

void ts_add_shift(ts_shifts *shifts, int32_t line, const int32_t *from, const int32_t *to,
                  int32_t count) {
    toyshift_tone *tones = shifts->tones + shifts->tone_count;
    int32_t added = 0;
    for (int32_t i = 0; i < count; i++) {
        tones[added] = (toyshift_tone){from[i], to[i]};
        added += from[i] != to[i];
    }
    if (added > 0)
        shifts->shifts[shifts->shift_count++] =
            (ts_shift){.line = line, .first = shifts->tone_count, .count = added};
    shifts->tone_count += added;
}

/* ---- Pieces ---- */

static int32_t divide_up(int32_t a, int32_t b) {
    return (a - 1) / b + 1;
}

static int32_t most_places(const ts_lab *lab, int32_t lines) {
    return ts_min(ts_min(lab->max_tones[0], lab->max_tones[1]), lab->max_traps / lines);
}

/* Copies the tones of `tones`, which run along `axis`, that cross a toy on one of `others`. */
static ts_tones keep_loaded(const ts_stage *stage, int axis, ts_tones tones, ts_tones others,
                            toyshift_tone *kept) {
    int32_t count = 0;
    for (int32_t i = 0; i < tones.count; i++) {
        int32_t j = 0;
        while (j < others.count &&
               !stage->toys[ts_cell_on(stage, axis, others.tones[j].from, tones.tones[i].from)])
            j++;
        if (j < others.count)
            kept[count++] = tones.tones[i];
    }
    return (ts_tones){kept, count};
}

/* The lines in a piece that promise the fewest pieces. A few lines may load only a few places. */
static int32_t lines_per_piece(const ts_stage *stage, ts_motion motion) {
    const ts_lab *lab = &stage->lab;
    const int32_t lines = motion.lines.count, most = ts_min(lines, most_places(lab, 1));
    if (lab->max_traps / most >=
        ts_min(ts_min(lab->max_tones[0], lab->max_tones[1]), motion.places.count))
        return most;
    int64_t toys = 0, fewest = INT64_MAX;
    for (int32_t i = 0; i < lines; i++)
        for (int32_t j = 0; j < motion.places.count; j++)
            toys += 0 != stage->toys[ts_cell_on(stage, motion.axis, motion.lines.tones[i].from,
                                                motion.places.tones[j].from)];
    int32_t best = 1;
    for (int32_t count = 1; count <= most; count++) {
        const int64_t loaded = toys * count / lines + 1;
        const int32_t places = loaded < motion.places.count ? (int32_t)loaded : motion.places.count;
        const int64_t pieces =
            (int64_t)divide_up(lines, count) * divide_up(places, most_places(lab, count));
        if (pieces < fewest) {
            fewest = pieces;
            best = count;
        }
    }
    return best;
}

/* In this order, any number of the first places make a legal step: those that go forward, the
 * foremost first, and then the others likewise. Copies those from `first` to `end` of that order.
 */
static ts_tones cut_places(const toyshift_tone *order, int32_t forward, int32_t first, int32_t end,
                           toyshift_tone *piece) {
    int32_t i = ts_min(end, forward) - 1, j = ts_max(first, forward), count = 0;
    while (i >= first || j < end)
        piece[count++] =
            j >= end || (i >= first && order[i].from < order[j].from) ? order[i--] : order[j++];
    return (ts_tones){piece, count};
}

static void play_lines_in_pieces(ts_shifts *shifts, ts_motion motion) {
    ts_stage *stage = shifts->stage;
    const ts_tones loaded =
        keep_loaded(stage, motion.axis, motion.places, motion.lines, shifts->piece_places);
    toyshift_tone *order = shifts->loaded;
    int32_t count = 0;
    for (int32_t i = loaded.count; i-- > 0;)
        if (loaded.tones[i].to > loaded.tones[i].from)
            order[count++] = loaded.tones[i];
    const int32_t forward = count, most = most_places(&stage->lab, motion.lines.count);
    for (int32_t i = 0; i < loaded.count; i++)
        if (loaded.tones[i].to < loaded.tones[i].from)
            order[count++] = loaded.tones[i];
    for (int32_t first = 0, end; first < count && !stage->dropped; first = end) {
        end = first + ts_min(most, count - first);
        const ts_tones places = cut_places(order, forward, first, end, shifts->piece_places);
        const ts_tones lines =
            keep_loaded(stage, !motion.axis, motion.lines, places, shifts->piece_lines);
        ts_play(stage, (ts_motion){motion.axis, lines, places});
    }
}

void ts_play_any(ts_shifts *shifts, ts_motion motion) {
    const ts_tones lines = motion.lines;
    if (ts_within_limits(&shifts->stage->lab, lines.count, motion.places.count)) {
        ts_play(shifts->stage, motion);
        return;
    }
    const int32_t most = lines_per_piece(shifts->stage, motion);
    for (int32_t first = 0; first < lines.count; first += most) {
        motion.lines = (ts_tones){lines.tones + first, ts_min(most, lines.count - first)};
        play_lines_in_pieces(shifts, motion);
    }
}

/* ---- Sharing ---- */

/* Whether a tone meets no wall in the line, and no toy that stays. */
static bool meets_nothing(const ts_shifts *shifts, int32_t line, toyshift_tone tone) {
    const ts_stage *stage = shifts->stage;
    const int32_t stride = stage->stride[shifts->axis];
    const int32_t last = ts_cell_on(stage, shifts->axis, line, ts_max(tone.from, tone.to));
    for (int32_t cell = ts_cell_on(stage, shifts->axis, line, ts_min(tone.from, tone.to));
         cell <= last; cell += stride)
        if ((stage->toys[cell] && !shifts->moving[cell]) ||
            stage->board->cells[cell] & TOYSHIFT_WALL)
            return false;
    return true;
}

/* Adds the shift to the step in `motion`, if they can share it. */
static bool share(ts_shifts *shifts, ts_motion *motion, ts_shift shift) {
    const toyshift_tone *ours = motion->places.tones, *our_end = ours + motion->places.count;
    const toyshift_tone *its = shifts->tones + shift.first, *its_end = its + shift.count;
    toyshift_tone *merged = shifts->merged, last = {-1, -1};
    int32_t count = 0;
    while (ours < our_end || its < its_end) {
        const bool take_ours = its == its_end || (ours < our_end && ours->from <= its->from);
        const bool take_its = ours == our_end || (its < its_end && its->from <= ours->from);
        const toyshift_tone tone = take_ours ? *ours : *its;
        if (tone.to <= last.to || (take_its && its->to != tone.to) ||
            (!take_its && !meets_nothing(shifts, shift.line, tone)))
            return false;
        for (int32_t i = 0; !take_ours && i < motion->lines.count; i++)
            if (!meets_nothing(shifts, shifts->lines[i].from, tone))
                return false;
        merged[count++] = last = tone;
        ours += take_ours;
        its += take_its;
    }
    shifts->merged = shifts->places;
    shifts->places = merged;
    shifts->lines[motion->lines.count++] = (toyshift_tone){shift.line, shift.line};
    motion->places = (ts_tones){merged, count};
    return true;
}

/* Most lines that cannot share have tones from one place to different ones. */
static bool may_agree(const ts_shift *a, const ts_shift *b) {
    return !(a->has & b->has &
             ((a->distance[0] ^ b->distance[0]) | (a->distance[1] ^ b->distance[1])));
}

static void sketch(const ts_shifts *shifts, ts_shift *shift) {
    const int32_t base = ts_max(0, ts_min(shifts->tones[shifts->tone_count / 2].from - 32,
                                          shifts->stage->length[shifts->axis] - 64));
    uint64_t has = 0, low = 0, high = 0;
    for (int32_t i = shift->first; i < shift->first + shift->count; i++) {
        const toyshift_tone tone = shifts->tones[i];
        const uint32_t place = (uint32_t)(tone.from - base),
                       distance = (uint32_t)(tone.to - tone.from);
        const uint64_t bit = (uint64_t)(place < 64) << place % 64;
        has |= bit;
        low |= distance & 1 ? bit : 0;
        high |= distance & 2 ? bit : 0;
    }
    *shift = (ts_shift){shift->line, shift->first, shift->count, false, has, {low, high}};
}

static void mark_moving(const ts_shifts *shifts, uint8_t mark) {
    const ts_stage *stage = shifts->stage;
    const ptrdiff_t stride = stage->stride[shifts->axis];
    for (int32_t i = 0; i < shifts->shift_count; i++) {
        const ts_shift *shift = &shifts->shifts[i];
        uint8_t *moving = shifts->moving + ts_cell_on(stage, shifts->axis, shift->line, 0);
        const toyshift_tone *tone = shifts->tones + shift->first;
        for (const toyshift_tone *end = tone + shift->count; tone < end; tone++)
            moving[tone->from * stride] = mark;
    }
}

void ts_play_shifts(ts_shifts *shifts, int axis) {
    ts_stage *stage = shifts->stage;
    const int64_t tries = stage->env->limit[TS_SHARE_TRIES];
    ts_shift *const end = shifts->shifts + shifts->shift_count;
    shifts->axis = axis;
    mark_moving(shifts, 1);
    for (ts_shift *shift = shifts->shifts; shift < end; shift++)
        sketch(shifts, shift);
    for (ts_shift *seed = shifts->shifts; seed < end && !stage->dropped; seed++) {
        if (seed->played)
            continue;
        shifts->lines[0] = (toyshift_tone){seed->line, seed->line};
        ts_motion motion = {axis, {shifts->lines, 1}, {shifts->tones + seed->first, seed->count}};
        for (ts_shift *next = seed + 1, *joined = seed; next < end && next - joined <= tries;
             next++)
            if (!next->played && may_agree(seed, next) && share(shifts, &motion, *next)) {
                next->played = true;
                joined = next;
            }
        ts_play_any(shifts, motion);
    }
    mark_moving(shifts, 0);
    shifts->shift_count = shifts->tone_count = 0;
}
