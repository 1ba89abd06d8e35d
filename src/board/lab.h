/* The model of a lab: what tweezer steps cost in time and in atoms.
 *
 * Steps that join form a *hold*: its toys are picked up once, before the first step, and released
 * once, after the last. Every toy on a crossing goes through both transfers, even if it stays put.
 *
 * A lab gives its figures in *sites*, and plans count cells. With lanes a cell is half a site, and
 * only the functions here convert. Their arithmetic gives the same bits on every machine, so
 * planners may compare its results. */
#ifndef TS_LAB_H
#define TS_LAB_H

#include "base/base.h"

typedef struct {
    double transfer_time; /* microseconds, like the next two */
    double site_time;     /* for one site at top speed */
    double hop_time;      /* for one site from rest to rest, at full acceleration */
    double transfer_loss, site_loss;
    double lifetime;      /* seconds */
    int32_t max_tones[2]; /* rows, then columns, of a step; INT32_MAX for no limit */
    int32_t min_spacing;  /* between lines that are on together, in sites */
    int32_t max_traps;    /* rows times columns; INT32_MAX for no limit */
    bool lanes;
} ts_lab;

static inline int32_t ts_cells_per_site(const ts_lab *lab) {
    return lab->lanes ? 2 : 1;
}

/* The fewest cells between lines that are on together. */
static inline int32_t ts_spacing(const ts_lab *lab) {
    return lab->min_spacing * ts_cells_per_site(lab);
}

/* The microseconds for which a step travels, if its longest shift is so many cells. */
double ts_travel_time(const ts_lab *lab, double cells);

/* The chance that a toy survives so many holds, which carry it for so many cells from site to site.
 * It takes time logarithmic in both. */
double ts_survives_tweezers(const ts_lab *lab, int64_t holds, int64_t cells);

/* The chance that a toy survives a wait of so many microseconds. */
double ts_survives_wait(const ts_lab *lab, double duration);

/* After a longer wait, in microseconds, a toy is lost with more than the given chance. */
double ts_longest_wait(const ts_lab *lab, double chance);

/* The microseconds of waiting that lose as much, to first order, as one toy's hold or move. Both
 * are 0 if only time counts. */
typedef struct {
    double hold, move;
} ts_weights;

/* For a plan that must end with so many toys. */
ts_weights ts_weights_for_loss(const ts_lab *lab, int32_t needs);

/* The cost of steps that take so long, hold so many toys in all, and make so many moves. */
static inline double ts_weigh(ts_weights weights, double time, double toys, double moves) {
    return time + weights.hold * toys + weights.move * moves;
}

#endif
