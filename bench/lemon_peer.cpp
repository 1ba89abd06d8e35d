// Solves a batch from standard input with LEMON, as a cheapest flow on the board's graph.
// Usage: lemon_peer simplex|scaling. Prints a JSON line for each puzzle; only the solve is timed.
#include <toyshift.h>

#include <lemon/cost_scaling.h>
#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <limits>

using Graph = lemon::SmartDigraph;

// The last node takes the toys that end on either-way cells.
template <class Solver> static void solve(const toyshift_puzzle &puzzle) {
    const int size = puzzle.rows * puzzle.cols;
    Graph graph;
    Graph::NodeMap<int> supply(graph);
    Graph::ArcMap<int> cost(graph), capacity(graph);
    for (int i = 0; i <= size; i++)
        graph.addNode();
    const auto link = [&](int from, int to) {
        const Graph::Arc arc = graph.addArc(Graph::nodeFromId(from), Graph::nodeFromId(to));
        cost[arc] = to == size ? 0 : 1;
        capacity[arc] = to == size ? 1 : std::numeric_limits<int>::max();
    };
    int spare = 0;
    for (int i = 0; i < size; i++) {
        const int flags = puzzle.cells[i];
        const int toys = !!(flags & TOYSHIFT_START) - !!(flags & TOYSHIFT_TARGET);
        supply[Graph::nodeFromId(i)] = toys;
        spare += toys;
        if (flags & TOYSHIFT_EITHER)
            link(i, size);
        for (const int next : {(i + 1) % puzzle.cols ? i + 1 : size, i + puzzle.cols})
            if (next < size && !((flags | puzzle.cells[next]) & TOYSHIFT_WALL)) {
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

int main(int argc, char **argv) {
    const bool scaling = argc > 1 && std::strcmp(argv[1], "scaling") == 0;
    toyshift_reader *reader = toyshift_reader_new("<stdin>", read_input, stdin, nullptr);
    toyshift_status status = reader ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
    for (toyshift_puzzle puzzle;
         !status && !(status = toyshift_read_next(reader, nullptr, &puzzle));)
        (scaling ? solve<lemon::CostScaling<Graph>> : solve<lemon::NetworkSimplex<Graph>>)(puzzle);
    toyshift_reader_free(reader);
    return status != TOYSHIFT_END;
}
