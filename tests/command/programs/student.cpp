// A second set of programs for the judge to judge. They share no way of working with contestant.c:
// a board is a string, a toy steps in a direction, and the input comes through streams. The
// arguments name the mistakes. With none, the program is right.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

std::set<std::string> mistakes;

bool does(const char *mistake) {
    return mistakes.count(mistake) > 0;
}

std::string read_board(std::istream &in) {
    std::string board;
    if (does("skips-two-after-a-row")) {
        for (int row = 0; row < 5; row++) {
            char line[5] = "";
            in.read(line, row < 4 ? 4 : 0).ignore(2);
            board += line;
        }
    } else if (does("joins-whole-lines")) {
        for (std::string line; board.size() < 16 && std::getline(in, line);)
            board += line;
    } else {
        for (char digit = 0; board.size() < 16 && in >> digit;)
            board += digit;
    }
    board.resize(16);
    std::replace_if(
        board.begin(), board.end(), [](char c) { return c != '1'; }, '0');
    return board;
}

// The cell that a step leads to, or -1.
int step(int cell, int direction) {
    static const int down[] = {0, 0, 1, -1, 1, -1, 1, -1, 0, 0};
    static const int right[] = {1, -1, 0, 0, 1, -1, -1, 1, 2, -2};
    static const int directions = does("eight-directions") ? 8 : 4;
    static const bool jumps = does("jumps"), torus = does("torus");
    static const int last_col = does("no-right-edge") ? 4 : 3;
    if (direction >= directions && !(jumps && direction >= 8))
        return -1;
    const int row = cell / 4 + down[direction];
    const int col = torus ? (cell + 4 + right[direction]) % 4 : cell % 4 + right[direction];
    return row < 0 || row > 3 || col < 0 || col > last_col || 4 * row + col > 15 ? -1
                                                                                 : 4 * row + col;
}

int search(const std::string &start, const std::string &target) {
    const bool checks_start = !does("checks-only-new-boards");
    std::unordered_map<std::string, int> depth = {{start, does("starts-at-1") ? 1 : 0}};
    if (checks_start && start == target)
        return 0;
    std::queue<std::string> waiting;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        const std::string board = waiting.front();
        for (int i = 0; i < 160; i++) {
            const int from = i / 10, to = board[from] == '1' ? step(from, i % 10) : -1;
            if (to < 0 || board[to] == '1')
                continue;
            std::string next = board;
            std::swap(next[from], next[to]);
            if (!depth.emplace(next, depth[board] + 1).second)
                continue;
            if (next == target)
                return depth[next];
            waiting.push(next);
        }
    }
    return -1;
}

// Each target in turn, from the last, takes the nearest toy that is left.
int fetch_nearest(std::string start, const std::string &target) {
    int total = 0;
    for (int cell = 15; cell >= 0; cell--) {
        std::vector<std::pair<int, int>> toys;
        for (int toy = 0; toy < 16 && target[cell] == '1'; toy++)
            if (start[toy] == '1')
                toys.emplace_back(std::abs(toy / 4 - cell / 4) + std::abs(toy % 4 - cell % 4), toy);
        if (toys.empty())
            continue;
        const auto nearest = *std::min_element(toys.begin(), toys.end());
        total += nearest.first;
        start[nearest.second] = does("reuses-toys") ? '1' : '0';
    }
    return total;
}

int solve(const std::string &start, const std::string &target) {
    if (does("fetches-nearest"))
        return fetch_nearest(start, target);
    int differences = 0;
    for (int cell = 0; cell < 16; cell++)
        differences += start[cell] != target[cell];
    if (does("counts-differences"))
        return differences;
    const int moves = search(start, target);
    const auto toys = std::count(start.begin(), start.end(), '1');
    return moves + 2 * (does("detours-with-many-toys") && toys > 4 && moves > 0) +
           (does("one-more-with-two-toys") && toys > 1) -
           (does("fails-on-a-full-board") && toys == 16);
}

} // namespace

int main(int argc, char **argv) {
    mistakes.insert(argv + 1, argv + argc);
    std::ifstream in_file;
    std::ofstream out_file;
    if (does("reads-a-file"))
        in_file.open("toys.txt");
    if (does("writes-a-file"))
        out_file.open("answer.txt");
    std::istream &in = does("reads-a-file") ? in_file : std::cin;
    std::ostream &out = does("writes-a-file") ? out_file : std::cout;
    if (!in)
        std::abort();

    const std::string start = read_board(in), target = read_board(in);
    const int moves = solve(start, target);
    if (does("talks"))
        out << "It takes " << moves << " moves.\n";
    else if (does("prints-a-fraction"))
        out << moves << ".0\n";
    else
        out << moves << '\n';
    return does("returns-the-answer") ? moves : 0;
}
