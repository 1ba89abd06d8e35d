#include "plan/tweezers/shortest.h"

void ts_shortest_take(ts_shortest *shortest, ts_arena *arena, ts_batch *batch) {
    const ts_simulation *sim = batch->sim;
    const ts_board *board = sim->board;
    shortest->batch = batch;
    ts_traffic_take(&shortest->traffic, arena, board);
    ts_layering_take(&shortest->layering, arena, board);
    ts_paths_take(&shortest->paths, arena, board);
    for (int axis = 0; axis < TS_AXES; axis++) {
        shortest->walls[axis] = ts_bitset_take(arena, board->size);
        shortest->awake[axis] = TS_TAKE(arena, sim->length[!axis], ts_interval);
    }
    shortest->from = TS_TAKE(arena, ts_max(board->rows, board->cols), int32_t);
    shortest->to = TS_TAKE(arena, ts_max(board->rows, board->cols), int32_t);
}

toyshift_status ts_shortest_begin(ts_shortest *shortest, const ts_solution *solution,
                                  int32_t reach) {
    const ts_simulation *sim = shortest->batch->sim;
    ts_traffic_begin(&shortest->traffic, sim->env, solution);
    shortest->reach = reach;
    shortest->unshared = 0;
    shortest->work = shortest->sweep = shortest->layered = 0;
    shortest->layer_at = solution->moves;
    if (reach == 0)
        ts_paths_resume(&shortest->paths, &shortest->traffic);
    else if (sim->board->walls > 0)
        TS_TRY(ts_straighten_load(&shortest->traffic, &shortest->paths, shortest->walls));
    return TOYSHIFT_OK;
}

/* Moves the toy to the farthest trap that its load leads to in a direction; returns the place. */
static inline int32_t advance(ts_shortest *shortest, int32_t line, int32_t from, int direction) {
    ts_traffic *traffic = &shortest->traffic;
    const int axis = direction / 2;
    const int32_t step = traffic->step[direction];
    const int32_t start = ts_cell_on(shortest->batch->sim, axis, line, from);
    int32_t distance = 0, cell = start;
    for (int32_t walked = 1; walked <= shortest->reach && ts_leaving(traffic, cell, direction) &&
                             !traffic->full[cell + step];
         walked++) {
        cell += step;
        distance = traffic->board->cells[cell] & TOYSHIFT_NO_TRAP ? distance : walked;
    }
    if (distance == 0)
        return from;
    for (int32_t i = 0; i < distance; i++)
        --*ts_load(traffic, start + i * step, direction);
    traffic->left -= distance;
    traffic->full[start] = 0;
    traffic->full[start + distance * step] = 1;
    return direction % 2 ? from - distance : from + distance;
}

/* If the midway counts of a line are all in range, they say where its toys go. That spares a fill a
 * quarter of its planning time. */
static bool jump_to_midway(ts_shortest *shortest, int axis, int32_t line) {
    const ts_simulation *sim = shortest->batch->sim;
    ts_traffic *traffic = &shortest->traffic;
    const ptrdiff_t first = ts_cell_on(sim, axis, line, 0), stride = sim->stride[axis];
    const int32_t *restrict midway = shortest->layering.midway + first, length = sim->length[axis];
    for (int32_t place = 0; place < length; place++)
        if (ts_out_of_range(midway[place * stride], sim->board->cells[first + place * stride]))
            return false;
    int32_t *restrict load = ts_load(traffic, (int32_t)first, 2 * axis), toys = 0, goals = 0;
    uint8_t *restrict full = traffic->full + first;
    for (int32_t place = 0; place < length; place++) {
        shortest->from[toys] = shortest->to[goals] = place;
        toys += full[place * stride];
        goals += full[place * stride] = (uint8_t)midway[place * stride];
        traffic->left -= load[2 * stride * place];
        load[2 * stride * place] = 0;
    }
    ts_add_compaction(shortest->batch, line, shortest->from, shortest->to, toys);
    return true;
}

static void wake(ts_interval *span, int32_t place) {
    *span = (ts_interval){ts_min(span->first, place), ts_max(span->end, place + 1)};
}

/* The foremost toys go first. */
static void sweep_line(ts_shortest *shortest, int axis, int32_t line) {
    const ts_simulation *sim = shortest->batch->sim;
    const ts_traffic *traffic = &shortest->traffic;
    int32_t *restrict from = shortest->from, *to = shortest->to, count = 0;
    ts_interval *span = &shortest->awake[axis][line];
    for (int32_t place = span->first, end = span->end; place < end; place++) {
        const int32_t cell = ts_cell_on(sim, axis, line, place);
        const int32_t load =
            *ts_load(traffic, cell, 2 * axis) | *ts_load(traffic, cell, 2 * axis + 1);
        from[count] = place;
        count += traffic->full[cell] & (load != 0);
    }
    for (int32_t i = count; i-- > 0;)
        to[i] = advance(shortest, line, from[i], 2 * axis);
    *span = (ts_interval){INT32_MAX, 0};
    for (int32_t i = 0; i < count; i++) {
        to[i] = to[i] == from[i] ? advance(shortest, line, from[i], 2 * axis + 1) : to[i];
        wake(span, to[i]);
        wake(&shortest->awake[!axis][to[i]], line);
    }
    ts_add_compaction(shortest->batch, line, from, to, count);
}

static int64_t most_work(const ts_simulation *sim) {
    return sim->env->limit[TS_SWEEP_WORK] * (sim->fewest + 2 * (int64_t)sim->board->size);
}

/* After the first few, every third sweep at most: that layers each axis in turn. Among walls, the
 * wait is never longer than all the sweeps before it, and shorter in a march that can afford it. */
static bool is_due_for_layering(const ts_shortest *shortest) {
    const ts_simulation *sim = shortest->batch->sim;
    const int64_t *limit = sim->env->limit, gap = shortest->sweep - shortest->layered;
    const bool marches = shortest->reach < INT32_MAX;
    if (shortest->sweep <= (marches ? 0 : limit[TS_LAYERED_SWEEPS]))
        return true;
    const int64_t haste =
        marches && 2 * shortest->work < most_work(sim) ? limit[TS_MARCH_LAYERS] : 1;
    return gap >= 3 && (shortest->traffic.left <= shortest->layer_at ||
                        (sim->board->walls > 0 && haste * gap > shortest->layered));
}

static toyshift_status layer(ts_shortest *shortest, int first_axis) {
    const ts_simulation *sim = shortest->batch->sim;
    const int64_t size = sim->board->size, cells_per_toy = size / sim->board->toys;
    shortest->layered = shortest->sweep;
    /* It passes over all the cells, and gains most where the toys are crowded. */
    const int64_t wait = size * ts_min64(cells_per_toy * cells_per_toy, size);
    shortest->layer_at = shortest->traffic.left - wait / sim->env->limit[TS_LAYER_INTERVAL];
    for (int axis = 0; axis < TS_AXES; axis++)
        for (int32_t line = 0; line < sim->length[!axis]; line++)
            shortest->awake[axis][line] = (ts_interval){0, sim->length[axis]};
    return ts_layer_load(&shortest->layering, &shortest->traffic, first_axis);
}

static toyshift_status play_sweep(ts_shortest *shortest) {
    ts_simulation *sim = shortest->batch->sim;
    const int axis = (int)(shortest->sweep % 2);
    const int64_t work = shortest->work;
    int32_t *reach = &shortest->reach;
    const bool layers = is_due_for_layering(shortest);
    if (layers)
        TS_TRY(layer(shortest, axis));
    for (int32_t line = 0; line < sim->length[!axis]; line++) {
        const ts_interval span = shortest->awake[axis][line];
        shortest->work += ts_max(span.end - span.first, 1);
        if (!layers || *reach < sim->length[axis] || !jump_to_midway(shortest, axis, line))
            sweep_line(shortest, axis, line);
    }
    sim->env->count[TS_SWEPT] += shortest->work - work;
    shortest->sweep++;

    const int64_t if_unshared = sim->steps + shortest->batch->tone_count;
    ts_play_batch(shortest->batch, axis);
    shortest->unshared = sim->steps == if_unshared ? shortest->unshared + 1 : 0;
    if (shortest->unshared >= TS_AXES)
        *reach = *reach < ts_max(sim->length[0], sim->length[1]) ? 2 * *reach : 0;
    if (shortest->work > most_work(sim))
        *reach = 0;
    if (*reach == 0)
        ts_paths_resume(&shortest->paths, &shortest->traffic);
    return ts_planning(&shortest->traffic, shortest->work - work);
}

toyshift_status ts_shortest_advance(ts_shortest *shortest) {
    ts_simulation *sim = shortest->batch->sim;
    if (shortest->reach > 0) {
        TS_TRY(play_sweep(shortest));
    } else {
        toyshift_step path;
        TS_TRY(ts_next_path(&shortest->paths, &path));
        shortest->traffic.left = shortest->paths.left;
        ts_play_trip(sim, path.cells, path.cell_count);
    }
    return sim->status;
}
