/* Each line takes the least reach that finishes it, and within that moves the fewest toys. */
#include "plan/tweezers/parts.h"

/* A segment that misses its quota fills what targets it can, or all the cells that may be full. */
static void rule_segment(ts_layout *line, const ts_view *view, int32_t index, int32_t first,
                         int32_t end) {
    int32_t needs = 0, room = 0;
    for (int32_t place = first; place < end; place++) {
        needs += ts_needs_toy(ts_flags(view, index, place));
        room += ts_takes_toy(ts_flags(view, index, place));
    }
    const int32_t toys = line->before[end] - line->before[first];
    for (int32_t place = first; place < end; place++) {
        const uint8_t flags = ts_flags(view, index, place);
        if (toys < needs)
            line->rule[place] = ts_needs_toy(flags) ? TS_EITHER_WAY : TS_LEAVE_EMPTY;
        else if (toys > room ? ts_takes_toy(flags) : ts_needs_toy(flags))
            line->rule[place] = TS_FILL;
        else if (toys <= room && !ts_takes_toy(flags))
            line->rule[place] = TS_LEAVE_EMPTY;
    }
}

/* Neighbouring lines are alike, so galloping from a guess saves 4% of planning a fill for loss. */
static int32_t least_reach(ts_layout *line, int32_t guess) {
    int32_t too_little = -1, enough = line->length;
    for (int32_t stride = 1; enough - too_little > 1; stride = ts_min(2 * stride, line->length)) {
        if (guess <= too_little || guess >= enough)
            guess = (too_little + enough) / 2;
        if (ts_layout_can_reach(line, guess)) {
            enough = guess;
            guess -= stride;
        } else {
            too_little = guess;
            guess += stride;
        }
    }
    return enough;
}

static bool is_finished(const ts_view *view, int32_t index) {
    for (int32_t place = 0; place < view->length; place++) {
        const uint8_t flags = ts_flags(view, index, place);
        if (ts_has_toy(view, index, place) ? !ts_takes_toy(flags) : ts_needs_toy(flags))
            return false;
    }
    return true;
}

void ts_settle(ts_scratch *scratch, int axis) {
    const ts_view view = ts_view_along(&scratch->sites, axis);
    ts_layout *line = &scratch->layout;
    int32_t reach = 1;
    for (int32_t index = 0; index < view.line_count && !scratch->sim->dropped; index++) {
        if (is_finished(&view, index))
            continue;
        ts_layout_read(line, &view, index);
        for (int32_t first = 0, end = 0; first < view.length; first = ++end) {
            while (end < view.length && line->rule[end] != TS_BLOCKED)
                end++;
            rule_segment(line, &view, index, first, end);
        }
        reach = least_reach(line, reach);
        ts_layout_arrange(line, &view, reach);
        ts_layout_compact(line, &view, index);
    }
    ts_play_batch(view.batch, axis);
}
