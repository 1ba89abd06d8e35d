#include "verify/bills.h"

#include <string.h>

ts_bills ts_bills_take(ts_arena *arena, const ts_board *board) {
    ts_bills bills = {board};
    bills.bill = TS_TAKE(arena, board->size, int64_t);
    bills.proposed = TS_TAKE(arena, board->size, int64_t);
    bills.stale = TS_TAKE(arena, board->size, int32_t);
    bills.visiting = TS_TAKE(arena, board->size, int32_t);
    bills.is_stale = TS_TAKE(arena, board->size, uint8_t);
    return bills;
}

/* A neighbour that is off the board is given as the cell itself. */
static void find_neighbours(const ts_board *board, int32_t cell, int32_t around[TS_DIRECTIONS]) {
    const int32_t cols = board->cols, col = cell % cols;
    around[TS_RIGHT] = cell + (col + 1 < cols);
    around[TS_LEFT] = cell - (col > 0);
    around[TS_BELOW] = cell + cols < board->size ? cell + cols : cell;
    around[TS_ABOVE] = cell >= cols ? cell - cols : cell;
}

static void mark_stale(ts_bills *bills, int32_t cell) {
    if (bills->is_stale[cell] || bills->board->cells[cell] == TOYSHIFT_WALL)
        return;
    bills->is_stale[cell] = 1;
    bills->stale[bills->stale_count++] = cell;
}

static void set_bill(ts_bills *bills, int32_t cell, int64_t bill) {
    int32_t around[TS_DIRECTIONS];
    find_neighbours(bills->board, cell, around);
    bills->bill[cell] = bill < TS_NO_ROUTE ? bill : TS_NO_ROUTE;
    mark_stale(bills, cell);
    for (int i = 0; i < TS_DIRECTIONS; i++)
        mark_stale(bills, around[i]);
}

static bool may_leave(const ts_bills *bills, int32_t cell, int64_t round) {
    if (!bills->has_parity)
        return true;
    const toyshift_cell at = ts_cell_at(bills->board, cell);
    return (at.row + at.col + round % 2 + bills->parity) % 2 == 0;
}

static void go_back_one_round(ts_bills *bills, int64_t round) {
    int32_t *cells = bills->stale;
    const int32_t count = bills->stale_count;
    bills->stale = bills->visiting;
    bills->visiting = cells;
    bills->stale_count = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t around[TS_DIRECTIONS];
        find_neighbours(bills->board, cells[i], around);
        int64_t least = bills->bill[cells[i]];
        for (int j = 0; j < TS_DIRECTIONS; j++)
            least = bills->bill[around[j]] + 1 < least ? bills->bill[around[j]] + 1 : least;
        bills->proposed[i] = least;
        bills->is_stale[cells[i]] = 0;
    }
    for (int32_t i = 0; i < count; i++) {
        if (bills->proposed[i] == bills->bill[cells[i]])
            continue;
        if (may_leave(bills, cells[i], round))
            set_bill(bills, cells[i], bills->proposed[i]);
        else
            mark_stale(bills, cells[i]); /* it may in the round before */
    }
}

toyshift_status ts_find_bills(ts_env *env, ts_bills *bills, int64_t rounds,
                              const ts_charge *charges, size_t count) {
    memset(bills->is_stale, 0, (size_t)bills->board->size);
    bills->stale_count = 0;
    for (int32_t cell = 0; cell < bills->board->size; cell++)
        if (bills->bill[cell] != TS_NO_ROUTE)
            set_bill(bills, cell, bills->bill[cell]);
    for (int64_t time = rounds;;) {
        for (; count > 0 && charges->time == time; charges++, count--)
            set_bill(bills, charges->cell,
                     charges->amount == TS_NO_ROUTE ? TS_NO_ROUTE
                                                    : bills->bill[charges->cell] + charges->amount);
        if (time == 0)
            return TOYSHIFT_OK;
        TS_TRY(ts_work(env, bills->stale_count + 1, "verifying", rounds - time, rounds));
        const int64_t round = time;
        time = bills->stale_count > 0 ? time - 1 : count > 0 ? charges->time : 0;
        go_back_one_round(bills, round);
    }
}
