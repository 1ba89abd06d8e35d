/* Solves a board of counts, whose answer the library checks, and writes it. The first byte gives
 * the width, the second the options, and each three of the rest a wall or a heap of toys with its
 * trip. */
#include "harness.h"

static int discard(void *context, const char *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { CELLS = 256, WALL = 56 };
    static const toyshift_format formats[] = {TOYSHIFT_TEXT, TOYSHIFT_JSON, TOYSHIFT_SVG};
    if (size < 2)
        return 0;
    int64_t start[CELLS] = {0}, target[CELLS] = {0}, total = 0;
    uint8_t walls[CELLS] = {0};
    const int32_t cols = 1 + data[0], cells = CELLS / cols * cols;
    for (size_t i = 2; i + 2 < size; i += 3)
        walls[data[i] % cells] |= data[i + 2] % 64 >= WALL;
    for (size_t i = 2; i + 2 < size; i += 3) {
        const int from = data[i] % cells, to = data[i + 1] % cells, bits = data[i + 2] % 64;
        if (walls[from] || walls[to])
            continue;
        const int64_t toys = (INT64_C(1) << bits % 51) - data[i + 2] / 64 % 2;
        total += toys;
        start[from] += toys;
        target[to] += data[i + 2] < 128 ? toys : toys / 3;
    }
    toyshift_solver *solver = toyshift_solver_new(NULL);
    toyshift_set_option(solver, TOYSHIFT_SPARE, data[1] & 1);
    toyshift_set_option(solver, TOYSHIFT_CERTIFICATE, data[1] >> 1 & 1);
    const toyshift_counts counts = {cells / cols, cols, start, target, walls};
    const toyshift_status status = toyshift_transport(solver, &counts);
    REQUIRE(status == (total > TOYSHIFT_MAX_TOYS ? TOYSHIFT_TOO_LARGE : TOYSHIFT_OK));
    REQUIRE(status != TOYSHIFT_OK ||
            toyshift_write(solver, formats[data[1] / 4 % 3], TOYSHIFT_NO_PLAN, "title", discard,
                           NULL) == TOYSHIFT_OK);
    toyshift_solver_free(solver);
    return 0;
}
