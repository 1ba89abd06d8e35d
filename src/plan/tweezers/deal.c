/* Packs the toys of every line against one end, and then opens holes again, so that each place gets
 * as many toys as it has targets. With ts_gather, these are three sweeps of parallel steps, after
 * Aoyama, Tomita and Ino (arXiv:2604.05317). They need no spare toy.
 *
 *     . a . b c      a b c . .      . a b c .      Each place takes its toys from the lines that
 *     d . . e .  ->  d e . . .  ->  . d . e .      have the most left. By the theorem of Gale and
 *     . . f . .      f . . . .      . . f . .      Ryser, that succeeds if anything does.
 */
#include "plan/tweezers/parts.h"

/* Works inward from the far end, so each line's toys behind the hole are a solid train. */
static void pack(const ts_view *view, int32_t *lines, int32_t *toys) {
    const ts_view back = ts_mirrored(*view);
    for (int32_t hole = 0; hole < view->length && !view->sim->dropped; hole++) {
        int32_t count = 0, longest = 0;
        for (int32_t line = 0; line < view->line_count; line++) {
            const bool full = ts_has_toy(&back, line, hole);
            toys[line] = (hole > 0 ? toys[line] : 0) + full;
            lines[count] = line;
            count += !full && toys[line] > 0;
            longest = ts_max(longest, full ? 0 : toys[line]);
        }
        if (count > 0)
            ts_parallel_step(&back, lines, count, hole - longest, hole, 1);
    }
}

/* All the lines with more than `least` toys left give one, and `taken` of the `tied` lines that
 * have just so many. */
typedef struct {
    int32_t least, taken, tied;
} givers;

static givers find_givers(const ts_view *view, const int32_t *toys, int32_t place, int32_t *tally) {
    givers g = {view->length, 0, 0};
    memset(tally, 0, (size_t)(view->length + 1) * sizeof *tally);
    for (int32_t line = 0; line < view->line_count; line++) {
        tally[toys[line]]++;
        g.taken += ts_needs_toy(ts_flags(view, line, place));
    }
    for (; g.least > 0 && tally[g.least] < g.taken; g.least--)
        g.taken -= tally[g.least];
    g.tied = ts_max(tally[g.least], 1);
    return g;
}

void ts_deal(ts_scratch *scratch, int axis) {
    const ts_view view = ts_view_along(&scratch->sites, !axis);
    const ts_extent targets = scratch->sites.targets[!axis];
    ts_pool pool = scratch->pool;
    int32_t *lines = ts_borrow(&pool, view.line_count), *tally = ts_borrow(&pool, view.length + 1);
    int32_t *toys = ts_borrow(&pool, view.line_count); /* that each line has still to deal */
    pack(&view, lines, toys);
    int32_t count = 0, longest = 0;
    for (int32_t line = 0; line < view.line_count && !view.sim->dropped; line++) {
        lines[count] = line;
        count += toys[line] > 0;
        longest = ts_max(longest, toys[line]);
    }
    const int32_t first = ts_min(targets.first, view.length - longest);
    if (first > 0 && count > 0)
        ts_parallel_step(&view, lines, count, 0, longest, first);
    for (int32_t place = first; place < targets.end && !view.sim->dropped; place++) {
        const givers g = find_givers(&view, toys, place, tally);
        count = longest = 0;
        /* Ties are spread evenly, so that the last sweep has equal halves. */
        for (int32_t line = 0, owed = g.tied / 2; line < view.line_count; line++) {
            if (toys[line] == 0)
                continue;
            owed += toys[line] == g.least ? g.taken : 0;
            if (toys[line] > g.least || owed >= g.tied || place + toys[line] == view.length) {
                owed -= owed >= g.tied ? g.tied : 0;
                toys[line]--;
            } else {
                lines[count++] = line;
                longest = ts_max(longest, toys[line]);
            }
        }
        if (count > 0)
            ts_parallel_step(&view, lines, count, place, place + longest, 1);
    }
}
