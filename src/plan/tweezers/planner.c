/* The planner of tweezer steps. It hands out a script: all of a chosen plan, or one with the fewest
 * moves as that is made. */
#include "plan/planner.h"
#include "plan/tweezers/choice.h"

typedef struct {
    ts_simulation sim;
    ts_batch batch;
    ts_scratch scratch;
    ts_choice choice;
    int32_t cursor; /* in the simulation's script, of the next step to hand out */
} planning;

/* Two passes hold any regular plan, so the aim does not change which of those succeed. A `whole`
 * plan whose steps are cut into pieces takes entries in proportion to its moves. */
static void take_script(ts_script *script, ts_arena *arena, const ts_simulation *sim, bool whole) {
    const ts_board *board = sim->board;
    const int64_t pieces = ts_min64((int64_t)board->size * (board->rows + board->cols),
                                    sim->env->limit[TS_SCRIPT_ENTRIES]);
    script->capacity = 2 * ts_script_pass(sim) + (whole ? (int32_t)pieces : 0);
    script->entries = TS_TAKE(arena, script->capacity, toyshift_tone);
}

static void take_arrays(planning *p, ts_arena *arena, bool heuristic) {
    const ts_board *board = p->sim.board;
    ts_scratch *scratch = &p->scratch;
    p->sim.toys = TS_TAKE(arena, board->size, int32_t);
    take_script(&p->sim.script, arena, &p->sim, heuristic);
    ts_batch_take(&p->batch, arena, &p->sim);
    ts_sites_take(&scratch->lattice, arena, &p->batch);
    ts_sites_take(&scratch->all_traps, arena, &p->batch);
    ts_arena shared = *arena; /* no recipe has both the fewest moves and a heuristic part */
    ts_shortest_take(&scratch->shortest, arena, &p->batch);
    if (!heuristic)
        return;
    /* ts_fetch borrows the most lists of cells, and ts_gather the most of lines. */
    const int32_t pool = ts_max(5 * (board->size + 2), 10 * ts_max(board->rows, board->cols));
    scratch->pool.next = TS_TAKE(&shared, pool, int32_t);
    scratch->pool.end = scratch->pool.next ? scratch->pool.next + pool : NULL;
    ts_quotas_take(&scratch->quotas, &shared, board);
    ts_layout_take(&scratch->layout, &shared, board);
    arena->used = shared.used > arena->used ? shared.used : arena->used;
    int32_t *carried = TS_TAKE(arena, board->size, int32_t);
    p->sim.carried = p->sim.lab.site_loss > 0 ? carried : NULL;
    take_script(&p->choice.script, arena, &p->sim, true);
}

static toyshift_status begin(void *state, const ts_task *task, ts_plan *plan) {
    planning *p = state;
    const ts_board *board = task->board;
    plan->heuristic =
        task->aim.minimize == TOYSHIFT_AIM_TIME || task->aim.minimize == TOYSHIFT_AIM_LOSS;
    p->cursor = 0;
    p->choice = (ts_choice){0};
    p->scratch = (ts_scratch){.sim = &p->sim, .flow = task->flow, .sites.board = *board};
    p->sim = (ts_simulation){
        .env = task->env,
        .board = &p->scratch.sites.board,
        .lab = task->lab,
        .fewest = task->flow->moves,
        .stride = {1, board->cols},
        .length = {board->cols, board->rows},
    };
    if (plan->moves == 0)
        return TOYSHIFT_OK;
    ts_arena arena = {0};
    take_arrays(p, &arena, plan->heuristic);
    TS_TRY(ts_arena_open(task->env, task->memory, &arena));
    take_arrays(p, &arena, plan->heuristic);

    ts_sites_find(&p->scratch.lattice, board, true);
    ts_sites_find(&p->scratch.all_traps, board, false);
    TS_TRY(ts_choose_plan(&p->scratch, plan->heuristic ? task->aim.minimize : TOYSHIFT_AIM_MOVES,
                          &p->choice));
    plan->moves = p->choice.moves;
    if (p->choice.script.rewound) {
        p->scratch.sites = *p->choice.sites;
        ts_simulation_reset(&p->sim);
        return ts_shortest_begin(&p->scratch.shortest, task->flow, p->choice.reach);
    }
    p->sim.script = p->choice.script;
    p->scratch.shortest.traffic.left = 0;
    return TOYSHIFT_OK;
}

static toyshift_status next(void *state, toyshift_step *step) {
    planning *p = state;
    ts_script *script = &p->sim.script;
    while (p->cursor == script->used) {
        if (p->scratch.shortest.traffic.left == 0)
            return TOYSHIFT_END;
        ts_script_rewind(script);
        p->cursor = script->used;
        TS_TRY(ts_shortest_advance(&p->scratch.shortest));
    }
    p->cursor = ts_script_read(script, p->cursor, step);
    return TOYSHIFT_OK;
}

const ts_planner ts_tweezers_planner = {sizeof(planning), begin, next, NULL};
