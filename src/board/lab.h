/* The model of a lab: what tweezer steps cost in time and in atoms.
 *
 * Steps that join form a *hold*: its toys are picked up once, before the first step, and released
 * once, after the last. Every toy on a crossing goes through both transfers, even if it stays put.
 * The arithmetic gives the same bits on every machine, so planners may compare its results. */
#ifndef TS_LAB_H
#define TS_LAB_H

#include "base/base.h"

typedef struct {
    double transfer_time; /* microseconds, like the next two */
    double site_time;     /* for one cell at top speed */
    double hop_time;      /* for one cell from rest to rest, at full acceleration */
    double transfer_loss, site_loss;
    double lifetime;      /* seconds */
    int32_t max_tones[2]; /* rows, then columns, of a step; INT32_MAX for no limit */
    int32_t min_spacing;  /* between lines that are on together, in cells */
    int32_t max_traps;    /* rows times columns; INT32_MAX for no limit */
} ts_lab;

/* In microseconds. `travel` is each step's longest shift of any line, loaded or not, summed. */
static inline double ts_duration(const ts_lab *lab, int64_t holds, int64_t travel) {
    return 2 * lab->transfer_time * (double)holds + lab->site_time * (double)travel;
}

/* The microseconds for which a step travels, if its longest shift is so many cells. */
double ts_travel_time(const ts_lab *lab, int32_t cells);

/* The chance that a toy survives being carried for so many cells in all. */
double ts_survives_carry(const ts_lab *lab, int64_t cells);

/* The chance that a toy survives so many holds. It takes time logarithmic in their number. */
double ts_survives_holds(const ts_lab *lab, int64_t holds);

/* The chance that a toy survives a wait of so many microseconds. */
double ts_survives_wait(const ts_lab *lab, double duration);

/* The expected defects of a plan, if `toys[k]` of the toys that end on a target were in k holds,
 * for each k below `count`. */
double ts_expected_defects(const ts_lab *lab, const int32_t *toys, size_t count, double duration);

#endif
