/* Delta debugging over the toys. A toy goes together with a target, so that the case stays
 * possible: first in halves, quarters and so on, and then each toy with each target. A
 * smaller case must fail in the same way, so that it still shows the same mistake. */
#include "failure.h"

#include "../platform.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double budget_seconds = 10;

enum { MOST_TOYS_TO_PAIR_FREELY = 16 };

typedef struct {
    judge *judge;
    failure *failure;
    test_case candidate;
    double deadline;
    toyshift_cell *trips; /* a start and an end for each toy of the failing case */
    int64_t toys;
} shrinker;

static bool may_go_on(shrinker *s) {
    s->failure->shrinking_timed_out = seconds_now() > s->deadline;
    return !s->failure->shrinking_timed_out && !s->judge->trouble;
}

static void begin_candidate(shrinker *s) {
    memcpy(s->candidate.cells, s->failure->failing.cells, cell_count(&s->candidate));
    s->candidate.ends = s->failure->failing.ends;
}

static uint8_t *flags_at(const test_case *c, toyshift_cell cell) {
    return &c->cells[(ptrdiff_t)cell.row * c->cols + cell.col];
}

typedef enum { OTHER_OUTPUT, TOO_LOW, RIGHT_NUMBER, TOO_HIGH } symptom;

static symptom symptom_of(const trial *t) {
    if (t->wrong_number != NO_NUMBER)
        return t->wrong_number < t->answer ? TOO_LOW : TOO_HIGH;
    return t->numbers[FIRST_NUMBER] == t->answer ? RIGHT_NUMBER : OTHER_OUTPUT;
}

static bool fails_alike(const failure *f, const test_case *c, const trial *t) {
    const trial *first = &f->trial;
    return t->verdict == first->verdict && t->ended == first->ended &&
           symptom_of(t) == symptom_of(first) && (!f->cause || shows_cause(f->cause, c, t));
}

/* Equal boards and boards without toys have mistakes of their own, so no other case becomes one. */
static bool is_of_the_same_sort(shrinker *s) {
    const int64_t answer = solve_case(s->judge, &s->candidate);
    return answer >= 0 && (answer == 0) == (s->failure->trial.answer == 0) &&
           toy_count(&s->candidate) > 0;
}

/* Keeps the candidate if it fails as the case does. */
static bool take_if_alike(shrinker *s) {
    failure *f = s->failure;
    snprintf(s->judge->phase, sizeof s->judge->phase, "%s; shrinking a case of %" PRId64 " toys",
             verdict_word(f->trial.verdict), toy_count(&f->failing));
    trial t;
    if (!is_of_the_same_sort(s) || !try_case(s->judge, &s->candidate, &t) ||
        !fails_alike(f, &s->candidate, &t))
        return false;
    const test_case old = f->failing;
    f->failing = s->candidate;
    f->trial = t;
    s->candidate = old;
    return true;
}

static bool still_fails(shrinker *s) {
    const bool taken = take_if_alike(s);
    s->failure->shrunk |= taken;
    return taken;
}

static void simplify_line_ends(shrinker *s) {
    begin_candidate(s);
    s->candidate.ends = PLAIN_LINES;
    if (s->failure->failing.ends != PLAIN_LINES && may_go_on(s))
        take_if_alike(s);
}

/* ---- Fewer toys ---- */

/* Pairs each toy with where a shortest plan takes it. */
static bool find_trips(shrinker *s) {
    toyshift_solver *solver = s->judge->solver;
    if (solve_case(s->judge, &s->failure->failing) < 0)
        return false;
    toyshift_status status = toyshift_plan(solver, TOYSHIFT_PATHS);
    for (toyshift_step step; status == TOYSHIFT_OK;)
        status = toyshift_next_step(solver, &step);
    if (status != TOYSHIFT_END)
        return check_status(s->judge, status);
    s->toys = toyshift_solver_result(solver)->toys;
    if (s->toys > 0)
        memcpy(s->trips, toyshift_plan_summary(solver)->toys,
               2 * (size_t)s->toys * sizeof *s->trips);
    return true;
}

/* Takes away `count` toys from `first_toy` on, and the ends of as many from `first_end` on. */
static bool fails_without(shrinker *s, int64_t first_toy, int64_t first_end, int64_t count) {
    begin_candidate(s);
    for (int64_t i = 0; i < count && first_toy + i < s->toys; i++) {
        *flags_at(&s->candidate, s->trips[2 * (first_toy + i)]) &= (uint8_t)~TOYSHIFT_START;
        *flags_at(&s->candidate, s->trips[2 * (first_end + i) + 1]) &= (uint8_t)~TOYSHIFT_TARGET;
    }
    return still_fails(s);
}

static bool remove_some_toys(shrinker *s) {
    if (!find_trips(s) || s->toys == 0)
        return false;
    for (int64_t count = (s->toys + 1) / 2; count > 0; count /= 2)
        for (int64_t first = 0; first < s->toys && may_go_on(s); first += count)
            if (fails_without(s, first, first, count))
                return true;
    for (int64_t toy = 0; toy < s->toys && s->toys <= MOST_TOYS_TO_PAIR_FREELY; toy++)
        for (int64_t end = 0; end < s->toys; end++)
            if (end != toy && may_go_on(s) && fails_without(s, toy, end, 1))
                return true;
    return false;
}

/* Taking toys away can get stuck where one of the traps that were still to come has fewer. */
static void try_later_cases(shrinker *s, const suite *cases) {
    for (uint64_t i = s->failure->index + 1; i < cases->fixed_count; i++) {
        fill_case(cases, i, &s->candidate);
        if (s->candidate.ends == s->failure->failing.ends &&
            toy_count(&s->candidate) < toy_count(&s->failure->failing) && may_go_on(s))
            still_fails(s);
    }
}

/* ---- Fewer moves ---- */

/* Moves a toy or a target to a free neighbour, if that lowers the answer. */
static bool fails_nearer(shrinker *s, toyshift_cell from, uint8_t mark, int64_t answer) {
    static const toyshift_cell steps[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    test_case *c = &s->candidate;
    for (size_t i = 0; i < COUNT(steps); i++) {
        const toyshift_cell to = {from.row + steps[i].row, from.col + steps[i].col};
        begin_candidate(s);
        const int blocking = mark | TOYSHIFT_WALL | (mark == TOYSHIFT_TARGET ? TOYSHIFT_EITHER : 0);
        if (to.row < 0 || to.row >= c->rows || to.col < 0 || to.col >= c->cols ||
            !(*flags_at(c, from) & mark) || *flags_at(c, to) & blocking || !may_go_on(s))
            continue;
        *flags_at(c, from) ^= mark;
        *flags_at(c, to) ^= mark;
        if (solve_case(s->judge, c) < answer && still_fails(s))
            return true;
    }
    return false;
}

static bool save_a_move(shrinker *s) {
    if (!find_trips(s))
        return false;
    const int64_t answer = toyshift_solver_result(s->judge->solver)->moves;
    for (int64_t i = 0; i < 2 * s->toys && may_go_on(s); i++)
        if (fails_nearer(s, s->trips[i], i % 2 ? TOYSHIFT_TARGET : TOYSHIFT_START, answer))
            return true;
    return false;
}

static void shrink_toys(shrinker *s, const suite *cases) {
    /* A case that barely passes a limit would show it only now and then. */
    const verdict v = s->failure->trial.verdict;
    const bool may_shorten = v != TIME_LIMIT && v != MEMORY_LIMIT;
    while (remove_some_toys(s)) {
    }
    try_later_cases(s, cases);
    while (may_shorten && (save_a_move(s) || remove_some_toys(s))) {
    }
}

void shrink(judge *j, const suite *cases, failure *f) {
    shrinker s = {j, f, new_case(f->failing.rows, f->failing.cols),
                  seconds_now() + budget_seconds + j->cpu_seconds,
                  calloc(2 * (size_t)f->toys + 1, sizeof *s.trips)};
    if (s.candidate.cells && s.trips) {
        simplify_line_ends(&s);
        shrink_toys(&s, cases);
    } else {
        j->trouble = report_no_memory();
    }
    free_case(&s.candidate);
    free(s.trips);
}
