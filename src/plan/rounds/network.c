#include "plan/rounds/network.h"

static void take_arrays(ts_network *network, ts_arena *arena) {
    network->sites = TS_TAKE(arena, network->board->size, ts_network_cell);
    network->queue = TS_TAKE(arena, network->board->size, int32_t);
}

void ts_network_free(ts_env *env, ts_network *network) {
    ts_release(env, &network->site_memory);
    ts_release(env, &network->pile_memory);
    ts_release(env, &network->brick_memory);
    ts_release(env, &network->potential_memory);
    ts_release(env, &network->bill_memory);
}

/* A breadth-first search from the starts, for the entering side, or else back from the ends. */
static toyshift_status measure(ts_network *network, ts_side side) {
    ts_network_cell *sites = network->sites;
    int32_t *queue = network->queue, count = 0;
    for (int32_t cell = 0; cell < network->board->size; cell++) {
        const bool is_root = side == TS_ENTERING ? network->board->cells[cell] & TOYSHIFT_START
                                                 : sites[cell].ending != TS_ENDS_EMPTY;
        sites[cell].distance[side] = is_root ? 0 : TS_OUT_OF_REACH;
        queue[count] = cell;
        count += is_root;
    }
    for (int32_t i = 0; i < count; i++) {
        const ts_network_cell *site = &sites[queue[i]];
        unsigned ways = site->ways >> ts_other_side(side) * TS_DIRECTIONS & 15U;
        for (; ways; ways &= ways - 1) {
            const int32_t next = queue[i] + network->step[ts_lowest_bit(ways)];
            if (sites[next].distance[side] == TS_OUT_OF_REACH) {
                sites[next].distance[side] = site->distance[side] + 1;
                queue[count++] = next;
            }
        }
        TS_TRY(ts_planning(network->traffic, 1));
    }
    return TOYSHIFT_OK;
}

static void note_trip(ts_network *network, int32_t cell, ts_side side) {
    if (network->sites[cell].distance[side] > network->least_rounds) {
        network->least_rounds = network->sites[cell].distance[side];
        network->farthest = cell;
        network->farthest_side = side;
    }
}

static toyshift_status measure_both_ways(ts_network *network) {
    TS_TRY(measure(network, TS_LEAVING));
    TS_TRY(measure(network, TS_ENTERING));
    network->least_rounds = 0;
    for (int32_t cell = 0; cell < network->board->size; cell++) {
        if (network->board->cells[cell] & TOYSHIFT_START)
            note_trip(network, cell, TS_LEAVING);
        if (network->sites[cell].ending == TS_ENDS_FULL)
            note_trip(network, cell, TS_ENTERING);
    }
    return TOYSHIFT_OK;
}

static uint8_t open_ways(const ts_board *board, int32_t cell) {
    const uint8_t *at = board->cells + cell;
    const int32_t cols = board->cols, col = cell % cols;
    const int ways = (col + 1 < cols && !(at[1] & TOYSHIFT_WALL)) << TS_RIGHT |
                     (col > 0 && !(at[-1] & TOYSHIFT_WALL)) << TS_LEFT |
                     (cell + cols < board->size && !(at[cols] & TOYSHIFT_WALL)) << TS_BELOW |
                     (cell >= cols && !(at[-cols] & TOYSHIFT_WALL)) << TS_ABOVE;
    return *at & TOYSHIFT_WALL ? 0 : (uint8_t)(ways | ways << TS_DIRECTIONS);
}

toyshift_status ts_network_begin(ts_network *network, const ts_traffic *traffic, bool downhill) {
    const ts_board *board = network->board = traffic->board;
    network->traffic = traffic;
    ts_arena arena = {0};
    take_arrays(network, &arena);
    TS_TRY(ts_arena_open(traffic->env, &network->site_memory, &arena));
    take_arrays(network, &arena);
    for (int direction = 0; direction < TS_DIRECTIONS; direction++)
        network->step[direction] = traffic->step[direction];

    for (int32_t cell = 0; cell < board->size; cell++) {
        /* In a plan with the fewest moves, the height of a ? cell decides how it ends. */
        const int32_t height = downhill ? traffic->solution->height[cell] : 0;
        const uint8_t flags = board->cells[cell];
        const int ending = flags & TOYSHIFT_EITHER   ? TS_ENDS_EITHER_WAY + ts_sign(height)
                           : flags & TOYSHIFT_TARGET ? TS_ENDS_FULL
                                                     : TS_ENDS_EMPTY;
        network->sites[cell] =
            (ts_network_cell){.ways = downhill ? traffic->slopes[cell] : open_ways(board, cell),
                              .ending = (uint8_t)ending};
    }
    return measure_both_ways(network);
}

toyshift_status ts_network_restrict(ts_network *network, const uint8_t *wanted) {
    enum { BOTH_WAYS = 1 | 1 << TS_DIRECTIONS };
    for (int32_t cell = 0; cell < network->board->size; cell++) {
        uint8_t *ways = &network->sites[cell].ways;
        if (!wanted[cell])
            *ways = 0;
        for (int direction = 0; *ways && direction < TS_DIRECTIONS; direction++)
            if (*ways & BOTH_WAYS << direction && !wanted[cell + network->step[direction]])
                *ways &= (uint8_t) ~(BOTH_WAYS << direction);
    }
    return measure_both_ways(network);
}
