#include "plan/tweezers/layout.h"

#define UNREACHED (INT64_MIN / 2)

void ts_layout_take(ts_layout *line, ts_arena *arena, const ts_board *board) {
    const int32_t longest = ts_max(board->rows, board->cols);
    line->rule = TS_TAKE(arena, longest, uint8_t);
    int32_t **lists[] = {&line->worth, &line->before, &line->after, &line->from,
                         &line->to,    &line->low,    &line->high};
    for (size_t i = 0; i < TS_COUNT(lists); i++)
        *lists[i] = TS_TAKE(arena, longest + 1, int32_t);
    line->values = TS_TAKE(arena, longest + 3, int64_t);
    line->most_choices = 4 * board->size;
    line->filled = TS_TAKE(arena, line->most_choices, uint8_t);
}

void ts_layout_read(ts_layout *line, const ts_view *view, int32_t index) {
    line->length = view->length;
    line->before[0] = 0;
    for (int32_t place = 0; place < view->length; place++) {
        const uint8_t flags = ts_flags(view, index, place);
        line->from[line->before[place]] = view->places[place];
        line->before[place + 1] = line->before[place] + ts_has_toy(view, index, place);
        line->rule[place] = flags & TOYSHIFT_WALL      ? TS_BLOCKED
                            : flags & TOYSHIFT_NO_TRAP ? TS_LEAVE_EMPTY
                                                       : TS_EITHER_WAY;
        line->worth[place] = 0;
    }
}

static bool must_fill(const ts_layout *line, int32_t place) {
    return line->rule[place] == TS_FILL;
}

static bool may_fill(const ts_layout *line, int32_t place) {
    return line->rule[place] == TS_FILL || line->rule[place] == TS_EITHER_WAY;
}

/* Leaves in the band the ranks from which the end of the line can be reached. */
bool ts_layout_can_reach(ts_layout *line, int32_t reach) {
    const int32_t length = line->length, *before = line->before;
    int32_t low = before[length], high = low;
    line->low[length] = line->high[length] = low;
    for (int32_t place = length; place-- > 0;) {
        const int32_t leeway = line->rule[place] == TS_BLOCKED ? 0 : reach;
        low = ts_max(low - may_fill(line, place), before[ts_max(place - leeway, 0)]);
        high = ts_min(high - must_fill(line, place), before[ts_min(place + leeway, length)]);
        if (low > high)
            return false;
        line->low[place] = low;
        line->high[place] = high;
    }
    return low == 0;
}

/* Keeps the ranks that the start of the line leads to, and of those at most `width` around the
 * path that changes least. That path stays in the band. */
static void narrow_band(ts_layout *line, int32_t width) {
    const int32_t half = (width - 1) / 2;
    int32_t path = line->high[0] = 0;
    for (int32_t place = 0; place < line->length; place++) {
        const int32_t least = must_fill(line, place), most = may_fill(line, place);
        const int32_t low = ts_max(line->low[place + 1], line->low[place] + least);
        const int32_t high = ts_min(line->high[place + 1], line->high[place] + most);
        path =
            ts_clamp(line->before[place + 1], ts_max(low, path + least), ts_min(high, path + most));
        line->low[place + 1] = ts_max(low, path - half);
        line->high[place + 1] = ts_min(high, path + half);
    }
}

/* `value[rank]` is the most worth of the places so far. Returns the choices that it made. */
static int32_t find_values(ts_layout *line) {
    int64_t *restrict value = line->values + 1;
    uint8_t *restrict filled = line->filled;
    value[0] = 0;
    for (int32_t place = 0; place < line->length; place++) {
        const int32_t low = line->low[place + 1], high = line->high[place + 1];
        const int64_t if_empty = must_fill(line, place) ? UNREACHED / 2 : 0;
        const int64_t if_full = may_fill(line, place) ? line->worth[place] : UNREACHED / 2;
        const int32_t unmoved =
            line->before[place + 1] > line->before[place] ? line->before[place + 1] : -1;
        value[line->low[place] - 1] = value[line->high[place] + 1] = UNREACHED;
        for (int32_t rank = high; rank >= low; rank--) {
            const int64_t empty = value[rank] + if_empty;
            const int64_t full = value[rank - 1] + if_full + (rank == unmoved);
            filled[rank - low] = full > empty;
            value[rank] = full > empty ? full : empty;
        }
        filled += high - low + 1;
    }
    return (int32_t)(filled - line->filled);
}

int64_t ts_layout_arrange(ts_layout *line, const ts_view *view, int32_t reach) {
    const bool possible = ts_layout_can_reach(line, reach);
    assert(possible);
    (void)possible;
    narrow_band(line, line->most_choices / line->length);
    int32_t choices = find_values(line);
    ts_search_work(view->sim, choices + line->length);

    line->after[line->length] = line->before[line->length];
    for (int32_t place = line->length; place > 0; place--) {
        choices -= line->high[place] - line->low[place] + 1;
        line->after[place - 1] =
            line->after[place] - line->filled[choices + line->after[place] - line->low[place]];
    }
    int64_t gain = 0;
    const int32_t *before = line->before, *after = line->after;
    for (int32_t place = 0; place < line->length; place++) {
        line->to[after[place]] = view->places[place];
        gain += (int64_t)line->worth[place] *
                (after[place + 1] - after[place] - before[place + 1] + before[place]);
    }
    return gain;
}

void ts_layout_compact(const ts_layout *line, const ts_view *view, int32_t index) {
    ts_add_compaction(view->batch, view->lines[index], line->from, line->to,
                      line->before[line->length]);
}
