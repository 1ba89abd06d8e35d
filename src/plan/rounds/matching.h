/* Gives a time-expanded network its first potentials and matching, and reads the moves back. Each
 * takes time linear in the slots. */
#ifndef TS_MATCHING_H
#define TS_MATCHING_H

#include "plan/rounds/network.h"
#include "plan/rounds/schedule.h"

/* Gives moves their cost, and each slot the least that a toy would pay from there: in moves, in the
 * price of its end, and in a cell's toll at each time before T at which it is there. Prices and
 * tolls are by cell. A ? cell's price counts as at least 0. No toll is negative, and NULL means
 * none. */
toyshift_status ts_potentials_from_tolls(ts_network *network, const int32_t *prices,
                                         const int32_t *tolls);

/* Leaves moves free, but admits only the arcs by which a toy pays the least, with no tolls. Every
 * full matching then meets the bound that the prices give. */
toyshift_status ts_keep_to_prices(ts_network *network, const int32_t *prices);

/* Matches those moves of `seed` that are admissible arcs, and then as many waits and
 * vacancies as fit between them. The seed may be any moves: of a longer plan or a shorter one, or
 * with toys that collide. The closer it is to a plan, the fewer nodes are left unmatched. A move of
 * the wrong parity is made one round later. */
toyshift_status ts_load_matching(ts_network *network, const ts_schedule *seed);

toyshift_status ts_save_matching(const ts_network *network, ts_schedule *schedule);

#endif
