#include "plan/traffic.h"

#include <stdlib.h>
#include <string.h>

void ts_traffic_take(ts_traffic *traffic, ts_arena *arena, const ts_board *board) {
    const int32_t cols = board->cols;
    *traffic = (ts_traffic){
        .board = board,
        .step = {1, -1, cols, -cols},
        .edge = {TS_ACROSS, TS_ACROSS - 2, TS_DOWN, TS_DOWN - 2 * cols},
    };
    traffic->slopes = TS_TAKE(arena, board->size, uint8_t);
    traffic->full = TS_TAKE(arena, board->size, uint8_t);
    traffic->load = TS_TAKE(arena, 2 * (board->size + cols), int32_t);
    if (traffic->load)
        traffic->load += (ptrdiff_t)2 * cols;
}

/* Marks the slopes from `count` cells to their neighbours in a direction. */
static void find_slopes(ts_traffic *traffic, int32_t first, int32_t count, int direction) {
    const uint8_t *restrict cells = traffic->board->cells + first;
    const int32_t *restrict height = traffic->solution->height + first;
    uint8_t *restrict slopes = traffic->slopes + first;
    const int32_t step = traffic->step[direction];
    const uint8_t down = (uint8_t)(1 << direction), up = (uint8_t)(down << TS_DIRECTIONS);
    for (int32_t i = 0; i < count; i++) {
        int32_t drop = height[i] - height[i + step];
        uint8_t slope = (uint8_t)((drop > 0 ? down : 0) | (drop < 0 ? up : 0));
        slopes[i] |= (cells[i] | cells[i + step]) & TOYSHIFT_WALL ? 0 : slope;
    }
}

void ts_traffic_begin(ts_traffic *traffic, ts_env *env, const ts_solution *solution) {
    const ts_board *board = traffic->board;
    const int32_t size = board->size, cols = board->cols;
    traffic->env = env;
    traffic->solution = solution;
    traffic->left = solution->moves;

    memset(traffic->slopes, 0, (size_t)size);
    for (int32_t first = 0; first < size; first += cols) {
        find_slopes(traffic, first, cols - 1, TS_RIGHT);
        find_slopes(traffic, first + 1, cols - 1, TS_LEFT);
    }
    find_slopes(traffic, 0, size - cols, TS_BELOW);
    find_slopes(traffic, cols, size - cols, TS_ABOVE);

    int32_t *load = traffic->load;
    memset(load - (ptrdiff_t)2 * cols, 0, 2 * (size_t)cols * sizeof(int32_t));
    for (ptrdiff_t i = 0; i < size; i++) {
        load[2 * i + TS_ACROSS] = abs(solution->flow[TS_ACROSS][i]);
        load[2 * i + TS_DOWN] = abs(solution->flow[TS_DOWN][i]);
    }
    for (int32_t i = 0; i < size; i++)
        traffic->full[i] = board->cells[i] & TOYSHIFT_START;
}
