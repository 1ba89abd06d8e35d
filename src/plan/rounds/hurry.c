#include "plan/rounds/hurry.h"

enum { NO_MOVE = -1 };

typedef struct {
    int32_t ready;    /* the first round in which the cell can be left, or entered */
    int32_t entering; /* the move of this round that has still to enter it */
} place;

static toyshift_status place_moves(ts_traffic *traffic, const ts_schedule *from, ts_schedule *to,
                                   bool no_following, place *places, bool counting) {
    uint8_t *full = traffic->full;
    for (int32_t cell = 0; cell < traffic->board->size; cell++) {
        places[cell] = (place){0, NO_MOVE};
        full[cell] = traffic->board->cells[cell] & TOYSHIFT_START;
    }
    for (int32_t round = 0; round < from->rounds; round++) {
        for (int32_t i = from->first[round]; i < from->first[round + 1]; i++) {
            int32_t cell = ts_move_to(traffic->step, from->moves[i]);
            places[cell].entering = from->moves[i];
            /* A toy that follows another is placed after it. */
            while (!full[cell] && places[cell].entering != NO_MOVE) {
                const int32_t move = places[cell].entering, left = ts_move_from(move);
                const int32_t earliest = ts_max(places[left].ready, places[cell].ready);
                if (counting)
                    ts_schedule_count(to, earliest);
                else
                    ts_schedule_put(to, earliest, move);
                places[cell] = (place){earliest + 1, NO_MOVE};
                places[left].ready = earliest + no_following;
                full[cell] = 1;
                full[left] = 0;
                cell = left;
            }
        }
        /* The moves of a circle have found no empty cell. */
        for (int32_t i = from->first[round]; i < from->first[round + 1]; i++)
            places[ts_move_to(traffic->step, from->moves[i])].entering = NO_MOVE;
        TS_TRY(ts_planning(traffic, from->first[round + 1] - from->first[round]));
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_hurry(ts_traffic *traffic, const ts_schedule *from, ts_schedule *to,
                         bool no_following, ts_buffer *scratch) {
    TS_TRY(ts_reserve(traffic->env, scratch, TS_BYTES(traffic->board->size, place)));
    TS_TRY(ts_schedule_open(traffic->env, to, from->rounds));
    TS_TRY(place_moves(traffic, from, to, no_following, scratch->data, true));
    TS_TRY(ts_schedule_settle(traffic->env, to));
    TS_TRY(place_moves(traffic, from, to, no_following, scratch->data, false));
    while (to->rounds > 0 && to->first[to->rounds - 1] == to->first[to->rounds])
        to->rounds--;
    return TOYSHIFT_OK;
}
