#include "plan/tweezers/choice.h"

#include <float.h>
#include <stdlib.h>

enum { TIME, LOSS, MEASURES };

typedef struct {
    const ts_recipe *recipe;
    const ts_sites *sites;
    int axis;
    double estimate;
} candidate;

/* The best plan so far by one measure. */
typedef struct {
    double measure[MEASURES]; /* its duration, and its expected defects */
    int64_t steps;
    double cost; /* under the weights of the measure by which it leads */
} leader;

typedef struct {
    ts_scratch *scratch;
    ts_choice *choice;
    const ts_recipe *winner; /* of the choice */
    int wanted;              /* the measure whose leader is the choice */
    leader best[MEASURES];
    ts_weights weights[MEASURES];
    const ts_sites *usual, *widest; /* for the default plan, and with all the traps */
    bool is_thorough; /* heuristics are tried everywhere, and at half their estimates */
    bool has_regular; /* so the default plan is not one of sweeps */
    bool is_done[TS_RECIPE_COUNT]; /* it has been entered, and would give the same plan */

    /* Of the search for one measure: */
    candidate list[2 * TS_AXES * TS_RECIPE_COUNT]; /* by estimate, and then as in the table */
    int count;
    int64_t budget; /* of searching; each recipe may spend half of what is left */
} selection;

/* ---- Simulating ---- */

/* A march goes far enough at a time to pay for its holds, and to end after a bounded number. */
static int32_t reach_of(const ts_scratch *scratch, const ts_recipe *row) {
    if (row->family != TS_MARCH)
        return row->family == TS_TRIPS ? 0 : INT32_MAX;
    const ts_simulation *sim = scratch->sim;
    const int64_t *limit = sim->env->limit;
    const double holds =
        (double)limit[TS_MARCH_CELLS] * ts_price(sim, 1, 0, (double)limit[TS_MARCH_TOYS]);
    int32_t reach = (int32_t)(1 + sim->fewest / scratch->trips / limit[TS_MARCH_HOLDS]);
    while (reach < sim->board->size && reach * ts_travel_time(&sim->lab, reach) < holds)
        reach *= 2;
    return reach;
}

static void play_fewest(ts_scratch *scratch, int32_t reach) {
    ts_simulation *sim = scratch->sim;
    sim->status = ts_shortest_begin(&scratch->shortest, scratch->flow, reach);
    while (scratch->shortest.traffic.left > 0 && !sim->dropped && !sim->status) {
        if (sim->script.capacity - sim->script.used < ts_script_pass(sim))
            ts_script_rewind(&sim->script);
        sim->status = ts_shortest_advance(&scratch->shortest);
    }
    sim->dropped |= sim->status != TOYSHIFT_OK;
}

static void simulate(ts_scratch *scratch, candidate next) {
    ts_simulation *sim = scratch->sim;
    const ts_recipe *row = next.recipe;
    scratch->sites = *next.sites;
    if (row->family == TS_HEURISTIC) {
        ts_search_work(sim, sim->board->size);
        sim->env->count[TS_SIMULATIONS]++;
    } else if (row->family != TS_REGULAR) {
        play_fewest(scratch, reach_of(scratch, row));
    }
    for (size_t i = 0; i < TS_COUNT(row->parts) && row->parts[i] && !sim->dropped; i++)
        row->parts[i](scratch, next.axis);
    if (row->family == TS_HEURISTIC && !sim->dropped)
        ts_fetch(scratch);
}

/* ---- The pool ---- */

/* Summed in the verifier's order, so that the two agree to the last bit. */
static double expected_defects(const ts_simulation *sim) {
    const double waited = ts_survives_wait(&sim->lab, sim->cost.time);
    double defects = 0, usual[64]; /* for so many holds, if carrying is safe */
    for (int holds = 0; holds < (int)TS_COUNT(usual); holds++)
        usual[holds] = ts_survives_tweezers(&sim->lab, holds, 0);
    for (int32_t cell = 0; cell < sim->board->size; cell++) {
        if (!ts_needs_toy(sim->board->cells[cell]))
            continue;
        const int32_t holds = sim->toys[cell] - 1, cells = sim->carried ? sim->carried[cell] : 0;
        const bool is_usual = cells == 0 && holds < (int)TS_COUNT(usual);
        defects +=
            1 - waited * (is_usual ? usual[holds] : ts_survives_tweezers(&sim->lab, holds, cells));
    }
    return defects;
}

/* A tie goes by the other measure, and then to the fewer steps. */
static bool beats(const leader *a, const leader *b, int measure) {
    if (a->measure[measure] != b->measure[measure])
        return a->measure[measure] < b->measure[measure];
    if (a->measure[!measure] != b->measure[!measure])
        return a->measure[!measure] < b->measure[!measure];
    return a->steps < b->steps;
}

static void keep_plan(selection *s, candidate next) {
    ts_simulation *sim = s->scratch->sim;
    const ts_script spare = s->choice->script;
    *s->choice =
        (ts_choice){sim->script, next.sites, reach_of(s->scratch, next.recipe), sim->moves};
    sim->script = spare;
    s->winner = next.recipe;
}

static void enter_plan(selection *s, candidate next) {
    const ts_simulation *sim = s->scratch->sim;
    leader plan = {{sim->cost.time, expected_defects(sim)}, sim->steps};
    for (int measure = 0; measure < MEASURES; measure++) {
        if (!beats(&plan, &s->best[measure], measure))
            continue;
        plan.cost =
            ts_weigh(s->weights[measure], sim->cost.time, (double)sim->held, (double)sim->moves);
        s->best[measure] = plan;
        if (measure == s->wanted)
            keep_plan(s, next);
    }
}

/* ---- Candidates ---- */

static bool is_on(const selection *s, const ts_recipe *row) {
    return s->scratch->sim->env->limit[TS_RECIPES] >> (row - ts_recipes) & 1;
}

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

/* Heuristics work on lines of targets, so they gain nothing if those are scattered thinly. */
static bool suits_heuristic(const selection *s, const ts_recipe *row, const ts_sites *sites) {
    const ts_board *board = &sites->board;
    const ts_extent across = sites->targets[TS_ACROSS], down = sites->targets[TS_DOWN];
    const int32_t box = (across.end - across.first) * (down.end - down.first);
    const bool in_maze = board->walls > board->toys + board->rows + board->cols;
    const unsigned needed =
        (in_maze ? TS_IN_MAZES : 0) | (sites != &s->scratch->lattice ? TS_OFF_LATTICE : 0);
    return (needed & row->tried) == needed &&
           box <= s->scratch->sim->env->limit[TS_SITES_PER_TARGET] * board->needs;
}

/* Along how many axes the recipe is worth trying. A march needs room or walls to gain anything. */
static int axes_to_try(const selection *s, const ts_recipe *row, const ts_sites *sites) {
    const ts_simulation *sim = s->scratch->sim;
    if (row->family == TS_MARCH)
        return sites == s->widest && !s->has_regular &&
               sim->fewest <= sim->env->limit[TS_MARCH_MOVES] * sites->board.size &&
               (sites != &s->scratch->lattice || sites->board.walls > 0);
    if (row->family != TS_HEURISTIC)
        return sites == s->usual && row->family != TS_REGULAR;
    if (s->budget / 2 < sites->board.size || !(s->is_thorough || suits_heuristic(s, row, sites)))
        return 0;
    const bool are_unlike = row->tried & TS_UNLIKE_AXES && !axes_are_alike(sites);
    return row->tried & TS_BOTH_AXES || are_unlike ? TS_AXES : 1;
}

static void list_candidates(selection *s, const ts_sites *sites) {
    s->scratch->sites = *sites;
    for (const ts_recipe *row = ts_recipes; row < ts_recipes + TS_RECIPE_COUNT; row++)
        for (int axis = 0; is_on(s, row) && axis < axes_to_try(s, row, sites); axis++) {
            const ts_view view = ts_view_along(sites, axis);
            const candidate next = {row, sites, axis,
                                    row->estimate ? row->estimate(s->scratch, &view) : 0};
            int i = s->count++;
            for (; i > 0 && s->list[i - 1].estimate > next.estimate; i--)
                s->list[i] = s->list[i - 1];
            s->list[i] = next;
        }
}

/* ---- Searching ---- */

/* The budget follows the moves and the cells. But long hauls, thin strips and empty space need no
 * searching. So a toy counts for no more moves than the crowd is wide, or than four times the
 * board is, and a move counts for only so many cells. */
static int64_t first_budget(const ts_scratch *scratch) {
    const ts_simulation *sim = scratch->sim;
    const ts_board *board = sim->board;
    const int64_t *limit = sim->env->limit;
    const int32_t width = ts_min(scratch->crowd, 4 * ts_min(board->rows, board->cols));
    return limit[TS_SEARCH_WORK] * (ts_min64(sim->fewest, (int64_t)board->toys * width) +
                                    ts_min64(board->size, limit[TS_CELLS_PER_MOVE] * sim->fewest));
}

static bool is_default(const selection *s, const ts_recipe *row) {
    return row->family == TS_SWEEPS && !s->has_regular;
}

/* Simulates a candidate for as long as it may win by the measure. The default plan is stopped only
 * once it is sure to lose. */
static void evaluate(selection *s, candidate next, int measure) {
    ts_simulation *sim = s->scratch->sim;
    const leader *best = &s->best[measure];
    const bool is_sure = is_default(s, next.recipe);
    bool *is_done = &s->is_done[next.recipe - ts_recipes];
    if (*is_done || next.estimate == DBL_MAX ||
        (!is_sure && next.estimate / (1 + s->is_thorough) > best->cost))
        return;
    ts_simulation_reset(sim);
    if (measure == LOSS) {
        const double chance = best->measure[LOSS] / ts_max(sim->board->needs, 1);
        const double margin = (double)sim->env->limit[TS_LOSS_MARGIN] / 100;
        sim->bound =
            (ts_cost){ts_longest_wait(&sim->lab, chance), is_sure ? DBL_MAX : margin * best->cost};
    } else {
        sim->bound.time = best->measure[TIME];
    }
    const int64_t share = sim->budget = s->budget / 2;
    simulate(s->scratch, next);
    s->budget -= ts_min64(share - sim->budget, share);
    *is_done = next.recipe->family < TS_MARCH && !sim->dropped;
    if (!sim->dropped)
        enter_plan(s, next);
}

static void search(selection *s, int measure) {
    ts_scratch *scratch = s->scratch;
    ts_simulation *sim = scratch->sim;
    sim->weights = s->weights[measure];
    scratch->fetching = ts_price(sim, 1, (double)sim->fewest / scratch->trips, 1);
    if (!s->winner) /* one toy at a time seldom costs more */
        s->best[measure].cost = 2 * scratch->fetching * scratch->trips;
    const int64_t least = s->widest != &scratch->lattice ? sim->env->limit[TS_LEAST_SEARCH] : 0;
    s->budget = first_budget(scratch) > least ? first_budget(scratch) : least;
    s->count = 0;
    ts_simulation_reset(sim);
    list_candidates(s, &scratch->lattice);
    if (s->widest != &scratch->lattice)
        list_candidates(s, s->widest);
    for (int i = 0; i < s->count && !sim->status; i++)
        if (!s->winner || !is_default(s, s->list[i].recipe))
            evaluate(s, s->list[i], measure);
}

/* Unless it came first, the default plan is left to the end. No other depends on it there, so it
 * may be stopped as soon as it loses by the measure that is wanted. */
static void choose_by_measure(selection *s, const ts_recipe *plain) {
    ts_scratch *scratch = s->scratch;
    while (scratch->crowd * scratch->crowd < scratch->sim->board->toys)
        scratch->crowd++;
    ts_sites_survey(&scratch->lattice);
    if (s->widest != &scratch->lattice)
        ts_sites_survey(&scratch->all_traps);
    search(s, LOSS);
    search(s, TIME);
    if (is_default(s, plain))
        evaluate(s, (candidate){plain, s->usual}, s->wanted);
}

/* Returns whether the choice is made: by the first plan if the aim is the moves, or by one that
 * leaves too little to gain. That has a step along each axis, with no more toys than must move. */
static bool try_regular(selection *s, bool for_moves) {
    ts_simulation *sim = s->scratch->sim;
    for (const ts_recipe *row = ts_recipes; row->family == TS_REGULAR; row++)
        for (int axis = 0; axis < TS_AXES && is_on(s, row); axis++) {
            const candidate next = {row, s->usual, axis};
            ts_simulation_reset(sim);
            simulate(s->scratch, next);
            if (sim->dropped)
                continue;
            if (!s->winner && (for_moves || (sim->steps <= TS_AXES &&
                                             sim->held <= sim->steps * s->scratch->trips))) {
                keep_plan(s, next);
                return true;
            }
            enter_plan(s, next);
            s->has_regular = true;
        }
    return false;
}

toyshift_status ts_choose_plan(ts_scratch *scratch, toyshift_aim aim, ts_choice *choice) {
    ts_simulation *sim = scratch->sim;
    const leader none = {{DBL_MAX, DBL_MAX}};
    selection s = {scratch, choice, NULL, aim == TOYSHIFT_AIM_LOSS ? LOSS : TIME, {none, none}};
    s.weights[LOSS] = ts_weights_for_loss(&sim->lab, sim->board->needs);
    const bool roomy = scratch->all_traps.board.trapless < scratch->lattice.board.trapless;
    s.widest = roomy ? &scratch->all_traps : &scratch->lattice;
    s.is_thorough = roomy && sim->board->size <= sim->env->limit[TS_THOROUGH_CELLS];
    /* The lattice keeps the lines of a step apart. But among walls, toys need every trap to wait
     * on, or they pass a narrow place one at a time. */
    s.usual = sim->board->walls > 0 ? s.widest : &scratch->lattice;

    /* Until a plan is kept, the choice is to make the fewest moves as they are handed out. */
    const ts_recipe *plain = ts_recipes;
    while (plain->family != TS_TRIPS && !(plain->family == TS_SWEEPS && is_on(&s, plain)))
        plain++;
    *choice = (ts_choice){choice->script, s.usual, reach_of(scratch, plain), sim->fewest};
    choice->script.rewound = true;
    if (aim != TOYSHIFT_AIM_MOVES) {
        ts_simulation_reset(sim);
        const ts_faults faults = ts_count_faults(sim);
        scratch->trips = ts_max(faults.holes, faults.strays);
    }
    if (!try_regular(&s, aim == TOYSHIFT_AIM_MOVES) && aim != TOYSHIFT_AIM_MOVES)
        choose_by_measure(&s, plain);
    sim->env->count[(s.winner ? s.winner : plain)->wins]++;
    return sim->status;
}
