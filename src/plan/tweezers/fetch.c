/* Each hole takes the spare toy that is cheapest to bring, and then each stray toy goes to the
 * cheapest cell that will have it. A route may go through other toys, which then each move up to
 * the place of the next; with lanes it seldom needs to.
 *
 * The search is Dijkstra's. There are only two costs of entering a cell, so two queues keep it in
 * order, and it takes time linear in the cells that are nearer than what it finds. */
#include "plan/tweezers/parts.h"

/* Against the budget: a search takes so much longer over a cell than other parts do. */
enum { WORK_PER_CELL = 3 };

typedef enum { STRAY_TOY, SPARE_TOY, FREE_CELL, GOALS } goal;

typedef struct {
    ts_simulation *sim;
    ts_batch *batch;
    int32_t *parent;   /* for each cell that has been reached; else -1. A wall is its own */
    int32_t *cost;     /* for each cell that has been reached */
    int32_t full_cost; /* the cost of entering a full cell; an empty one costs 1 */
    int32_t *queue[2], queued[2]; /* the empty cells, and the full ones */
    int32_t *route;
    uint32_t tables[GOALS];
} fetcher;

static bool is_goal(uint8_t flags, bool full, goal sought) {
    if (!full)
        return sought == FREE_CELL && ts_takes_toy(flags);
    return sought == STRAY_TOY ? !ts_takes_toy(flags) : sought == SPARE_TOY && !ts_needs_toy(flags);
}

/* A bit for each set of flags, in which TOYSHIFT_START stands for a toy that is there now. */
static uint32_t goal_table(goal sought) {
    uint32_t table = 0;
    for (unsigned flags = 0; flags < 2 * TOYSHIFT_NO_TRAP; flags++)
        table |= (uint32_t)is_goal((uint8_t)flags, flags & TOYSHIFT_START, sought) << flags;
    return table;
}

/* Returns the cell that it finds, or -1. `parent` leads back from there to `origin`. */
static int32_t search(fetcher *f, int32_t origin, uint32_t sought) {
    const ts_board *board = f->sim->board;
    const int32_t cols = board->cols, size = board->size, full_cost = f->full_cost,
                  *toys = f->sim->toys;
    int32_t *restrict parent = f->parent, *restrict cost = f->cost;
    int32_t *empties = f->queue[0], *empties_end = empties, *fulls = f->queue[1],
            *fulls_end = fulls;
    int32_t found = -1;
    parent[origin] = *empties_end++ = origin;
    cost[origin] = 0;
    while (found < 0 && (empties < empties_end || fulls < fulls_end)) {
        const bool is_full =
            empties == empties_end || (fulls < fulls_end && cost[*fulls] < cost[*empties]);
        const int32_t cell = is_full ? *fulls++ : *empties++, col = cell % cols;
        const int32_t around[TS_DIRECTIONS] = {
            col + 1 < cols ? cell + 1 : cell, col > 0 ? cell - 1 : cell,
            cell + cols < size ? cell + cols : cell, cell >= cols ? cell - cols : cell};
        /* Without branches, since which neighbours are new is hard to predict. */
        TS_UNROLL
        for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
            const int32_t next = around[direction], full = toys[next] != 0,
                          fresh = parent[next] < 0;
            parent[next] += (cell + 1) & -fresh;
            cost[next] ^= (cost[next] ^ (cost[cell] + (full ? full_cost : 1))) & -fresh;
            *empties_end = *fulls_end = next;
            empties_end += fresh & !full;
            fulls_end += fresh & full;
            const int kind = (board->cells[next] & ~TOYSHIFT_START) | full;
            found = (uint32_t)fresh & sought >> kind ? next : found;
        }
    }
    f->queued[0] = (int32_t)(empties_end - f->queue[0]);
    f->queued[1] = (int32_t)(fulls_end - f->queue[1]);
    return found;
}

/* Carries the toy on route[last] to route[first], over empty cells. */
static void play_hop(fetcher *f, int32_t first, int32_t last) {
    const int32_t *route = f->route;
    for (int32_t from = last, to = last - 1; to >= first; to--)
        if (to == first || route[to] - route[to + 1] != route[to - 1] - route[to]) {
            const toyshift_cell leg[] = {ts_cell_at(f->sim->board, route[from]),
                                         ts_cell_at(f->sim->board, route[to])};
            ts_play_trip(f->sim, leg, 2);
            from = to;
        }
}

/* Moves up the toys of the straight run that starts at the empty route[first], in one compaction,
 * and returns the index of the last of them; that is `first` if there is none. */
static int32_t play_run(fetcher *f, int32_t first, int32_t length) {
    const ts_simulation *sim = f->sim;
    const int32_t *route = f->route, step = route[first + 1] - route[first];
    int32_t last = first;
    for (int32_t i = first + 1; i < length && route[i] - route[i - 1] == step; i++)
        last = sim->toys[route[i]] ? i : last;
    const int axis = step == sim->stride[TS_DOWN] || step == -sim->stride[TS_DOWN];
    const toyshift_cell start = ts_cell_at(sim->board, route[step > 0 ? first : last]);
    const int32_t line = axis == TS_ACROSS ? start.row : start.col;
    const int32_t lowest = axis == TS_ACROSS ? start.col : start.row;
    for (int32_t place = lowest + 1, before = lowest; place <= lowest + last - first; place++)
        if (place == lowest + last - first || sim->toys[ts_cell_on(sim, axis, line, place)]) {
            ts_add_tone(f->batch, line, step > 0 ? place : before, step > 0 ? before : place);
            before = place;
        }
    ts_play_batch(f->batch, axis);
    return last;
}

/* The route runs from an empty trap to a toy. */
static void play_route(fetcher *f, int32_t length) {
    for (int32_t first = 0, last; first < length - 1 && !f->sim->dropped; first = last) {
        last = play_run(f, first, length);
        if (last > first)
            continue;
        while (!f->sim->toys[f->route[last]])
            last++;
        play_hop(f, first, last);
    }
}

static bool fetch_for(fetcher *f, int32_t origin, goal sought) {
    const int32_t found = search(f, origin, f->tables[sought]);
    int32_t length = 1;
    for (int32_t cell = found; found >= 0 && cell != origin; cell = f->parent[cell])
        length++;
    for (int32_t i = 0, cell = found; found >= 0 && i < length; i++, cell = f->parent[cell])
        f->route[sought == FREE_CELL ? i : length - 1 - i] = cell;
    for (int full = 0; full < 2; full++)
        for (int32_t i = 0; i < f->queued[full]; i++)
            f->parent[f->queue[full][i]] = -1;
    ts_search_work(f->sim, (int64_t)WORK_PER_CELL * (f->queued[0] + f->queued[1]));
    play_route(f, length);
    return found >= 0;
}

/* Moving one more toy against going one more cell. The most keeps every cost within 32 bits. */
static int32_t cost_of_full_cell(const ts_simulation *sim) {
    const int32_t most = INT32_MAX / TOYSHIFT_MAX_CELLS;
    const double hop = ts_price(sim, 1, 1, 1), cell = ts_price(sim, 1, 2, 1) - hop;
    return hop < most * cell ? ts_max((int32_t)(hop / cell), 1) : most;
}

/* A lower bound on the moves that are left, by the solver's heights. */
static int64_t moves_left(const ts_simulation *sim, const int32_t *height) {
    const uint8_t *cells = sim->board->cells;
    int64_t moves = 0;
    for (int32_t cell = 0; cell < sim->board->size; cell++) {
        const uint8_t wanted =
            height[cell] > 0 ? TOYSHIFT_TARGET | TOYSHIFT_EITHER : TOYSHIFT_TARGET;
        const int ends_full = (cells[cell] & wanted) != 0;
        moves += (int64_t)((sim->toys[cell] != 0) - ends_full) * height[cell];
    }
    return moves;
}

/* Guesses whether so many trips can keep within the bound and the budget. A search covers the
 * square of its distance, and a route may save the width of the crowd by pushing through it. */
static bool is_promising(const ts_scratch *scratch, int32_t trips) {
    const ts_simulation *sim = scratch->sim;
    const int64_t size = sim->board->size;
    const int64_t distance = moves_left(sim, scratch->flow->height) / trips;
    const int32_t cells = ts_max((int32_t)ts_min64(distance, size) - scratch->crowd, 1);
    return sim->cost.total + ts_price(sim, trips, cells, 0) <= sim->bound.total &&
           ts_min64(distance * distance, size) * trips * WORK_PER_CELL <= sim->budget;
}

void ts_fetch(ts_scratch *scratch) {
    ts_simulation *sim = scratch->sim;
    const int32_t size = sim->board->size, *toys = sim->toys;
    const uint8_t *cells = sim->board->cells;
    ts_faults faults = ts_count_faults(sim);
    const int32_t trips = ts_max(faults.holes, faults.strays);
    sim->dropped = trips > 0 && !is_promising(scratch, trips);
    if (sim->dropped || trips == 0)
        return;

    fetcher f = {
        .sim = sim,
        .batch = scratch->sites.batch,
        .full_cost = cost_of_full_cell(sim),
        .tables = {goal_table(STRAY_TOY), goal_table(SPARE_TOY), goal_table(FREE_CELL)},
    };
    ts_pool pool = scratch->pool;
    int32_t **lists[] = {&f.parent, &f.cost, &f.queue[0], &f.queue[1], &f.route};
    for (size_t i = 0; i < TS_COUNT(lists); i++)
        *lists[i] = ts_borrow(&pool, size + 2);
    for (int32_t cell = 0; cell < size; cell++) {
        f.parent[cell] = cells[cell] & TOYSHIFT_WALL ? cell : -1;
        f.cost[cell] = 0;
    }
    for (int32_t cell = 0; cell < size && !sim->dropped; cell++) {
        if (ts_needs_toy(cells[cell]) <= (toys[cell] != 0))
            continue;
        if (faults.strays > 0 && fetch_for(&f, cell, STRAY_TOY))
            faults.strays--;
        else
            fetch_for(&f, cell, SPARE_TOY);
    }
    for (int32_t cell = 0; faults.strays > 0 && cell < size && !sim->dropped; cell++)
        if (is_goal(cells[cell], toys[cell], STRAY_TOY))
            fetch_for(&f, cell, FREE_CELL);
}
