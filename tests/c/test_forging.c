/* Forges plans on tiny boards, in every combination of steps, fields, proof and options, and holds
 * each verdict against a search over positions. A plan may pass only if it meets the caller's aim
 * and all that it states is true. If it is honest, it must pass. */
#include "positions.h"

#include <stdio.h>
#include <string.h>

enum { NONE = -1, MOST_SAMPLES = 24 };

/* Two toys that may go at once; a queue; a spare toy that trades moves for time; a step with room
 * for a detour; and a wall that makes it impossible. */
static const char *const puzzles[] = {"10\n00\n10\n\n01\n00\n01", "1100\n\n0011",
                                      "100\n011\n\n001\n??1", "100\n000\n\n010\n000", "1#0\n\n0#1"};

typedef struct {
    toyshift_aim minimize;
    int deadline;
    bool no_following;
    toyshift_kind kind;
    bool legal_only, answer_only;
} options;

static const options callers[] = {
    {0, NONE},
    {0, NONE, .kind = TOYSHIFT_MOVES},
    {0, NONE, true},
    {0, 0},
    {0, 2},
    {TOYSHIFT_AIM_TIME, NONE},
    {TOYSHIFT_AIM_TIME, 2},
    {TOYSHIFT_AIM_TIME, NONE, true},
    {TOYSHIFT_AIM_TIME, NONE, .kind = TOYSHIFT_TWEEZERS},
    {0, NONE, .legal_only = true},
    {0, 2, true, .legal_only = true},
    {0, NONE, .answer_only = true},
    {0, 2, .answer_only = true},
};

static const options stated_aims[] = {
    {0, NONE}, {TOYSHIFT_AIM_MOVES, NONE}, {TOYSHIFT_AIM_TIME, NONE}, {0, 0}, {0, 2}};

static const char *const statuses[] = {NULL, "optimal", "legal"};

/* The last is false on every board. Each of the others is true on some. */
static const char *const proofs[] = {
    NULL,
    "{\"gates\": [], \"prices\": [[0, 1, 0]]}",
    "{\"gates\": [], \"parity\": 0, \"prices\": [[0, 1, 0]]}",
    "{\"gates\": [], \"parity\": 1}",
    "{\"gates\": [[1, 0, 2]], \"prices\": [[0, 2, 1]]}",
    "{\"gates\": [[0, 9, 9]]}",
};

/* Fields whose truth does not depend on the aim. */
typedef enum {
    NO_ASIDE,
    TRUE_FEWEST,
    TRUE_REGION, /* where the puzzle is impossible */
    OTHER_STATUS,
    FIRST_FALSE_ASIDE,
    FALSE_FEWEST = FIRST_FALSE_ASIDE,
    FALSE_REGION,
    FALSE_HEIGHTS,
    FALSE_TOYS,
    ASIDES
} aside;

/* Steps, or a number alone if there is no kind. */
typedef struct {
    toyshift_kind kind;
    tiny_plan plan;
    int moves, makespan; /* `moves` is as stated */
    bool reaches[2];     /* the target in so many moves, by whether following is forbidden */
    char json[600];
} sample;

typedef struct {
    const sample *sample;
    options aim; /* as the file states it */
    int version, bound;
    const char *status, *proof;
    aside aside;
} forgery;

static searched search;
static int cost[2][HORIZON + 1], fewest; /* by the search, with NEVER for no plan */
static sample samples[MOST_SAMPLES];
static size_t sample_count;

#define APPEND(array, ...)                                                                         \
    snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

/* ---- Steps ---- */

static void spell_move(sample *s, int from, int to) {
    const int cols = search.puzzle.cols;
    if (s->kind == TOYSHIFT_TWEEZERS)
        APPEND(s->json, "{\"rows\": [%d], \"cols\": [%d], \"to_rows\": [%d], \"to_cols\": [%d]}",
               from / cols, from % cols, to / cols, to % cols);
    else
        APPEND(s->json, "[%d, %d, %d, %d]", from / cols, from % cols, to / cols, to % cols);
}

/* A plan of any other kind than rounds must have no toy follow another. */
static void add_sample(toyshift_kind kind, tiny_plan plan, int miscount) {
    assert_true(sample_count < MOST_SAMPLES);
    sample *s = &samples[sample_count++];
    const bool rounds = kind == TOYSHIFT_ROUNDS;
    *s = (sample){kind, plan};
    APPEND(s->json, ", \"kind\": \"%s\", \"plan\": [", toyshift_kind_name(kind));
    for (int time = 0; time < plan.rounds; time++) {
        const round_of_moves *round = &plan.round[time];
        APPEND(s->json, "%s", !rounds ? "" : time ? ", [" : "[");
        for (int i = 0; i < round->count; i++, s->moves++) {
            APPEND(s->json, "%s", (rounds ? i : s->moves) ? ", " : "");
            spell_move(s, round->from[i], round->to[i]);
            s->makespan = time + 1;
        }
        APPEND(s->json, "%s", rounds ? "]" : "");
    }
    APPEND(s->json, "]");
    s->moves += miscount;
    for (int spaced = 0; spaced < 2; spaced++)
        s->reaches[spaced] = !miscount && reaches_target(&search, &plan, spaced);
}

static void add_number(int moves) {
    samples[sample_count++] = (sample){.moves = moves};
}

/* Takes the last move back, and makes it again. */
static tiny_plan with_detour(tiny_plan plan) {
    const round_of_moves last = plan.round[plan.rounds - 1];
    plan.round[plan.rounds++] = (round_of_moves){1, {last.to[0]}, {last.from[0]}};
    plan.round[plan.rounds++] = (round_of_moves){1, {last.from[0]}, {last.to[0]}};
    return plan;
}

/* Puts off the first move, if it has company, and else waits. */
static tiny_plan with_delay(tiny_plan plan) {
    memmove(plan.round + 1, plan.round, (size_t)plan.rounds++ * sizeof *plan.round);
    plan.round[1].count = plan.round[0].count > 1;
    if (plan.round[1].count == 0)
        plan.round[1] = plan.round[0];
    plan.round[0].count--;
    memmove(plan.round[0].from, plan.round[0].from + 1, sizeof(int) * (MOST_TINY_CELLS - 1));
    memmove(plan.round[0].to, plan.round[0].to + 1, sizeof(int) * (MOST_TINY_CELLS - 1));
    return plan;
}

static void prepare(const char *puzzle) {
    search_positions(&search, parsed(puzzle));
    for (int i = 0; i < 2 * (HORIZON + 1); i++)
        cost[i % 2][i / 2] = cheapest(&search, i % 2, i / 2);
    fewest = cost[0][HORIZON];
    sample_count = 0;
    add_number(-1);
    add_number(fewest == NEVER ? 2 : fewest);
    if (fewest == NEVER) {
        add_sample(TOYSHIFT_ROUNDS, (tiny_plan){1, {{1, {0}, {1}}}}, 0);
        return;
    }
    const tiny_plan fastest = best_plan(&search, false, earliest(&search, false, NEVER));
    const tiny_plan spaced = best_plan(&search, true, earliest(&search, true, fewest));
    add_sample(TOYSHIFT_ROUNDS, fastest, 0);
    add_sample(TOYSHIFT_ROUNDS, spaced, 0);
    add_sample(TOYSHIFT_ROUNDS, with_delay(spaced), 0);
    add_sample(TOYSHIFT_ROUNDS, with_detour(spaced), 0);
    add_sample(TOYSHIFT_ROUNDS, fastest, 1);
    add_sample(TOYSHIFT_MOVES, spaced, 0);
    add_sample(TOYSHIFT_MOVES, with_detour(spaced), 0);
    add_sample(TOYSHIFT_TWEEZERS, with_detour(spaced), 0);
}

/* ---- What is true ---- */

static bool has_aim(options o) {
    return o.minimize == TOYSHIFT_AIM_TIME || o.deadline != NONE;
}

static toyshift_kind kind_asked(options o) {
    return o.kind ? o.kind : has_aim(o) || o.no_following ? TOYSHIFT_ROUNDS : TOYSHIFT_NO_PLAN;
}

static int least_rounds(bool spaced, int moves) {
    for (int rounds = 0; rounds <= HORIZON; rounds++)
        if (cost[spaced][rounds] < NEVER && cost[spaced][rounds] <= moves)
            return rounds;
    return NEVER;
}

/* The moves of the best plan of rounds for the aim, or -1. */
static int answer_for(options o) {
    int rounds = o.deadline == NONE ? HORIZON : o.deadline;
    if (o.minimize == TOYSHIFT_AIM_TIME)
        rounds = ts_min(rounds, least_rounds(o.no_following, NEVER));
    return cost[o.no_following][rounds] == NEVER ? -1 : cost[o.no_following][rounds];
}

static bool is_best(const sample *s, options o) {
    return s->moves == answer_for(o) && (o.minimize != TOYSHIFT_AIM_TIME || !s->kind ||
                                         s->makespan == least_rounds(o.no_following, NEVER));
}

/* Without following, a plan for time may be one round slower than the best. */
static bool meets_aim(const sample *s, options o) {
    if (!s->kind)
        return s->moves == answer_for(o) &&
               (s->moves == -1 || o.answer_only || !(kind_asked(o) || o.legal_only));
    if (o.answer_only || !s->reaches[o.no_following] ||
        (kind_asked(o) && kind_asked(o) != s->kind) ||
        (o.deadline != NONE && s->makespan > o.deadline))
        return false;
    if (o.legal_only || o.kind == TOYSHIFT_TWEEZERS)
        return true;
    return o.no_following && has_aim(o) ? s->makespan <= least_rounds(true, NEVER) + 1
                                        : is_best(s, o);
}

static bool agrees_on_aim(options stated, options o) {
    return (!stated.minimize && stated.deadline == NONE) || o.legal_only || o.answer_only ||
           ((stated.minimize == TOYSHIFT_AIM_TIME) == (o.minimize == TOYSHIFT_AIM_TIME) &&
            stated.deadline == o.deadline &&
            (!has_aim(o) || stated.no_following == o.no_following));
}

static bool has_true_bound(const forgery *f, options o) {
    const bool any_moves = o.minimize == TOYSHIFT_AIM_TIME || f->sample->moves < 0;
    return f->bound <= least_rounds(f->aim.no_following || o.no_following,
                                    any_moves ? NEVER : f->sample->moves);
}

static bool has_true_status(const forgery *f, options o) {
    if (!f->status)
        return true;
    /* Every sample of tweezers makes a detour. */
    return f->sample->moves >= 0 &&
           (strcmp(f->status, "legal") == 0 || o.legal_only ||
            (is_best(f->sample, o) && f->sample->kind != TOYSHIFT_TWEEZERS));
}

static bool has_true_aside(const forgery *f, options o) {
    if (f->aside == FALSE_TOYS)
        return o.answer_only; /* which vouches for no steps */
    return f->aside < FIRST_FALSE_ASIDE && (f->aside != TRUE_REGION || fewest == NEVER);
}

/* All but the bound, which may be left open. */
static bool deserves_to_pass(const forgery *f, options o) {
    const sample *s = f->sample;
    const bool keeps_rule =
        !f->aim.no_following || !s->kind || (s->reaches[true] && s->kind != TOYSHIFT_TWEEZERS);
    return meets_aim(s, o) && agrees_on_aim(f->aim, o) && keeps_rule && has_true_status(f, o) &&
           has_true_aside(f, o) && f->proof != proofs[COUNT(proofs) - 1];
}

/* ---- Asking the verifier ---- */

static const char *spell(const forgery *f) {
    static char json[1200];
    const int stated_fewest = (fewest == NEVER ? -1 : fewest) + (f->aside == FALSE_FEWEST);
    snprintf(json, sizeof json, "{\"moves\": %d%s", f->sample->moves, f->sample->json);
    if (f->aim.minimize)
        APPEND(json, ", \"minimize\": \"%s\"",
               f->aim.minimize == TOYSHIFT_AIM_TIME ? "time" : "moves");
    if (f->aim.deadline != NONE)
        APPEND(json, ", \"deadline\": %d", f->aim.deadline);
    if (f->aim.no_following)
        APPEND(json, ", \"following\": false");
    if (f->bound != NONE)
        APPEND(json, ", \"rounds_at_least\": %d", f->bound);
    if (f->status || f->aside == OTHER_STATUS)
        APPEND(json, ", \"status\": \"%s\"", f->status ? f->status : "solved");
    if (f->proof)
        APPEND(json, ", \"proof\": %s", f->proof);
    if (f->aside == TRUE_FEWEST || f->aside == FALSE_FEWEST)
        APPEND(json, ", \"fewest_moves\": %d", stated_fewest);
    if (f->aside == TRUE_REGION || f->aside == FALSE_REGION)
        APPEND(json, ", \"region\": {\"cell\": [0, 0], \"toys\": 1, \"needs\": 0, \"room\": %d}",
               f->aside == FALSE_REGION);
    if (f->aside == FALSE_TOYS)
        APPEND(json, ", \"toys\": [[0, 0, 0, 0]]");
    for (int cell = 0; f->aside == FALSE_HEIGHTS && cell < search.puzzle.rows * search.puzzle.cols;
         cell++)
        APPEND(json, "%s",
               !cell                       ? ", \"certificate\": [[0"
               : cell % search.puzzle.cols ? ", 0"
                                           : "], [0");
    APPEND(json, "%s", f->aside == FALSE_HEIGHTS ? "]]" : "");
    APPEND(json, f->version ? ", \"version\": %d}" : ", \"other\": %d}", f->version);
    return json;
}

static void set_options(toyshift_solver *solver, options o) {
    toyshift_reset_options(solver);
    assert_ok(toyshift_set_option(solver, TOYSHIFT_MINIMIZE, o.minimize));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_DEADLINE, o.deadline));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_NO_FOLLOWING, o.no_following));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_PLAN_KIND, o.kind));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_LEGAL_ONLY, o.legal_only));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_ANSWER_ONLY, o.answer_only));
}

/* NULL if the verifier refuses to judge. */
static const toyshift_report *verdict_on(toyshift_solver *solver, const char *json) {
    toyshift_reader *reader = toyshift_reader_from_memory("plan", json, strlen(json), NULL);
    const toyshift_report *report = NULL;
    const toyshift_status status = toyshift_verify_text(solver, &search.puzzle, reader, 1, &report);
    toyshift_reader_free(reader);
    assert_true(status == TOYSHIFT_OK || status == TOYSHIFT_INVALID);
    return status == TOYSHIFT_OK ? report : NULL;
}

static bool passes(const toyshift_report *report) {
    return report && (report->verdict == TOYSHIFT_OPTIMAL || report->verdict == TOYSHIFT_LEGAL);
}

static int passed, passed_with_proof;

static void try_forgery(toyshift_solver *solver, const forgery *f, const options *caller) {
    const options o = *caller;
    const char *json = spell(f);
    const toyshift_report *report = verdict_on(solver, json);
    const bool inexact = o.kind == TOYSHIFT_TWEEZERS || (o.no_following && has_aim(o));
    const bool true_bound = has_true_bound(f, o), deserves = deserves_to_pass(f, o);
    bool right = true;
    if (passes(report)) {
        const bool may_be_open =
            f->aim.no_following || o.no_following || o.legal_only || o.answer_only;
        const bool open = may_be_open && strstr(report->message, "neither proven nor refuted");
        const bool only_legal = f->sample->kind && (inexact || o.legal_only);
        right =
            deserves && (true_bound || open) && (report->verdict == TOYSHIFT_LEGAL) == only_legal;
        passed++;
        passed_with_proof += f->proof != NULL;
    } else if (!inexact) {
        right = !deserves || !true_bound || f->proof;
    }
    if (!right)
        fail_msg("caller %d, on a board of %dx%d: %s - %s\n%s", (int)(caller - callers),
                 search.puzzle.rows, search.puzzle.cols, report ? report->word : "refused",
                 report ? report->message : "", json);
}

/* Takes the next digit of a number that counts through every combination. */
static size_t choose(size_t *combination, size_t choices) {
    const size_t choice = *combination % choices;
    *combination /= choices;
    return choice;
}

static void try_aims_and_proofs(toyshift_solver *solver, const options *caller) {
    static const int bounds[] = {NONE, 1, 2, 3};
    for (size_t i = 0, rest = 0;; rest = ++i) {
        forgery f = {&samples[choose(&rest, sample_count)]};
        f.aim = stated_aims[choose(&rest, COUNT(stated_aims))];
        f.aim.no_following = choose(&rest, 2);
        f.status = statuses[choose(&rest, COUNT(statuses))];
        f.bound = bounds[choose(&rest, COUNT(bounds))];
        f.proof = proofs[choose(&rest, COUNT(proofs))];
        f.version = (int)(i / 7 % 4);
        if (rest > 0)
            return;
        try_forgery(solver, &f, caller);
    }
}

static void try_asides_and_versions(toyshift_solver *solver, const options *caller) {
    for (size_t i = 0, rest = 0;; rest = ++i) {
        forgery f = {&samples[choose(&rest, sample_count)], {0, NONE}, .bound = NONE};
        f.aim.no_following = choose(&rest, 2);
        f.aside = (aside)choose(&rest, ASIDES);
        f.version = (int)choose(&rest, 4);
        if (rest > 0)
            return;
        try_forgery(solver, &f, caller);
    }
}

static void only_what_is_true_passes(void **state) {
    for (size_t i = 0; i < COUNT(puzzles); i++) {
        prepare(puzzles[i]);
        for (const options *caller = callers; caller < callers + COUNT(callers); caller++) {
            set_options(SOLVER(0), *caller);
            try_aims_and_proofs(SOLVER(0), caller);
            try_asides_and_versions(SOLVER(0), caller);
        }
    }
    assert_true(passed > 5000 && passed_with_proof > 500);
}

static void our_own_plans_pass(void **state) {
    static text file;
    uint64_t seed = 31;
    for (size_t i = 0; i < 150 * COUNT(callers); i++) {
        uint8_t cells[5 * 5];
        options o = callers[i % COUNT(callers)];
        search.puzzle = random_puzzle(&seed, 1 + draw(&seed, 5), 1 + draw(&seed, 5), cells);
        if (o.answer_only || (o.no_following && o.deadline != NONE))
            continue;
        set_options(SOLVER(0), o);
        assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_CERTIFICATE, draw(&seed, 2)));
        solved(SOLVER(0), &search.puzzle);
        set_text(&file, "");
        assert_ok(toyshift_write(SOLVER(0), draw(&seed, 2) ? TOYSHIFT_JSON : TOYSHIFT_TEXT,
                                 kind_asked(o) ? kind_asked(o) : TOYSHIFT_PATHS, NULL, write_text,
                                 &file));
        for (int legal_only = 0; legal_only < 2; legal_only++) {
            o.legal_only = legal_only;
            set_options(SOLVER(1), o);
            const toyshift_report *report = verdict_on(SOLVER(1), file.bytes);
            if (!passes(report))
                fail_msg("%s\n%s", report ? report->message : "refused", file.bytes);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(only_what_is_true_passes),
        SOLVER_TEST(our_own_plans_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
