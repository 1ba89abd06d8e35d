/* A plan that is being read, and what the readers of its formats share. Steps are handed out as
 * they are read, so memory does not grow with them. Malformed text gives TOYSHIFT_INVALID. */
#ifndef TS_DRAFT_H
#define TS_DRAFT_H

#include "board/plan.h"
#include "text/scan.h"

/* The newest version of the text and JSON formats. Every earlier one must stay readable. */
enum { TS_NEWEST_FORMAT = 3 };

/* A move as four digits counted from 1 fits a board of this side. */
enum { TS_DIGIT_SIDE = 9 };

/* 32-bit numbers, which are read as cells, tones, gates and so on. */
typedef struct {
    ts_buffer memory;
    size_t count;
} ts_numbers;

/* The first three hold the step that is being read. */
enum {
    TS_CELL_LIST,
    TS_ROW_LIST,
    TS_COL_LIST,
    TS_HEIGHT_LIST,
    TS_TOY_LIST,
    TS_GATE_LIST,
    TS_TOLL_LIST,
    TS_PRICE_LIST,
    TS_LISTS
};

typedef struct {
    ts_scanner scanner;
    ts_plan plan;   /* a format sets `next`, which is called with the draft */
    ts_word status; /* empty if none has been given */
    toyshift_region region;
    ts_numbers list[TS_LISTS];
    int64_t steps;    /* read so far */
    bool last;        /* nothing may follow this plan */
    bool number_only; /* no steps are expected */

    unsigned fields;    /* JSON: those that have been met */
    ts_buffer brackets; /* JSON: for values that are passed over */
    bool has_next;      /* text: the first line of the next plan has been read already */
    int64_t next_moves;
    bool flipped[TS_DIGIT_SIDE * TS_DIGIT_SIDE]; /* digits: the cells that differ from the start */
    bool unsolved;                               /* mapf: the log says solved=0 */
    int64_t first_agents; /* mapf: the log has only so many of a scenario's first agents; or 0 */
} ts_draft;

/* Each reads up to the first step, or to the end if there is none. The first line of text has been
 * read already, and its number is in `plan.moves`. */
toyshift_status ts_open_text(ts_draft *draft);
toyshift_status ts_open_json(ts_draft *draft);

/* The same for whatever else may be a log. `first` is the number that was taken from its start, or
 * TS_UNSTATED. */
toyshift_status ts_open_mapf(ts_draft *draft, int64_t first);

/* Appends a move's four numbers. */
toyshift_status ts_append_move(ts_draft *draft, int list, toyshift_cell from, toyshift_cell to);
toyshift_status ts_append(ts_draft *draft, int list, int32_t value);

/* Hands out the step in the first three lists, and empties them. */
toyshift_status ts_give_step(ts_draft *draft, toyshift_step *step);

/* These check what was read and enter it in the plan. */
toyshift_status ts_enter_version(ts_draft *draft, int64_t version);
toyshift_status ts_enter_kind(ts_draft *draft, ts_word word);
toyshift_status ts_enter_minimize(ts_draft *draft, ts_word word);
toyshift_status ts_enter_deadline(ts_draft *draft, int64_t deadline);
toyshift_status ts_enter_bound(ts_draft *draft, int64_t rounds);
toyshift_status ts_enter_parity(ts_draft *draft, int64_t parity);
toyshift_status ts_enter_list(ts_draft *draft, int list);
toyshift_status ts_enter_status(ts_draft *draft);

/* Fails unless `count` things were read where `wanted` belong. */
toyshift_status ts_expect_count(ts_draft *draft, size_t count, size_t wanted, const char *things);

#endif
