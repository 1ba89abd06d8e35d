/* On a line, the flow over an edge is the excess before it, less the toys that either-way cells
 * have taken there. Those toys are the only choice to make.
 *
 * The least cost of the edges so far is a convex function of how many toys are taken, from none to
 * all the room. Each edge adds a V to it, and each cell's room widens its flat bottom. It is kept
 * as the points where its slope rises by 1: `left` has those before the bottom, counted from none,
 * and `right` those after it, counted back from all the room, so that widening moves no point.
 * Contest programmers know this as the slope trick.
 *
 * Flow and heights each take two passes. The first notes the value that suits the cells so far, and
 * the second goes back and comes as near to it as the next cell allows. */
#include "flow/line.h"

#include <string.h>

ts_line_solver ts_line_take(ts_arena *arena, ts_grid *grid) {
    ts_line_solver line = {.grid = grid, .axis = grid->rows == 1 ? TS_ACROSS : TS_DOWN};
    line.left.values = TS_TAKE(arena, grid->size, ts_amount);
    line.right.values = TS_TAKE(arena, grid->size, ts_amount);
    return line;
}

/* ---- Heaps ---- */

static ts_amount heap_top(const ts_breakpoints *heap) {
    return heap->count ? heap->values[0] : 0;
}

static void heap_push(ts_breakpoints *heap, ts_amount value) {
    if (value == 0)
        return;
    int32_t at = heap->count++;
    for (; at > 0 && heap->values[(at - 1) / 2] < value; at = (at - 1) / 2)
        heap->values[at] = heap->values[(at - 1) / 2];
    heap->values[at] = value;
}

/* Puts a value in, and takes the largest out. */
static ts_amount heap_trade(ts_breakpoints *heap, ts_amount value) {
    const ts_amount top = heap_top(heap);
    if (value >= top)
        return value;
    ts_amount *values = heap->values;
    int32_t at = 0;
    for (int32_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && values[child + 1] > values[child];
        if (values[child] <= value)
            break;
        values[at] = values[child];
    }
    values[at] = value;
    return top;
}

/* ---- Flow and heights ---- */

static ts_amount room_at(const ts_grid *grid, int32_t cell) {
    return grid->room ? grid->room[cell] : 0;
}

static bool links_on(const ts_line_solver *line, int32_t cell) {
    return line->grid->edges[cell] & TS_LINKED(line->axis);
}

static toyshift_status propose_flow(ts_env *env, ts_line_solver *line, int32_t board_size,
                                    bool *impossible) {
    const ts_grid *grid = line->grid;
    ts_amount *flow = grid->flow[line->axis], excess = 0, room = 0;
    for (int32_t i = 0; i < grid->size; i++) {
        TS_TRY(ts_work(env, 1, "solving", i, board_size));
        excess += grid->kept[i];
        room += room_at(grid, i);
        const ts_amount tip = ts_amount_clamp(excess, 0, room);
        if (links_on(line, i)) {
            heap_push(&line->right, room - heap_trade(&line->left, tip));
            heap_push(&line->left, room - heap_trade(&line->right, room - tip));
            flow[i] = excess - heap_top(&line->left);
        } else {
            *impossible |= tip != excess;
            flow[i] = excess = room = 0;
            line->left.count = line->right.count = 0;
        }
    }
    return TOYSHIFT_OK;
}

static void fix_flow(const ts_line_solver *line) {
    const ts_grid *grid = line->grid;
    ts_amount *flow = grid->flow[line->axis];
    for (int32_t i = grid->size - 1; i > 0; i--) {
        const ts_amount least = flow[i] - grid->kept[i];
        flow[i - 1] = ts_amount_clamp(flow[i - 1], least, least + room_at(grid, i));
        grid->kept[i] = flow[i - 1] - least;
    }
    grid->kept[0] -= flow[0];
    memset(grid->flow[!line->axis], 0, (size_t)grid->size * sizeof(ts_amount));
}

/* Tracks the range of heights that keep the rules of grid.h so far, and notes the nearest to 0. The
 * flow is optimal, so the range is never empty. */
static void propose_heights(const ts_line_solver *line) {
    enum { FREE = 1 << 29 };
    const ts_grid *grid = line->grid;
    int32_t low = -FREE, high = FREE;
    for (int32_t i = 0; i < grid->size; i++) {
        low = grid->kept[i] > 0 ? ts_max(low, 0) : low;
        high = grid->kept[i] < room_at(grid, i) ? ts_min(high, 0) : high;
        grid->height[i] = ts_clamp(0, low, high);
        const int32_t drop = ts_amount_sign(grid->flow[line->axis][i]);
        low = links_on(line, i) ? low - (drop ? drop : 1) : -FREE;
        high = links_on(line, i) ? high - (drop ? drop : -1) : FREE;
    }
}

static void fix_heights(const ts_line_solver *line) {
    int32_t *height = line->grid->height;
    for (int32_t i = line->grid->size - 2; i >= 0; i--) {
        const int32_t drop = ts_amount_sign(line->grid->flow[line->axis][i]), next = height[i + 1];
        if (links_on(line, i))
            height[i] = drop ? next + drop : ts_clamp(height[i], next - 1, next + 1);
    }
}

toyshift_status ts_solve_line(ts_env *env, ts_line_solver *line, int32_t board_size,
                              bool *impossible) {
    TS_TRY(propose_flow(env, line, board_size, impossible));
    if (*impossible)
        return TOYSHIFT_OK;
    fix_flow(line);
    propose_heights(line);
    fix_heights(line);
    return TOYSHIFT_OK;
}
