#include "plan/tweezers/quotas.h"

void ts_quotas_take(ts_quotas *quotas, ts_arena *arena, const ts_board *board) {
    /* A wall counts as the last site of a segment, so none is empty. */
    quotas->quotas = TS_TAKE(arena, board->size, ts_quota);
    quotas->index = TS_TAKE(arena, board->size, int32_t);
}

int32_t ts_quotas_count(ts_quotas *quotas, const ts_sites *sites, int axis) {
    const ts_view view = ts_view_along(sites, !axis);
    const int32_t cut = sites->cut[axis];
    int32_t *restrict index = quotas->index;
    int32_t count = 0, missed = 0;
    for (int32_t place = 0; place < view.length; place++)
        for (int32_t line = 0; line < view.line_count; count++) {
            ts_quota quota = {.place = place, .first = line};
            const int32_t end = line < cut ? cut : view.line_count;
            for (uint8_t flags = 0; line < end && !(flags & TOYSHIFT_WALL); line++) {
                flags = ts_flags(&view, line, place);
                quota.lack += ts_needs_toy(flags) - ts_has_toy(&view, line, place);
                quota.slack += (flags & TOYSHIFT_EITHER) != 0;
                index[line * view.length + place] = count;
            }
            quota.end = line;
            quotas->quotas[count] = quota;
            missed += ts_miss(&quota, 0);
        }
    quotas->count = count;
    return missed;
}
