/* Again and again, compacts the line that looks best placed to help the segments that miss their
 * quotas most.
 *
 * A toy is worth more to a segment the more that one lacks, so the worst are helped first, and toys
 * are passed on through segments that have just enough. Every compaction adds worth, so this ends.
 */
#include "plan/tweezers/parts.h"

#include <string.h>

typedef struct {
    ts_scratch *scratch;
    ts_view view;
    int32_t *spent; /* for each line, 1 if it had nothing to gain when it was last tried */
    int32_t *score;
    int32_t *full; /* whether each site has a toy, place by place */
    int32_t reach;
} balancer;

/* What one more toy is worth to a segment, once `more` have been added. */
static int32_t worth_of_toy(const ts_quota *quota, int32_t more) {
    enum { UNIT = 64 }; /* so that toys that stay put only break ties */
    const int32_t without = ts_miss(quota, more), with = ts_miss(quota, more + 1);
    return (without - with) * UNIT * (1 + ts_max(without, with));
}

/* Returns -1 if every line that could help is spent. Lines near the middle are preferred, since the
 * toys that they bring in may not have to move again. */
static int32_t choose_line(const balancer *b) {
    const ts_quotas *quotas = &b->scratch->quotas;
    const ts_view view = b->view;
    int32_t *restrict score = b->score;
    memset(score, 0, (size_t)view.line_count * sizeof *score);
    int64_t work = quotas->count + view.line_count;
    for (const ts_quota *quota = quotas->quotas; quota < quotas->quotas + quotas->count; quota++) {
        const int32_t miss = ts_miss(quota, 0), unhelpful = quota->lack > 0,
                      end = miss > 0 ? quota->end : quota->first;
        const int32_t *restrict full = b->full + (ptrdiff_t)quota->place * view.line_count;
        for (int32_t line = quota->first; line < end; line++)
            score[line] += full[line] != unhelpful ? miss : 0;
        work += (end - quota->first) / 4;
    }
    ts_search_work(view.sim, work);
    const int32_t middle = b->scratch->sites.targets[!view.axis].middle;
    int32_t best = -1;
    const double near = (double)view.line_count / (double)view.sim->env->limit[TS_MIDDLE_PULL];
    double top = 0;
    for (int32_t line = 0; line < view.line_count; line++) {
        const double away = line - middle, weighed = score[line] / (near * near + away * away);
        if (weighed > top && !b->spent[line]) {
            best = line;
            top = weighed;
        }
    }
    return best;
}

/* Arranges the line within the reach so far, doubled until that gains anything. */
static bool arrange_line(balancer *b) {
    for (int32_t reach = b->reach; reach < 2 * b->view.length; reach *= 2)
        if (ts_layout_arrange(&b->scratch->layout, &b->view, reach) > 0) {
            b->reach = reach;
            return true;
        }
    return false;
}

static bool compact_line(balancer *b, int32_t index) {
    const ts_view *view = &b->view;
    const ts_quotas *quotas = &b->scratch->quotas;
    ts_layout *line = &b->scratch->layout;
    ts_layout_read(line, view, index);
    for (int32_t place = 0; place < view->length; place++)
        line->worth[place] = worth_of_toy(ts_quota_at(quotas, view, index, place),
                                          line->before[place] - line->before[place + 1]);
    if (!arrange_line(b))
        return false;
    for (int32_t place = 0; place < view->length; place++) {
        int32_t *full = &b->full[place * view->line_count + index];
        const int32_t after = line->after[place + 1] - line->after[place];
        ts_quota_at(quotas, view, index, place)->lack += *full - after;
        *full = after;
    }
    ts_layout_compact(line, view, index);
    ts_play_batch(view->batch, view->axis);
    return true;
}

void ts_balance_lines(ts_scratch *scratch, int axis) {
    const ts_view view = ts_view_along(&scratch->sites, !axis);
    ts_pool pool = scratch->pool;
    balancer b = {.scratch = scratch, .view = view};
    b.spent = ts_borrow(&pool, view.line_count);
    b.score = ts_borrow(&pool, view.line_count);
    b.full = ts_borrow(&pool, view.line_count * view.length);
    const int32_t missed = ts_quotas_count(&scratch->quotas, &scratch->sites, axis);
    if (missed == 0)
        return;
    const int64_t reach = 1 + view.sim->env->limit[TS_FIRST_REACH] * missed / 100 / view.line_count;
    b.reach = (int32_t)ts_min64(reach, view.length);
    for (int32_t line = 0; line < view.line_count; line++) {
        b.spent[line] = 0;
        for (int32_t place = 0; place < view.length; place++)
            b.full[place * view.line_count + line] = ts_has_toy(&view, line, place);
    }
    for (int32_t index; !scratch->sim->dropped && (index = choose_line(&b)) >= 0;)
        b.spent[index] = !compact_line(&b, index);
}
