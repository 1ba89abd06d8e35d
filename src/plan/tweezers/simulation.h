/* Plays steps on a copy of the board, costs them by the lab's model, and writes them to a script.
 *
 * A simulation is *dropped* when it passes a bound, fills its script, or fails in any other way.
 * Playing then does nothing, so a part of a recipe only has to look at `dropped` in its loops. */
#ifndef TS_SIMULATION_H
#define TS_SIMULATION_H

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
    bool rewound; /* it has lost its first steps */
} ts_script;

typedef struct {
    double time, total; /* in microseconds; the second has the weighted losses too */
} ts_cost;

typedef struct {
    ts_env *env;
    const ts_board *board;
    ts_lab lab;
    int64_t fewest;                           /* moves, against which progress is told */
    int32_t stride[TS_AXES], length[TS_AXES]; /* of a line that runs along the axis */
    ts_weights weights;

    int32_t *toys;    /* 0 for an empty cell; else 1 more than the holds that its toy has been in */
    int32_t *carried; /* the cells that each cell's toy has gone, if that risks a loss */
    bool placed;      /* the toys are on their starts */
    ts_script script;
    toyshift_tone *queue[2], *piece[2], *loaded; /* for cut.c: of lines, and of places */
    int64_t steps, moves;
    int64_t held; /* toys, summed over the holds */
    double clock; /* when the last step stops travelling; summed as the verifier does */
    ts_cost cost;

    ts_cost bound;
    int64_t budget; /* of searching, in cells */
    bool dropped;
    toyshift_status status; /* of the last poll */
} ts_simulation;

/* Room for a script that moves every toy once, in steps of any size, or one toy along a trip. */
int32_t ts_script_pass(const ts_simulation *sim);

/* Reads the step that begins at `at`, and returns where the next one does. */
int32_t ts_script_read(const ts_script *script, int32_t at, toyshift_step *step);

/* Forgets all but the last step, which the next may yet join. */
void ts_script_rewind(ts_script *script);

/* Sets the toys on their starts, with an empty script and no bounds. */
void ts_simulation_reset(ts_simulation *sim);

/* The motion must be legal, move some toy, and fit. */
void ts_play(ts_simulation *sim, ts_motion motion);

/* Plays a legal motion of any size, which moves some toy, in as many pieces as the limits need.
 * Every piece releases its toys. */
void ts_play_cut(ts_simulation *sim, ts_motion motion);

/* Whether the hardware can play the motion as one step. */
bool ts_fits(const ts_lab *lab, ts_motion motion);

/* Roughly the pieces of a motion with so many lines and places, if those are `pitch` apart. */
double ts_count_pieces(const ts_lab *lab, int axis, int32_t lines, int32_t places, int32_t pitch);

/* The most places that a step along the axis can have, beside so many lines. */
static inline int32_t ts_most_places(const ts_lab *lab, int axis, int32_t lines) {
    return ts_min(lab->max_tones[!axis], lab->max_traps / ts_max(lines, 1));
}

/* Carries one toy along a free route, given as its start, corners and end, in a single hold. */
void ts_play_trip(ts_simulation *sim, const toyshift_cell *corners, size_t count);

/* Whether the motion would meet no wall, and no toy that is not on one of its crossings. */
bool ts_is_clear(const ts_simulation *sim, ts_motion motion);

typedef struct {
    int32_t holes;  /* targets with no toy */
    int32_t strays; /* toys that may not stay where they are */
} ts_faults;

ts_faults ts_count_faults(const ts_simulation *sim);

/* Counts work that plays no step against the budget. */
void ts_search_work(ts_simulation *sim, int64_t work);

/* The cost of `holds` holds of one step each, which go so many cells, and hold `toys` in all. */
static inline double ts_price(const ts_simulation *sim, double holds, double cells, double toys) {
    const double time =
        2 * sim->lab.transfer_time * holds + holds * ts_travel_time(&sim->lab, cells);
    return ts_weigh(sim->weights, time, toys, toys * cells);
}

static inline int32_t ts_cell_on(const ts_simulation *sim, int axis, int32_t line, int32_t place) {
    return line * sim->stride[!axis] + place * sim->stride[axis];
}

/* Whether a cell with these flags must end with a toy, and whether it may. */
static inline bool ts_needs_toy(uint8_t flags) {
    return flags & TOYSHIFT_TARGET;
}

static inline bool ts_takes_toy(uint8_t flags) {
    return flags & (TOYSHIFT_TARGET | TOYSHIFT_EITHER);
}

#endif
