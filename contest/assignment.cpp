// Mobile Toys (HAOI2008, BZOJ 1054, Luogu P4289), as the cheapest way to pair the toys with the
// targets. It compiles as C++98 or any later C++.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

enum { SIDE = 4, CELLS = SIDE * SIDE };

// The space in " %c" skips any line ends, so \r\n and the blank line need no care.
static void read_board(bool board[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        char digit = 0;
        board[cell] = std::scanf(" %c", &digit) == 1 && digit == '1';
    }
}

static int moves_between(int a, int b) {
    return std::abs(a / SIDE - b / SIDE) + std::abs(a % SIDE - b % SIDE);
}

int main() {
    bool start[CELLS], target[CELLS];
    read_board(start);
    read_board(target);
    // A toy that starts on a target is left out, so there are at most 8 of each.
    std::vector<int> toys, targets;
    for (int cell = 0; cell < CELLS; cell++)
        if (start[cell] != target[cell])
            (start[cell] ? toys : targets).push_back(cell);
    // The targets begin sorted, so next_permutation goes through every order of them.
    int fewest = INT_MAX;
    do {
        int moves = 0;
        for (std::size_t i = 0; i < toys.size() && i < targets.size(); i++)
            moves += moves_between(toys[i], targets[i]);
        fewest = std::min(fewest, moves);
    } while (std::next_permutation(targets.begin(), targets.end()));
    std::printf("%d\n", toys.size() == targets.size() ? fewest : -1);
    return 0;
}
