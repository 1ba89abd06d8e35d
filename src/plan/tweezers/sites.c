#include "plan/tweezers/sites.h"

#include <string.h>

void ts_sites_take(ts_sites *sites, ts_arena *arena, ts_batch *batch) {
    sites->batch = batch;
    sites->cells = TS_TAKE(arena, batch->sim->board->size, uint8_t);
    for (int axis = 0; axis < TS_AXES; axis++)
        sites->at[axis] = TS_TAKE(arena, batch->sim->length[axis], int32_t);
}

/* A toy ends on an either-way cell where none began only if some toy may not stay where it is. */
static uint8_t flags_of_lattice(const ts_board *puzzle) {
    uint8_t strays = 0;
    for (int32_t cell = 0, size = puzzle->size; cell < size; cell++)
        strays |= puzzle->cells[cell] == TOYSHIFT_START;
    return TOYSHIFT_START | TOYSHIFT_TARGET | TOYSHIFT_WALL | (strays ? TOYSHIFT_EITHER : 0);
}

void ts_sites_find(ts_sites *sites, const ts_board *puzzle, bool lattice) {
    const uint8_t flags = lattice ? flags_of_lattice(puzzle) : TOYSHIFT_NO_TRAP;
    const uint8_t unused = lattice ? 0 : TOYSHIFT_NO_TRAP;
    uint8_t *restrict col_is_used = memset(sites->cells, 0, (size_t)puzzle->cols);
    sites->count[TS_ACROSS] = sites->count[TS_DOWN] = 0;
    for (int32_t row = 0, cols = puzzle->cols; row < puzzle->rows; row++) {
        const uint8_t *restrict cells = puzzle->cells + (ptrdiff_t)row * cols;
        uint8_t row_is_used = 0;
        for (int32_t col = 0; col < cols; col++) {
            row_is_used |= (cells[col] & flags) ^ unused;
            col_is_used[col] |= (cells[col] & flags) ^ unused;
        }
        if (row_is_used)
            sites->at[TS_DOWN][sites->count[TS_DOWN]++] = row;
    }
    for (int32_t col = 0; col < puzzle->cols; col++)
        if (col_is_used[col])
            sites->at[TS_ACROSS][sites->count[TS_ACROSS]++] = col;
    sites->board = *puzzle;
    if (sites->count[TS_ACROSS] * sites->count[TS_DOWN] == puzzle->size)
        return;
    sites->board.cells = memset(sites->cells, TOYSHIFT_NO_TRAP, (size_t)puzzle->size);
    int32_t traps = 0;
    for (int32_t i = 0; i < sites->count[TS_DOWN]; i++)
        for (int32_t j = 0, first = sites->at[TS_DOWN][i] * puzzle->cols;
             j < sites->count[TS_ACROSS]; j++) {
            const int32_t cell = first + sites->at[TS_ACROSS][j];
            traps += ts_is_trap(sites->cells[cell] = puzzle->cells[cell]);
        }
    sites->board.trapless = puzzle->size - puzzle->walls - traps;
}

static void survey(ts_sites *sites, int axis) {
    const ts_view view = ts_view_along(sites, axis);
    const ts_board *board = &sites->board;
    ts_extent targets = {0};
    int32_t needs = 0, toys = 0, runs = 0; /* before the place */
    bool plenty = false;                   /* on both sides of the middle */
    for (int32_t place = 0; place < view.length; place++) {
        const int32_t needs_before = needs;
        for (int32_t line = 0; line < view.line_count; line++) {
            const uint8_t flags = ts_flags(&view, line, place);
            const uint8_t before = place > 0 ? ts_flags(&view, line, place - 1) : 0;
            needs += ts_needs_toy(flags);
            toys += flags & TOYSHIFT_START;
            runs += ts_needs_toy(flags & (uint8_t)~before);
        }
        targets.first = needs_before == 0 ? place : targets.first;
        targets.end = needs > needs_before ? place + 1 : targets.end;
        if (2 * needs_before < board->needs) {
            targets.middle = place + 1;
            plenty = ts_has_plenty(&view, toys, needs) &&
                     ts_has_plenty(&view, board->toys - toys, board->needs - needs);
        }
    }
    sites->targets[axis] = targets;
    sites->solid[axis] = runs <= view.sim->env->limit[TS_SOLID_RUNS] * view.line_count;
    sites->cut[axis] = sites->solid[axis] && plenty ? targets.middle : 0;
}

void ts_sites_survey(ts_sites *sites) {
    for (int axis = 0; axis < TS_AXES; axis++)
        survey(sites, axis);
}

ts_view ts_view_along(const ts_sites *sites, int axis) {
    ts_simulation *sim = sites->batch->sim;
    return (ts_view){
        .sim = sim,
        .toys = sim->toys,
        .cells = sites->board.cells,
        .line_stride = sim->stride[!axis],
        .place_stride = sim->stride[axis],
        .batch = sites->batch,
        .axis = axis,
        .line_count = sites->count[!axis],
        .length = sites->count[axis],
        .lines = sites->at[!axis],
        .places = sites->at[axis],
        .order = 1,
    };
}

ts_view ts_mirrored(ts_view view) {
    view.places += (view.length - 1) * view.order;
    view.order = -view.order;
    return view;
}

void ts_parallel_step(const ts_view *view, const int32_t *lines, int32_t count, int32_t first,
                      int32_t end, int32_t distance) {
    ts_batch *batch = view->batch;
    for (int32_t i = 0; i < count; i++)
        batch->lines[i] = (toyshift_tone){view->lines[lines[i]], view->lines[lines[i]]};
    for (int32_t place = first; place < end; place++) {
        const int32_t *at = &view->places[place * view->order];
        batch->places[view->order > 0 ? place - first : end - 1 - place] =
            (toyshift_tone){at[0], at[distance * view->order]};
    }
    ts_search_work(view->sim, end - first);
    ts_play_cut(view->sim,
                (ts_motion){view->axis, {batch->lines, count}, {batch->places, end - first}});
}
