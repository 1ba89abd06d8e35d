/* Regions, and the one that makes a puzzle impossible. */
#include "board/board.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_unvisited(const ts_board *board, toyshift_cell cell) {
    return ts_on_board(board, cell) &&
           !(board->cells[ts_index_of(board, cell)] & (TOYSHIFT_WALL | TS_TRAIL));
}

static toyshift_cell beside(toyshift_cell cell, int direction) {
    const toyshift_cell offset = ts_offset_of(direction);
    return (toyshift_cell){cell.row + offset.row, cell.col + offset.col};
}

static void add_cell(const ts_board *board, int32_t cell, toyshift_region *region) {
    if (board->start) {
        region->toys += board->start[cell];
        region->needs += board->target[cell];
        region->room = board->spare ? TOYSHIFT_MAX_TOYS : region->needs;
        return;
    }
    const uint8_t flags = board->cells[cell];
    region->toys += (flags & TOYSHIFT_START) != 0;
    region->needs += (flags & TOYSHIFT_TARGET) != 0;
    region->room += (flags & (TOYSHIFT_TARGET | TOYSHIFT_EITHER)) != 0;
}

/* Depth first. A cell's trail is the direction back, plus 1; at the start it is TS_DIRECTIONS. */
int32_t ts_walk_region(const ts_board *board, int32_t first, toyshift_region *region) {
    if (board->cells[first] & (TOYSHIFT_WALL | TS_TRAIL))
        return 0;
    toyshift_cell at = ts_cell_at(board, first);
    *region = (toyshift_region){.cell = at};
    for (int32_t count = 1, back = TS_DIRECTIONS;; count++) {
        board->cells[ts_index_of(board, at)] |= (uint8_t)((back + 1) << TS_TRAIL_SHIFT);
        add_cell(board, ts_index_of(board, at), region);
        int way = 0;
        while (!is_unvisited(board, beside(at, way))) {
            if (++way < TS_DIRECTIONS)
                continue;
            back = (board->cells[ts_index_of(board, at)] >> TS_TRAIL_SHIFT) - 1;
            if (back == TS_DIRECTIONS)
                return count;
            at = beside(at, back);
            way = 0;
        }
        at = beside(at, way);
        back = way ^ 1;
    }
}

static void explain_fault(ts_fault *fault, bool whole_board) {
    const toyshift_region *region = &fault->region;
    char where[64] = "the board";
    if (!whole_board)
        snprintf(where, sizeof where, "the region around row %d, column %d", region->cell.row,
                 region->cell.col);
    bool too_few = region->toys < region->needs;
    snprintf(fault->reason, sizeof fault->reason, "%s has %" PRId64 " toy%s but %s %" PRId64, where,
             region->toys, ts_plural(region->toys), too_few ? "needs" : "room for",
             too_few ? region->needs : region->room);
}

/* What holds in every region, had all cells without a target been free to end either way. */
typedef struct {
    bool enough_toys, enough_targets;
} balance;

static toyshift_hint find_hint(const ts_board *board, balance all) {
    if (all.enough_toys)
        return (toyshift_hint){"spare", "would make it possible, by leaving extra toys anywhere"};
    if (!all.enough_targets || board->drawn_either)
        return (toyshift_hint){0};
    return board->spare
               ? (toyshift_hint){NULL, "with the boards the other way round, it is possible"}
               : (toyshift_hint){"spare",
                                 "would make it possible with the boards the other way round"};
}

toyshift_status ts_find_fault(ts_env *env, const ts_board *board, ts_buffer *scratch,
                              ts_fault *fault) {
    const size_t size = (size_t)board->size;
    TS_TRY(ts_reserve(env, scratch, size));
    ts_board copy = *board;
    copy.cells = scratch->data;
    memcpy(copy.cells, board->cells, size);
    fault->found = false;
    balance all = {true, true};
    for (int32_t first = 0; first < board->size; first++) {
        toyshift_region region;
        const int32_t count = ts_walk_region(&copy, first, &region);
        if (count == 0)
            continue;
        all.enough_toys &= region.toys >= region.needs;
        all.enough_targets &= region.toys <= region.needs;
        if (fault->found || (region.toys >= region.needs && region.toys <= region.room))
            continue;
        *fault = (ts_fault){.found = true, .region = region, .inside = copy.cells};
        explain_fault(fault, count == board->size - board->walls);
    }
    if (fault->found) {
        fault->hint = find_hint(board, all);
        memcpy(copy.cells, board->cells, size);
        ts_walk_region(&copy, ts_index_of(board, fault->region.cell), &fault->region);
        for (size_t i = 0; i < size; i++)
            copy.cells[i] &= TS_TRAIL;
    }
    return TOYSHIFT_OK;
}
