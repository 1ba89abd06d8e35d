/* Lowers each threshold, budget and fallback in turn, and then all at once, so that the code past
 * each one runs on small boards. Whatever comes out must still pass the verifier. */
#include "support.h"

enum { FALLS_BACK, REFUSES };

#define ROW(name, usual, lowered, effect) {#name, usual, lowered, effect},
static const struct {
    const char *name;
    int64_t usual, lowered;
    int effect;
} limits[] = {TS_LIMITS(ROW)};

typedef struct {
    toyshift_kind kind;
    toyshift_option option;
    int64_t value;
} request;

static const request requests[] = {
    {TOYSHIFT_MOVES, TOYSHIFT_SPARE, 0},
    {TOYSHIFT_PATHS, TOYSHIFT_SPARE, 1},
    {TOYSHIFT_ROUNDS, TOYSHIFT_SPARE, 0},
    {TOYSHIFT_ROUNDS, TOYSHIFT_FEWEST_ROUNDS, 1},
    {TOYSHIFT_ROUNDS, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_TIME},
    {TOYSHIFT_ROUNDS, TOYSHIFT_DEADLINE, 6},
    {TOYSHIFT_ROUNDS, TOYSHIFT_NO_FOLLOWING, 1},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_MAX_TONES, 3},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_SPARE, 1},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_TIME},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_LOSS},
};

typedef struct {
    toyshift_solver *solver, *verifier;
    const char *name;
    bool may_refuse;
    int refusals;
} trial;

static int discard(void *context, const char *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return 0;
}

static bool passes(trial *t, const toyshift_solver *solver, toyshift_status status) {
    if (status != TOYSHIFT_OK && (status != TOYSHIFT_TOO_LARGE || !t->may_refuse))
        fail_msg("%s: %s", t->name, toyshift_solver_error(solver)->message);
    t->refusals += status != TOYSHIFT_OK;
    return status == TOYSHIFT_OK;
}

static void check_plan(trial *t, const toyshift_puzzle *puzzle, toyshift_kind kind) {
    static text file;
    set_text(&file, "");
    if (!passes(t, t->solver, toyshift_solve(t->solver, puzzle)) ||
        !passes(t, t->solver,
                toyshift_write(t->solver, TOYSHIFT_TEXT, kind, NULL, write_text, &file)))
        return;
    toyshift_reader *reader = toyshift_reader_new("plan", read_text, &file, NULL);
    const toyshift_report *report = NULL;
    if (passes(t, t->verifier, toyshift_verify_text(t->verifier, puzzle, reader, 1, &report)) &&
        report->verdict != TOYSHIFT_OPTIMAL &&
        (report->verdict != TOYSHIFT_LEGAL || kind != TOYSHIFT_TWEEZERS))
        fail_msg("%s: %s - %s", t->name, report->word, report->message);
    toyshift_reader_free(reader);
}

static void set_on_both(const trial *t, toyshift_option option, int64_t value) {
    assert_ok(toyshift_set_option(t->solver, option, value));
    assert_ok(toyshift_set_option(t->verifier, option, value));
}

static void check_puzzle(trial *t, const toyshift_puzzle *puzzle) {
    for (size_t i = 0; i < COUNT(requests); i++) {
        const toyshift_option option = requests[i].option;
        set_on_both(t, option, requests[i].value);
        check_plan(t, puzzle, requests[i].kind);
        set_on_both(t, option, (int64_t)toyshift_describe_option(option)->first);
    }
    for (toyshift_format format = TOYSHIFT_SVG; format <= TOYSHIFT_HTML; format++)
        if (toyshift_solver_result(t->solver))
            passes(t, t->solver,
                   toyshift_write(t->solver, format, TOYSHIFT_PATHS, NULL, discard, NULL));
}

static void check_reading(trial *t) {
    toyshift_reader *reader = toyshift_reader_from_memory("boards", "100\n\n001", 8, NULL);
    ts_env *env = (ts_env *)reader;
    for (int i = 0; i < TS_LIMIT_COUNT; i++)
        env->limit[i] = env_of(t->solver)->limit[i];
    toyshift_puzzle puzzle;
    passes(t, t->solver, toyshift_read_puzzle(reader, NULL, &puzzle));
    toyshift_reader_free(reader);
}

static void check_puzzles(trial *t, uint64_t seed, int count) {
    static const char *const families[] = {"fill", "haul", "rooms", "sparse", "snake", "pack"};
    check_reading(t);
    assert_ok(toyshift_set_option(t->solver, TOYSHIFT_CERTIFICATE, 1));
    for (int i = 0; i < count; i++) {
        uint8_t cells[24 * 24];
        const int32_t rows = 1 + draw(&seed, 24), cols = 1 + draw(&seed, 24);
        const toyshift_puzzle puzzle =
            i < (int)COUNT(families) ? generated(families[i], 17 + rows / 8, 17 + cols / 8, seed)
                                     : random_puzzle(&seed, rows, cols, cells);
        check_puzzle(t, &puzzle);
    }
}

static void set_limit(const trial *t, size_t index, int64_t value) {
    env_of(t->solver)->limit[index] = env_of(t->verifier)->limit[index] = value;
}

static void each_limit_can_be_crossed(void **state) {
    for (size_t i = 0; i < COUNT(limits); i++) {
        trial t = {SOLVER(0), SOLVER(1), limits[i].name, limits[i].effect == REFUSES};
        assert_true(limits[i].lowered != limits[i].usual);
        set_limit(&t, i, limits[i].lowered);
        check_puzzles(&t, i, 16);
        set_limit(&t, i, limits[i].usual);
        if (t.may_refuse && t.refusals == 0)
            fail_msg("%s refused nothing", t.name);
    }
}

static void all_fallbacks_work_together(void **state) {
    trial t = {SOLVER(0), SOLVER(1), "the usual limits"};
    check_puzzles(&t, 100, 100);
    t.name = "every fallback";
    for (size_t i = 0; i < COUNT(limits); i++)
        if (limits[i].effect == FALLS_BACK)
            set_limit(&t, i, limits[i].lowered);
    check_puzzles(&t, 100, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(each_limit_can_be_crossed),
        SOLVER_TEST(all_fallbacks_work_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
