/* Breaks up large excesses.
 *
 * A wave gives an excess one way to go. If only many thin arcs lead on, as between two streams of
 * heavy traffic, a large excess gets through one of them in each wave. So this sends it back up the
 * flow that feeds its cell, and leaves a part in each tributary; the parts then find ways of their
 * own, all in one wave. It takes only admissible arcs, so it never adds imbalance.
 *
 * Square boards hardly need it. On a long strip a few cells wide, it saves nine tenths of the time.
 */
#ifndef TS_SPLIT_H
#define TS_SPLIT_H

#include "flow/tiles.h"

/* Splits the excesses of `least` toys or more, and returns how many steps that took. It stops once
 * it has taken one for each cell. */
int32_t ts_split(ts_tiles *tiles, int side, int64_t least);

#endif
