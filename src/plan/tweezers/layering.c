#include "plan/tweezers/layering.h"

#include <string.h>

void ts_layering_take(ts_layering *layering, ts_arena *arena, const ts_board *board) {
    layering->midway = TS_TAKE(arena, board->size, int32_t);
}

static int32_t room(uint8_t flags) {
    return !(flags & TOYSHIFT_NO_TRAP);
}

/* Returns how many counts are out of range. */
static int32_t count_midway(const ts_layering *layering) {
    const ts_traffic *traffic = layering->traffic;
    const int ahead = 2 * layering->first_axis;
    const int32_t *restrict onward = ts_load(traffic, 0, ahead);
    const int32_t *restrict backward = ts_load(traffic, 0, ahead + 1);
    const uint8_t *restrict slopes = traffic->slopes, *restrict full = traffic->full;
    const uint8_t *restrict cells = traffic->board->cells;
    int32_t *restrict midway = layering->midway, faults = 0;
    for (ptrdiff_t i = 0, size = traffic->board->size; i < size; i++) {
        const int32_t on = onward[2 * i], back = backward[2 * i];
        midway[i] =
            full[i] + (slopes[i] & 1 << ahead ? -on : on) + (slopes[i] & 2 << ahead ? -back : back);
        faults += ts_out_of_range(midway[i], cells[i]);
    }
    return faults;
}

/* ---- The window ---- */

static int32_t cell_of(const ts_layering *layering, toyshift_cell at) {
    return layering->corner + at.row * layering->traffic->board->cols + at.col;
}

static bool has(const ts_window_mask mask, toyshift_cell at) {
    return mask[at.row] >> at.col & 1;
}

static void put(ts_window_mask mask, toyshift_cell at, bool bit) {
    mask[at.row] = (mask[at.row] & ~(UINT64_C(1) << at.col)) | (uint64_t)bit << at.col;
}

/* Bit `bit` of each of the window's bytes. The product gathers eight of them in its top byte. */
static uint64_t gather_bits(const uint8_t bytes[TS_WINDOW], int bit) {
    uint64_t bits = 0;
    for (int i = 0; i < TS_WINDOW; i += 8) {
        uint64_t eight = 0;
        TS_UNROLL
        for (int j = 0; j < 8; j++)
            eight |= (uint64_t)bytes[i + j] << 8 * j;
        bits |= ((eight >> bit & 0x0101010101010101U) * 0x0102040810204080U) >> 56 << i;
    }
    return bits;
}

static void mask_row(ts_layering *layering, int32_t row) {
    const ts_traffic *traffic = layering->traffic;
    const int32_t first = cell_of(layering, (toyshift_cell){row, 0}), cols = layering->cols;
    const int32_t *across = ts_load(traffic, first, TS_RIGHT);
    const int32_t *above = ts_load(traffic, first, TS_ABOVE), *midway = layering->midway + first;
    const uint8_t *slopes = traffic->slopes + first, *cells = traffic->board->cells + first;
    uint8_t bytes[TS_WINDOW] = {0};
    for (ptrdiff_t i = 0; i < cols; i++)
        bytes[i] = (uint8_t)((slopes[i] & 15) | (across[2 * i] > 0) << TS_RIGHT |
                             (across[2 * i - 2] > 0) << TS_LEFT |
                             (across[2 * i + 1] > 0) << TS_BELOW | (above[2 * i] > 0) << TS_ABOVE |
                             (midway[i] > 0) << 4 | (midway[i] < room(cells[i])) << 5 |
                             ts_out_of_range(midway[i], cells[i]) << 6);
    for (int direction = 0; direction < TS_DIRECTIONS; direction++)
        layering->open[direction][row] = gather_bits(bytes, direction);
    layering->open[TS_RIGHT][row] &= ~(UINT64_C(1) << (cols - 1));
    layering->open[TS_LEFT][row] &= ~UINT64_C(1);
    layering->turn[layering->first_axis][row] = gather_bits(bytes, 4);
    layering->turn[!layering->first_axis][row] = gather_bits(bytes, 5);
    layering->faults[row] = gather_bits(bytes, 6);
}

static void mask_window(ts_layering *layering) {
    for (int32_t row = 0; row < layering->rows; row++)
        mask_row(layering, row);
    layering->open[TS_ABOVE][0] = layering->open[TS_BELOW][layering->rows - 1] = 0;
}

/* ---- Cycles ---- */

/* The rows that a search has come to. */
typedef struct {
    int32_t top, bottom;
} band;

/* A carry runs to the end of a run of bits; the other way takes a doubling search. */
static void slide_across(const ts_layering *layering, const uint64_t *restrict starts,
                         uint64_t *restrict ends, band rows) {
    const uint64_t *restrict right = layering->open[TS_RIGHT], *restrict left =
                                                                   layering->open[TS_LEFT];
    for (ptrdiff_t row = rows.top; row <= rows.bottom; row++) {
        const uint64_t by_1 = left[row], by_2 = by_1 & by_1 << 1, by_4 = by_2 & by_2 << 2;
        const uint64_t by_8 = by_4 & by_4 << 4, by_16 = by_8 & by_8 << 8;
        uint64_t reached = starts[row];
        reached |= (reached & by_1) >> 1;
        reached |= (reached & by_2) >> 2;
        reached |= (reached & by_4) >> 4;
        reached |= (reached & by_8) >> 8;
        reached |= (reached & by_16) >> 16;
        reached |= (reached & by_16 & by_16 << 16) >> 32;
        ends[row] = reached | (((starts[row] & right[row]) + right[row]) ^ right[row]);
    }
}

static band slide_down(const ts_layering *layering, const uint64_t *restrict starts,
                       uint64_t *restrict ends, band rows) {
    int32_t row = rows.top;
    for (uint64_t coming = 0; row <= rows.bottom || coming; row++) {
        ends[row] = coming | starts[row];
        coming = ends[row] & layering->open[TS_BELOW][row];
    }
    rows.bottom = --row;
    for (uint64_t coming = 0; row >= rows.top || coming; row--) {
        ends[row] |= coming;
        coming = (coming | starts[row]) & layering->open[TS_ABOVE][row];
    }
    rows.top = row + 1;
    return rows;
}

/* Returns the legs of a cycle that leaves `origin` along `axis` and returns along the other, or 0.
 */
static int find_cycle(ts_layering *layering, toyshift_cell origin, int axis) {
    ts_window_mask seen[TS_AXES] = {{0}};
    const int64_t most_legs = layering->traffic->env->limit[TS_CYCLE_LEGS];
    assert(most_legs <= TS_MOST_LEGS);
    band rows = {origin.row, origin.row};
    memset(layering->starts[0], 0, sizeof(ts_window_mask));
    put(layering->starts[0], origin, true);
    for (int leg = 0; leg < most_legs; leg++, axis = !axis) {
        uint64_t *ends = memset(layering->starts[leg + 1], 0, sizeof(ts_window_mask)), any = 0;
        if (axis == TS_ACROSS)
            slide_across(layering, layering->starts[leg], ends, rows);
        else
            rows = slide_down(layering, layering->starts[leg], ends, rows);
        if (leg % 2 && has(ends, origin))
            return leg + 1;
        for (int32_t row = rows.top; row <= rows.bottom; row++) {
            seen[axis][row] |= ends[row];
            any |= ends[row] &= layering->turn[!axis][row] & ~seen[!axis][row];
        }
        if (!any)
            break;
    }
    return 0;
}

static toyshift_cell step_from(toyshift_cell at, int direction, int32_t distance) {
    return (toyshift_cell){at.row + distance * ts_offset_of(direction).row,
                           at.col + distance * ts_offset_of(direction).col};
}

/* Finds the nearest start of a leg that ends at `end`. Returns its distance, which is negative if
 * the leg goes left or up. */
static TS_INLINE int32_t leg_length(const ts_layering *layering, int leg, int axis,
                                    toyshift_cell end) {
    const int onward = 2 * axis, backward = onward + 1;
    const int32_t place = axis == TS_ACROSS ? end.col : end.row;
    const int32_t beyond = (axis == TS_ACROSS ? layering->cols : layering->rows) - 1 - place;
    bool from_before = true, from_beyond = true;
    if (has(layering->starts[leg], end))
        return 0;
    for (int32_t length = 1;; length++) {
        const toyshift_cell before = step_from(end, backward, ts_min(length, place));
        const toyshift_cell after = step_from(end, onward, ts_min(length, beyond));
        from_before &= has(layering->open[onward], before);
        from_beyond &= has(layering->open[backward], after);
        if (from_before && has(layering->starts[leg], before))
            return length;
        if (from_beyond && has(layering->starts[leg], after))
            return -length;
    }
}

/* Sends one more toy along the leg that ends at `at`, and returns where it began. */
static TS_INLINE toyshift_cell send_along(ts_layering *layering, int leg, int axis,
                                          toyshift_cell at) {
    const ts_traffic *traffic = layering->traffic;
    const int32_t length = leg_length(layering, leg, axis, at);
    const int direction = 2 * axis + (length < 0);
    const int32_t step = traffic->step[direction], sign = ts_sign(length);
    int32_t cell = cell_of(layering, at);
    for (int32_t left = length * sign; left > 0; left--) {
        const toyshift_cell from = step_from(at, 2 * axis, -sign);
        cell -= step;
        if (ts_downhill(traffic, cell, direction)) {
            ++*ts_load(traffic, cell, direction);
            put(layering->open[direction ^ 1], at, true);
        } else {
            put(layering->open[direction], from, --*ts_load(traffic, cell, direction) > 0);
        }
        at = from;
    }
    return at;
}

static void send_round_cycle(ts_layering *layering, toyshift_cell at, int legs, int last_axis) {
    const int first_axis = layering->first_axis;
    for (int leg = legs - 1, axis = last_axis; leg >= 0; leg--, axis = !axis) {
        at = axis == TS_ACROSS ? send_along(layering, leg, TS_ACROSS, at)
                               : send_along(layering, leg, TS_DOWN, at);
        const int32_t cell = cell_of(layering, at);
        const int32_t midway = layering->midway[cell] += axis == first_axis ? -1 : 1;
        put(layering->turn[first_axis], at, midway > 0);
        put(layering->turn[!first_axis], at, midway < room(layering->traffic->board->cells[cell]));
    }
}

static bool row_has_fault(const ts_layering *layering, int32_t row) {
    const int32_t first = cell_of(layering, (toyshift_cell){row, 0});
    const uint8_t *cells = layering->traffic->board->cells + first;
    const int32_t *midway = layering->midway + first;
    int32_t faults = 0;
    for (int32_t col = 0; col < layering->cols; col++)
        faults += ts_out_of_range(midway[col], cells[col]);
    return faults > 0;
}

static bool cancel_fault(ts_layering *layering, toyshift_cell at) {
    const int32_t cell = cell_of(layering, at);
    while (ts_out_of_range(layering->midway[cell], layering->traffic->board->cells[cell])) {
        const int axis = layering->first_axis ^ (layering->midway[cell] < 0);
        const int legs = find_cycle(layering, at, axis);
        if (legs == 0)
            return false;
        send_round_cycle(layering, at, legs, !axis);
    }
    return true;
}

/* Returns the counts that it tried to bring into range. */
static int64_t layer_window(ts_layering *layering) {
    int32_t row = 0;
    while (row < layering->rows && !row_has_fault(layering, row))
        row++;
    if (row < layering->rows)
        mask_window(layering);
    const int64_t *limit = layering->traffic->env->limit;
    int64_t tried = 0, patience = limit[TS_LAYER_FAILURES];
    for (; row < layering->rows; row++)
        for (uint64_t bits = layering->faults[row]; bits && patience > 0; bits &= bits - 1, tried++)
            patience += cancel_fault(layering, (toyshift_cell){row, ts_lowest_bit(bits)})
                            ? limit[TS_LAYER_CREDIT]
                            : -1;
    return tried;
}

toyshift_status ts_layer_load(ts_layering *layering, ts_traffic *traffic, int first_axis) {
    enum { STRIDE = TS_WINDOW / 2 };
    const ts_board *board = traffic->board;
    layering->traffic = traffic;
    layering->first_axis = first_axis;
    layering->rows = ts_min(board->rows, TS_WINDOW);
    layering->cols = ts_min(board->cols, TS_WINDOW);
    if (count_midway(layering) == 0)
        return ts_planning(traffic, board->size);
    const toyshift_cell last = {board->rows - layering->rows, board->cols - layering->cols};
    for (int32_t row = 0; row < last.row + STRIDE; row += STRIDE)
        for (int32_t col = 0; col < last.col + STRIDE; col += STRIDE) {
            layering->corner = ts_min(row, last.row) * board->cols + ts_min(col, last.col);
            const int64_t tried = layer_window(layering);
            TS_TRY(ts_planning(traffic, (TS_WINDOW + tried) * TS_WINDOW));
        }
    return TOYSHIFT_OK;
}
