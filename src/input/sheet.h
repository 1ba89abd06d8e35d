/* The rows that have been read and are still needed, with their cells one after another. */
#ifndef TS_SHEET_H
#define TS_SHEET_H

#include "input/lines.h"

/* The gap that a title, a comment or a closing bracket makes. Smaller gaps count blank lines. */
enum { TS_TOUCHING = 0, TS_FIRM_GAP = 255 };

/* A row's marks. The two lowest say what the title above it names: see ts_boards_named. */
enum {
    TS_NAMED = TS_NAMES_START | TS_NAMES_TARGET,
    TS_WRAPPED = 4,  /* it runs over several lines in a single pair of brackets */
    TS_GLUED = 8,    /* the title above it ends in what could be another row */
    TS_PACKED = 16,  /* each character is a cell */
    TS_STACKED = 32, /* it lies in an array of three axes or more */
    TS_PARTED = 64,  /* its one wide space is in the middle */
    TS_TWIN = 128    /* it is two packed runs of equal width */
};

typedef struct {
    int64_t line;
    int32_t width;   /* 0 for a line of numbers that cannot be a row */
    uint16_t indent; /* the characters before a packed row, or the blank cells before another */
    uint8_t gap;     /* between this row and the one before */
    uint8_t marks;
} ts_row;

/* The indent of a row that is further to the right than can be held. */
enum { TS_FAR_RIGHT = UINT16_MAX };

static inline uint16_t ts_indent_of(int64_t count) {
    return (uint16_t)(count < TS_FAR_RIGHT ? count : TS_FAR_RIGHT);
}

/* The empty spreadsheet columns to the left of a row. */
static inline int ts_margin_of(ts_row row) {
    return row.marks & TS_PACKED ? 0 : row.indent;
}

/* Where one of a row's cells stands on its line, from 1; or 0 if that is not known. */
static inline int64_t ts_column_in(ts_row row, int32_t cell) {
    const bool known =
        (row.marks & (TS_PACKED | TS_TWIN)) == TS_PACKED && row.indent < TS_FAR_RIGHT;
    return known ? (int64_t)row.indent + cell + 1 : 0;
}

typedef struct {
    ts_source *source;
    ts_buffer row_memory, symbol_memory;
    ts_row *rows;
    ts_symbol *symbols;
    size_t row_count, symbol_count, symbol_room;
    ts_row next; /* as much as is known of the row to come */
} ts_sheet;

/* More cells of the next row are written from `symbols + symbol_count` on. */
static inline bool ts_sheet_has_room(const ts_sheet *sheet, size_t cells) {
    return cells <= sheet->symbol_room - sheet->symbol_count;
}

toyshift_status ts_sheet_grow(ts_sheet *sheet, size_t cells);

/* Adds cells that have been written at `symbols + symbol_count` to the next row. */
static inline void ts_sheet_extend(ts_sheet *sheet, size_t cells) {
    if (sheet->next.width == 0)
        sheet->next.line = sheet->source->line;
    sheet->next.width += (int32_t)cells;
    sheet->symbol_count += cells;
}

static inline toyshift_status ts_sheet_end_row(ts_sheet *sheet) {
    const size_t size = (sheet->row_count + 1) * sizeof(ts_row);
    if (size > sheet->row_memory.size) {
        TS_TRY(ts_grow(sheet->source->env, &sheet->row_memory, size));
        sheet->rows = sheet->row_memory.data;
    }
    sheet->rows[sheet->row_count++] = sheet->next;
    sheet->next = (ts_row){0};
    return TOYSHIFT_OK;
}

/* Where a row's cells begin. Finding that, or removing rows, takes time for each later row. */
size_t ts_sheet_offset(const ts_sheet *sheet, size_t row);
void ts_sheet_remove(ts_sheet *sheet, size_t first, size_t count);

/* Leaves the sheet empty, and ready for more rows. */
void ts_sheet_free(ts_sheet *sheet);

#endif
