/* Compares the flow solver with breadth-first search on every pair of 4x4 boards with equal toy
 * counts, on every core. With a number as its argument, it takes that many seeded starts instead.
 *
 * One search from a start gives its distance to every target, so the search here is the test's own
 * and shares nothing with the library. */
#include <toyshift.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 4, CELLS = SIDE * SIDE, BOARDS = 1 << CELLS, MOST_MOVES = 64, MOST_THREADS = 256 };

static int starts = BOARDS;
static atomic_int next_start;
static atomic_llong pairs_by_answer[MOST_MOVES], mismatches;

/* Returns how many boards are in the queue. */
static int search_from(unsigned start, int8_t *distance, uint16_t *queue) {
    memset(distance, -1, BOARDS);
    distance[start] = 0;
    queue[0] = (uint16_t)start;
    int count = 1;
    for (int head = 0; head < count; head++)
        for (unsigned edge = 0; edge < 2 * CELLS; edge++) {
            const unsigned a = edge / 2, b = a + (edge % 2 ? SIDE : a % SIDE + 1 < SIDE);
            const unsigned board = queue[head], next = board ^ 1U << a ^ 1U << b;
            if (b < CELLS && (board >> a & 1) != (board >> b & 1) && distance[next] < 0) {
                distance[next] = (int8_t)(distance[board] + 1);
                queue[count++] = (uint16_t)next;
            }
        }
    return count;
}

static void check_start(toyshift_solver *solver, unsigned start) {
    int8_t distance[BOARDS];
    uint16_t targets[BOARDS];
    long long found[MOST_MOVES] = {0};
    const int count = search_from(start, distance, targets);
    for (int i = 0; i < count; i++) {
        uint8_t cells[CELLS];
        for (int cell = 0; cell < CELLS; cell++)
            cells[cell] = (uint8_t)((start >> cell & 1) * TOYSHIFT_START +
                                    (targets[i] >> cell & 1U) * TOYSHIFT_TARGET);
        if (toyshift_solve(solver, &(toyshift_puzzle){SIDE, SIDE, cells, NULL}) != TOYSHIFT_OK ||
            toyshift_solver_result(solver)->moves != distance[targets[i]]) {
            fprintf(stderr, "mismatch: start %04x, target %04x\n", start, targets[i]);
            mismatches++;
        }
        found[distance[targets[i]]]++;
    }
    for (int moves = 0; moves < MOST_MOVES; moves++)
        pairs_by_answer[moves] += found[moves];
}

static void *work(void *unused) {
    toyshift_solver *solver = toyshift_solver_new(NULL);
    if (!solver)
        abort();
    for (int index; (index = next_start++) < starts;) {
        /* An odd multiplier visits every board once, and makes any slice a fair one. */
        check_start(solver, ((unsigned)index * 40503U + 12345U) % BOARDS);
        if (index % 1024 == 1023)
            fprintf(stderr, "%d of %d starts\n", index + 1, starts);
    }
    toyshift_solver_free(solver);
    return unused;
}

int main(int argc, char **argv) {
    if (argc > 1)
        starts = (int)strtol(argv[1], NULL, 10);
    pthread_t threads[MOST_THREADS];
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    int count = 0;
    while (count + 1 < cores && count < MOST_THREADS &&
           pthread_create(&threads[count], NULL, work, NULL) == 0)
        count++;
    work(NULL);
    while (count > 0)
        pthread_join(threads[--count], NULL);

    long long pairs = 0;
    for (int moves = 0; moves < MOST_MOVES; moves++) {
        pairs += pairs_by_answer[moves];
        if (pairs_by_answer[moves])
            printf("%2d moves: %lld pairs\n", moves, (long long)pairs_by_answer[moves]);
    }
    printf("%lld pairs, %lld mismatches\n", pairs, (long long)mismatches);
    return mismatches > 0 || pairs == 0;
}
