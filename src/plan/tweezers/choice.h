/* The choice among the recipes. For the fewest moves, the first that succeeds is the *default
 * plan*.
 *
 * For time or loss, the recipes that have a chance are simulated, first to lose little and then to
 * be quick, and every plan that comes of it competes by both measures. None of that depends on the
 * aim, which only says whose winner is handed out. So by its own measure, the plan for either aim
 * is never worse than the plan for the other, nor than the default plan. */
#ifndef TS_CHOICE_H
#define TS_CHOICE_H

#include "plan/tweezers/recipes.h"

typedef struct {
    ts_script script;      /* changes places with the simulation's */
    const ts_sites *sites; /* with the reach, how to make the plan if the script is rewound */
    int32_t reach;
    int64_t moves;
} ts_choice;

/* Some toy must have to move. `choice` brings a second script, unless the aim is the moves. */
toyshift_status ts_choose_plan(ts_scratch *scratch, toyshift_aim aim, ts_choice *choice);

#endif
