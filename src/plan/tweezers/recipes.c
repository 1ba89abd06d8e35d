#include "plan/tweezers/recipes.h"

#include <float.h>
#include <stdlib.h>

static void play_fewest(ts_scratch *scratch, bool singly) {
    ts_simulation *sim = scratch->sim;
    sim->status = ts_shortest_begin(&scratch->shortest, scratch->flow, singly);
    while (scratch->shortest.traffic.left > 0 && !sim->dropped && !sim->status) {
        if (sim->script.capacity - sim->script.used < ts_script_pass(sim->board))
            ts_script_rewind(&sim->script);
        sim->status = ts_shortest_advance(&scratch->shortest);
    }
    sim->dropped |= sim->status != TOYSHIFT_OK;
}

/* ---- Estimates ----
 *
 * Each is meant to be below the recipe's cost wherever that could win, or is DBL_MAX if the recipe
 * does not apply. `view` has the lines along the recipe's axis. */

typedef double estimate(ts_scratch *scratch, const ts_view *view);

static double if_all_needed(ts_scratch *scratch, const ts_view *view) {
    (void)scratch;
    return view->sim->board->toys == view->sim->board->needs ? 0 : DBL_MAX;
}

/* A hold for each toy that must move. */
static double by_trips(ts_scratch *scratch, const ts_view *view) {
    return ts_price(view->sim, scratch->trips, (double)view->sim->fewest / scratch->trips,
                    scratch->trips);
}

/* The same, but a toy may fill a hole by pushing others on by one cell. */
static double by_hops(ts_scratch *scratch, const ts_view *view) {
    return ts_price(view->sim, scratch->trips, 1, scratch->trips);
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

/* A parallel step for each line and each line of targets. */
static double by_dealing(ts_scratch *scratch, const ts_view *view) {
    const ts_board *board = view->sim->board;
    const ts_extent targets = scratch->sites.targets[!view->axis];
    const double steps = view->line_count + targets.end - targets.first;
    const double held = board->toys / (double)view->sim->env->limit[TS_DEALT_SHARE];
    const bool all_traps =
        board->size - board->walls - board->trapless == view->length * view->line_count;
    return all_traps ? ts_price(view->sim, steps, 1, steps * held) : DBL_MAX;
}

/* Every ferry is full. Without lanes, the toys that begin on targets bar the way to as many holes.
 */
static double by_ferries(ts_scratch *scratch, const ts_view *view) {
    const ts_board *board = view->sim->board;
    const int32_t barred = ts_clamp(board->needs - scratch->trips, 0, scratch->trips);
    const double cells = (double)view->sim->fewest / scratch->trips;
    return ts_price(view->sim, (double)scratch->trips / view->length, cells, 0) +
           ts_price(view->sim, board->trapless ? 0 : barred, 1, scratch->trips);
}

/* ---- The table ---- */

typedef enum {
    REGULAR,  /* has the fewest moves, or fails */
    SWEEPS,   /* has the fewest moves, and can be made as it is handed out; see shortest.h */
    TRIPS,    /* the same, one toy at a time */
    HEURISTIC /* for time or loss only; whatever its parts leave undone is fetched */
} family;

typedef enum { NO_AXIS, BOTH_AXES, UNLIKE_AXES } axes_to_try;

typedef struct {
    int wins; /* the counter, which gives the recipe its name */
    family family;
    axes_to_try axes;
    estimate *estimate; /* NULL for none above 0 */
    ts_part *parts[4];
} recipe;

/* Bit k of the limit RECIPES is the switch of row k. */
// clang-format off
static const recipe recipes[] = {
    {TS_STRETCH_WINS,  REGULAR,   BOTH_AXES,   if_all_needed, {ts_stretch}},
    {TS_RANK_WINS,     REGULAR,   BOTH_AXES,   NULL,          {ts_pair_by_rank}},
    {TS_SWEEP_WINS,    SWEEPS,    NO_AXIS,     by_lines,      {NULL}},
    {TS_TRIP_WINS,     TRIPS,     NO_AXIS,     by_trips,      {NULL}},
    {TS_PARALLEL_WINS, HEURISTIC, UNLIKE_AXES, by_places,
     {ts_supply, ts_balance_lines, ts_gather, ts_settle}},
    {TS_DEAL_WINS,     HEURISTIC, UNLIKE_AXES, by_dealing,    {ts_deal, ts_gather, ts_settle}},
    {TS_COMPACT_WINS,  HEURISTIC, UNLIKE_AXES, by_misses,
     {ts_balance_lines, ts_gather, ts_settle}},
    {TS_FERRY_WINS,    HEURISTIC, BOTH_AXES,   by_ferries,    {ts_ferry}},
    {TS_FETCH_WINS,    HEURISTIC, NO_AXIS,     by_hops,       {NULL}},
};
// clang-format on

/* ---- Choosing ---- */

typedef struct {
    const recipe *recipe;
    const ts_sites *sites;
    int axis;
    double estimate;
} candidate;

typedef struct {
    ts_scratch *scratch;
    toyshift_aim aim;
    candidate list[2 * TS_AXES * TS_COUNT(recipes)]; /* by estimate, and then as in the table */
    int count;
    int64_t budget;   /* of searching; each recipe may spend half of what is left */
    bool has_default; /* that plan has been simulated */

    /* The best plan so far. */
    ts_choice *choice;
    const recipe *winner;
    bool default_leads;
    int64_t steps;
    double measure, cost;
} selection;

/* Whether either axis will do: they look alike to the toys and to the hardware, and the task is too
 * large and too easy for chance to favour one. */
static bool axes_are_alike(const ts_sites *sites) {
    const ts_view view = ts_view_along(sites, TS_ACROSS);
    const ts_lab *lab = &view.sim->lab;
    const ts_extent *targets = sites->targets;
    const int32_t *count = sites->count;
    const int64_t slack = count[TS_ACROSS] / view.sim->env->limit[TS_LINES_PER_SLACK];
    return sites->solid[TS_ACROSS] == sites->solid[TS_DOWN] && sites->board.walls == 0 &&
           lab->max_tones[0] == lab->max_tones[1] &&
           view.sim->fewest > view.sim->env->limit[TS_BOTH_AXES_MOVES] &&
           ts_has_plenty(&view, sites->board.toys, sites->board.needs) &&
           abs(count[TS_ACROSS] - count[TS_DOWN]) <= slack &&
           abs(targets[TS_ACROSS].first - targets[TS_DOWN].first) <= slack &&
           abs(targets[TS_ACROSS].end - targets[TS_DOWN].end) <= slack;
}

/* Plans with the fewest moves are made on the lattice only. */
static void list_candidates(selection *s, ts_sites *sites) {
    const ts_simulation *sim = s->scratch->sim;
    const bool for_moves = s->aim == TOYSHIFT_AIM_MOVES;
    if (!for_moves)
        ts_sites_survey(sites);
    s->scratch->sites = *sites;
    const int axes[] = {1, TS_AXES, axes_are_alike(sites) ? 1 : TS_AXES};
    for (const recipe *row = recipes; row < recipes + TS_COUNT(recipes); row++) {
        const bool is_on = sim->env->limit[TS_RECIPES] >> (row - recipes) & 1 &&
                           (row->family == HEURISTIC ? !for_moves : sites == &s->scratch->lattice);
        for (int axis = 0; is_on && axis < axes[row->axes]; axis++) {
            const ts_view view = ts_view_along(sites, axis);
            const bool is_estimated = row->estimate && (!for_moves || row->family == REGULAR);
            const candidate next = {row, sites, axis,
                                    is_estimated ? row->estimate(s->scratch, &view) : 0};
            int i = s->count++;
            for (; i > 0 && s->list[i - 1].estimate > next.estimate; i--)
                s->list[i] = s->list[i - 1];
            s->list[i] = next;
        }
    }
}

static double expected_defects(const ts_simulation *sim) {
    const double waited = ts_survives_wait(&sim->lab, sim->cost.time);
    double defects = 0;
    for (int32_t cell = 0; cell < sim->board->size; cell++)
        if (ts_needs_toy(sim->board->cells[cell])) {
            const double held = ts_survives_holds(&sim->lab, sim->toys[cell] - 1);
            const int32_t cells = sim->weights.move > 0 ? sim->carried[cell] : 0;
            defects += 1 - waited * (cells ? held * ts_survives_carry(&sim->lab, cells) : held);
        }
    return defects;
}

static void simulate(ts_scratch *scratch, const recipe *row, int axis) {
    const ts_simulation *sim = scratch->sim;
    for (size_t i = 0; i < TS_COUNT(row->parts) && row->parts[i] && !sim->dropped; i++)
        row->parts[i](scratch, axis);
    if (row->family == SWEEPS || row->family == TRIPS)
        play_fewest(scratch, row->family == TRIPS);
    else if (row->family == HEURISTIC && !sim->dropped)
        ts_fetch(scratch);
    sim->env->count[TS_SIMULATIONS] += row->family == HEURISTIC;
}

/* Only a sure bound may stop the default plan. It also wins a near tie, since the verifier's sums
 * are rounded in another order. Any other tie goes to the fewer steps. */
static void evaluate(selection *s, candidate next, bool is_default) {
    ts_simulation *sim = s->scratch->sim;
    const bool for_loss = s->aim == TOYSHIFT_AIM_LOSS;
    const double to_beat = s->measure * (1 + (is_default ? 1e-9 : s->default_leads ? -1e-9 : 0));
    const double margin = for_loss ? (double)sim->env->limit[TS_LOSS_MARGIN] / 100 : 1;
    s->scratch->sites = *next.sites;
    ts_simulation_reset(sim);
    sim->bound.time =
        for_loss ? ts_longest_wait(&sim->lab, to_beat / ts_max(sim->board->needs, 1)) : to_beat;
    sim->bound.total = is_default ? DBL_MAX : margin * s->cost;
    const int64_t share = sim->budget = s->budget / 2;
    simulate(s->scratch, next.recipe, next.axis);
    s->budget -= ts_min64(share - sim->budget, share);
    s->has_default |= is_default && (next.recipe->family == SWEEPS || !sim->dropped);

    const double measure = sim->dropped ? DBL_MAX
                           : for_loss   ? expected_defects(sim)
                                        : sim->cost.time;
    if (measure > to_beat || (measure == to_beat && !is_default && sim->steps >= s->steps))
        return;
    const ts_script spare = s->choice->script;
    *s->choice = (ts_choice){sim->script, next.recipe->family == TRIPS, sim->moves};
    sim->script = spare;
    s->winner = next.recipe;
    s->default_leads = is_default;
    s->steps = sim->steps;
    s->measure = measure;
    s->cost = sim->cost.total;
}

static void prepare_heuristics(selection *s) {
    ts_scratch *scratch = s->scratch;
    ts_simulation *sim = scratch->sim;
    const ts_board *board = sim->board;
    if (s->aim == TOYSHIFT_AIM_LOSS)
        sim->weights = ts_weights_for_loss(&sim->lab, board->needs);
    ts_simulation_reset(sim);
    const ts_faults faults = ts_count_faults(sim);
    scratch->trips = ts_max(faults.holes, faults.strays);
    scratch->fetching = ts_price(sim, 1, (double)sim->fewest / scratch->trips, 1);
    s->cost = 2 * scratch->fetching * scratch->trips; /* one toy at a time seldom costs more */
    /* A strip can have very many moves, but few lines to search among. */
    const int64_t most = (int64_t)board->size * ts_min(board->rows, board->cols) / 8;
    s->budget = sim->env->limit[TS_SEARCH_WORK] * (4 * board->size + ts_min64(sim->fewest, most));
}

toyshift_status ts_choose_plan(ts_scratch *scratch, toyshift_aim aim, ts_choice *choice) {
    ts_simulation *sim = scratch->sim;
    const bool for_moves = aim == TOYSHIFT_AIM_MOVES;
    selection s = {scratch, aim, .choice = choice, .measure = DBL_MAX / 2, .cost = DBL_MAX};
    /* Until a plan is kept, the choice is to make the fewest moves as they are handed out. */
    choice->script.rewound = true;
    choice->moves = sim->fewest;
    if (!for_moves)
        prepare_heuristics(&s);
    list_candidates(&s, &scratch->lattice);
    if (scratch->all_traps.board.trapless < scratch->lattice.board.trapless)
        list_candidates(&s, &scratch->all_traps);

    for (int i = 0; i < s.count && !sim->status && !(for_moves && s.winner); i++) {
        const candidate next = s.list[i];
        const bool is_default = !s.has_default && next.recipe->family <= SWEEPS;
        if (next.estimate == DBL_MAX || (!is_default && next.estimate > s.cost))
            continue;
        if (for_moves && next.recipe->family != REGULAR) {
            choice->singly = next.recipe->family == TRIPS;
            s.winner = next.recipe;
        } else {
            evaluate(&s, next, is_default);
        }
    }
    scratch->sites = scratch->lattice;
    if (s.winner)
        sim->env->count[s.winner->wins]++;
    return sim->status;
}
