/* A sheet holds the rows that have been read and are still needed, with their cells one after
 * another, and what the text round them has said. */
#ifndef TS_SHEET_H
#define TS_SHEET_H

#include "input/legend.h"

/* The gap that a title, a comment or a closing bracket makes. Smaller gaps count blank lines. */
enum { TS_TOUCHING = 0, TS_FIRM_GAP = 255 };

/* A row's marks. A label is a short title or comment that names the start or the target. */
enum {
    TS_START_LABEL = 1,
    TS_TARGET_LABEL = 2,
    TS_LABEL = 3,    /* both are set if the label names the target and then the start */
    TS_WRAPPED = 4,  /* it runs over several lines in a single pair of brackets */
    TS_GLUED = 8,    /* the title above it ends in what could be another row */
    TS_PACKED = 16,  /* each character is a cell */
    TS_LAYERED = 32, /* it lies in an array of three axes or more */
    TS_PARTED = 64,  /* its one wide space is in the middle */
    TS_TWIN = 128    /* it is two packed rows of equal width */
};

typedef struct {
    int64_t line;
    int32_t width;   /* 0 for a line of numbers that cannot be a row */
    uint16_t indent; /* the characters before a packed row, or the blank cells before another */
    uint8_t gap;     /* between this row and the one before */
    uint8_t marks;
} ts_row;

static inline bool ts_are_alike(ts_row row, ts_row other) {
    return row.width == other.width && !((row.marks ^ other.marks) & TS_TWIN);
}

/* The empty spreadsheet columns to the left of a row. */
static inline int ts_margin_of(ts_row row) {
    return row.marks & TS_PACKED ? 0 : row.indent;
}

/* Where one of a row's cells stands on its line, from 1; or 0 if that is not known. */
static inline int64_t ts_column_in(ts_row row, int32_t cell) {
    const bool known = (row.marks & (TS_PACKED | TS_TWIN)) == TS_PACKED && row.indent < UINT16_MAX;
    return known ? (int64_t)row.indent + cell + 1 : 0;
}

/* A line that reads as one or two numbers. Like "10", it may read as a row too. */
typedef struct {
    int count;        /* 0 if there is no such line */
    int64_t value[2]; /* both the same if there is one */
    int64_t line;

    /* If it cannot be a row but may be meant as one: its cells, and the first that is none. */
    int64_t meant_width, fault_column;
    ts_quote fault;
} ts_number_line;

/* A title, a comment or a rule, and how it would look as a row in symbols that are not known. */
typedef struct {
    int64_t line; /* 0 if there is none */
    ts_quote text;
    int64_t width; /* 0 if it cannot be taken for a row */
    bool packed, is_rule;
    int64_t tail;     /* cell symbols at its end */
    int64_t from, to; /* its last two numbers, as in "Columns 4 through 6" */
} ts_prose;

typedef struct {
    ts_source *source;
    ts_legend legend;
    bool alone; /* all of the input is one puzzle, so reading need not stop at a blank line */

    ts_buffer row_memory, symbol_memory;
    ts_row *rows;
    ts_symbol *symbols;
    size_t row_count, symbol_count, symbol_room;
    ts_row last; /* the last row with cells, even if it has left the sheet */
    ts_row next; /* as much as is known of the row to come */

    ts_span line, rest;  /* the current line, and what is still to be read of it */
    int separator;       /* that of the row so far, or 0 */
    int64_t depth;       /* of open brackets */
    int64_t layers;      /* the boards so far in an array of three axes */
    bool saw_tall_stack; /* an array of three axes has ended, with more than two boards */

    ts_number_line numbers[4]; /* the latest, in a ring */
    unsigned numbers_seen;
    ts_prose prose;      /* the last since the last row */
    ts_prose lookalike;  /* the first that touches a row and has its shape */
    int64_t last_column; /* where the last title that numbered its board's columns ended */

    /* Blanks that may have been meant as empty cells. */
    int64_t indent, spaces; /* before the last row, and between two cells (0 until known) */
    int64_t uneven_line;    /* the last line that differed in either; else 0 */
    bool saw_blank_row;     /* such as ,,, or --- */
} ts_sheet;

#define TS_REFUSE(sheet, line, ...) ts_fail_at((sheet)->source, line, 0, __VA_ARGS__)

#endif
