#include "plan/tweezers/recipes.h"

#include <float.h>

/* ---- Estimates ----
 *
 * Each is meant to be below the recipe's cost wherever that could win, or is DBL_MAX if the recipe
 * does not apply. `view` has the lines along the recipe's axis. */

/* A hold for each toy that must move. */
static double by_trips(ts_scratch *scratch, const ts_view *view) {
    return ts_price(view->sim, scratch->trips, (double)view->sim->fewest / scratch->trips,
                    scratch->trips);
}

/* The same, but a toy may fill a hole by pushing others on by one cell. That gains little on trips
 * that are longer than a row of all the toys. */
static double by_hops(ts_scratch *scratch, const ts_view *view) {
    const bool are_long = view->sim->fewest / scratch->trips > view->sim->board->toys;
    return are_long ? DBL_MAX : ts_price(view->sim, scratch->trips, 1, scratch->trips);
}

/* A hold for each line, as far as the toys go on average. */
static double by_lines(ts_scratch *scratch, const ts_view *view) {
    const double cells = 1 + (double)view->sim->fewest / view->sim->board->toys;
    return ts_price(view->sim, ts_min(view->line_count, scratch->trips), cells, scratch->trips);
}

/* The same, or less if few toys have to change their line and parallel steps do the rest. */
static double by_misses(ts_scratch *scratch, const ts_view *view) {
    const int32_t missed = ts_quotas_count(&scratch->quotas, &scratch->sites, view->axis);
    const double holds = missed / (double)view->sim->env->limit[TS_MISSES_PER_HOLD];
    const double cost = ts_price(view->sim, holds + view->length / 2.0, 1, scratch->trips);
    return cost < by_lines(scratch, view) ? cost : by_lines(scratch, view);
}

/* Half of the moves are made a place at a time, by at most all the toys together. */
static double by_places(ts_scratch *scratch, const ts_view *view) {
    const ts_view across = ts_view_along(&scratch->sites, !view->axis);
    const double held = (double)view->sim->fewest / 2 / ts_max(ts_pitch(&across), 1);
    return ts_price(view->sim, held / view->sim->board->toys, ts_pitch(&across), held);
}

/* A parallel step for each line in use and each line of targets. */
static double by_dealing(ts_scratch *scratch, const ts_view *view) {
    const ts_board *board = view->sim->board;
    const ts_extent targets = scratch->sites.targets[!view->axis];
    const int32_t steps = scratch->lattice.count[!view->axis] + targets.end - targets.first;
    const double held = board->toys / (double)view->sim->env->limit[TS_DEALT_SHARE];
    const bool all_traps =
        board->size - board->walls - board->trapless == view->length * view->line_count;
    return all_traps ? ts_price(view->sim, steps, 1, ts_min(steps, scratch->crowd) * held)
                     : DBL_MAX;
}

/* Every ferry takes a line from a crowd that is twice as wide as a square. Without lanes, the toys
 * that begin on targets bar the way to as many holes. */
static double by_ferries(ts_scratch *scratch, const ts_view *view) {
    const ts_board *board = view->sim->board;
    const int32_t barred = ts_clamp(board->needs - scratch->trips, 0, scratch->trips);
    const double cells = (double)view->sim->fewest / scratch->trips;
    const int32_t load = ts_min(view->length, 2 * scratch->crowd);
    return ts_price(view->sim, (double)scratch->trips / load, cells, 0) +
           ts_price(view->sim, board->trapless ? 0 : barred, 1, scratch->trips);
}

/* ---- The table ---- */

// clang-format off
const ts_recipe ts_recipes[TS_RECIPE_COUNT] = {
    {TS_STRETCH_WINS,  TS_REGULAR,   0, NULL, {ts_stretch}},
    {TS_RANK_WINS,     TS_REGULAR,   0, NULL, {ts_pair_by_rank}},
    {TS_SWEEP_WINS,    TS_SWEEPS,    0, by_lines},
    {TS_TRIP_WINS,     TS_TRIPS,     0, by_trips},
    {TS_MARCH_WINS,    TS_MARCH},
    {TS_PARALLEL_WINS, TS_HEURISTIC, TS_UNLIKE_AXES | TS_OFF_LATTICE, by_places,
                                     {ts_supply, ts_balance_lines, ts_gather, ts_settle}},
    {TS_DEAL_WINS,     TS_HEURISTIC, TS_UNLIKE_AXES | TS_OFF_LATTICE, by_dealing,
                                     {ts_deal, ts_gather, ts_settle}},
    {TS_COMPACT_WINS,  TS_HEURISTIC, TS_UNLIKE_AXES, by_misses,
                                     {ts_balance_lines, ts_gather, ts_settle}},
    {TS_FERRY_WINS,    TS_HEURISTIC, TS_BOTH_AXES | TS_OFF_LATTICE | TS_IN_MAZES, by_ferries,
                                     {ts_ferry}},
    {TS_FETCH_WINS,    TS_HEURISTIC, 0, by_hops},
};
// clang-format on
