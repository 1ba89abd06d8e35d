/* The replay page: the files of page/, with the plan as JSON in the middle. The fields are
 * described in page/replay.js. Those that a plan from a file may state late come after the steps.
 */
#include "draw/draw.h"

#include "page_files.h"

#include <inttypes.h>

bool ts_fits_page(const ts_env *env, const ts_board *board, int64_t moves) {
    return board->size <= env->limit[TS_PAGE_CELLS] && moves <= env->limit[TS_PAGE_MOVES];
}

toyshift_status ts_check_page_size(ts_env *env, const ts_board *board, int64_t moves) {
    const int64_t most_cells = env->limit[TS_PAGE_CELLS], most_moves = env->limit[TS_PAGE_MOVES];
    if (ts_fits_page(env, board, moves))
        return TOYSHIFT_OK;
    return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                   "a page holds up to %" PRId64 " cells and %" PRId64
                   " moves, and this plan has %d "
                   "and at least %" PRId64 "; the svg format takes any size",
                   most_cells, most_moves, board->size, moves > 0 ? moves : 0);
}

static void put_board(ts_writer *writer) {
    enum { AT_FAULT = 32 };
    const ts_plan *plan = writer->plan;
    const ts_board *board = plan->board;
    ts_out *out = &writer->out;
    ts_print(out, ",\"rows\":%d,\"cols\":%d,\n\"cells\":\"", board->rows, board->cols);
    for (int32_t cell = 0; cell < board->size; cell++) {
        const int fault = plan->fault && plan->fault->inside[cell] ? AT_FAULT : 0;
        ts_put_char(out, (char)('0' + board->cells[cell] + fault));
    }
    ts_put(out, "\",\n\"starts\":[");
    for (int32_t cell = 0, toy = 0; toy < board->toys; cell++)
        if (board->cells[cell] & TOYSHIFT_START) {
            ts_put(out, toy ? "," : "");
            ts_put_int(out, board->order ? board->order[toy] : cell);
            toy++;
        }
    ts_put_char(out, ']');
}

static void put_thousandths(ts_out *out, const char *name, double value) {
    const double most = 1e18;
    ts_print(out, ",\"%s\":%" PRId64 "e-3", name,
             (int64_t)(1000 * value < most ? 1000 * value + 0.5 : most));
}

static void put_step(ts_out *out, const ts_position *position, const toyshift_step *step) {
    ts_put(out, "{\"legs\":[");
    for (size_t i = 0; i < position->leg_count; i++) {
        const ts_leg *leg = &position->legs[i];
        ts_print(out, "%s%d,%d,%d", i ? "," : "", leg->toy, ts_index_of(position->board, leg->from),
                 ts_index_of(position->board, leg->to));
    }
    ts_put_char(out, ']');
    if (step->row_count > 0) {
        ts_put(out, ",\"tones\":");
        ts_put_json_tones(out, step);
        ts_put(out, position->joins ? ",\"joins\":true" : ",\"joins\":false");
        put_thousandths(out, "clock", position->summary.duration - position->lab.transfer_time);
    }
    ts_put_char(out, '}');
}

/* Adds to a list of cells, in which -1 is off the board. */
static void put_cell(ts_out *out, const ts_board *board, toyshift_cell cell, const char **comma) {
    ts_print(out, "%s%d", *comma, ts_on_board(board, cell) ? ts_index_of(board, cell) : -1);
    *comma = ",";
}

/* The cells of a step that may be to blame for a fault at `at`. */
static void put_suspects(ts_out *out, const ts_plan *plan, const toyshift_step *step,
                         toyshift_cell at) {
    const ts_board *board = plan->board;
    const toyshift_cell *cells = step->cells;
    const bool in_rounds = ts_kind_of(plan->kind)->in_rounds;
    const char *comma = "";
    for (size_t i = 0; i < step->cell_count; i++) {
        const size_t other_end = i ^ 1;
        if (!in_rounds || (other_end < step->cell_count &&
                           (ts_same_cell(cells[i], at) || ts_same_cell(cells[other_end], at))))
            put_cell(out, board, cells[i], &comma);
    }
    for (size_t i = 0; i < step->row_count && i < (size_t)board->rows; i++)
        for (size_t j = 0; j < step->col_count && j < (size_t)board->cols; j++)
            put_cell(out, board, (toyshift_cell){step->rows[i].from, step->cols[j].from}, &comma);
}

/* Opens the verdict with the cells of the illegal step, while they are still at hand. */
static void put_illegal_step(ts_out *out, const ts_replay *replay, const toyshift_step *step,
                             int64_t legal_steps) {
    const char *before_place = "],\"at\":";
    ts_put(out, ",\n\"verdict\":{\"cells\":[");
    if (replay->finding.report.step > legal_steps)
        put_suspects(out, replay->plan, step, replay->finding.at);
    put_cell(out, replay->plan->board, replay->finding.at, &before_place);
}

static void put_gates(ts_out *out, const ts_plan *plan) {
    ts_put(out, ",\n\"gates\":[");
    for (size_t i = 0; i < plan->proof.gate_count; i++) {
        const toyshift_gate gate = plan->proof.gates[i];
        const char *comma = ",";
        ts_print(out, "%s%d", i ? "," : "", gate.time);
        put_cell(out, plan->board, (toyshift_cell){gate.row, gate.col}, &comma);
    }
    ts_put_char(out, ']');
}

toyshift_status ts_begin_page(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_replay *replay = writer->replay;
    ts_put(out, (const char *)page_before_data);
    ts_put(out, "{\"title\":\"");
    ts_put_escaped(out, writer->title, TS_FOR_JSON);
    ts_put_char(out, '"');
    put_board(writer);
    ts_put(out, ",\n\"steps\":[");
    toyshift_step step = {0};
    int64_t steps = 0, moves = 0;
    toyshift_status status = replay ? TOYSHIFT_OK : TOYSHIFT_END;
    while (status == TOYSHIFT_OK &&
           (status = ts_replay_next(writer->replay, &step)) == TOYSHIFT_OK) {
        moves = replay->position.summary.moves;
        TS_TRY(ts_check_page_size(out->env, writer->plan->board, moves));
        ts_put(out, steps++ ? ",\n" : "");
        put_step(out, &replay->position, &step);
        TS_TRY(out->status);
    }
    /* Text that cannot be read is left for the verdict to name. */
    if (status != TOYSHIFT_END && status != TOYSHIFT_INVALID)
        return status;
    ts_print(out, "],\n\"moves\":%" PRId64, writer->plan->reason ? -1 : moves);
    if (replay && replay->position.holds > 0) {
        put_thousandths(out, "duration", replay->position.summary.duration);
        put_thousandths(out, "defects", replay->position.summary.expected_defects);
    }
    if (replay && !replay->own)
        put_illegal_step(out, replay, &step, steps);
    return out->status;
}

toyshift_status ts_end_page(ts_writer *writer, const toyshift_report *report) {
    const ts_plan *plan = writer->plan;
    const ts_kind *kind = ts_kind_of(plan->kind);
    ts_out *out = &writer->out;
    if (report) {
        ts_print(out, ",\"word\":\"%s\",\"step\":%" PRId64 ",\"message\":\"", report->word,
                 report->step);
        ts_put_escaped(out, report->message, TS_FOR_JSON);
        ts_put(out, "\"}");
    }
    /* A file's gates may be false unless its verdict is the best. */
    if (plan->proof.gates && (!report || report->verdict == TOYSHIFT_OPTIMAL))
        put_gates(out, plan);
    ts_put(out, plan->heuristic ? ",\"heuristic\":true" : "");
    ts_print(out, ",\"kind\":\"%s\",\"noun\":\"%s\",\"reason\":\"%s\",\"claim\":\"",
             kind->name ? kind->name : "", kind->noun, plan->reason ? plan->reason : "");
    if (!report)
        ts_put_claim(out, plan);
    /* Heights from a file may be false, so only the library's own are shown. */
    const bool heights = plan->heights && !report;
    ts_print(out, "\",\"shortest\":%s,\n\"heights\":",
             heights && plan->moves == plan->fewest_moves ? "true" : "false");
    if (heights)
        ts_put_json_heights(out, plan);
    ts_put(out, heights ? "}" : "null}");
    ts_put(out, (const char *)page_after_data);
    return ts_flush(out);
}

toyshift_status ts_write_html(ts_writer *writer) {
    TS_TRY(ts_check_page_size(writer->out.env, writer->plan->board, writer->plan->moves));
    TS_TRY(ts_begin_page(writer));
    return ts_end_page(writer, NULL);
}
