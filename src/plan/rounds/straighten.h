/* Takes corners out of a plan of rounds. A heuristic.
 *
 * One toy at a time is lifted out, and given the route with the fewest corners among the others. It
 * keeps its start, its end and the rounds in which it moves, so the moves, the makespan and the sum
 * of costs stay as they are, and so does any proof of them.
 *
 *     S > v . .        S > > > v
 *     . . > v .   to   . . . . v
 *     . . . > E        . . . . E
 *
 * Time is taken in windows of 63 rounds, so that one word says when a cell is occupied. The work is
 * linear in the moves and the cells, and the memory in the cells and the moves of one window. */
#ifndef TS_STRAIGHTEN_H
#define TS_STRAIGHTEN_H

#include "plan/rounds/schedule.h"

/* Changes `plan` in place; it is legal even after a failure. The contents of `memory` are lost. */
toyshift_status ts_straighten(ts_env *env, const ts_board *board, bool no_following,
                              ts_schedule *plan, ts_buffer *memory);

#endif
