#include "verify/replay.h"

#include <inttypes.h>

static void take_position(ts_position *position, ts_arena *arena) {
    const ts_board *board = position->board;
    position->toy_on = TS_TAKE(arena, board->size, int32_t);
    position->toys = TS_TAKE(arena, 2 * board->size + 2, toyshift_cell);
    position->heading = TS_TAKE(arena, board->size, int8_t);
    position->tally = TS_TAKE(arena, board->size, int64_t);
    position->carried = TS_TAKE(arena, board->size, int64_t);
    position->lines = TS_TAKE(arena, board->rows + board->cols, int32_t);
    position->loaded = TS_TAKE(arena, board->cols, int32_t);
    for (int axis = 0; axis < TS_AXES; axis++)
        position->blocked[axis] = ts_bitset_take(arena, board->size);
}

static void place_toys(ts_position *position) {
    const ts_board board = *position->board;
    int32_t *restrict toy_on = position->toy_on;
    toyshift_cell *restrict toys = position->toys;
    ptrdiff_t toy = 0;
    for (int32_t row = 0, cell = 0; row < board.rows; row++)
        for (int32_t col = 0; col < board.cols; col++, cell++) {
            toys[2 * toy] = (toyshift_cell){row, col};
            toy += board.cells[cell] & TOYSHIFT_START;
        }
    for (toy = 0; board.order && toy < board.toys; toy++)
        toys[2 * toy] = ts_cell_at(&board, board.order[toy]);
    for (int32_t cell = 0; cell < board.size; cell++)
        toy_on[cell] = board.cells[cell] == TOYSHIFT_WALL ? TS_WALL_CELL : TS_EMPTY_CELL;
    for (toy = 0; toy < board.toys; toy++) {
        toys[2 * toy + 1] = toys[2 * toy];
        toy_on[ts_index_of(&board, toys[2 * toy])] = (int32_t)toy;
    }
    memset(position->heading, 0, (size_t)board.toys);
    if (position->lab.site_loss > 0)
        memset(position->carried, 0, (size_t)board.toys * sizeof *position->carried);
}

toyshift_status ts_replay_begin(ts_replay *replay, ts_env *env, const ts_plan *plan, ts_lab lab,
                                bool own) {
    ts_position *position = &replay->position;
    replay->env = env;
    replay->plan = plan;
    replay->own = own;
    replay->ended = false;
    ts_finding_reset(&replay->finding);
    *position =
        (ts_position){plan->board, &replay->finding,       lab,
                      plan,        plan->aim.no_following, .long_leg = env->limit[TS_LONG_LEG]};
    ts_arena arena = {0};
    take_position(position, &arena);
    TS_TRY(ts_arena_open(env, &replay->memory, &arena));
    take_position(position, &arena);
    TS_TRY(ts_reserve(env, &replay->leg_memory, TS_BYTES(plan->board->size + 1, ts_leg)));
    position->legs = replay->leg_memory.data;
    position->summary.toys = position->toys;
    place_toys(position);
    return TOYSHIFT_OK;
}

/* ---- The end ---- */

static bool ends_wrong(const ts_position *position, int32_t cell) {
    const uint8_t flags = position->board->cells[cell];
    return ((position->toy_on[cell] >= 0) != ((flags & TOYSHIFT_TARGET) != 0)) &
           !(flags & TOYSHIFT_EITHER);
}

static bool check_target(ts_position *position) {
    int32_t wrong = 0, index = 0;
    for (int32_t cell = 0; cell < position->board->size; cell++)
        wrong += ends_wrong(position, cell);
    if (wrong == 0)
        return true;
    while (!ends_wrong(position, index))
        index++;
    const toyshift_cell cell = ts_cell_at(position->board, index);
    return ts_find(position->finding, TOYSHIFT_INCOMPLETE, "%s must end %s",
                   ts_spell_place(position->plan->notation, cell).text,
                   position->toy_on[index] >= 0 ? "empty, but has a toy"
                                                : "with a toy, but is empty");
}

static bool keeps_tally(const ts_kind *kind) {
    return kind->in_rounds || kind->shape == TS_TONES;
}

/* Defects are summed by cell, as the planner sums them, so that the two agree to the last bit. */
static void sum_tallies(ts_position *position, const ts_kind *kind) {
    const ts_board *board = position->board;
    const ts_lab *lab = &position->lab;
    toyshift_summary *summary = &position->summary;
    for (ptrdiff_t toy = 0; kind->in_rounds && toy < board->toys; toy++)
        summary->sum_of_costs += position->tally[toy];
    const double waited = ts_survives_wait(lab, summary->duration);
    for (int32_t cell = 0; kind->shape == TS_TONES && cell < board->size; cell++) {
        const int32_t toy = position->toy_on[cell];
        if (!(board->cells[cell] & TOYSHIFT_TARGET) || toy < 0)
            continue;
        const int64_t carried = lab->site_loss > 0 ? position->carried[toy] : 0;
        summary->expected_defects +=
            1 - waited * ts_survives_tweezers(lab, position->tally[toy], carried);
    }
}

static bool finish(ts_replay *replay) {
    ts_position *position = &replay->position;
    const ts_kind *kind = ts_kind_of(replay->plan->kind);
    if (kind->shape == TS_TONES && !ts_release_toys(position, position->summary.steps))
        return false;
    if (position->summary.steps > 0)
        sum_tallies(position, kind);
    return replay->ended = check_target(position);
}

bool ts_check_toys(ts_replay *replay, ts_finding *finding) {
    const ts_plan *plan = replay->plan;
    const ts_board *board = plan->board;
    ts_position *position = &replay->position;
    if (plan->toy_count != (size_t)board->toys)
        return ts_find(finding, TOYSHIFT_MALFORMED, "%zu toys are listed, and the puzzle has %d",
                       plan->toy_count, board->toys);
    for (size_t i = 0; i < plan->toy_count; i++) {
        const toyshift_cell start = plan->toys[2 * i], end = plan->toys[2 * i + 1];
        const ptrdiff_t toy = ts_on_board(board, end) ? *ts_toy_on(position, end) : -1;
        if (toy < 0 || !ts_same_cell(position->toys[2 * toy], start))
            return ts_find(finding, TOYSHIFT_MALFORMED,
                           "a toy is listed as going from %s to %s, and in the plan none does",
                           ts_spell_place(plan->notation, start).text,
                           ts_spell_place(plan->notation, end).text);
        *ts_toy_on(position, end) = TS_EMPTY_CELL;
    }
    return true;
}

/* ---- Steps ---- */

static toyshift_status make_step(ts_replay *replay, const toyshift_step *step) {
    ts_position *position = &replay->position;
    const ts_kind *kind = ts_kind_of(replay->plan->kind);
    if (position->summary.steps++ == 0 && keeps_tally(kind))
        memset(position->tally, 0, (size_t)position->board->toys * sizeof *position->tally);
    if (kind->shape == TS_TRIP && step->cell_count > (size_t)position->board->size) {
        /* Only a roundabout trip is so long. */
        TS_TRY(ts_reserve(replay->env, &replay->leg_memory, TS_BYTES(step->cell_count, ts_leg)));
        position->legs = replay->leg_memory.data;
    }
    static bool (*const rules[])(ts_position *, const toyshift_step *) = {
        [TS_ONE_MOVE] = ts_make_move,
        [TS_TRIP] = ts_make_trip,
        [TS_MOVE_LIST] = ts_make_round,
        [TS_TONES] = ts_shift_tones,
    };
    return rules[kind->shape](position, step) ? TOYSHIFT_OK : TOYSHIFT_END;
}

/* Names the robots that an illegal round brings to the cell at fault, or takes from it. The plan's
 * list has their places after the round. */
static void name_robots(ts_replay *replay, const toyshift_step *step) {
    const ts_plan *plan = replay->plan;
    const toyshift_cell at = replay->finding.at;
    toyshift_cell left_for = at;
    for (size_t i = 0; i + 1 < step->cell_count; i += 2)
        left_for = ts_same_cell(step->cells[i], at) ? step->cells[i + 1] : left_for;
    const char *before = ": robot";
    for (size_t robot = 0; robot < plan->toy_count; robot++)
        if (ts_same_cell(plan->toys[2 * robot + 1], at) ||
            ts_same_cell(plan->toys[2 * robot + 1], left_for)) {
            ts_remark(&replay->finding, "%s %zu", before, robot);
            before = " and robot";
        }
}

/* Each step uses up some of the moves that were promised, so a plan that passes cannot be endless.
 */
static bool keeps_promise(const ts_replay *replay, int64_t moves_before) {
    const ts_plan *plan = replay->plan;
    const toyshift_summary *summary = &replay->position.summary;
    if (!ts_faultless(&replay->finding) ||
        (plan->aim.deadline != TS_NO_DEADLINE && summary->steps > plan->aim.deadline))
        return false;
    return replay->ended ? summary->moves == plan->moves
                         : summary->moves > moves_before && summary->moves <= plan->moves;
}

static toyshift_status disown(ts_replay *replay) {
    const toyshift_summary *summary = &replay->position.summary;
    replay->ended = false;
    if (ts_faultless(&replay->finding))
        ts_find(&replay->finding, TOYSHIFT_WRONG_COUNT,
                "%" PRId64 " steps have made %" PRId64 " of %" PRId64 " moves", summary->steps,
                summary->moves, replay->plan->moves);
    return TS_FAIL(replay->env, TOYSHIFT_INTERNAL, "the plan failed its own check: %.200s",
                   replay->finding.message);
}

toyshift_status ts_replay_next(ts_replay *replay, toyshift_step *step) {
    const ts_plan *plan = replay->plan;
    const int64_t before = replay->position.summary.moves;
    replay->position.action_count = 0;
    if (replay->ended || !ts_faultless(&replay->finding))
        return TOYSHIFT_END;
    toyshift_status status = plan->next ? plan->next(plan->source, step) : TOYSHIFT_END;
    if (status == TOYSHIFT_OK) {
        status = make_step(replay, step);
        if (status == TOYSHIFT_END && plan->notation == TS_X_Y)
            name_robots(replay, step);
    } else if (status == TOYSHIFT_END) {
        *step = (toyshift_step){0};
        finish(replay);
    }
    if (status != TOYSHIFT_OK && status != TOYSHIFT_END)
        return status;
    if (replay->own)
        return keeps_promise(replay, before) ? status : disown(replay);
    TS_TRY(status);
    const size_t size = step->cell_count + step->row_count * step->col_count;
    return ts_work(replay->env, replay->position.summary.moves - before + (int64_t)size + 1,
                   "verifying", 0, 0);
}

toyshift_status ts_replay_rest(ts_replay *replay) {
    toyshift_status status = TOYSHIFT_OK;
    for (toyshift_step step = {0}; status == TOYSHIFT_OK;)
        status = ts_replay_next(replay, &step);
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}

void ts_replay_free(ts_env *env, ts_replay *replay) {
    ts_release(env, &replay->memory);
    ts_release(env, &replay->leg_memory);
}
