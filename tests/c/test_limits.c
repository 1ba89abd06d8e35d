/* Lowers each threshold, budget and fallback in turn, and then all at once, so that the code past
 * each one runs on small boards. Whatever comes out must still pass the verifier.
 *
 * A lowered limit must also be reached: it has to change what is written, what is counted, how
 * often progress is reported, or what is refused. */
#include "api/solver.h"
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
    toyshift_aim minimize;
} request;

static const request requests[] = {
    {TOYSHIFT_MOVES, TOYSHIFT_SPARE, 0},
    {TOYSHIFT_PATHS, TOYSHIFT_SPARE, 1},
    {TOYSHIFT_ROUNDS, TOYSHIFT_SPARE, 0},
    {TOYSHIFT_ROUNDS, TOYSHIFT_FEWEST_ROUNDS, 1},
    {TOYSHIFT_ROUNDS, TOYSHIFT_SPARE, 0, TOYSHIFT_AIM_TIME},
    {TOYSHIFT_ROUNDS, TOYSHIFT_DEADLINE, 6},
    {TOYSHIFT_ROUNDS, TOYSHIFT_NO_FOLLOWING, 1},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_MAX_TONES, 3},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_SPARE, 1},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_SPARE, 0, TOYSHIFT_AIM_TIME},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_MAX_TONES, 3, TOYSHIFT_AIM_TIME},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_MIN_SPACING, 3, TOYSHIFT_AIM_LOSS},
    {TOYSHIFT_TWEEZERS, TOYSHIFT_SPARE, 0, TOYSHIFT_AIM_LOSS},
};

typedef struct {
    toyshift_solver *solver, *verifier;
    const char *name;
    bool may_refuse;
    int refusals;
    uint64_t digest; /* of all that could be observed */
} trial;

static int observe(void *context, const char *bytes, size_t size) {
    trial *t = context;
    for (size_t i = 0; i < size; i++)
        t->digest = t->digest * 1000003 + (uint8_t)bytes[i] + 1;
    return 0;
}

static int observe_progress(void *context, const char *phase, double fraction) {
    (void)fraction;
    return observe(context, phase, 1);
}

static bool passes(trial *t, const toyshift_solver *solver, toyshift_status status) {
    if (status != TOYSHIFT_OK && (status != TOYSHIFT_TOO_LARGE || !t->may_refuse))
        fail_msg("%s: %s", t->name, toyshift_solver_error(solver)->message);
    t->refusals += status != TOYSHIFT_OK;
    observe(t, (const char *)solver->env.count, sizeof solver->env.count);
    observe(t,
            (const char[]){(char)status,
                           (char)(solver->planning && solver->replay.position.has_blocked)},
            2);
    return status == TOYSHIFT_OK;
}

static void check_plan(trial *t, const toyshift_puzzle *puzzle, toyshift_kind kind) {
    static text file;
    set_text(&file, "");
    if (!passes(t, t->solver, toyshift_solve(t->solver, puzzle)) ||
        !passes(t, t->solver,
                toyshift_write(t->solver, TOYSHIFT_TEXT, kind, NULL, write_text, &file)))
        return;
    observe(t, file.bytes, file.size);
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
        set_on_both(t, TOYSHIFT_MINIMIZE, requests[i].minimize);
        assert_ok(toyshift_set_option(t->verifier, TOYSHIFT_PLAN_KIND, requests[i].kind));
        check_plan(t, puzzle, requests[i].kind);
        set_on_both(t, option, (int64_t)toyshift_describe_option(option)->first);
    }
    set_on_both(t, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_UNSTATED);
    for (toyshift_format format = TOYSHIFT_SVG; format <= TOYSHIFT_HTML; format++)
        if (toyshift_solver_result(t->solver))
            passes(t, t->solver,
                   toyshift_write(t->solver, format, TOYSHIFT_PATHS, NULL, observe, t));
}

/* The same board with heaps of toys, whose answer the library checks. */
static void check_counts(trial *t, const toyshift_puzzle *puzzle) {
    int64_t start[24 * 24], target[24 * 24];
    uint8_t walls[24 * 24];
    for (int32_t i = 0; i < puzzle->rows * puzzle->cols; i++) {
        start[i] = puzzle->cells[i] & TOYSHIFT_START ? 1000 + i : 0;
        target[i] = puzzle->cells[i] & TOYSHIFT_TARGET ? 1000 - i : 0;
        walls[i] = puzzle->cells[i] & TOYSHIFT_WALL;
    }
    const toyshift_counts counts = {puzzle->rows, puzzle->cols, start, target, walls};
    set_on_both(t, TOYSHIFT_SPARE, 1);
    passes(t, t->solver, toyshift_transport(t->solver, &counts));
    set_on_both(t, TOYSHIFT_SPARE, 0);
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

/* A crowd that queues for many rounds. */
static toyshift_puzzle through_a_door(void) {
    enum { SIDE = 24, CROWD = 3 };
    static uint8_t cells[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++) {
        cells[row * SIDE + SIDE / 2] = row == SIDE / 2 ? 0 : TOYSHIFT_WALL;
        for (int col = 0; col < CROWD && row < SIDE - 2; col++) {
            cells[row * SIDE + col] = TOYSHIFT_START;
            cells[row * SIDE + SIDE - 1 - col] = TOYSHIFT_TARGET;
        }
    }
    return (toyshift_puzzle){SIDE, SIDE, cells};
}

static void check_puzzles(trial *t, uint64_t seed, int count) {
    static const char *const families[] = {"fill", "haul", "rooms", "sparse", "snake", "pack"};
    toyshift_set_progress(t->solver, observe_progress, t);
    env_of(t->solver)->work = 0;
    assert_ok(toyshift_set_option(t->solver, TOYSHIFT_CERTIFICATE, 1));
    for (int i = 0; i < count; i++) {
        uint8_t cells[24 * 24];
        const int32_t rows = 1 + draw(&seed, 24), cols = 1 + draw(&seed, 24);
        const toyshift_puzzle puzzle =
            i < (int)COUNT(families) ? generated(families[i], 17 + rows / 8, 17 + cols / 8, seed)
                                     : random_puzzle(&seed, rows, cols, cells);
        check_puzzle(t, &puzzle);
        check_counts(t, &puzzle);
    }
    const toyshift_puzzle door = through_a_door();
    check_puzzle(t, &door);
    for (int packed = 0; packed < 2; packed++) {
        const toyshift_puzzle array = generated(packed ? "pack" : "fill", 20, 24, 1);
        check_puzzle(t, &array);
    }
    check_reading(t);
}

static void set_limit(const trial *t, size_t index, int64_t value) {
    env_of(t->solver)->limit[index] = env_of(t->verifier)->limit[index] = value;
}

/* Each first limit only matters on these boards once the second is lowered too. */
static const int companions[][2] = {
    {TS_FIGURE_SIDE, TS_FIGURE_BLOCKS},       {TS_FIGURE_TOYS, TS_FIGURE_BLOCKS},
    {TS_FIGURE_ENDS, TS_FIGURE_BLOCKS},       {TS_FIGURE_MOVES, TS_FIGURE_BLOCKS},
    {TS_FIGURE_BLOCKS, TS_FIGURE_SIDE},       {TS_LAYER_CREDIT, TS_LAYER_FAILURES},
    {TS_LINES_PER_SLACK, TS_BOTH_AXES_MOVES}, {TS_BEHIND_WEIGHT, TS_POLL_WORK},
};

/* These choose other instructions for the same work, so there is nothing to observe. No
 * script overflows on boards this small; test_tweezers.c has one that does. */
static bool is_unobservable(size_t limit) {
    return limit == TS_SCRIPT_ENTRIES || limit == TS_VECTOR_CELLS || limit == TS_PREFETCH_CELLS;
}

static uint64_t digest_of(trial t) {
    check_puzzles(&t, 1, 12);
    if (t.may_refuse && t.refusals == 0)
        fail_msg("%s refused nothing", t.name);
    return t.digest;
}

static void each_limit_is_reached(void **state) {
    const trial usual = {SOLVER(0), SOLVER(1), "the usual limits"};
    const uint64_t usual_digest = digest_of(usual);
    int unreached = 0;
    for (size_t i = 0; i < COUNT(limits); i++) {
        const trial t = {SOLVER(0), SOLVER(1), limits[i].name, limits[i].effect == REFUSES};
        size_t companion = i;
        for (size_t j = 0; j < COUNT(companions); j++)
            companion = companions[j][0] == (int)i ? (size_t)companions[j][1] : companion;
        set_limit(&t, companion, limits[companion].lowered);
        const uint64_t before = companion == i ? usual_digest : digest_of(usual);
        set_limit(&t, i, limits[i].lowered);
        if (digest_of(t) == before && !is_unobservable(i)) {
            print_error("%s was not reached\n", t.name);
            unreached++;
        }
        set_limit(&t, i, limits[i].usual);
        set_limit(&t, companion, limits[companion].usual);
    }
    assert_int_equal(digest_of(usual), usual_digest);
    assert_int_equal(unreached, 0);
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
        SOLVER_TEST(each_limit_is_reached),
        SOLVER_TEST(all_fallbacks_work_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
