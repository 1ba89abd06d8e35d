/* The best new arrangement of the toys of one line, when none may go farther than some reach.
 *
 * An arrangement is described by its *ranks*: for each place, the number of toys before it. Toys
 * keep their order, so none goes farther than k exactly if each new rank lies between the old ranks
 * k places to either side. That bounds a band of ranks, through which a dynamic program finds the
 * path of most worth, in time proportional to the band's area. */
#ifndef TS_LAYOUT_H
#define TS_LAYOUT_H

#include "plan/tweezers/sites.h"

typedef enum { TS_LEAVE_EMPTY, TS_EITHER_WAY, TS_FILL, TS_BLOCKED } ts_rule_of_place;

typedef struct {
    /* The caller's to fill in, after ts_layout_read. */
    uint8_t *rule;  /* for each place, a ts_rule_of_place */
    int32_t *worth; /* of a toy on each place */

    int32_t length;
    int32_t *before, *after; /* the ranks, with one more for the end */
    int32_t *from, *to;      /* the cells along the line of each toy, before and after */

    int32_t *low, *high; /* the band */
    int64_t *values;     /* of the dynamic program, by rank */
    uint8_t *filled;     /* its choices */
    int32_t most_choices;
} ts_layout;

void ts_layout_take(ts_layout *line, ts_arena *arena, const ts_board *board);

/* Notes the toys of a line of the view, and lets them go to any trap, at no worth. */
void ts_layout_read(ts_layout *line, const ts_view *view, int32_t index);

/* Whether the rules can be kept within a reach, in places. */
bool ts_layout_can_reach(ts_layout *line, int32_t reach);

/* Sets `after`, for a reach that will do, and returns the worth that it gains. Of equals, it
 * moves the fewest toys. */
int64_t ts_layout_arrange(ts_layout *line, const ts_view *view, int32_t reach);

/* Adds to the batch the compaction from `before` to `after`. */
void ts_layout_compact(const ts_layout *line, const ts_view *view, int32_t index);

#endif
