/* Where a plan is rehearsed: steps are played on a copy of the board, costed by the lab's model,
 * and written to a script.
 *
 * A rehearsal is *dropped* when it costs more than its bound, fills its script, or fails in any
 * other way. Playing then does nothing, so a strategy only has to look at `dropped` in its loops.
 */
#ifndef TS_STAGE_H
#define TS_STAGE_H

#include "board/board.h"
#include "board/lab.h"

typedef struct {
    const toyshift_tone *tones;
    int32_t count;
} ts_tones;

/* A step, seen along the axis on which it travels. */
typedef struct {
    int axis;
    ts_tones lines;  /* the rows, if it travels across; they stay where they are */
    ts_tones places; /* along each line */
} ts_motion;

/* A step is an entry with its numbers of rows and of columns, then its rows, then its columns. */
typedef struct {
    toyshift_tone *entries;
    int32_t used, capacity;
    int32_t last; /* where the last step begins, or -1 */
} ts_script;

typedef struct {
    ts_env *env;
    const ts_board *board;
    ts_lab lab;
    int64_t fewest;                           /* moves, against which progress is told */
    int32_t stride[TS_AXES], length[TS_AXES]; /* of a line that runs along the axis */
    double carry_time; /* the microseconds that are as bad as holding one more toy; 0 for time */

    int32_t *toys; /* 0 for an empty cell; else 1 more than the holds that its toy has been in */
    ts_script script;
    int64_t steps, holds, travel, moves;
    int64_t carried; /* the toys in a hold, summed over the holds */

    double bound;   /* on ts_stage_cost */
    int64_t budget; /* of searching, in cells */
    bool dropped;
    toyshift_status status; /* of the last poll */
} ts_stage;

/* Room for a script that moves every toy once, in steps of any size. */
int32_t ts_script_pass(const ts_board *board);

/* Reads the step that begins at `at`, and returns where the next one does. */
int32_t ts_script_read(const ts_script *script, int32_t at, toyshift_step *step);

/* Forgets all but the last step, which the next may yet join. */
void ts_script_rewind(ts_script *script);

/* Sets the toys on their starts, with an empty script and no bounds. */
void ts_stage_reset(ts_stage *stage);

/* The motion must be legal, move some toy, and be within the lab's limits. */
void ts_play(ts_stage *stage, ts_motion motion);

/* Carries one toy along a free route, given as its start, corners and end, in a single hold. */
void ts_play_trip(ts_stage *stage, const toyshift_cell *corners, size_t count);

/* Whether the motion would meet no wall, and no toy that is not on one of its crossings. */
bool ts_is_clear(const ts_stage *stage, ts_motion motion);

typedef struct {
    int32_t holes;  /* targets with no toy */
    int32_t strays; /* toys that may not stay where they are */
} ts_faults;

ts_faults ts_count_faults(const ts_stage *stage);

/* Counts work that plays no step against the budget. */
void ts_search_work(ts_stage *stage, int64_t work);

/* The plan so far in microseconds, with losses counted to first order. */
static inline double ts_stage_cost(const ts_stage *stage) {
    return ts_duration(&stage->lab, stage->holds, stage->travel) +
           stage->carry_time * (double)stage->carried;
}

static inline int32_t ts_cell_on(const ts_stage *stage, int axis, int32_t line, int32_t place) {
    return line * stage->stride[!axis] + place * stage->stride[axis];
}

static inline bool ts_within_limits(const ts_lab *lab, int64_t lines, int64_t places) {
    return lines <= ts_min(lab->max_tones[0], lab->max_tones[1]) &&
           places <= ts_min(lab->max_tones[0], lab->max_tones[1]) &&
           lines * places <= lab->max_traps;
}

/* Whether a cell with these flags must end with a toy, and whether it may. */
static inline bool ts_needs_toy(uint8_t flags) {
    return flags & TOYSHIFT_TARGET;
}

static inline bool ts_takes_toy(uint8_t flags) {
    return flags & (TOYSHIFT_TARGET | TOYSHIFT_EITHER);
}

#endif
