#include "plan/rounds/search.h"

void ts_search_begin(ts_search *search, bool no_following) {
    *search = (ts_search){no_following ? 0 : TS_ANY_PARITY, .enough = TS_MOST_ROUNDS,
                          .filled = TS_MOST_ROUNDS};
}

/* The rounds that might do, but are not known to. */
typedef struct {
    int32_t low, high;
} range;

static range open_range(const ts_search *s, const ts_best *best) {
    const int32_t most = ts_most_rounds(best);
    if (most <= best->too_few || ts_goal_is_met(best))
        return (range){1, 0};
    /* A plan of T rounds may need T + 1 to keep to a parity. */
    return (range){ts_max(s->failed, best->too_few) + 1,
                   ts_min(most + (s->parity != TS_ANY_PARITY), s->enough - 1)};
}

/* Where the deficiency should reach 0. While it does not fall, the step doubles. */
static int32_t estimate(const ts_search *s, range open) {
    const int64_t step = s->fall > 0 ? ((int64_t)s->deficiency * s->span + s->fall / 2) / s->fall
                                     : 2 * (int64_t)s->span;
    return ts_max(open.low, (int32_t)ts_min64(s->failed + step, open.high));
}

static void note_success(ts_search *s, int32_t rounds) {
    s->enough = rounds;
    if (rounds < s->filled) {
        s->filled = rounds;
        s->filled_parity = s->parity;
    }
}

static void note_failure(ts_search *s, int32_t rounds, const ts_waves *waves) {
    const int32_t deficiency = (waves->deficiency + waves->unmatched) / 2;
    if (s->failed > 0) {
        s->fall = ts_max(s->deficiency - deficiency, 0);
        s->span = rounds - s->failed;
    }
    s->failed = rounds;
    s->deficiency = deficiency;
}

/* Goes past the limit on slots only when nothing below it is left to try. */
static toyshift_status try_at_most(ts_search *s, ts_trials *trials, ts_best *best, int32_t rounds) {
    const range open = open_range(s, best);
    while (rounds > open.low && !ts_network_fits(trials, rounds))
        rounds -= (rounds - open.low + 3) / 4;
    trials->network.meter->progress = (ts_progress){"shortening", open.low, open.high + 1};
    TS_TRY(ts_try_rounds(trials, best, rounds, s->parity, NULL));
    if (trials->waves.complete)
        note_success(s, rounds);
    else
        note_failure(s, rounds, &trials->waves);
    return ts_bound_by_trial(trials, best);
}

/* A trial that fails costs as much as one that succeeds, and gives no plan. So a budget that will
 * pay for only a few begins higher, if the plan is so far above the bound that this may be far too
 * low. */
static int32_t rough_rounds(const ts_search *s, const ts_trials *trials, range open) {
    const ts_meter *meter = trials->network.meter;
    const int32_t likely = estimate(s, open), gap = open.high - open.low;
    const int64_t slots = ts_count_slots(&trials->network, open.low);
    const bool is_tight = meter->budget / meter->env->limit[TS_AMPLE_WORK] < slots;
    const int32_t usual = ts_min(open.low / 6, gap * 2 / 5);
    const int32_t margin = is_tight ? ts_max(usual, (gap - open.low) / 2) : usual;
    return ts_clamp(likely + likely / 16, open.low + margin, open.high);
}

toyshift_status ts_find_rough_plan(ts_search *s, ts_trials *trials, ts_best *best,
                                   int64_t percent) {
    for (range open = open_range(s, best); open.high - open.low >= open.low * percent / 100;
         open = open_range(s, best))
        TS_TRY(try_at_most(s, trials, best, rough_rounds(s, trials, open)));
    return TOYSHIFT_OK;
}

/* The secant method climbs from below. Once it has overshot twice, the rest is bisected. */
static toyshift_status close_range(ts_search *s, ts_trials *trials, ts_best *best) {
    int overshot = 0;
    for (range open = open_range(s, best); open.low <= open.high; open = open_range(s, best)) {
        const int32_t middle = open.low + (open.high - open.low) / 2;
        TS_TRY(try_at_most(s, trials, best, overshot < 2 ? estimate(s, open) : middle));
        overshot += trials->waves.complete;
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_find_least_rounds(ts_search *s, ts_trials *trials, ts_best *best) {
    TS_TRY(close_range(s, trials, best));
    if (s->parity == TS_ANY_PARITY)
        return TOYSHIFT_OK;
    *s = (ts_search){.parity = 1,
                     .enough = TS_MOST_ROUNDS,
                     .filled = s->filled,
                     .filled_parity = s->filled_parity};
    return close_range(s, trials, best);
}
