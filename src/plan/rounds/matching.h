/* Gives a time-expanded network its first potentials and matching, and reads the moves back. Each
 * takes time linear in the slots. */
#ifndef TS_MATCHING_H
#define TS_MATCHING_H

#include "plan/rounds/network.h"
#include "plan/rounds/schedule.h"

/* Gives moves their cost, and each cell the solver's height at all times. */
toyshift_status ts_potentials_from_heights(ts_network *network);

/* Admits only the arcs by which a toy pays the least, in moves and in the price of its end. Every
 * full matching then meets the bound that the prices give. They are by cell, and not negative on a
 * ? cell. */
toyshift_status ts_keep_to_prices(ts_network *network, const int32_t *prices);

/* Gives moves their cost, and each slot the least that a toy would pay from there: in moves, in the
 * price of its end, and in a cell's toll at each time before T at which it is there. Tolls are by
 * cell and not negative, or NULL for none. */
toyshift_status ts_potentials_from_tolls(ts_network *network, const int32_t *prices,
                                         const int32_t *tolls);

/* Matches those moves of `seed` that are admissible arcs, and then as many waits and
 * vacancies as fit between them. The seed may be any moves: of a longer plan or a shorter one, or
 * with toys that collide. The closer it is to a plan, the fewer nodes are left unmatched. A move of
 * the wrong parity is made one round later. */
toyshift_status ts_load_matching(ts_network *network, const ts_schedule *seed);

toyshift_status ts_save_matching(const ts_network *network, ts_schedule *schedule);

#endif
