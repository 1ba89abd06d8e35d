/* Reads tables of whole numbers, for --counts. docs/transport.md describes them. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include <toyshift.h>

typedef struct {
    int32_t rows, cols;
    int64_t *counts; /* row by row; 0 on walls */
    uint8_t *walls;
    size_t capacity;
} table;

/* The caller sets the reader, and zeroes the rest. */
typedef struct {
    toyshift_reader *reader;
    int64_t line;         /* the last that was read, from 1 */
    toyshift_error error; /* why read_rows failed */
    char message[160];
} table_source;

/* Adds to the table the next rows, up to a blank row or a title. Gives TOYSHIFT_END if none is
 * left. */
toyshift_status read_rows(table_source *source, table *t);
void free_table(table *t);

#endif
