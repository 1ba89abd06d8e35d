/* The rules for tweezer steps. */
#include "verify/position.h"

#include <stdlib.h>

/* The lines of one axis. */
typedef struct {
    const char *name;
    const toyshift_tone *tones;
    size_t count;
    int32_t limit;   /* the board has so many */
    int32_t most;    /* may be on together */
    int32_t longest; /* shift */
} lines;

#define REFUSE(position, ...)                                                                      \
    (ts_illegal_step(position, (position)->summary.steps),                                         \
     ts_remark((position)->finding, __VA_ARGS__), false)

static bool check_lines(ts_position *position, lines *axis) {
    if (axis->count == 0)
        return REFUSE(position, "switches on no %s", axis->name);
    if (axis->count > (size_t)axis->most)
        return REFUSE(position, "switches on %zu %ss, and the limit is %d", axis->count, axis->name,
                      axis->most);
    toyshift_tone before = {-1, -1};
    for (size_t i = 0; i < axis->count; before = axis->tones[i++]) {
        const toyshift_tone tone = axis->tones[i];
        if (tone.from < 0 || tone.from >= axis->limit || tone.to < 0 || tone.to >= axis->limit)
            return REFUSE(position, "has %s %d -> %d, which is off the board", axis->name,
                          tone.from, tone.to);
        if (tone.from <= before.from || tone.to <= before.to)
            return REFUSE(position, "has %s %d -> %d out of order", axis->name, tone.from, tone.to);
        const int32_t gap = ts_min(tone.from - before.from, tone.to - before.to);
        if (i > 0 && gap < ts_spacing(&position->lab))
            return REFUSE(position, "has %ss %d -> %d and %d -> %d closer than %d cells",
                          axis->name, before.from, before.to, tone.from, tone.to,
                          ts_spacing(&position->lab));
        axis->longest = ts_max(axis->longest, abs(tone.to - tone.from));
    }
    return true;
}

/* Whether the step switches on exactly the lines on which the last one ended. */
static bool joins_last_step(const ts_position *position, const lines axes[TS_AXES]) {
    const int32_t *line = position->lines;
    for (int axis = 0; axis < TS_AXES; axis++) {
        if (axes[axis].count != position->line_count[axis])
            return false;
        for (size_t i = 0; i < axes[axis].count; i++)
            if (axes[axis].tones[i].from != *line++)
                return false;
    }
    return true;
}

static void keep_lines(ts_position *position, const lines axes[TS_AXES]) {
    int32_t *line = position->lines;
    for (int axis = 0; axis < TS_AXES; axis++) {
        position->line_count[axis] = axes[axis].count;
        for (size_t i = 0; i < axes[axis].count; i++)
            *line++ = axes[axis].tones[i].to;
    }
}

static void act(ts_position *position, toyshift_action_type type, int64_t step, double duration) {
    position->actions[position->action_count++] =
        (toyshift_action){type, step, position->clock, duration};
    position->clock += duration;
}

bool ts_release_toys(ts_position *position, int64_t step) {
    const ts_board *board = position->board;
    if (step > 0)
        act(position, TOYSHIFT_RELEASE, step, position->lab.transfer_time);
    for (size_t i = 0; board->trapless && i < position->leg_count; i++) {
        const toyshift_cell cell = position->legs[i].to;
        if (board->cells[ts_index_of(board, cell)] == TOYSHIFT_NO_TRAP) {
            position->summary.steps = step;
            return ts_foul(position, "releases a toy where there is no trap, at", cell);
        }
    }
    return true;
}

static void lift_crossings(ts_position *position, const toyshift_step *step) {
    const toyshift_tone *cols = step->cols;
    int32_t *restrict loaded = position->loaded;
    ts_leg *leg = position->legs;
    for (size_t i = 0; i < step->row_count; i++) {
        const toyshift_tone row = step->rows[i];
        int32_t *toy_on = ts_toy_on(position, (toyshift_cell){row.from, 0});
        size_t count = 0;
        for (size_t j = 0; j < step->col_count; j++) { /* a coin toss, so it has no branch */
            loaded[count] = (int32_t)j;
            count += toy_on[cols[j].from] >= 0;
        }
        for (size_t j = 0; j < count; j++) {
            const toyshift_tone col = cols[loaded[j]];
            *leg++ = (ts_leg){toy_on[col.from], {row.from, col.from}, {row.to, col.to}};
            toy_on[col.from] = TS_EMPTY_CELL;
        }
    }
    position->leg_count = (size_t)(leg - position->legs);
}

/* Checks the cells of each line that stays, from `first` to `last`, once the toys are lifted. */
static bool sweep(ts_position *position, const lines *staying, bool in_rows, int32_t first,
                  int32_t last) {
    const int32_t cols = position->board->cols, along = in_rows ? 1 : cols;
    for (size_t i = 0; i < staying->count; i++) {
        const int32_t line = staying->tones[i].from;
        const int32_t *toy_on = position->toy_on + (ptrdiff_t)line * (in_rows ? cols : 1);
        for (int32_t place = first; place <= last; place++)
            if (toy_on[(ptrdiff_t)place * along] != TS_EMPTY_CELL)
                return ts_may_enter(position, in_rows ? (toyshift_cell){line, place}
                                                      : (toyshift_cell){place, line});
    }
    return true;
}

/* The tones are in order, so sweeps that touch make one run, and no cell needs a second look. */
static bool check_sweeps(ts_position *position, const lines *staying, const lines *moving,
                         bool in_rows) {
    for (size_t i = 0; i < moving->count;) {
        const toyshift_tone *tones = moving->tones;
        const int32_t first = ts_min(tones[i].from, tones[i].to);
        int32_t last = first;
        for (; i < moving->count && ts_min(tones[i].from, tones[i].to) <= last + 1; i++)
            last = ts_max(tones[i].from, tones[i].to);
        if (!sweep(position, staying, in_rows, first, last))
            return false;
    }
    return true;
}

/* This is ts_count_leg for many legs, with the sums in registers: most of a plan's work is here. */
static void put_down(ts_position *position) {
    const ts_position p = *position;
    const int32_t cols = p.board->cols;
    int32_t longest = 0, first_moves = 0, corners = 0;
    int64_t moves = 0;
    for (const ts_leg *leg = p.legs; leg < p.legs + p.leg_count; leg++) {
        const ptrdiff_t toy = leg->toy;
        const int32_t down = leg->to.row - leg->from.row, across = leg->to.col - leg->from.col;
        const int32_t length = abs(down + across);
        const int8_t before = p.heading[toy];
        const int8_t heading = (int8_t)(length ? ts_heading(down, across) : before);
        p.toy_on[leg->to.row * cols + leg->to.col] = leg->toy;
        p.toys[2 * toy + 1] = leg->to;
        p.tally[toy] += !p.joins;
        p.heading[toy] = heading;
        first_moves += (before == 0) & (heading != 0);
        corners += (before != 0) & (before != heading);
        moves += length;
        longest = ts_max(longest, length);
    }
    toyshift_summary *summary = &position->summary;
    summary->moves += moves;
    summary->picked_up += first_moves;
    summary->corners += corners;
    summary->travel += longest;
    summary->carried += (int64_t)p.leg_count;
    summary->transfers += p.joins ? 0 : 2 * (int64_t)p.leg_count;
}

static void count_carries(ts_position *position) {
    for (const ts_leg *leg = position->legs; leg < position->legs + position->leg_count; leg++)
        position->carried[leg->toy] +=
            abs(leg->to.row - leg->from.row + leg->to.col - leg->from.col);
}

static void run_clock(ts_position *position, int32_t shift) {
    const ts_lab *lab = &position->lab;
    position->step_start = position->clock;
    position->holds += !position->joins;
    if (!position->joins)
        act(position, TOYSHIFT_PICK_UP, position->summary.steps, lab->transfer_time);
    act(position, TOYSHIFT_MOVE, position->summary.steps, ts_travel_time(lab, shift));
    position->summary.duration = position->clock + lab->transfer_time;
}

bool ts_shift_tones(ts_position *position, const toyshift_step *step) {
    lines axes[] = {
        {"row", step->rows, step->row_count, position->board->rows, position->lab.max_tones[0]},
        {"column", step->cols, step->col_count, position->board->cols, position->lab.max_tones[1]}};
    lines *rows = &axes[0], *cols = &axes[1];
    position->joins = position->holds > 0 && joins_last_step(position, axes);
    if (!position->joins && !ts_release_toys(position, position->summary.steps - 1))
        return false;
    if (!check_lines(position, rows) || !check_lines(position, cols))
        return false;
    if (rows->count * cols->count > (size_t)position->lab.max_traps)
        return REFUSE(position, "switches on %zu crossings, and the limit is %d",
                      rows->count * cols->count, position->lab.max_traps);
    if (rows->longest && cols->longest)
        return REFUSE(position, "has both rows and columns travel");

    lift_crossings(position, step);
    if (!(rows->longest ? check_sweeps(position, cols, rows, false)
                        : check_sweeps(position, rows, cols, true)))
        return false;
    put_down(position);
    if (position->lab.site_loss > 0)
        count_carries(position);
    keep_lines(position, axes);
    run_clock(position, rows->longest + cols->longest);
    return true;
}
