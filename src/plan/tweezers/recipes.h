/* The table of recipes, and the choice among them. For the fewest moves, the first recipe that
 * succeeds is the *default plan*. For time or loss, those that have a chance are simulated and the
 * best by the lab's own measure is kept, so it is never worse than the default plan. */
#ifndef TS_RECIPES_H
#define TS_RECIPES_H

#include "plan/tweezers/parts.h"

typedef struct {
    ts_script script; /* changes places with the simulation's */
    bool singly;      /* how to make the plan, if the script is rewound; see ts_shortest_begin */
    int64_t moves;
} ts_choice;

/* Some toy must have to move. `choice` brings a second script, unless the aim is the moves. */
toyshift_status ts_choose_plan(ts_scratch *scratch, toyshift_aim aim, ts_choice *choice);

#endif
