/* Works inward from each end. At each place, the lines with a hole there take a parallel step, so
 * the toys that a line needs grow into a train, which ends on its targets. That is a step for each
 * place, however many lines there are. Nothing is done unless that promises to beat their
 * compactions. */
#include "plan/tweezers/parts.h"

#include <string.h>

/* The holes to close from one end. */
typedef struct {
    ts_view view;
    int32_t middle; /* of the targets */

    /* For each line: */
    int32_t *open;  /* the first place of the run of traps that they are in */
    int32_t *tail;  /* the place of the last toy of the train */
    int32_t *end;   /* the place after the last hole */
    int32_t *saved; /* the places by which the line's compaction will then be shorter */

    int32_t *wanted; /* for each place, how many lines have such a hole there */
    double carried;  /* toys, summed over the steps */
} trains;

/* Looks at the traps from `first` to `end`, and returns whether any toy is to move forward. Each
 * side of the middle supplies its own targets if it can. Where those have gaps, the train ends in
 * their midst, and must spread again. */
static bool plan_train(trains *t, int32_t line, int32_t first, int32_t end) {
    const ts_view view = t->view;
    int32_t toys = 0, needs = 0, spare_before = 0, first_target = end, last_target = 0;
    for (int32_t place = first; place < end; place++) {
        const bool target = ts_needs_toy(ts_flags(&view, line, place));
        first_target = target && needs == 0 ? place : first_target;
        last_target = target ? place : last_target;
        needs += target;
        toys += ts_has_toy(&view, line, place);
        spare_before = place < t->middle ? toys - needs : spare_before;
    }
    if (toys == 0 || needs == 0)
        return false;
    int32_t tail = first;
    for (int32_t skip = ts_clamp(spare_before, 0, ts_max(toys - needs, 0));
         !ts_has_toy(&view, line, tail) || skip-- > 0;)
        tail++;
    const int32_t gaps = last_target + 1 - first_target - needs;
    int32_t holes = first_target + gaps / 2 - tail, place = tail;
    if (holes <= gaps)
        return false;
    t->saved[line] = holes - gaps;
    for (; holes > 0 && place < end; place++) {
        const bool full = ts_has_toy(&view, line, place);
        t->wanted[place] += !full;
        t->carried += full * (holes - 1); /* a compaction would hold it once */
        holes -= !full;
    }
    t->open[line] = first;
    t->tail[line] = tail;
    t->end[line] = place;
    return true;
}

/* Returns what the steps would cost. */
static double plan_trains(trains *t, ts_pool *pool) {
    const ts_view view = t->view;
    int32_t **lists[] = {&t->open, &t->tail, &t->end, &t->saved};
    for (size_t i = 0; i < TS_COUNT(lists); i++)
        *lists[i] = ts_borrow(pool, view.line_count);
    memset(t->wanted, 0, (size_t)view.length * sizeof(int32_t));
    for (int32_t line = 0; line < view.line_count; line++) {
        t->tail[line] = t->end[line] = t->saved[line] = 0;
        for (int32_t first = 0, end = 0; first < view.length; first = ++end) {
            while (end < view.length && ts_is_trap(ts_flags(&view, line, end)))
                end++;
            if (plan_train(t, line, first, end))
                break;
        }
    }
    double steps = 0;
    for (int32_t place = 0; place < view.length; place++)
        if (t->wanted[place] > 0)
            steps += ts_count_pieces(&view.sim->lab, view.axis, t->wanted[place], place / 2,
                                     ts_pitch(&view));
    return ts_price(view.sim, steps, ts_pitch(&view), t->carried);
}

/* Lines with a wall behind their train can only join a step that begins after it. */
static void close_holes(trains t, int32_t hole, int32_t *lines) {
    const ts_view view = t.view;
    int32_t count = 0, first = hole, joining = 0;
    for (int32_t line = 0; line < view.line_count; line++) {
        lines[count] = line;
        count += (t.tail[line] < hole) & (hole < t.end[line]) & !ts_has_toy(&view, line, hole);
    }
    for (int32_t i = 0; i < count; i++)
        first = ts_min(first, t.tail[lines[i]]);
    for (int32_t i = 0; i < count; i++)
        if (t.open[lines[i]] <= first) {
            t.tail[lines[i]]++;
            lines[joining++] = lines[i];
        }
    if (joining > 0)
        ts_parallel_step(&view, lines, joining, first, hole, 1);
}

void ts_gather(ts_scratch *scratch, int axis) {
    const ts_simulation *sim = scratch->sim;
    const ts_view view = ts_view_along(&scratch->sites, axis);
    const int32_t middle = scratch->sites.targets[axis].middle;
    ts_pool pool = scratch->pool;
    int32_t *wanted = ts_borrow(&pool, view.length), *lines = ts_borrow(&pool, view.line_count);
    trains sides[] = {{view, middle, .wanted = wanted},
                      {ts_mirrored(view), view.length - middle, .wanted = wanted}};
    const double in_parallel = plan_trains(&sides[0], &pool) + plan_trains(&sides[1], &pool);
    const double pieces =
        ts_count_pieces(&sim->lab, axis, 1, sim->board->needs / view.line_count, ts_pitch(&view));
    double compacting = 0;
    for (int32_t line = 0; line < view.line_count; line++) {
        const int32_t saved = ts_max(sides[0].saved[line], sides[1].saved[line]);
        if (saved > 0)
            compacting += ts_price(sim, pieces, saved * ts_pitch(&view), 0);
    }
    if (in_parallel >= compacting)
        return;
    for (int side = 0; side < 2; side++)
        for (int32_t hole = 1; hole < view.length && !sim->dropped; hole++)
            close_holes(sides[side], hole, lines);
}
