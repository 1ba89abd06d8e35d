/* Reads the tables of --counts. Reading may refuse its input, with a reason and a line. */
#include "harness.h"

#include "../../cli/table.c" /* NOLINT(bugprone-suspicious-include): it is not in the library */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stream s = {data, size, 7};
    table_source source = {open_stream(&s)};
    table t = {0};
    toyshift_status status = TOYSHIFT_OK;
    for (int32_t rows = 0; (status = read_rows(&source, &t)) == TOYSHIFT_OK; rows = t.rows) {
        REQUIRE(t.rows > rows && t.cols > 0);
        for (int32_t i = rows * t.cols; i < t.rows * t.cols; i++)
            REQUIRE(t.counts[i] >= 0 && t.counts[i] <= (t.walls[i] ? 0 : TOYSHIFT_MAX_TOYS));
    }
    REQUIRE(status == TOYSHIFT_END ||
            (status == TOYSHIFT_INVALID && source.error.message[0] && source.error.line > 0));
    free_table(&t);
    toyshift_reader_free(source.reader);
    return 0;
}
