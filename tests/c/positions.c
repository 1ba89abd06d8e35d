#include "positions.h"

#include <stdlib.h>

static int size_of(const searched *search) {
    return search->puzzle.rows * search->puzzle.cols;
}

static bool are_neighbours(const searched *search, int a, int b) {
    const int cols = search->puzzle.cols;
    return b >= 0 && b < size_of(search) && search->puzzle.cells[b] != TOYSHIFT_WALL &&
           abs(a / cols - b / cols) + abs(a % cols - b % cols) == 1;
}

/* The position after a round, or -1 if the round is illegal. */
static int after(const searched *search, int position, const round_of_moves *round, bool spaced) {
    int next = position;
    for (int i = 0; i < round->count; i++) {
        if (!(next >> round->from[i] & 1) || !are_neighbours(search, round->from[i], round->to[i]))
            return -1;
        next &= ~(1 << round->from[i]);
    }
    for (int i = 0; i < round->count; i++) {
        for (int j = 0; j < i; j++)
            if (round->from[i] == round->to[j] && round->to[i] == round->from[j])
                return -1;
        if ((next | (spaced ? position : 0)) >> round->to[i] & 1)
            return -1;
        next |= 1 << round->to[i];
    }
    return next;
}

static bool is_target(const searched *search, int position) {
    for (int cell = 0; cell < size_of(search); cell++) {
        const uint8_t flags = search->puzzle.cells[cell];
        if (!(flags & TOYSHIFT_EITHER) &&
            (position >> cell & 1) != ((flags & TOYSHIFT_TARGET) != 0))
            return false;
    }
    return true;
}

/* `choices` has a digit in base 5 for each toy: 0 to wait, or else a direction. Gives false if it
 * has more digits than that. */
static bool decode_round(const searched *search, int position, int choices, round_of_moves *round) {
    const int steps[] = {0, 1, -1, search->puzzle.cols, -search->puzzle.cols};
    round->count = 0;
    for (int cell = 0; cell < size_of(search); cell++) {
        if (!(position >> cell & 1))
            continue;
        round->from[round->count] = cell;
        round->to[round->count] = cell + steps[choices % 5];
        round->count += choices % 5 != 0;
        choices /= 5;
    }
    return choices == 0;
}

static void search_one_round(searched *search, bool spaced, int time) {
    int *cost = search->cost[spaced][time];
    for (int position = 0; position < POSITIONS; position++)
        cost[position] = time == 0 && position == search->start ? 0 : NEVER;
    for (int position = 0; time > 0 && position < POSITIONS; position++) {
        const int before = search->cost[spaced][time - 1][position];
        round_of_moves round = {0};
        for (int i = 0; before < NEVER && decode_round(search, position, i, &round); i++) {
            const int next = after(search, position, &round, spaced);
            if (next >= 0 && before + round.count < cost[next]) {
                cost[next] = before + round.count;
                search->last[spaced][time][next] = round;
            }
        }
    }
}

void search_positions(searched *search, toyshift_puzzle puzzle) {
    search->puzzle = puzzle;
    search->start = 0;
    for (int cell = 0; cell < size_of(search); cell++)
        search->start |= (puzzle.cells[cell] & TOYSHIFT_START) << cell;
    for (int time = 0; time <= HORIZON; time++) {
        search_one_round(search, false, time);
        search_one_round(search, true, time);
    }
}

/* The target that is reached most cheaply, or -1. */
static int best_end(const searched *search, bool spaced, int rounds) {
    const int *cost = search->cost[spaced][rounds];
    int best = -1;
    for (int position = 0; position < POSITIONS; position++)
        if (cost[position] < (best < 0 ? NEVER : cost[best]) && is_target(search, position))
            best = position;
    return best;
}

int cheapest(const searched *search, bool spaced, int rounds) {
    const int end = best_end(search, spaced, rounds);
    return end < 0 ? NEVER : search->cost[spaced][rounds][end];
}

int earliest(const searched *search, bool spaced, int moves) {
    for (int rounds = 0; rounds <= HORIZON; rounds++) {
        const int cost = cheapest(search, spaced, rounds);
        if (cost < NEVER && cost <= moves)
            return rounds;
    }
    return NEVER;
}

tiny_plan best_plan(const searched *search, bool spaced, int rounds) {
    tiny_plan plan = {rounds};
    int position = best_end(search, spaced, rounds);
    assert_true(position >= 0);
    for (int time = rounds; time > 0; time--) {
        const round_of_moves round = plan.round[time - 1] = search->last[spaced][time][position];
        for (int i = 0; i < round.count; i++)
            position &= ~(1 << round.to[i]);
        for (int i = 0; i < round.count; i++)
            position |= 1 << round.from[i];
    }
    return plan;
}

bool reaches_target(const searched *search, const tiny_plan *plan, bool spaced) {
    int position = search->start;
    for (int i = 0; i < plan->rounds && position >= 0; i++)
        position = after(search, position, &plan->round[i], spaced);
    return position >= 0 && is_target(search, position);
}
