#include "plan/rounds/dispatch.h"

#include <string.h>

typedef struct {
    int32_t move;  /* its next, as an index into the paths */
    int32_t left;  /* moves */
    int32_t moved; /* the last round in which it did, counted from 1 */
} toy;

typedef struct {
    const ts_trips *trips;
    const ts_schedule *paths;
    bool no_following;
    toy *toys;         /* from 1 on; toy 0 stands for none, and has nothing left */
    int32_t *after;    /* for each move of the paths, the next that its toy makes */
    int32_t *occupant; /* for each cell */
    ts_schedule *plan;
} dispatcher;

static void take_arrays(dispatcher *d, ts_arena *arena) {
    d->toys = TS_TAKE(arena, d->trips->network->board->toys + 1, toy);
    d->after = TS_TAKE(arena, ts_count_moves(d->paths), int32_t);
    d->occupant = TS_TAKE(arena, d->trips->network->board->size, int32_t);
}

/* Each round of the paths lists its moves in the order of their toys. */
static toyshift_status place_toys(const dispatcher *d, const ts_trip *chosen) {
    const ts_board *board = d->trips->network->board;
    memset(d->occupant, 0, (size_t)board->size * sizeof *d->occupant);
    memset(d->toys, 0, ((size_t)board->toys + 1) * sizeof *d->toys);
    for (int32_t i = 0; i < board->toys; i++)
        d->occupant[d->trips->start[i]] = i + 1;
    for (int32_t round = d->paths->rounds - 1; round >= 0; round--) {
        for (int32_t i = 0, move = d->paths->first[round]; i < board->toys; i++)
            if (chosen[i].moves > round) {
                d->after[move] = d->toys[i + 1].move;
                d->toys[i + 1] = (toy){move++, chosen[i].moves - round};
            }
        TS_TRY(ts_spend_on_trips(d->trips, board->toys));
    }
    return TOYSHIFT_OK;
}

static int32_t cell_ahead(const dispatcher *d, const toy *t) {
    return ts_move_to(d->trips->network->step, d->paths->moves[t->move]);
}

/* Hands a path on to the toys in its way that have less far to go. Returns how many took it. */
static int32_t trade_paths(const dispatcher *d, toy *behind) {
    int32_t trades = 0;
    for (; behind->left > 1; trades++) {
        toy *ahead = &d->toys[d->occupant[cell_ahead(d, behind)]];
        const toy was = *ahead;
        if (ahead == d->toys || was.left >= behind->left - 1)
            break;
        *ahead = (toy){d->after[behind->move], behind->left - 1};
        d->after[behind->move] = was.move;
        behind->left = was.left + 1;
        behind = ahead;
    }
    return trades;
}

/* The toy that should enter a hole in this round, or toy 0. */
static toy *choose_toy(const dispatcher *d, int32_t hole) {
    toy *best = d->toys;
    for (int direction = 0; direction < TS_DIRECTIONS; direction++) {
        if (!(d->trips->ways[hole] >> (TS_DIRECTIONS + direction) & 1))
            continue;
        toy *t = &d->toys[d->occupant[hole + d->trips->network->step[direction]]];
        if (t->left > best->left && t->moved < d->plan->rounds && cell_ahead(d, t) == hole)
            best = t;
    }
    return best;
}

/* A hole pulls in a toy, and the cell that this leaves pulls in another. Without following, that
 * cell counts as full until the round is over. */
static void fill_hole(const dispatcher *d, int32_t hole) {
    ts_schedule *plan = d->plan;
    for (toy *t; !d->occupant[hole] && (t = choose_toy(d, hole)) != d->toys;) {
        const int32_t move = d->paths->moves[t->move];
        plan->moves[plan->first[plan->rounds]++] = move;
        *t = (toy){d->after[t->move], t->left - 1, plan->rounds};
        d->occupant[hole] = (int32_t)(t - d->toys);
        hole = ts_move_from(move);
        if (!d->no_following)
            d->occupant[hole] = 0;
    }
}

static toyshift_status play_round(const dispatcher *d) {
    const ts_network *network = d->trips->network;
    ts_schedule *plan = d->plan;
    const int32_t before = ts_count_moves(plan), toys = network->board->toys;
    TS_TRY(ts_schedule_grow(network->meter->env, plan, plan->rounds + 1, ts_count_moves(d->paths)));
    plan->first[++plan->rounds] = before;
    for (toy *t = d->toys + 1; t <= d->toys + toys; t++)
        TS_TRY(ts_spend(network->meter, trade_paths(d, t) + (t->left > 0)));
    for (const toy *t = d->toys + 1; t <= d->toys + toys; t++)
        if (t->left > 0 && t->moved < plan->rounds)
            fill_hole(d, cell_ahead(d, t));
    for (int32_t i = before; d->no_following && i < ts_count_moves(plan); i++)
        d->occupant[ts_move_from(plan->moves[i])] = 0;
    return ts_spend_on_trips(d->trips, toys);
}

toyshift_status ts_dispatch(const ts_trip_assignment *assignment, const ts_schedule *paths,
                            int32_t most, bool no_following, ts_schedule *plan,
                            ts_buffer *scratch) {
    ts_env *env = assignment->trips.network->meter->env;
    dispatcher d = {&assignment->trips, paths, no_following, .plan = plan};
    ts_arena arena = {0};
    take_arrays(&d, &arena);
    TS_TRY(ts_arena_open(env, scratch, &arena));
    take_arrays(&d, &arena);
    TS_TRY(place_toys(&d, assignment->trip));
    TS_TRY(ts_schedule_open(env, plan, 0));
    for (int32_t made = 0; made < ts_count_moves(paths) && plan->rounds < most;) {
        TS_TRY(play_round(&d));
        if (ts_count_moves(plan) == made)
            break;
        made = ts_count_moves(plan);
    }
    return TOYSHIFT_OK;
}
