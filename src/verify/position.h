/* Where the toys are, and the rules for moving them one step. Nothing here knows how plans are
 * found. A step takes time linear in its own size and in the cells that its tweezers sweep. */
#ifndef TS_POSITION_H
#define TS_POSITION_H

#include "base/bitset.h"
#include "board/lab.h"
#include "board/plan.h"
#include "verify/finding.h"

/* A straight part of one toy's trip. It has no length if the toy is held but stays put. */
typedef struct {
    int32_t toy;
    toyshift_cell from, to;
} ts_leg;

/* What a cell holds besides a toy. While a round is checked, a cell that a toy has left says where
 * to, as TS_LEFT_FOR minus that cell. */
enum { TS_WALL_CELL = -1, TS_EMPTY_CELL = -2, TS_LEFT_FOR = -3 };

typedef struct {
    const ts_board *board;
    ts_finding *finding;
    ts_lab lab;
    const ts_plan *plan;
    bool no_following;

    int32_t *toy_on;     /* for each cell */
    toyshift_cell *toys; /* each toy's start, and where it is now, in the puzzle's order */
    int8_t *heading;     /* each toy's last direction, 2 * down + across; 0 until it moves */
    int64_t *tally;      /* each toy's last moving round, or the holds that it has been in */
    ts_leg *legs;        /* of the last step; those of one toy are together and in order */
    size_t leg_count;
    toyshift_summary summary; /* so far */

    /* The first round in which a toy follows another, or 0, and the cell that it enters. A file may
     * state the rule against that after its steps. */
    int64_t following_round;
    toyshift_cell following_at;

    /* For trips: toys and walls, row by row and column by column, from the first long leg on. */
    ts_bitset blocked[TS_AXES];
    bool has_blocked;
    int64_t long_leg;

    int32_t *lines;             /* for tones: where the last step's rows, then columns, ended */
    int32_t *loaded;            /* scratch: the columns that cross a toy in one row */
    size_t line_count[TS_AXES]; /* 0 before the first step */
    bool joins;                 /* the last step began with those lines still on */
    int64_t holds;              /* pick-ups so far */
    int64_t *carried;           /* the cells that each toy has been carried, if that risks a loss */
    double clock;               /* when the last action ends */
    double step_start;          /* see toyshift_step_start */
    toyshift_action actions[3]; /* see toyshift_step_actions */
    size_t action_count;
} ts_position;

/* Each of these makes step number `summary.steps`, or finds it illegal and returns false. `legs`
 * must have room for a leg for each toy, and for each cell of a trip. */
bool ts_make_move(ts_position *position, const toyshift_step *step);
bool ts_make_round(ts_position *position, const toyshift_step *step);
bool ts_make_trip(ts_position *position, const toyshift_step *step);
bool ts_shift_tones(ts_position *position, const toyshift_step *step);

/* Finds the round in `following_round` illegal, and returns false. */
bool ts_refuse_following(ts_position *position);

/* Puts down the toys that the last tweezer step holds, if there was one. `step` is its number. */
bool ts_release_toys(ts_position *position, int64_t step);

/* ---- For the rules ---- */

static inline int32_t *ts_toy_on(const ts_position *position, toyshift_cell cell) {
    return &position->toy_on[ts_index_of(position->board, cell)];
}

static inline bool ts_illegal_step(ts_position *position, int64_t step) {
    ts_find(position->finding, TOYSHIFT_ILLEGAL, "step %lld ", (long long)step);
    position->finding->report.step = step;
    return false;
}

/* Finds the current step illegal, as in "step 3 WHAT (1, 2)". */
static inline bool ts_foul(ts_position *position, const char *what, toyshift_cell cell) {
    ts_illegal_step(position, position->summary.steps);
    ts_remark(position->finding, "%s %s", what,
              ts_spell_place(position->plan->notation, cell).text);
    position->finding->at = cell;
    return false;
}

static inline bool ts_may_enter(ts_position *position, toyshift_cell cell) {
    const int32_t held = *ts_toy_on(position, cell);
    return held < TS_WALL_CELL ||
           ts_foul(position,
                   held == TS_WALL_CELL ? "runs into the wall at" : "runs into the toy at", cell);
}

static inline int8_t ts_heading(int32_t down, int32_t across) {
    return (int8_t)(2 * ts_sign(down) + ts_sign(across));
}

/* Counts a leg of some length, and returns that. */
static inline int32_t ts_count_leg(ts_position *position, const ts_leg *leg) {
    const int32_t down = leg->to.row - leg->from.row, across = leg->to.col - leg->from.col;
    const int32_t length = ts_max(down + across, -down - across);
    const int8_t before = position->heading[leg->toy];
    const int8_t heading = ts_heading(down, across);
    position->heading[leg->toy] = heading;
    position->toys[2 * leg->toy + 1] = leg->to;
    position->summary.picked_up += before == 0;
    position->summary.corners += (before != 0) & (before != heading);
    position->summary.moves += length;
    return length;
}

#endif
