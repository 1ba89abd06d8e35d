/* Ways to give a grid heights that keep invariant 1 of grid.h. */
#ifndef TS_HEIGHTS_H
#define TS_HEIGHTS_H

#include "flow/grid.h"

/* Sets every height to 0, or to 0 and -1 where parity is kept, and clears the flow. */
void ts_start_cold(ts_grid *grid);

/* Lowers each cell as little as it must, to be at most 1 above its linked neighbours, by sweeping
 * down and up the grid. An open grid needs three sweeps, and a maze one for each bend. Returns
 * false if they run out. */
bool ts_clamp_heights(ts_grid *grid, int64_t most_sweeps);

/* Without room, some optimal heights have the parity of row + column. Keeping to that makes every
 * edge a slope, which gives the flow more ways to go. A grid with room is left as it is. */
void ts_round_to_parity(ts_grid *grid);

#endif
