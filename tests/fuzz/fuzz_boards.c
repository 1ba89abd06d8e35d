/* Text boards: as one puzzle, as a batch, as a file of starts with a file of targets, and as a mask
 * of traps. If the first line has an equals sign, the rest is also read with that line as symbols.
 */
#include "harness.h"

#include <string.h>

typedef enum { WHOLE, BATCH, TRAPS } reading;

typedef struct {
    stream streams[2];
    toyshift_reader *first, *second;
} input;

static void open_input(input *in, stream text, const char *symbols, int paired) {
    const size_t half = paired ? text.size / 2 : text.size;
    in->streams[0] = (stream){text.data, half, text.piece};
    in->streams[1] = (stream){text.data + half, text.size - half, text.piece};
    in->first = open_stream(&in->streams[0]);
    in->second = paired ? open_stream(&in->streams[1]) : NULL;
    if (symbols)
        REQUIRE(toyshift_reader_set_symbols(in->first, symbols) == TOYSHIFT_OK);
    if (symbols && paired)
        REQUIRE(toyshift_reader_set_symbols(in->second, symbols) == TOYSHIFT_OK);
}

static void close_input(const input *in) {
    toyshift_reader_free(in->first);
    toyshift_reader_free(in->second);
}

static toyshift_status read_input(const input *in, reading how, toyshift_puzzle *puzzle) {
    return how == TRAPS   ? toyshift_read_traps(in->first, puzzle)
           : how == BATCH ? toyshift_read_next(in->first, in->second, puzzle)
                          : toyshift_read_puzzle(in->first, in->second, puzzle);
}

/* How the text is cut into reads must make no difference, to the puzzles or to a refusal. */
static void read_both_ways(const uint8_t *data, size_t size, const char *symbols, reading how,
                           int paired) {
    input at_once, trickled;
    open_input(&at_once, (stream){data, size, SIZE_MAX}, symbols, paired);
    open_input(&trickled, (stream){data, size, 1}, symbols, paired);
    toyshift_status status = TOYSHIFT_OK;
    do {
        toyshift_puzzle a, b;
        status = read_input(&at_once, how, &a);
        REQUIRE(read_input(&trickled, how, &b) == status);
        const toyshift_error *error = toyshift_reader_error(at_once.first);
        REQUIRE(strcmp(error->message, toyshift_reader_error(trickled.first)->message) == 0);
        REQUIRE(error->line == toyshift_reader_error(trickled.first)->line);
        /* Symbols that name a target are refused with two files, and then neither is at fault. */
        if (!(symbols && paired && status == TOYSHIFT_INVALID && !error->file))
            check_read(at_once.first, status, &a);
        if (status != TOYSHIFT_OK)
            break;
        REQUIRE(a.rows == b.rows && a.cols == b.cols);
        for (int32_t i = 0; i < a.rows * a.cols; i++)
            REQUIRE(a.cells[i] == b.cells[i] && !(how == TRAPS && a.cells[i] & ~TOYSHIFT_NO_TRAP));
    } while (how == BATCH);
    close_input(&at_once);
    close_input(&trickled);
}

/* A text that is one puzzle both alone and as a batch must be the same puzzle. */
static void read_alone_and_batched(const uint8_t *data, size_t size, const char *symbols) {
    input alone, batch;
    open_input(&alone, (stream){data, size, SIZE_MAX}, symbols, 0);
    open_input(&batch, (stream){data, size, SIZE_MAX}, symbols, 0);
    toyshift_puzzle a, b;
    if (read_input(&alone, WHOLE, &a) == TOYSHIFT_OK &&
        read_input(&batch, BATCH, &b) == TOYSHIFT_OK) {
        const int same = a.rows == b.rows && a.cols == b.cols &&
                         memcmp(a.cells, b.cells, (size_t)a.rows * (size_t)a.cols) == 0;
        REQUIRE(same || read_input(&batch, BATCH, &b) != TOYSHIFT_END);
    }
    close_input(&alone);
    close_input(&batch);
}

static void read_every_way(const uint8_t *data, size_t size, const char *symbols) {
    read_alone_and_batched(data, size, symbols);
    for (int paired = 0; paired < 2; paired++) {
        read_both_ways(data, size, symbols, WHOLE, paired);
        read_both_ways(data, size, symbols, BATCH, paired);
    }
    read_both_ways(data, size, symbols, TRAPS, 0);
}

static int are_accepted(const char *symbols) {
    stream nothing = {0};
    toyshift_reader *reader = open_stream(&nothing);
    const toyshift_status status = toyshift_reader_set_symbols(reader, symbols);
    REQUIRE(status == TOYSHIFT_OK ||
            (status == TOYSHIFT_INVALID && toyshift_reader_error(reader)->message[0]));
    toyshift_reader_free(reader);
    return status == TOYSHIFT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_every_way(data, size, NULL);
    char symbols[400];
    size_t length = 0;
    for (; length + 1 < size && length + 1 < sizeof symbols && data[length] != '\n'; length++)
        symbols[length] = (char)data[length];
    symbols[length] = 0;
    if (strchr(symbols, '=') && are_accepted(symbols))
        read_every_way(data + length + 1, size - length - 1, symbols);
    return 0;
}
