#include "plan/rounds/straighten.h"

enum { WINDOW = 63, NONE = -1, NO_HEADING = TS_DIRECTIONS, BLOCKED = 2 * WINDOW };

typedef struct {
    ts_schedule *plan;
    bool no_following;
    int32_t step[TS_DIRECTIONS];
    int32_t first, end; /* the window's rounds; its times count from the start of the first */

    uint64_t *occupied; /* for each cell: bit t says that a toy or a wall is there at time t */
    uint8_t *heading;   /* for each cell: of the toy that is there at time 0 */
    int32_t *arrival;   /* for each cell: the move that brought its toy, or NONE */
    int32_t *previous;  /* for each move of the window: its toy's move before, or NONE */
} window;

/* One toy's moves in the window. Move i brings it to its cell at `time[i]`. */
typedef struct {
    int32_t *move[WINDOW];
    int time[WINDOW];
    int count;
} route;

static uint64_t times_from(int time) {
    return ~UINT64_C(0) << time;
}

/* When the toy is in the cell between its moves i - 1 and i. */
static uint64_t stay(const route *r, int i) {
    return times_from(r->time[i - 1]) ^ times_from(r->time[i]);
}

static int direction_of(const route *r, int i) {
    assert(i >= 0);
    return i < r->count ? ts_move_direction(*r->move[i]) : NO_HEADING;
}

static int turns(int from, int to) {
    return from != to && from != NO_HEADING && to != NO_HEADING;
}

/* ---- A stretch: moves in just two directions, whose order is free within their rectangle ---- */

typedef struct {
    int begin, end;    /* in the route */
    int before, after; /* the toy's headings on either side */
    int direction[TS_AXES], length[TS_AXES];
    /* The fewest corners after so many moves along each axis, by the axis of the last. */
    uint8_t corners[WINDOW + 1][WINDOW + 1][TS_AXES];
} stretch;

static void toggle_stays(window *w, const route *r, const stretch *s) {
    for (int i = s->begin + 1; i < s->end; i++)
        w->occupied[ts_move_from(*r->move[i])] ^= stay(r, i);
}

/* Whether the toy might trade places. That is so if both cells are full when it is not in them,
 * unless this is the move that it had, in the middle of a train. */
static bool may_swap(const window *w, const route *r, int i, int32_t from, int direction) {
    const uint64_t both = w->occupied[from] >> 1 & w->occupied[from + w->step[direction]];
    return both >> (r->time[i] - 1) & 1 && *r->move[i] != ts_move(from, direction);
}

static bool may_stay(const window *w, const route *r, int i, int32_t cell) {
    const uint64_t times = stay(r, i);
    return !(w->occupied[cell] & (w->no_following ? times << 1 | times >> 1 | times : times));
}

static void count_corners(const window *w, const route *r, stretch *s) {
    const int32_t origin = ts_move_from(*r->move[s->begin]);
    const int32_t along[] = {w->step[s->direction[0]], w->step[s->direction[1]]};
    for (int a = 0; a <= s->length[0]; a++)
        for (int b = a == 0; b <= s->length[1]; b++) {
            const int32_t cell = origin + a * along[0] + b * along[1];
            const int i = s->begin + a + b - 1; /* the move that arrives */
            const bool free = i + 1 == s->end || may_stay(w, r, i + 1, cell);
            for (int axis = 0; axis < TS_AXES; axis++) {
                int fewest = BLOCKED;
                if (free && (axis ? b : a) > 0 &&
                    !may_swap(w, r, i, cell - along[axis], s->direction[axis])) {
                    const uint8_t *last = s->corners[a - !axis][b - axis];
                    fewest = i == s->begin ? turns(s->before, s->direction[axis])
                                           : ts_min(last[axis], last[!axis] + 1);
                }
                s->corners[a][b][axis] = (uint8_t)fewest;
            }
        }
}

static void retrace(const window *w, const route *r, const stretch *s, int axis) {
    int32_t cell = ts_move_to(w->step, *r->move[s->end - 1]);
    int made[] = {s->length[0], s->length[1]};
    for (int i = s->end - 1; i >= s->begin; i--) {
        cell -= w->step[s->direction[axis]];
        *r->move[i] = ts_move(cell, s->direction[axis]);
        made[axis]--;
        const uint8_t *last = s->corners[made[0]][made[1]];
        axis ^= i > s->begin && last[!axis] + 1 < last[axis];
    }
}

/* The corners of the whole stretch, if it ends along this axis. */
static int corners_ending(const stretch *s, int axis) {
    return s->corners[s->length[0]][s->length[1]][axis] + turns(s->direction[axis], s->after);
}

static void straighten_stretch(window *w, const route *r, stretch *s) {
    int corners = turns(s->before, direction_of(r, s->begin));
    for (int i = s->begin; i < s->end; i++)
        corners += turns(direction_of(r, i), direction_of(r, i + 1));
    if (corners <= 1 || s->length[0] == 0 || s->length[1] == 0)
        return;
    toggle_stays(w, r, s);
    count_corners(w, r, s);
    const int axis = corners_ending(s, 1) < corners_ending(s, 0);
    if (corners_ending(s, axis) < corners)
        retrace(w, r, s, axis);
    toggle_stays(w, r, s);
}

/* ---- A toy ---- */

static void find_stretch(const route *r, int begin, stretch *s) {
    s->length[0] = s->length[1] = 0;
    for (s->begin = s->end = begin; s->end < r->count; s->end++) {
        const int direction = direction_of(r, s->end), axis = ts_axis_of(direction);
        if (s->length[axis] > 0 && s->direction[axis] != direction)
            break;
        s->direction[axis] = direction;
        s->length[axis]++;
    }
    s->after = direction_of(r, s->end);
}

static void straighten_route(window *w, const route *r) {
    stretch s;
    for (int begin = 0; begin < r->count;) {
        find_stretch(r, begin, &s);
        s.before = begin ? direction_of(r, begin - 1) : w->heading[ts_move_from(*r->move[0])];
        straighten_stretch(w, r, &s);
        /* The last leg may belong to the next stretch too. */
        for (begin = s.end;
             s.end < r->count && ts_axis_of(direction_of(r, begin - 1)) != ts_axis_of(s.after);)
            begin--;
    }
}

static void trace_route(const window *w, int32_t last, route *r) {
    const int32_t *first = w->plan->first + w->first, *previous = w->previous;
    r->count = 0;
    for (int32_t move = last; move != NONE; move = previous[move - *first])
        r->count++;
    int time = w->end - w->first;
    for (int32_t move = last, i = r->count - 1; i >= 0; move = previous[move - *first], i--) {
        while (move < first[time - 1])
            time--;
        r->move[i] = &w->plan->moves[move];
        r->time[i] = time;
    }
}

/* ---- A window ---- */

static void enter_moves(window *w) {
    const int32_t *first = w->plan->first, *moves = w->plan->moves;
    for (int32_t round = w->first; round < w->end; round++) {
        const uint64_t later = times_from(round - w->first + 1);
        for (int32_t i = first[round]; i < first[round + 1]; i++) {
            const int32_t from = ts_move_from(moves[i]);
            w->previous[i - first[w->first]] = w->arrival[from];
            w->arrival[from] = NONE;
            w->occupied[from] ^= later;
        }
        for (int32_t i = first[round]; i < first[round + 1]; i++) {
            const int32_t to = ts_move_to(w->step, moves[i]);
            w->arrival[to] = i;
            w->occupied[to] ^= later;
        }
    }
}

static void straighten_window(window *w) {
    const ts_schedule *plan = w->plan;
    for (int32_t i = plan->first[w->first]; i < plan->first[w->end]; i++) {
        int32_t *arrival = &w->arrival[ts_move_to(w->step, plan->moves[i])];
        if (*arrival != i)
            continue;
        route r;
        *arrival = NONE;
        trace_route(w, i, &r);
        straighten_route(w, &r);
    }
}

/* Leaves each cell as it is at `time`, for the next window to start from. */
static void advance(window *w, int time) {
    const ts_schedule *plan = w->plan;
    for (int32_t i = plan->first[w->first]; i < plan->first[w->end]; i++) {
        const int32_t from = ts_move_from(plan->moves[i]), to = ts_move_to(w->step, plan->moves[i]);
        w->occupied[from] = 0 - (w->occupied[from] >> time & 1);
        w->occupied[to] = 0 - (w->occupied[to] >> time & 1);
        if (i < plan->first[w->first + time])
            w->heading[to] = (uint8_t)ts_move_direction(plan->moves[i]);
    }
    w->first += time;
}

static void take_arrays(window *w, ts_arena *arena, const ts_board *board) {
    const ts_schedule *plan = w->plan;
    w->occupied = TS_TAKE(arena, board->size, uint64_t);
    w->heading = TS_TAKE(arena, board->size, uint8_t);
    w->arrival = TS_TAKE(arena, board->size, int32_t);
    w->previous =
        TS_TAKE(arena, ts_min64(ts_count_moves(plan), (int64_t)WINDOW * board->toys), int32_t);
}

toyshift_status ts_straighten(ts_env *env, const ts_board *board, bool no_following,
                              ts_schedule *plan, ts_buffer *memory) {
    window w = {plan, no_following};
    ts_arena arena = {0};
    take_arrays(&w, &arena, board);
    TS_TRY(ts_arena_open(env, memory, &arena));
    take_arrays(&w, &arena, board);
    for (int direction = 0; direction < TS_DIRECTIONS; direction++)
        w.step[direction] = ts_index_of(board, ts_offset_of(direction));
    for (int32_t cell = 0; cell < board->size; cell++) {
        w.occupied[cell] =
            board->cells[cell] & (TOYSHIFT_START | TOYSHIFT_WALL) ? times_from(0) : 0;
        w.heading[cell] = NO_HEADING;
        w.arrival[cell] = NONE;
    }
    const int64_t most = ts_min64(ts_count_moves(plan), env->limit[TS_STRAIGHTENED_MOVES]);
    while (w.end < plan->rounds && plan->first[w.first] < most) {
        w.end = ts_min(w.first + WINDOW, plan->rounds);
        enter_moves(&w);
        straighten_window(&w);
        const int32_t moves = plan->first[w.end] - plan->first[w.first];
        if (w.end < plan->rounds)
            advance(&w, (int)env->limit[TS_WINDOW_STRIDE]);
        TS_TRY(ts_work(env, moves, "straightening", plan->first[w.first], most));
    }
    return TOYSHIFT_OK;
}
