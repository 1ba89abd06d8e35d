/* Makes every move of a schedule as early as it can be, while each toy keeps its path and each cell
 * the order of its visitors. No move gets later, and no round is left empty. This lowers the sum of
 * costs, but is a heuristic for it. The time is linear in the cells and the moves. */
#ifndef TS_HURRY_H
#define TS_HURRY_H

#include "plan/rounds/schedule.h"
#include "plan/traffic.h"

/* Toys of `from` that trade places or go round in a circle change nothing, and are left standing.
 * With `no_following`, `from` must keep that rule too. The traffic's toys are moved. */
toyshift_status ts_hurry(ts_traffic *traffic, const ts_schedule *from, ts_schedule *to,
                         bool no_following, ts_buffer *scratch);

#endif
