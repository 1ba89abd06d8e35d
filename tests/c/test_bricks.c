/* The time-expanded network by itself, and its kernels for each instruction set. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for putenv */

#include "aims.h"
#include "plan/rounds/matching.h"
#include "plan/rounds/waves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 26 };

/* A network with no solution behind it, so that every matching begins from nothing. */
typedef struct {
    ts_board board;
    ts_solution solution;
    ts_traffic traffic;
    ts_meter meter;
    ts_network network;
    ts_waves waves;
    ts_schedule plan;
} rig;

static void open_rig(rig *r, ts_env *env, const toyshift_puzzle *puzzle) {
    *r = (rig){.meter = {.env = env, .budget = INT64_MAX, .stop_at = INFINITY}};
    assert_ok(ts_board_load(env, &r->board, puzzle, false));
    ts_traffic_take(&r->traffic, &(ts_arena){0}, &r->board);
    r->traffic.env = env;
    r->traffic.solution = &r->solution;
    r->network.meter = &r->meter;
    assert_ok(ts_network_begin(&r->network, &r->traffic, false));
}

static void close_rig(rig *r) {
    ts_env *env = r->meter.env;
    ts_schedule_free(env, &r->plan);
    ts_waves_free(env, &r->waves);
    ts_network_free(env, &r->network);
    ts_board_free(env, &r->board);
}

static toyshift_status match(rig *r, int32_t rounds, const int32_t *prices, const int32_t *tolls) {
    assert_ok(ts_expand_in_time(&r->network, rounds, TS_ANY_PARITY));
    if (prices)
        assert_ok(ts_potentials_from_tolls(&r->network, prices, tolls));
    assert_ok(ts_load_matching(&r->network, &(ts_schedule){0}));
    TS_TRY(ts_complete_matching(&r->network, &r->waves, INT64_MAX));
    assert_true(ts_matching_is_sound(&r->network));
    return ts_save_matching(&r->network, &r->plan);
}

/* Prices this far apart need more than 16 bits, and so do the distances that mend them. */
static void any_first_potentials_lead_to_the_cheapest_plan(void **state) {
    uint64_t seed = 1;
    for (int tested = 0; tested < 12;) {
        uint8_t cells[SIDE * SIDE];
        const toyshift_puzzle puzzle =
            tested % 2 ? roomy_puzzle(&seed, 17, cells) : shuffled_puzzle(&seed, 9, 11, cells);
        if (solved(SOLVER(0), &puzzle)->moves <= 0)
            continue;
        const answer right = proven(state, &puzzle, true, NO_DEADLINE);
        int32_t prices[SIDE * SIDE], tolls[SIDE * SIDE];
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            prices[cell] = (draw(&seed, 5) - 2) * 65536 + draw(&seed, 3);
            tolls[cell] = draw(&seed, 20) ? 0 : 65536;
        }
        rig r;
        open_rig(&r, env_of(SOLVER(0)), &puzzle);
        assert_ok(match(&r, (int32_t)right.rounds, prices, tested % 3 ? tolls : NULL));
        assert_true(r.waves.complete);
        assert_int_equal(ts_count_moves(&r.plan), right.moves);
        close_rig(&r);
        tested++;
    }
}

/* The one toy's whole trip is one augmenting path, whose labels need more than 16 bits. */
static void a_search_may_be_as_deep_as_its_limit(void **state) {
    enum { LENGTH = 70000 };
    static uint8_t cells[LENGTH];
    cells[0] = TOYSHIFT_START;
    cells[LENGTH - 1] = TOYSHIFT_TARGET;
    ts_env *env = env_of(SOLVER(0));
    env->limit[TS_DETOUR_LEVELS] = 0;
    rig r;
    open_rig(&r, env, &(toyshift_puzzle){1, LENGTH, cells, NULL});
    assert_ok(match(&r, LENGTH - 1, NULL, NULL));
    assert_int_equal(ts_count_moves(&r.plan), LENGTH - 1);
    assert_true(r.waves.level << TS_STEP_BITS > UINT16_MAX);

    env->limit[TS_MOST_LEVELS] = r.waves.level;
    assert_ok(match(&r, LENGTH - 1, NULL, NULL));
    assert_true(r.waves.complete);
    env->limit[TS_MOST_LEVELS]--;
    assert_int_equal(match(&r, LENGTH - 1, NULL, NULL), TOYSHIFT_TOO_LARGE);
    close_rig(&r);
}

/* The corridor passes each tile four times, far apart, and no brick is spent on the times between.
 */
static void bricks_follow_a_winding_corridor(void **state) {
    enum { ROWS = 7, COLS = 400, TRIP = 4 * (COLS - 1) + 6 };
    static uint8_t cells[ROWS][COLS];
    for (int row = 1; row < ROWS; row += 2) {
        memset(cells[row], TOYSHIFT_WALL, COLS);
        cells[row][row % 4 == 1 ? COLS - 1 : 0] = 0;
    }
    cells[0][0] = TOYSHIFT_START;
    cells[ROWS - 1][0] = TOYSHIFT_TARGET;
    rig r;
    open_rig(&r, env_of(SOLVER(0)), &(toyshift_puzzle){ROWS, COLS, cells[0], NULL});
    assert_ok(match(&r, TRIP, NULL, NULL));
    assert_int_equal(ts_count_moves(&r.plan), TRIP);
    assert_in_range(r.network.brick_end, 1, 2 * TRIP / TS_BRICK_LANES);
    close_rig(&r);
}

static int hash_bytes(void *context, const char *bytes, size_t size) {
    uint64_t *hash = context;
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ (uint8_t)bytes[i]) * UINT64_C(0x100000001b3);
    return 0;
}

/* Of the plans and proofs for some crowded boards, and of the work that they took. */
static uint64_t hash_of_plans(toyshift_solver *solver) {
    uint64_t hash = 1, seed = 1;
    int64_t pushes = 0;
    for (int i = 0; i < 12; i++) {
        uint8_t cells[SIDE * SIDE];
        const toyshift_puzzle puzzle = i % 4 == 0   ? generated("fill", SIDE, SIDE + 9, seed)
                                       : i % 4 == 1 ? generated("pack", SIDE + 9, SIDE, seed)
                                                    : door_puzzle(&seed, SIDE - 8, cells);
        if (solved(solver, &puzzle)->moves <= 0)
            continue;
        set_aim(solver, true, NO_DEADLINE);
        assert_ok(toyshift_set_option(solver, TOYSHIFT_NO_FOLLOWING, i % 3 == 0));
        assert_ok(toyshift_write(solver, TOYSHIFT_JSON, TOYSHIFT_ROUNDS, NULL, hash_bytes, &hash));
        pushes += env_of(solver)->count[TS_PUSHES];
    }
    assert_true(pushes > 10000);
    return hash + (uint64_t)pushes;
}

static void every_instruction_set_gives_the_same_bytes(void **state) {
    static char settings[][32] = {"TOYSHIFT_KERNELS=portable", "TOYSHIFT_KERNELS=neon",
                                  "TOYSHIFT_KERNELS=avx2", "TOYSHIFT_KERNELS=avx512"};
    uint64_t portable = 0;
    int sets = 0;
    for (size_t i = 0; i < COUNT(settings); i++) {
        assert_int_equal(putenv(settings[i]), 0);
        if (strcmp(toyshift_kernels(), strchr(settings[i], '=') + 1) != 0)
            continue;
        const uint64_t hash = hash_of_plans(SOLVER(0));
        portable = i == 0 ? hash : portable;
        assert_int_equal(hash, portable);
        sets++;
    }
#if defined(__linux__) && defined(__x86_64__)
    assert_int_equal(sets,
                     1 + !!__builtin_cpu_supports("avx2") + !!__builtin_cpu_supports("avx512dq"));
#elif defined(__linux__) && defined(__aarch64__)
    assert_int_equal(sets, 2);
#else
    assert_true(sets > 0);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(any_first_potentials_lead_to_the_cheapest_plan),
        SOLVER_TEST(a_search_may_be_as_deep_as_its_limit),
        SOLVER_TEST(bricks_follow_a_winding_corridor),
        SOLVER_TEST(every_instruction_set_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
