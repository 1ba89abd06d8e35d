#include "grades.h"

#include "pairing.h"

static const struct {
    int32_t side, rubble;
    int64_t least_moves, most_moves;
    bool greedy_fails;
} grades[] = {
    {4, 0, 4, 6, false},
    {5, 12, 9, 14, false},
    {6, 16, 14, 24, true},
};

static toyshift_status judge(const toyshift_puzzle *puzzle, int grade, bool *fits) {
    int64_t moves = 0;
    const toyshift_status status = toyshift_fewest_moves(puzzle, &moves);
    strays s;
    *fits = moves >= grades[grade].least_moves && moves <= grades[grade].most_moves &&
            find_strays(puzzle, &s) &&
            (pair_greedily(&s).cost > moves) == grades[grade].greedy_fails;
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
