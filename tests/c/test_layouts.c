/* A puzzle reads alike alone and in a batch, wherever both take it. */
#include "support.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 10, MOST_CELLS = 8 * MOST_LINES };

typedef struct {
    int32_t rows, cols; /* 0 if the text is refused, or holds more than one puzzle */
    uint8_t cells[MOST_CELLS];
} reading;

static reading read_as(bool alone, const char *string, const char *symbols) {
    toyshift_reader *reader = toyshift_reader_from_memory("text", string, strlen(string), NULL);
    if (symbols)
        assert_ok(toyshift_reader_set_symbols(reader, symbols));
    reading found = {0};
    toyshift_puzzle puzzle;
    if ((alone ? toyshift_read_puzzle : toyshift_read_next)(reader, NULL, &puzzle) == TOYSHIFT_OK) {
        found = (reading){puzzle.rows, puzzle.cols};
        memcpy(found.cells, puzzle.cells, (size_t)puzzle.rows * (size_t)puzzle.cols);
        if (!alone && toyshift_read_next(reader, NULL, &puzzle) != TOYSHIFT_END)
            found.rows = 0;
    }
    toyshift_reader_free(reader);
    return found;
}

/* Each set has rows of one width, and the lines that are most easily taken for them. */
static const struct {
    const char *symbols, *lines[12];
} sets[] = {
    {NULL, {"0", "1", "0", "1", "", "", "2", "1 1", "2 1", "0 0", "Output", "Target:"}},
    {NULL, {"10", "01", "11", "00", "", "", "0", "1", "2", "2 2", "1 2", "Output"}},
    {NULL, {"1 0", "0 1", "1 1", "0 0", "", "", "1", "2", "2 2", "2 1", "Start:", "# shot 2"}},
    {NULL, {"100", "001", "110", "100 001", "", "", "0", "1", "3", "1 3", "2 3", "Output"}},
    {NULL,
     {"1 0  0 1", "0 1  1 0", "1 0 0 1", "10 10", "", "", "2", "4", "2 2", "4 2", "2 4", "-"}},
    {"target=2", {"12", "21", "10", "02", "1 2", "", "", "0", "1", "2x2", "1x2", "Output"}},
    {"either=P", {"1P", "0P", "10", "01", "00", "", "", "0", "2", "2 2", "1 2", "Output"}},
};

static void alone_and_in_a_batch(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t set = 0; set < COUNT(sets); set++) {
        int both = 0;
        for (int trial = 0; trial < 20000; trial++) {
            char string[MOST_LINES * 10], *end = string;
            for (int lines = 1 + draw(&seed, MOST_LINES); lines > 0; lines--)
                end += sprintf(end, "%s\n", sets[set].lines[draw(&seed, COUNT(sets->lines))]);
            const reading alone = read_as(true, string, sets[set].symbols);
            const reading batch = read_as(false, string, sets[set].symbols);
            if (alone.rows == 0 || batch.rows == 0)
                continue;
            both++;
            if (memcmp(&alone, &batch, sizeof alone) != 0)
                fail_msg("%dx%d alone, but %dx%d in a batch:\n%s", alone.rows, alone.cols,
                         batch.rows, batch.cols, string);
        }
        assert_true(both >= 200);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(alone_and_in_a_batch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
