/* The moves still to be made, which every planner works through.
 *
 * An edge's load is the flow on it that no toy has made yet.
 *
 * With optimal heights fixed, the shortest plans are exactly those that only step one level down
 * and end with the either-way cells above height 0 full and those below it empty. So a planner may
 * reshape the load along any downhill edges. Downhill load has no cycle, so while any is left, some
 * toy can make a move of it into an empty cell. */
#ifndef TS_TRAFFIC_H
#define TS_TRAFFIC_H

#include "flow/solution.h"

typedef struct {
    ts_env *env;
    const ts_board *board;
    const ts_solution *solution;
    int32_t step[TS_DIRECTIONS]; /* from a cell to its neighbour */
    int32_t edge[TS_DIRECTIONS]; /* from twice a cell to its edge in `load` */
    uint8_t *slopes;             /* bit d: downhill in direction d; bit 4 + d: uphill */
    uint8_t *full;               /* whether the cell holds a toy now */
    int32_t *load;               /* toys still to go down each edge */
    int64_t left;                /* the sum of the loads */
} ts_traffic;

void ts_traffic_take(ts_traffic *traffic, ts_arena *arena, const ts_board *board);

/* Sets the toys on their starts and the load to the solution's flow. */
void ts_traffic_begin(ts_traffic *traffic, ts_env *env, const ts_solution *solution);

/* Counts work, and polls with the share of the moves that has been made. */
static inline toyshift_status ts_planning(const ts_traffic *traffic, int64_t work) {
    int64_t moves = traffic->solution->moves;
    return ts_work(traffic->env, work, "planning", moves - traffic->left, moves);
}

static inline bool ts_downhill(const ts_traffic *traffic, int32_t cell, int direction) {
    return traffic->slopes[cell] >> direction & 1;
}

static inline bool ts_uphill(const ts_traffic *traffic, int32_t cell, int direction) {
    return traffic->slopes[cell] >> (TS_DIRECTIONS + direction) & 1;
}

/* The load on one of a cell's edges. Those off the board have an entry too, which stays 0. */
static inline int32_t *ts_load(const ts_traffic *traffic, int32_t cell, int direction) {
    return &traffic->load[2 * cell + traffic->edge[direction]];
}

/* The load that leaves a cell in a direction, and the load that enters it from there. */
static inline int32_t ts_leaving(const ts_traffic *traffic, int32_t cell, int direction) {
    return *ts_load(traffic, cell, direction) * ts_downhill(traffic, cell, direction);
}

static inline int32_t ts_entering(const ts_traffic *traffic, int32_t cell, int direction) {
    return *ts_load(traffic, cell, direction) * ts_uphill(traffic, cell, direction);
}

/* Moves a toy, and returns its new cell. */
static inline int32_t ts_advance(ts_traffic *traffic, int32_t cell, int direction) {
    --*ts_load(traffic, cell, direction);
    traffic->left--;
    traffic->full[cell] = 0;
    traffic->full[cell + traffic->step[direction]] = 1;
    return cell + traffic->step[direction];
}

#endif
