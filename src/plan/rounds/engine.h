/* Fits a plan into fewer rounds, for every aim.
 *
 * Cheap bounds (bounds.h) and the greedy plan enclose the least number of rounds. On a roomy board
 * a relaxation usually has the answer. Otherwise trials (trial.h) close the gap.
 *
 * Without following, the trials keep to a parity (network.h). Take any plan in which no toy
 * follows, and delay each move of the wrong parity by one round. A move that must come after
 * another starts on the other colour, so it still does. Hence the least rounds with either parity
 * are the least of any plan, or one more.
 *
 * Each function gives TOYSHIFT_END if the meter has stopped it. */
#ifndef TS_ENGINE_H
#define TS_ENGINE_H

#include "plan/rounds/trial.h"

/* Opens the network to all routes, and bounds the rounds by distance. Nothing past `most` rounds is
 * of interest to this function or the next. */
toyshift_status ts_open_bounds(ts_engine *engine, int32_t most);

/* Bounds them by heights too. */
toyshift_status ts_tighten_bounds(ts_engine *engine, int32_t most);

/* Shortens the plan, and keeps the fewest moves. Unless `exact`, it is a heuristic that works to a
 * budget. */
toyshift_status ts_shorten(ts_engine *engine, bool exact);

/* The fewest moves within the deadline; with `earliest`, within the fewest rounds that will do. The
 * bounds must be open. If the deadline cannot be met, the plan is still longer afterwards. */
toyshift_status ts_meet_deadline(ts_engine *engine, int32_t deadline, bool earliest);

void ts_engine_free(ts_env *env, ts_engine *engine);

#endif
