/* Chooses the planner for a task, and keeps every planner's memory from one plan to the next. */
#ifndef TS_PLANNERS_H
#define TS_PLANNERS_H

#include "plan/planner.h"

enum { TS_MOST_PLANNERS = 8 };

typedef struct {
    ts_task task;
    ts_buffer memory, state[TS_MOST_PLANNERS];
    /* The owner of each state that is in use. Freeing goes by these and not by the table, so that a
     * static program that never plans links no planner. */
    const ts_planner *owner[TS_MOST_PLANNERS];
} ts_planners;

/* Gives steps to `plan`, which describes the task's solution. It ends any earlier plan. */
toyshift_status ts_begin_plan(ts_planners *planners, ts_task task, ts_plan *plan);
void ts_planners_free(ts_env *env, ts_planners *planners);

#endif
