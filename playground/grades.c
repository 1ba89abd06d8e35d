#include "grades.h"

#include <stdbool.h>

/* Toys that are out of place. Trying every way to break ties takes time exponential in them. */
enum { MOST_STRAYS = 7 };

static const struct {
    int32_t side, rubble;
    int64_t least_moves, most_moves;
    bool greedy_fails;
} grades[] = {
    {4, 0, 4, 6, false},
    {5, 12, 9, 14, false},
    {6, 16, 14, 24, true},
};

/* A toy that starts on a target is its own nearest, so only the others are matched. */
typedef struct {
    int count;
    int64_t distance[MOST_STRAYS][MOST_STRAYS]; /* from each toy to each target */
} strays;

/* Returns how many cells have just these flags, and lists the first MOST_STRAYS. */
static int find_cells(const toyshift_puzzle *puzzle, uint8_t flags, int32_t *found) {
    int count = 0;
    for (int32_t cell = 0; cell < puzzle->rows * puzzle->cols; cell++)
        if (puzzle->cells[cell] == flags && count++ < MOST_STRAYS)
            found[count - 1] = cell;
    return count;
}

/* The distance round the walls is the answer for a lone toy. */
static toyshift_status measure(const toyshift_puzzle *puzzle, int32_t from, int32_t to,
                               int64_t *distance) {
    uint8_t cells[MOST_DEALT_CELLS];
    for (int32_t cell = 0; cell < puzzle->rows * puzzle->cols; cell++)
        cells[cell] = puzzle->cells[cell] & TOYSHIFT_WALL;
    cells[from] = TOYSHIFT_START;
    cells[to] = TOYSHIFT_TARGET;
    return toyshift_fewest_moves(&(toyshift_puzzle){puzzle->rows, puzzle->cols, cells}, distance);
}

/* Whether greedy matching can pair the toys and targets that are left, a bit each, in `moves`. */
static bool greedy_can_finish(const strays *s, unsigned toys, unsigned targets, int64_t moves) {
    if (toys == 0 || moves < 0)
        return moves >= 0;
    int64_t nearest = INT64_MAX;
    for (int i = 0; i < s->count; i++)
        for (int j = 0; j < s->count; j++)
            if (toys >> i & targets >> j & 1 && s->distance[i][j] < nearest)
                nearest = s->distance[i][j];
    for (int i = 0; i < s->count; i++)
        for (int j = 0; j < s->count; j++)
            if (toys >> i & targets >> j & 1 && s->distance[i][j] == nearest &&
                greedy_can_finish(s, toys ^ 1U << i, targets ^ 1U << j, moves - nearest))
                return true;
    return false;
}

static toyshift_status judge(const toyshift_puzzle *puzzle, int grade, bool *fits) {
    int32_t toys[MOST_STRAYS] = {0}, targets[MOST_STRAYS] = {0};
    strays s = {find_cells(puzzle, TOYSHIFT_START, toys)};
    find_cells(puzzle, TOYSHIFT_TARGET, targets);
    int64_t moves = 0;
    toyshift_status status = toyshift_fewest_moves(puzzle, &moves);
    *fits = s.count <= MOST_STRAYS && moves >= grades[grade].least_moves &&
            moves <= grades[grade].most_moves;
    if (!*fits)
        return status;
    for (int i = 0; i < s.count; i++)
        for (int j = 0; j < s.count && status == TOYSHIFT_OK; j++)
            status = measure(puzzle, toys[i], targets[j], &s.distance[i][j]);
    const unsigned all = (1U << s.count) - 1;
    *fits = greedy_can_finish(&s, all, all, moves) != grades[grade].greedy_fails;
    return status;
}

toyshift_status deal_puzzle(int grade, uint32_t seed, uint8_t cells[MOST_DEALT_CELLS],
                            toyshift_puzzle *puzzle) {
    if (grade < 0 || (size_t)grade >= sizeof grades / sizeof *grades)
        return TOYSHIFT_INVALID;
    const int32_t side = grades[grade].side;
    *puzzle = (toyshift_puzzle){side, side, cells};
    toyshift_status status = TOYSHIFT_OK;
    bool fits = false;
    for (uint64_t attempt = (uint64_t)seed << 32; status == TOYSHIFT_OK && !fits; attempt++) {
        status = toyshift_generate("contest", side, side, attempt, cells);
        if (status == TOYSHIFT_OK)
            status = toyshift_add_rubble(grades[grade].rubble, side, side, attempt, cells);
        if (status == TOYSHIFT_OK)
            status = judge(puzzle, grade, &fits);
    }
    return status;
}
