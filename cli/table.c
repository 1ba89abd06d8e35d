#include "table.h"

#include "report.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WALL = -1 };

typedef struct {
    const char *at, *end;
} span;

static PRINTF_LIKE(3, 4) toyshift_status
    refuse(table_source *source, int64_t column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source->message, sizeof source->message, format, arguments);
    va_end(arguments);
    source->error = (toyshift_error){source->message, NULL, source->line, column};
    return TOYSHIFT_INVALID;
}

/* ---- Fields ---- */

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static span trimmed(span s, const char *set) {
    while (s.at < s.end && is_one_of(*s.at, set))
        s.at++;
    while (s.at < s.end && is_one_of(s.end[-1], set))
        s.end--;
    return s;
}

/* A row has one separator, so that "1,5;2,5" is two fractions and not four counts. */
static char separator_of(span row) {
    for (const char *separator = ";,\t"; *separator; separator++)
        if (memchr(row.at, *separator, (size_t)(row.end - row.at)))
            return *separator;
    return ' ';
}

/* Takes a field from the front of the row, and gives it without spaces or a pair of quotes. */
static span take_field(span *row, char separator) {
    span field = {row->at, row->at};
    while (field.end < row->end && *field.end != separator)
        field.end++;
    row->at = field.end + (field.end < row->end);
    while (row->at < row->end && *row->at == ' ')
        row->at++;
    field = trimmed(field, " \t");
    const bool quoted = field.end - field.at >= 2 && *field.at == '"' && field.end[-1] == '"';
    return quoted ? trimmed((span){field.at + 1, field.end - 1}, " ") : field;
}

/* Whether the field is any decimal number, as 2, -2.5e+00 and nan are. */
static bool is_number(span field, double *value) {
    const ptrdiff_t size = field.end - field.at;
    const char *digit = field.at;
    for (*value = 0; digit < field.end && digit - field.at < 15 && isdigit((unsigned char)*digit);)
        *value = 10 * *value + (*digit++ - '0');
    char text[64], *end = NULL;
    if (digit == field.end || size >= (ptrdiff_t)sizeof text)
        return digit == field.end && size > 0;
    snprintf(text, sizeof text, "%.*s", (int)size, field.at);
    *value = strtod(text, &end);
    return end == text + size && !strpbrk(text, "xX");
}

/* Gives the count or the wall, and NULL; or else what is wrong with the field. */
static const char *parse_cell(span field, int64_t *cell) {
    const ptrdiff_t size = field.end - field.at;
    double value = 0;
    *cell = WALL;
    if (size == 1 && *field.at == '#')
        return NULL;
    if (size == 0)
        return "is empty; write 0 for a cell with no toy";
    if (!is_number(field, &value))
        return "is neither a whole number nor # for a wall";
    if (value < 0)
        return "is negative";
    if (value > (double)TOYSHIFT_MAX_TOYS)
        return "is past the limit of 2^50 toys";
    if (!(value >= 0) || (double)(int64_t)value != value)
        return "is not a whole number; in Python, toyshift.emd takes fractions";
    if (size > 4 && size < 8 && *field.at != '0' && memcmp(field.end - 4, ".000", 4) == 0)
        return "may be in units or in thousands; write it with no point";
    *cell = (int64_t)value;
    return NULL;
}

/* ---- Rows ---- */

/* What a line holds. */
typedef struct {
    int64_t fields, numbers; /* the fields that are not empty, and those that are numbers */
    int64_t indent; /* empty fields before the first, as when a sheet's table begins in column B */
    bool begins_with_word; /* a letter comes before any number */
} line_summary;

static line_summary summarise(span row, char separator) {
    line_summary sum = {0};
    while (row.at < row.end) {
        const span field = take_field(&row, separator);
        double value = 0;
        if (field.at == field.end) {
            sum.indent += sum.fields == 0;
            continue;
        }
        sum.fields++;
        if (is_number(field, &value)) {
            sum.numbers++;
            continue;
        }
        for (const char *c = field.at; c < field.end && sum.numbers == 0; c++)
            sum.begins_with_word |= isalpha((unsigned char)*c) || (unsigned char)*c >= 0x80;
    }
    return sum;
}

static toyshift_status add_cell(table_source *source, table *t, size_t index, int64_t cell) {
    if (index == 2 * (size_t)TOYSHIFT_MAX_CELLS) /* a start and its target may share a table */
        return refuse(source, 0, "the table is past the limit of %d cells", TOYSHIFT_MAX_CELLS);
    if (index == t->capacity) {
        const size_t capacity = index ? 2 * index : 64;
        int64_t *counts = realloc(t->counts, capacity * sizeof *counts);
        t->counts = counts ? counts : t->counts;
        uint8_t *walls = counts ? realloc(t->walls, capacity) : NULL;
        if (!walls) {
            refuse(source, 0, "out of memory");
            return TOYSHIFT_NO_MEMORY;
        }
        t->walls = walls;
        t->capacity = capacity;
    }
    t->counts[index] = cell == WALL ? 0 : cell;
    t->walls[index] = cell == WALL;
    return TOYSHIFT_OK;
}

/* `line` is where columns are counted from. Empty fields at the end of the row are not cells. */
static toyshift_status add_row(table_source *source, table *t, const char *line, span row,
                               int64_t indent) {
    const char separator = separator_of(row);
    const size_t first = (size_t)t->rows * (size_t)t->cols;
    int32_t count = 0;
    while (indent-- > 0 && row.at < row.end && *row.at == separator)
        take_field(&row, separator);
    row.end = trimmed(row, ";,\t ").end;
    for (int64_t cell = 0; row.at < row.end; count++) {
        const span field = take_field(&row, separator);
        const char *fault = parse_cell(field, &cell);
        if (fault) {
            char text[24] = "";
            for (int i = 0; i + 1 < (int)sizeof text && field.at + i < field.end; i++)
                text[i] = isprint((unsigned char)field.at[i]) ? field.at[i] : '?';
            return refuse(source, field.at - line + 1, "'%s' %s", text, fault);
        }
        const toyshift_status status = add_cell(source, t, first + (size_t)count, cell);
        if (status != TOYSHIFT_OK)
            return status;
    }
    if (t->rows > 0 && count != t->cols)
        return refuse(source, 0, "this row has %d cell%s, but the rows above it have %d", count,
                      count == 1 ? "" : "s", t->cols);
    t->cols = count;
    t->rows++;
    return TOYSHIFT_OK;
}

/* ---- Tables ---- */

/* A line that begins with a word is a title. If it has numbers too, it may be a row with a slip in
 * it, so it is a title only if no row of as many cells comes just after it. Under a
 * row of as many cells it is never one, since it may be a row of missing values, such as NA. */
toyshift_status read_rows(table_source *source, table *t) {
    int64_t indent = 0, doubtful_line = 0, doubtful_fields = 0;
    for (bool begun = false;;) {
        const char *line = NULL;
        size_t size = 0;
        toyshift_status status = toyshift_read_line(source->reader, &line, &size);
        if (status != TOYSHIFT_OK) {
            source->error = *toyshift_reader_error(source->reader);
            return status == TOYSHIFT_END && begun ? TOYSHIFT_OK : status;
        }
        source->line++;
        const span row = trimmed((span){line, line + size}, " ");
        const line_summary sum = summarise(row, separator_of(row));
        const bool is_gap = sum.fields == 0 || (sum.begins_with_word && sum.numbers == 0);
        if (begun && is_gap && (sum.fields != t->cols || t->cols == 1))
            return TOYSHIFT_OK;
        if (!begun && (is_gap || sum.begins_with_word)) {
            doubtful_line = source->line;
            doubtful_fields = is_gap ? 0 : sum.fields;
            continue;
        }
        indent = begun ? indent : sum.indent;
        begun = true;
        if (sum.indent < indent)
            return refuse(
                source, 1,
                "the first row begins in a later column than this one; write 0 in empty cells");
        if ((status = add_row(source, t, line, row, indent)) != TOYSHIFT_OK)
            return status;
        if (doubtful_fields == t->cols) {
            source->line = doubtful_line;
            return refuse(source, 0,
                          "this line has both words and numbers, and may be a row; "
                          "mend it, or put a blank line under it if it is a title");
        }
    }
}

void free_table(table *t) {
    free(t->counts);
    free(t->walls);
}
