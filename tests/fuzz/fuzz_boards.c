/* Text boards: as one puzzle, as a batch, and as a file of starts with a file of targets. */
#include "harness.h"

#include <string.h>

/* How the text is cut into reads must make no difference. */
static void read_as_one(const uint8_t *data, size_t size) {
    stream streams[] = {{data, size, SIZE_MAX}, {data, size, 1}};
    toyshift_reader *whole = open_stream(&streams[0]), *trickled = open_stream(&streams[1]);
    toyshift_puzzle a, b;
    const toyshift_status status = toyshift_read_puzzle(whole, NULL, &a);
    check_read(whole, status, &a);
    REQUIRE(toyshift_read_puzzle(trickled, NULL, &b) == status);
    REQUIRE(status != TOYSHIFT_OK || (a.rows == b.rows && a.cols == b.cols &&
                                      !memcmp(a.cells, b.cells, (size_t)a.rows * (size_t)a.cols)));
    toyshift_reader_free(whole);
    toyshift_reader_free(trickled);
}

static void read_halves(const uint8_t *data, size_t size, int paired, int batch) {
    const size_t half = paired ? size / 2 : size;
    stream streams[] = {{data, half, 7}, {data + half, size - half, SIZE_MAX}};
    toyshift_reader *first = open_stream(&streams[0]);
    toyshift_reader *second = paired ? open_stream(&streams[1]) : NULL;
    toyshift_status status = TOYSHIFT_OK;
    do {
        toyshift_puzzle puzzle;
        status = (batch ? toyshift_read_next : toyshift_read_puzzle)(first, second, &puzzle);
        check_read(first, status, &puzzle);
    } while (batch && status == TOYSHIFT_OK);
    toyshift_reader_free(first);
    toyshift_reader_free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as_one(data, size);
    read_halves(data, size, 0, 1);
    read_halves(data, size, 1, 0);
    read_halves(data, size, 1, 1);
    return 0;
}
