/* Writes the text format of docs/formats.md. */
#include "base/options.h"
#include "formats/writer.h"

#include <inttypes.h>

/* Cells joined by arrows, with a semicolon after every `group` of them. */
static void put_cells(ts_out *out, const toyshift_cell *cells, size_t count, size_t group) {
    for (size_t i = 0, in_group = 0; i < count; i++, in_group++) {
        if (in_group == group) {
            ts_put(out, "; ");
            in_group = 0;
        } else if (i > 0) {
            ts_put(out, " -> ");
        }
        ts_put_int(out, cells[i].row);
        ts_put_char(out, ',');
        ts_put_int(out, cells[i].col);
    }
    ts_put_char(out, '\n');
}

static void put_tones(ts_out *out, const char *name, const toyshift_tone *tones, size_t count) {
    ts_put(out, name);
    for (size_t i = 0; i < count; i++) {
        ts_put_char(out, ' ');
        ts_put_int(out, tones[i].from);
        if (tones[i].to != tones[i].from) {
            ts_put(out, "->");
            ts_put_int(out, tones[i].to);
        }
    }
}

static void put_aim(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_plan *plan = writer->plan;
    const ts_option_word aim = ts_word_of(TOYSHIFT_MINIMIZE, plan->aim.minimize);
    ts_print(out, "status %s\nminimize %.*s\n", ts_plan_status(plan), aim.length, aim.text);
    if (plan->aim.deadline != TS_NO_DEADLINE)
        ts_print(out, "deadline %" PRId64 "\n", plan->aim.deadline);
    ts_print(out, "fewest_moves %" PRId64 "\n", plan->fewest_moves);
    if (plan->aim.no_following)
        ts_put(out, "following false\n");
    if (plan->states_bound && plan->moves >= 0)
        ts_print(out, "rounds_at_least %" PRId64 "\n", plan->rounds_at_least);
    if (ts_writes_proof(writer) && plan->proof.has_parity)
        ts_print(out, "parity %d\n", plan->proof.parity);
}

static void put_steps(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_kind *kind = ts_kind_of(writer->plan->kind);
    ts_print(out, "plan %s\n", kind->name);
    for (toyshift_step step; ts_writer_step(writer, &step);) {
        if (kind->shape == TS_TONES) {
            put_tones(out, "rows", step.rows, step.row_count);
            put_tones(out, " cols", step.cols, step.col_count);
        }
        put_cells(out, step.cells, step.cell_count, kind->shape == TS_TRIP ? SIZE_MAX : 2);
    }
    ts_put(out, "toys\n");
    for (ptrdiff_t toy = 0; toy < writer->plan->board->toys; toy++)
        put_cells(out, &writer->replay->position.toys[2 * toy], 2, 2);
}

static void put_proof(ts_out *out, const ts_plan *plan) {
    const toyshift_proof *proof = &plan->proof;
    ts_put(out, "gates\n");
    for (size_t i = 0; i < proof->gate_count; i++)
        ts_print(out, "%d %d,%d\n", proof->gates[i].time, proof->gates[i].row, proof->gates[i].col);
    if (!ts_writes_prices(plan))
        return;
    ts_put(out, "tolls\n");
    for (size_t i = 0; i < proof->toll_count; i++) {
        const toyshift_toll toll = proof->tolls[i];
        ts_print(out, "%d %d,%d %d\n", toll.time, toll.row, toll.col, toll.amount);
    }
    ts_put(out, "prices\n");
    for (size_t i = 0; i < proof->price_count; i++) {
        const toyshift_price price = proof->prices[i];
        ts_print(out, "%d,%d %d\n", price.row, price.col, price.amount);
    }
}

static void put_heights(ts_out *out, const ts_plan *plan) {
    const ts_board *board = plan->board;
    ts_put(out, "certificate\n");
    for (int32_t index = 0; index < board->size; index++) {
        if (board->cells[index] == TOYSHIFT_WALL)
            ts_put_char(out, '#');
        else
            ts_put_int(out, plan->heights[index]);
        ts_put_char(out, (index + 1) % board->cols ? ' ' : '\n');
    }
}

toyshift_status ts_write_text(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_plan *plan = writer->plan;
    ts_put_int(out, plan->moves);
    ts_put_char(out, '\n');
    if (plan->kind == TOYSHIFT_NO_PLAN && !writer->certificate)
        return ts_flush(out);
    ts_print(out, "toyshift %d\n", ts_version_for(plan));
    if (ts_version_for(plan) >= 2)
        put_aim(writer);
    if (writer->replay)
        put_steps(writer);
    if (ts_writes_proof(writer))
        put_proof(out, plan);
    if (ts_writes_heights(writer))
        put_heights(out, plan);
    ts_put(out, "end\n");
    return ts_flush(out);
}
