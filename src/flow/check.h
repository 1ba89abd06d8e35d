/* What debug builds assert of the solver. Each check takes one pass over the cells. */
#ifndef TS_CHECK_H
#define TS_CHECK_H

#include "flow/grid.h"

/* The two invariants of grid.h. */
bool ts_keeps_invariants(const ts_grid *grid);

bool ts_is_balanced(const ts_grid *grid);

#endif
