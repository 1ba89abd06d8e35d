#include "draw/draw.h"

#include <inttypes.h>

void ts_put_claim(ts_out *out, const ts_plan *plan) {
    const int64_t moves = plan->moves, deadline = plan->aim.deadline;
    if (moves == TS_UNSTATED) { /* the puzzle is drawn alone */
        ts_print(out, "A board of %d x %d cells", plan->board->rows, plan->board->cols);
        return;
    }
    if (plan->reason) {
        ts_print(out, "Impossible: %s", plan->reason);
        return;
    }
    ts_print(out, "%" PRId64 " move%s, ", moves, ts_plural(moves));
    if (plan->heuristic)
        ts_put(out, "a legal plan, found by a heuristic");
    else if (plan->aim.minimize == TOYSHIFT_AIM_TIME)
        ts_put(out, "the fewest for the earliest finish");
    else if (deadline != TS_NO_DEADLINE)
        ts_print(out, "the fewest within %" PRId64 " round%s", deadline, ts_plural(deadline));
    else
        ts_put(out, "the fewest possible");
    if (ts_has_aim(plan->aim))
        ts_print(out, "; the fewest of any plan are %" PRId64, plan->fewest_moves);
}
