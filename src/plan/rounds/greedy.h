/* Greedy rounds, on a board of any size.
 *
 * A cell lets one toy through in a round, so the load is first spread over equally good routes.
 * Then, in each round, every empty cell with load entering pulls in a neighbouring toy, the cell
 * that this toy left pulls in another, and so on. The time is linear in the cells and the moves. */
#ifndef TS_GREEDY_H
#define TS_GREEDY_H

#include "plan/rounds/schedule.h"
#include "plan/traffic.h"

typedef struct {
    int32_t *holes; /* cells that may be able to pull in a toy */
    int32_t hole_count;
    uint8_t *marks;
    bool no_following; /* a cell that is left pulls in no toy until the next round */
} ts_greedy;

void ts_greedy_take(ts_greedy *greedy, ts_arena *arena, const ts_board *board, bool no_following);

/* Puts the toys of a traffic that has begun back on their starts, and spreads its load. */
toyshift_status ts_greedy_begin(ts_greedy *greedy, ts_traffic *traffic);

/* Plays a round, if any load is left, and returns how many moves it has stored. */
int32_t ts_greedy_round(ts_greedy *greedy, ts_traffic *traffic, int32_t *moves);

/* Plays a round, and appends it to a schedule. If memory runs out, neither has changed. */
toyshift_status ts_record_round(ts_greedy *greedy, ts_traffic *traffic, ts_schedule *schedule);

/* Plays a flow from the start into a schedule, for at most so many rounds. It need not be a
 * cheapest one, but must run from higher cells to lower. The traffic then has its own solution
 * again. */
toyshift_status ts_record_greedy(ts_greedy *greedy, ts_traffic *traffic, const ts_solution *flow,
                                 int32_t rounds, ts_schedule *schedule);

#endif
