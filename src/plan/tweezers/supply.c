/* Works outward from the middle of the target. Wherever a place lacks toys, lines with a hole there
 * take a parallel step inward. That also changes the places behind, so the lines are chosen, by
 * coordinate descent, to suit the next few as well; some of those then need no step of their own.
 */
#include "plan/tweezers/parts.h"

enum { WINDOW = 5 };

/* What a toy too few or too many counts, from the hole backward. Later steps unsettle the last. */
static const int32_t weights[WINDOW] = {256, 176, 72, 28, 12};

typedef struct {
    const ts_quotas *quotas;
    ts_view view;
    int32_t *open;   /* for each line, how many of its first places are traps */
    int32_t *behind; /* for each line, its toys before the hole */
    int32_t hole;
    bool plenty; /* of toys, on the whole board */

    /* The lines that could take the step, and for each: */
    int32_t *lines, count;
    int32_t *pattern; /* bit j is set if it has a toy j places before the hole */
    int32_t *chosen;
} supplier;

static ts_quota *quota_of(const supplier *s, int32_t line, int32_t place) {
    return ts_quota_at(s->quotas, &s->view, line, place);
}

static bool hole_lacks(const supplier *s) {
    const ts_quota *quota = quota_of(s, 0, s->hole),
                   *last = quota_of(s, s->view.line_count - 1, s->hole);
    while (quota <= last && quota->lack <= 0)
        quota++;
    return quota <= last;
}

/* Lists the lines that could take the step, and returns whether the hole of any lacks a toy. */
static bool list_lines(supplier *s) {
    const ts_view view = s->view;
    const int32_t hole = s->hole;
    int32_t count = 0;
    for (int32_t line = 0; line < view.line_count; line++) {
        s->lines[count] = line;
        count += (hole < s->open[line]) & (s->behind[line] > 0) & !ts_has_toy(&view, line, hole);
    }
    bool wanted = false;
    for (int32_t i = 0; i < count; i++)
        wanted |= quota_of(s, s->lines[i], hole)->lack > 0;
    for (int32_t i = 0; wanted && i < count; i++) {
        int32_t pattern = 0;
        for (int32_t j = ts_min(WINDOW, hole); j > 0; j--)
            pattern |= ts_has_toy(&view, s->lines[i], hole - j) << j;
        s->pattern[i] = pattern;
        s->chosen[i] = 0;
    }
    s->count = count;
    return wanted;
}

/* The places of the window that a step of line i changes, as bits. */
static uint32_t changes(const supplier *s, int32_t i) {
    return (uint32_t)(s->pattern[i] ^ s->pattern[i] >> 1) & ((1U << WINDOW) - 1);
}

/* The toys that such a place gains if line i joins the step, or leaves it. */
static int32_t gain_at(const supplier *s, int32_t i, int j) {
    return 1 - 2 * ((s->pattern[i] >> j & 1) ^ s->chosen[i]);
}

static int32_t benefit(const supplier *s, int32_t i) {
    int32_t sum = 0;
    for (uint32_t bits = changes(s, i); bits; bits &= bits - 1) {
        const int j = ts_lowest_bit(bits);
        const ts_quota *quota = quota_of(s, s->lines[i], s->hole - j);
        sum += weights[j] * (ts_miss(quota, 0) - ts_miss(quota, gain_at(s, i, j)));
    }
    return sum;
}

static void toggle(supplier *s, int32_t i) {
    for (uint32_t bits = changes(s, i); bits; bits &= bits - 1) {
        const int j = ts_lowest_bit(bits);
        quota_of(s, s->lines[i], s->hole - j)->lack -= gain_at(s, i, j);
    }
    s->chosen[i] ^= 1;
}

/* If nearly every toy is needed, lines with more behind are preferred, since a line can give each
 * place only one. */
static void choose_lines(supplier *s) {
    const int32_t per_toy_behind =
        s->plenty ? 0 : (int32_t)s->view.sim->env->limit[TS_BEHIND_WEIGHT];
    int64_t behind = 0;
    for (int32_t i = 0; i < s->count; i++)
        behind += s->behind[s->lines[i]];
    const int32_t mean = (int32_t)(per_toy_behind * behind / s->count);
    int32_t taken = 0;
    for (int pass = 0, changed = 1; changed && pass < s->view.sim->env->limit[TS_SUPPLY_PASSES];
         pass++) {
        changed = 0;
        for (int32_t i = 0; i < s->count; i++) {
            const int32_t sign = s->chosen[i] ? -1 : 1;
            if (benefit(s, i) + sign * (per_toy_behind * s->behind[s->lines[i]] - mean + 1) > 0) {
                toggle(s, i);
                taken += sign;
                changed = 1;
            }
        }
    }
    /* If no line has a toy within the window, a step of them all brings some nearer. */
    for (int32_t i = 0; taken == 0 && i < s->count; i++)
        toggle(s, i);
}

/* The place of the farthest toy of the chosen lines. Under a limit on tones, those that would take
 * a last, short piece stay behind if they can be spared, and if some nearer toy moves. */
static int32_t first_to_move(const supplier *s) {
    int32_t first = s->hole, near = 0;
    for (int32_t i = 0; i < s->count; i++) {
        near |= s->chosen[i] * s->pattern[i];
        for (int32_t place = 0; s->chosen[i] && place < first; place++)
            first = ts_has_toy(&s->view, s->lines[i], place) ? place : first;
    }
    const int32_t rest = (s->hole - first) % s->view.sim->lab.max_tones[!s->view.axis];
    return s->plenty && near && s->hole - first - rest >= WINDOW ? first + rest : first;
}

static void move_chosen(supplier *s) {
    const ts_view view = s->view;
    const ts_quotas quotas = *s->quotas;
    const int32_t first = first_to_move(s);
    int32_t count = 0, end = first; /* with no empty place in front, the next step may join */
    for (int32_t i = 0; i < s->count; i++) {
        if (!s->chosen[i])
            continue;
        const int32_t line = s->lines[count++] = s->lines[i];
        for (int32_t place = first, had = 0, last = s->hole - WINDOW; place <= last; place++) {
            const int32_t has = ts_has_toy(&view, line, place);
            ts_quota_at(&quotas, &view, line, place)->lack += has - had;
            had = has;
        }
        for (int32_t place = s->hole; place > end; place--)
            end = ts_has_toy(&view, line, place - 1) ? place : end;
        s->behind[line] -= s->pattern[i] >> 1 & 1;
    }
    ts_search_work(view.sim, view.line_count + (int64_t)count * (s->hole - first) / 2);
    ts_parallel_step(&view, s->lines, count, first, end, 1);
}

/* Supplies the places before `end` from the start of the lines. */
static void supply_side(ts_scratch *scratch, ts_view view, int32_t end) {
    ts_pool pool = scratch->pool;
    supplier s = {.quotas = &scratch->quotas, .view = view};
    s.plenty = ts_has_plenty(&view, view.sim->board->toys, view.sim->board->needs);
    int32_t **lists[] = {&s.open, &s.behind, &s.lines, &s.pattern, &s.chosen};
    for (size_t i = 0; i < TS_COUNT(lists); i++)
        *lists[i] = ts_borrow(&pool, view.line_count);
    for (int32_t line = 0; line < view.line_count; line++) {
        int32_t open = 0, behind = 0;
        while (open < end && ts_is_trap(ts_flags(&view, line, open)))
            open++;
        for (int32_t place = 0; place < end; place++)
            behind += ts_has_toy(&view, line, place);
        s.open[line] = open;
        s.behind[line] = behind;
    }
    for (s.hole = end; s.hole-- > 0 && !view.sim->dropped;) {
        for (int32_t line = 0, hole = s.hole; line < view.line_count; line++)
            s.behind[line] -= ts_has_toy(&view, line, hole);
        while (!view.sim->dropped && hole_lacks(&s) && list_lines(&s)) {
            choose_lines(&s);
            move_chosen(&s);
        }
    }
}

/* The place among the targets, near their middle, that leaves each side some toys to spare. */
static int32_t choose_divide(const ts_quotas *quotas, const ts_simulation *sim, ts_extent targets) {
    const int32_t spare = sim->board->toys - sim->board->needs;
    const int32_t enough = (int32_t)(spare * sim->env->limit[TS_SIDE_SPARES] / 100);
    int32_t before = 0, least = INT32_MAX, best = 0; /* the spare toys before the place */
    const ts_quota *quota = quotas->quotas, *end = quota + quotas->count;
    for (int32_t place = targets.first; place <= targets.end; place++) {
        for (; quota < end && quota->place < place; quota++)
            before -= quota->lack;
        const int32_t wanting = ts_max(0, enough - ts_min(before, spare - before));
        const int32_t cost = 2 * wanting + ts_max(place - targets.middle, targets.middle - place);
        if (cost < least) {
            least = cost;
            best = place;
        }
    }
    return best;
}

void ts_supply(ts_scratch *scratch, int axis) {
    const ts_view view = ts_view_along(&scratch->sites, !axis);
    if (ts_quotas_count(&scratch->quotas, &scratch->sites, axis) == 0)
        return;
    const int32_t divide =
        choose_divide(&scratch->quotas, scratch->sim, scratch->sites.targets[!axis]);
    supply_side(scratch, view, divide);
    supply_side(scratch, ts_mirrored(view), view.length - divide);
}
