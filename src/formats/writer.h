/* Writes a plan, whoever made it, as its steps are replayed. */
#ifndef TS_WRITER_H
#define TS_WRITER_H

#include "text/out.h"
#include "verify/replay.h"

typedef struct {
    ts_out out;
    const ts_plan *plan;
    ts_replay *replay; /* freshly begun; NULL if there are no steps to write */
    const char *title; /* may be empty */
    bool certificate, color;
    int32_t width;
    ts_buffer *scratch;
} ts_writer;

/* Gives the plan's next legal step, unless it has ended or something has failed. */
static inline bool ts_writer_step(ts_writer *writer, toyshift_step *step) {
    if (!writer->replay || writer->out.status != TOYSHIFT_OK)
        return false;
    const toyshift_status status = ts_replay_next(writer->replay, step);
    if (status != TOYSHIFT_OK && status != TOYSHIFT_END)
        writer->out.status = status;
    return status == TOYSHIFT_OK;
}

/* The oldest version of the text and JSON formats that can hold the plan. */
static inline int ts_version_for(const ts_plan *plan) {
    return plan->states_bound ? 3 : ts_has_aim(plan->aim) || plan->masked ? 2 : 1;
}

static inline bool ts_writes_proof(const ts_writer *writer) {
    return writer->certificate && (writer->plan->proof.gates || writer->plan->proof.prices);
}

/* Version 2 has all three lists of a proof, even if some are empty. */
static inline bool ts_writes_prices(const ts_plan *plan) {
    return plan->proof.prices || !plan->states_bound;
}

/* Tolls and prices take the place of heights. */
static inline bool ts_writes_heights(const ts_writer *writer) {
    return writer->certificate && writer->plan->heights &&
           !(ts_writes_proof(writer) && ts_writes_prices(writer->plan));
}

toyshift_status ts_write_text(ts_writer *writer);
toyshift_status ts_write_json(ts_writer *writer);
toyshift_status ts_write_mapf(ts_writer *writer);
toyshift_status ts_write_segments(ts_writer *writer);

/* Pieces of JSON that the page uses too. */
void ts_put_json_tones(ts_out *out, const toyshift_step *step);
void ts_put_json_heights(ts_out *out, const ts_plan *plan);

#endif
