/* Writes the JSON format of docs/formats.md. */
#include "base/options.h"
#include "formats/writer.h"

#include <inttypes.h>

/* Lists of `group` cells each, as in [r, c] or [r, c, r2, c2], with commas between them. */
static void put_json_cells(ts_out *out, const toyshift_cell *cells, size_t count, size_t group) {
    for (size_t i = 0; i < count; i += group) {
        ts_put(out, i ? ", [" : "[");
        for (size_t j = i; j < i + group; j++) {
            ts_put_int(out, cells[j].row);
            ts_put(out, ", ");
            ts_put_int(out, cells[j].col);
            ts_put(out, j + 1 < i + group ? ", " : "]");
        }
    }
}

void ts_put_json_tones(ts_out *out, const toyshift_step *step) {
    static const char *const keys[] = {"{\"rows\": [", "], \"cols\": [", "], \"to_rows\": [",
                                       "], \"to_cols\": ["};
    for (size_t list = 0; list < TS_COUNT(keys); list++) {
        const toyshift_tone *tones = list % 2 ? step->cols : step->rows;
        ts_put(out, keys[list]);
        for (size_t i = 0; i < (list % 2 ? step->col_count : step->row_count); i++) {
            ts_put(out, i ? ", " : "");
            ts_put_int(out, list < 2 ? tones[i].from : tones[i].to);
        }
    }
    ts_put(out, "]}");
}

static void put_json_plan(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_kind *kind = ts_kind_of(writer->plan->kind);
    ts_print(out, ", \"kind\": \"%s\", \"plan\": [", kind->name);
    const char *comma = "";
    for (toyshift_step step; ts_writer_step(writer, &step); comma = ", ") {
        ts_put(out, comma);
        if (kind->shape == TS_TONES) {
            ts_put_json_tones(out, &step);
        } else if (kind->shape == TS_ONE_MOVE) {
            put_json_cells(out, step.cells, 2, 2);
        } else {
            ts_put_char(out, '[');
            put_json_cells(out, step.cells, step.cell_count, kind->shape == TS_TRIP ? 1 : 2);
            ts_put_char(out, ']');
        }
    }
    ts_put(out, "], \"toys\": [");
    put_json_cells(out, writer->replay->position.toys, 2 * (size_t)writer->plan->board->toys, 2);
    ts_put_char(out, ']');
}

void ts_put_json_heights(ts_out *out, const ts_plan *plan) {
    const ts_board *board = plan->board;
    for (int32_t index = 0; index < board->size; index++) {
        ts_put(out, index == 0 ? "[[" : index % board->cols ? ", " : "], [");
        if (board->cells[index] == TOYSHIFT_WALL)
            ts_put(out, "null");
        else
            ts_put_int(out, plan->heights[index]);
    }
    ts_put(out, "]]");
}

static void put_prices(ts_out *out, const toyshift_proof *proof) {
    ts_put(out, ", \"tolls\": [");
    for (size_t i = 0; i < proof->toll_count; i++) {
        const toyshift_toll toll = proof->tolls[i];
        ts_print(out, "%s[%d, %d, %d, %d]", i ? ", " : "", toll.time, toll.row, toll.col,
                 toll.amount);
    }
    ts_put(out, "], \"prices\": [");
    for (size_t i = 0; i < proof->price_count; i++) {
        const toyshift_price price = proof->prices[i];
        ts_print(out, "%s[%d, %d, %d]", i ? ", " : "", price.row, price.col, price.amount);
    }
    ts_put_char(out, ']');
}

static void put_proof(ts_out *out, const ts_plan *plan) {
    const toyshift_proof *proof = &plan->proof;
    ts_put(out, ", \"proof\": {\"gates\": [");
    for (size_t i = 0; i < proof->gate_count; i++) {
        const toyshift_gate gate = proof->gates[i];
        ts_print(out, "%s[%d, %d, %d]", i ? ", " : "", gate.time, gate.row, gate.col);
    }
    ts_put_char(out, ']');
    if (proof->has_parity)
        ts_print(out, ", \"parity\": %d", proof->parity);
    if (ts_writes_prices(plan))
        put_prices(out, proof);
    ts_put_char(out, '}');
}

static void put_totals(ts_out *out, const ts_plan *plan) {
    const int version = ts_version_for(plan);
    const ts_option_word aim = ts_word_of(TOYSHIFT_MINIMIZE, plan->aim.minimize);
    ts_print(out, "{\"version\": %d, \"status\": \"%s\"", version, ts_plan_status(plan));
    if (version >= 2)
        ts_print(out, ", \"minimize\": \"%.*s\"", aim.length, aim.text);
    if (plan->aim.deadline != TS_NO_DEADLINE)
        ts_print(out, ", \"deadline\": %" PRId64, plan->aim.deadline);
    ts_print(out, ", \"moves\": %" PRId64, plan->moves);
    if (version >= 2)
        ts_print(out, ", \"fewest_moves\": %" PRId64, plan->fewest_moves);
    if (plan->aim.no_following)
        ts_put(out, ", \"following\": false");
    if (plan->states_bound && plan->moves >= 0)
        ts_print(out, ", \"rounds_at_least\": %" PRId64, plan->rounds_at_least);
    ts_print(out, ", \"rows\": %d, \"cols\": %d", plan->board->rows, plan->board->cols);
}

toyshift_status ts_write_json(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_plan *plan = writer->plan;
    put_totals(out, plan);
    if (plan->reason)
        ts_print(out, ", \"reason\": \"%s\"", plan->reason);
    if (plan->fault) {
        const toyshift_region *region = &plan->fault->region;
        ts_print(out,
                 ", \"region\": {\"cell\": [%d, %d], \"toys\": %" PRId64 ", \"needs\": %" PRId64
                 ", \"room\": %" PRId64 "}",
                 region->cell.row, region->cell.col, region->toys, region->needs, region->room);
    }
    if (writer->replay)
        put_json_plan(writer);
    if (ts_writes_proof(writer))
        put_proof(out, plan);
    if (ts_writes_heights(writer)) {
        ts_put(out, ", \"certificate\": ");
        ts_put_json_heights(out, plan);
    }
    ts_put(out, "}\n");
    return ts_flush(out);
}
