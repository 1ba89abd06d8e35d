/* The first half of a wave: moves the heights until most excesses have a way to a sink. */
#ifndef TS_RELABEL_H
#define TS_RELABEL_H

#include "flow/kernels/kernels.h"

typedef enum {
    TS_REACHED,  /* the forest holds some excess */
    TS_BALANCED, /* there is no excess */
    TS_STRANDED  /* some excess has no sink in its region: the puzzle is impossible */
} ts_relabel_end;

/* The farthest excesses cost the most to reach, and the next wave starts from them instead. So the
 * search may stop short of one in `share` of the tiles with an excess. */
ts_relabel_end ts_relabel(ts_forest *forest, const ts_kernels *kernels, int side, int64_t share);

#endif
