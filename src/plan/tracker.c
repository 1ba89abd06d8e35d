#include "plan/tracker.h"

#include <stdlib.h>
#include <string.h>

void ts_tracker_take(ts_tracker *tracker, ts_arena *arena, const ts_board *board) {
    *tracker = (ts_tracker){.board = board};
    tracker->toy_on = TS_TAKE(arena, board->size, int32_t);
    tracker->toys = TS_TAKE(arena, 2 * board->size, toyshift_cell);
    tracker->heading = TS_TAKE(arena, board->size, int8_t);
    tracker->legs = TS_TAKE(arena, board->size, ts_leg);
}

void ts_tracker_begin(ts_tracker *tracker) {
    const ts_board *board = tracker->board;
    memset(tracker->toy_on, -1, (size_t)board->size * sizeof(int32_t));
    memset(tracker->heading, 0, (size_t)board->toys);
    int32_t scan = 0;
    for (ptrdiff_t toy = 0; toy < board->toys; toy++, scan++) {
        while (!(board->cells[scan] & TOYSHIFT_START))
            scan++;
        int32_t start = board->order ? board->order[toy] : scan;
        tracker->toy_on[start] = (int32_t)toy;
        tracker->toys[2 * toy] = tracker->toys[2 * toy + 1] = ts_cell_at(board, start);
    }
    tracker->summary = (toyshift_summary){.toys = tracker->toys};
}

static int32_t lift_toy(ts_tracker *tracker, toyshift_cell cell) {
    int32_t *place = &tracker->toy_on[ts_index_of(tracker->board, cell)], toy = *place;
    *place = -1;
    tracker->summary.carried++;
    return toy;
}

static void add_leg(ts_tracker *tracker, int32_t toy, toyshift_cell from, toyshift_cell to) {
    tracker->legs[tracker->leg_count++] = (ts_leg){toy, from, to};
}

static void lift_toys(ts_tracker *tracker, toyshift_kind kind, const toyshift_step *step) {
    const toyshift_cell *cells = step->cells;
    if (kind == TOYSHIFT_PATHS) {
        int32_t toy = lift_toy(tracker, cells[0]);
        for (size_t i = 1; i < step->cell_count; i++)
            add_leg(tracker, toy, cells[i - 1], cells[i]);
    } else if (kind == TOYSHIFT_TWEEZERS) {
        /* The planner only switches on crossings that have a toy to move. */
        for (size_t i = 0; i < step->row_count; i++)
            for (size_t j = 0; j < step->col_count; j++) {
                toyshift_cell from = {step->rows[i].from, step->cols[j].from};
                add_leg(tracker, lift_toy(tracker, from), from,
                        (toyshift_cell){step->rows[i].to, step->cols[j].to});
            }
    } else {
        for (size_t i = 0; i < step->cell_count; i += 2)
            add_leg(tracker, lift_toy(tracker, cells[i]), cells[i], cells[i + 1]);
    }
}

void ts_track(ts_tracker *tracker, toyshift_kind kind, const toyshift_step *step) {
    toyshift_summary *summary = &tracker->summary;
    tracker->leg_count = 0;
    lift_toys(tracker, kind, step);

    int32_t trip = 0, longest = 0;
    for (size_t i = 0; i < tracker->leg_count; i++) {
        const ts_leg *leg = &tracker->legs[i];
        int32_t down = leg->to.row - leg->from.row, across = leg->to.col - leg->from.col;
        int8_t heading = (int8_t)(2 * ts_sign(down) + ts_sign(across));
        summary->moves += abs(down + across);
        summary->picked_up += tracker->heading[leg->toy] == 0;
        summary->corners +=
            tracker->heading[leg->toy] != 0 && tracker->heading[leg->toy] != heading;
        tracker->heading[leg->toy] = heading;
        trip += abs(down + across);
        if (i + 1 == tracker->leg_count || leg[1].toy != leg->toy) {
            tracker->toy_on[ts_index_of(tracker->board, leg->to)] = leg->toy;
            tracker->toys[2 * leg->toy + 1] = leg->to;
            longest = ts_max(longest, trip);
            trip = 0;
        }
    }
    summary->travel += longest;
    summary->steps++;
}
