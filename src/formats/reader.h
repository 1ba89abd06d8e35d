/* Reads plans, one after another, in any of the formats of docs/formats.md. */
#ifndef TS_PLAN_READER_H
#define TS_PLAN_READER_H

#include "formats/draft.h"

typedef struct {
    ts_source *source;
    ts_draft draft;
    ts_step_fn *next;        /* the format's; NULL once the plan has been read to its end */
    toyshift_status failure; /* for good; its error is with the source */

    toyshift_cell first; /* the first cell of the first step */
    bool has_zero;       /* some step has a 0 in it */
    bool past_edge;      /* some cell is just past the last row or column */
} ts_plan_reader;

/* Begins the next plan, which is then `draft.plan`. With `last`, nothing may follow it. Malformed
 * text gives TOYSHIFT_INVALID, here or from the plan's `next`. */
toyshift_status ts_open_plan(ts_plan_reader *reader, const ts_board *board, bool last,
                             bool number_only);

/* What may explain why the steps that were read go astray, or NULL. */
const char *ts_plan_advice(const ts_plan_reader *reader);

void ts_plan_reader_free(ts_plan_reader *reader);

#endif
