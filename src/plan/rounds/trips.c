#include "plan/rounds/trips.h"

#include <stdlib.h>

static void take_arrays(ts_trips *trips, ts_arena *arena) {
    const int32_t toys = trips->network->board->toys, cells = trips->network->board->size;
    trips->start = TS_TAKE(arena, toys, int32_t);
    trips->first = TS_TAKE(arena, toys + 1, int32_t);
    trips->ways = TS_TAKE(arena, cells, uint8_t);
    trips->ending = TS_TAKE(arena, cells, uint8_t);
    trips->wanted = TS_TAKE(arena, cells, uint8_t);
    trips->reached = TS_TAKE(arena, cells, int32_t);
    trips->queue = TS_TAKE(arena, cells, int32_t);
}

toyshift_status ts_trips_begin(ts_trips *trips, const ts_network *network, int64_t budget) {
    const ts_board *board = network->board;
    trips->network = network;
    trips->budget = budget;
    trips->needs = trips->next_base = 0;
    ts_arena arena = {0};
    take_arrays(trips, &arena);
    TS_TRY(ts_arena_open(network->meter->env, &trips->memory, &arena));
    take_arrays(trips, &arena);
    for (int32_t cell = 0, toys = 0; cell < board->size; cell++) {
        if (board->cells[cell] & TOYSHIFT_START)
            trips->start[toys++] = cell;
        trips->ways[cell] = network->sites[cell].ways;
        trips->ending[cell] = network->sites[cell].ending;
        trips->needs += trips->ending[cell] == TS_ENDS_FULL;
        trips->wanted[cell] = board->cells[cell] & TOYSHIFT_START;
        trips->reached[cell] = -1;
    }
    return ts_spend_on_pass(network->meter, board->size);
}

void ts_trips_free(ts_env *env, ts_trips *trips) {
    ts_release(env, &trips->memory);
    ts_release(env, &trips->list_memory);
}

/* Leaves the cells that it reaches in the queue, nearest first, and returns how many. With an
 * `end`, it passes only cells from which that could still be reached within the radius: a move
 * changes the height by at most 1. */
static TS_INLINE int32_t search(ts_trips *trips, int32_t toy, int32_t radius, const int32_t *end) {
    const int32_t *restrict step = trips->network->step;
    const int32_t *restrict height = trips->network->traffic->solution->height;
    int32_t *restrict reached = trips->reached, *restrict queue = trips->queue, count = 1;
    const int32_t base = trips->base = trips->next_base;
    reached[queue[0] = trips->start[toy]] = base;
    for (int32_t i = 0; i < count && reached[queue[i]] < base + radius; i++) {
        const int32_t cell = queue[i], further = reached[cell] + 1;
        const unsigned ways = trips->ways[cell];
        if (end && reached[cell] + abs(height[cell] - height[*end]) > base + radius)
            continue;
        TS_UNROLL
        for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
            const int32_t next = cell + step[direction];
            if (ways >> direction & 1 && reached[next] < base)
                reached[queue[count++] = next] = further;
        }
    }
    trips->next_base = reached[queue[count - 1]] + 1;
    trips->network->meter->env->count[TS_TRIP_STEPS] += count;
    return count;
}

toyshift_status ts_list_trips(ts_trips *trips, int32_t radius) {
    ts_env *env = trips->network->meter->env;
    const int32_t toys = trips->network->board->toys;
    int64_t steps = 0;
    int32_t length = trips->first[0] = 0;
    for (int32_t toy = 0; toy < toys; toy++) {
        const int32_t count = search(trips, toy, radius, NULL);
        TS_TRY(
            ts_grow(env, &trips->list_memory, TS_BYTES(length + ts_min(count, toys + 1), ts_trip)));
        trips->list = trips->list_memory.data;
        for (int32_t i = 0, optional = toys - trips->needs + 1; i < count; i++) {
            const int32_t cell = trips->queue[i];
            if (trips->ending[cell] == TS_ENDS_FULL ||
                (trips->ending[cell] == TS_ENDS_EITHER_WAY && optional-- > 0))
                trips->list[length++] = (ts_trip){cell, trips->reached[cell] - trips->base};
        }
        trips->first[toy + 1] = length;
        TS_TRY(ts_spend_on_trips(trips, count));
        /* The first toys foretell what all would take. */
        const int32_t share = ts_min(toy + 1 + toys / 16, toys);
        steps += count;
        if (steps * toys > trips->budget * share ||
            (int64_t)length * toys > env->limit[TS_MOST_TRIPS] * share) {
            trips->budget = -1;
            return TOYSHIFT_OK;
        }
    }
    trips->budget -= steps;
    return TOYSHIFT_OK;
}

/* Toys that keep to different paths are less often in each other's way. */
static int way_back(const ts_trips *trips, int32_t cell) {
    const int32_t *step = trips->network->step;
    int best = -1;
    for (int direction = 0; direction < TS_DIRECTIONS; direction++)
        if (trips->ways[cell] >> (TS_DIRECTIONS + direction) & 1 &&
            trips->reached[cell + step[direction]] == trips->reached[cell] - 1 &&
            (best < 0 || trips->wanted[cell + step[best]]))
            best = direction;
    return best;
}

toyshift_status ts_trace_trips(ts_trips *trips, const ts_trip *chosen, int32_t rounds,
                               ts_schedule *schedule) {
    const ts_network *network = trips->network;
    TS_TRY(ts_schedule_open(network->meter->env, schedule, rounds));
    for (int32_t toy = 0; toy < network->board->toys; toy++)
        for (int32_t round = 0; round < chosen[toy].moves; round++)
            ts_schedule_count(schedule, round);
    TS_TRY(ts_schedule_settle(network->meter->env, schedule));
    for (int32_t toy = 0; toy < network->board->toys; toy++) {
        const int32_t count = search(trips, toy, chosen[toy].moves, &chosen[toy].end);
        for (int32_t cell = chosen[toy].end, round = chosen[toy].moves; round-- > 0;) {
            const int direction = way_back(trips, cell);
            trips->wanted[cell] = 1;
            cell += network->step[direction];
            ts_schedule_put(schedule, round, ts_move(cell, direction ^ 1));
        }
        TS_TRY(ts_spend_on_trips(trips, count));
    }
    return TOYSHIFT_OK;
}
