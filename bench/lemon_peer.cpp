// Solves a batch from standard input with LEMON, as a cheapest flow on the board's graph.
// Usage: lemon_peer simplex|scaling|counts. Prints a JSON line for each puzzle; only the solve is
// timed. With `counts` it uses the network simplex, and a puzzle is 64-bit numbers in binary: the
// rows, the columns, whether toys may be spare, and then each cell's start, target and wall.
#include <toyshift.h>

#include <lemon/cost_scaling.h>
#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <limits>
#include <vector>

using Graph = lemon::SmartDigraph;

struct Cell {
    long long supply, room;
    bool wall;
};

// The last node takes the toys that end in some cell's room.
template <class Solver, class Value> static void solve(int cols, const std::vector<Cell> &cells) {
    const int size = static_cast<int>(cells.size());
    Graph graph;
    Graph::NodeMap<Value> supply(graph);
    Graph::ArcMap<Value> capacity(graph);
    Graph::ArcMap<int> cost(graph);
    for (int i = 0; i <= size; i++)
        graph.addNode();
    const auto link = [&](int from, int to) {
        const Graph::Arc arc = graph.addArc(Graph::nodeFromId(from), Graph::nodeFromId(to));
        cost[arc] = to == size ? 0 : 1;
        capacity[arc] = to == size ? cells[from].room : std::numeric_limits<Value>::max();
    };
    Value spare = 0;
    for (int i = 0; i < size; i++) {
        spare += supply[Graph::nodeFromId(i)] = cells[i].supply;
        if (cells[i].room)
            link(i, size);
        for (const int next : {(i + 1) % cols ? i + 1 : size, i + cols})
            if (next < size && !cells[i].wall && !cells[next].wall) {
                link(i, next);
                link(next, i);
            }
    }
    supply[Graph::nodeFromId(size)] = -spare;

    Solver solver(graph);
    solver.costMap(cost).upperMap(capacity).supplyMap(supply);
    const auto start = std::chrono::steady_clock::now();
    const bool possible = solver.run() == Solver::OPTIMAL;
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("{\"moves\": %lld, \"solve\": %.6f}\n",
                possible ? solver.template totalCost<long long>() : -1, time.count());
}

static ptrdiff_t read_input(void *file, char *bytes, size_t size) {
    return static_cast<ptrdiff_t>(std::fread(bytes, 1, size, static_cast<FILE *>(file)));
}

static void solve_puzzle(const toyshift_puzzle &puzzle, bool scaling) {
    std::vector<Cell> cells;
    for (int i = 0; i < puzzle.rows * puzzle.cols; i++) {
        const auto has = [&](int flag) { return (puzzle.cells[i] & flag) != 0; };
        cells.push_back(
            {has(TOYSHIFT_START) - has(TOYSHIFT_TARGET), has(TOYSHIFT_EITHER), has(TOYSHIFT_WALL)});
    }
    if (scaling)
        solve<lemon::CostScaling<Graph>, int>(puzzle.cols, cells);
    else
        solve<lemon::NetworkSimplex<Graph>, int>(puzzle.cols, cells);
}

static int solve_counts() {
    for (long long head[3], cell[3]; std::fread(head, sizeof head, 1, stdin) == 1;) {
        std::vector<Cell> cells;
        for (long long i = 0; i < head[0] * head[1]; i++) {
            if (std::fread(cell, sizeof cell, 1, stdin) != 1)
                return 1;
            cells.push_back({cell[0] - cell[1], head[2] ? TOYSHIFT_MAX_TOYS : 0, cell[2] != 0});
        }
        solve<lemon::NetworkSimplex<Graph, long long, int>, long long>(static_cast<int>(head[1]),
                                                                       cells);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1 && std::strcmp(argv[1], "counts") == 0)
        return solve_counts();
    const bool scaling = argc > 1 && std::strcmp(argv[1], "scaling") == 0;
    toyshift_reader *reader = toyshift_reader_new("<stdin>", read_input, stdin, nullptr);
    toyshift_status status = reader ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
    for (toyshift_puzzle puzzle;
         !status && !(status = toyshift_read_next(reader, nullptr, &puzzle));)
        solve_puzzle(puzzle, scaling);
    toyshift_reader_free(reader);
    return status != TOYSHIFT_END;
}
