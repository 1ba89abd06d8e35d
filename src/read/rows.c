#include "read/rows.h"

#include <inttypes.h>
#include <string.h>

static int64_t column_of(const ts_rows *rows, const uint8_t *at) {
    return at - rows->line.at + 1;
}

static toyshift_status refuse(ts_rows *rows, const uint8_t *at, const char *message) {
    return ts_fail_at(rows->source, rows->source->line, column_of(rows, at), "%s", message);
}

/* ---- Storing rows ---- */

static toyshift_status make_room_for(ts_rows *rows, size_t symbols) {
    if (rows->symbol_count + symbols > (size_t)2 * TOYSHIFT_MAX_CELLS ||
        (size_t)rows->row.width + symbols > TOYSHIFT_MAX_CELLS) {
        ts_set_error(rows->source->env, "the board is past the limit of %d cells",
                     TOYSHIFT_MAX_CELLS);
        return ts_locate(rows->source, rows->source->line, 0, TOYSHIFT_TOO_LARGE);
    }
    TS_TRY(ts_grow(rows->source->env, &rows->symbol_memory, rows->symbol_count + symbols));
    rows->symbols = rows->symbol_memory.data;
    if (rows->row.width == 0)
        rows->row.line = rows->source->line;
    return TOYSHIFT_OK;
}

static toyshift_status end_row(ts_rows *rows) {
    ts_row row = rows->row;
    if (rows->title_tail == row.width)
        return ts_fail_at(rows->source, row.line - 1, 0,
                          "this title ends in %d cell%s: it runs into the first row of its board, "
                          "which needs a line of its own",
                          row.width, ts_plural(row.width));
    if (rows->row_count > 0 && rows->row_margin != rows->margin)
        return ts_fail_at(rows->source, row.line, 1, TS_UNEVEN_MARGIN);
    TS_TRY(ts_grow(rows->source->env, &rows->row_memory, (rows->row_count + 1) * sizeof row));
    row.gap = rows->gap & TS_FIRM_GAP;
    row.named = rows->named & 3;
    rows->rows = rows->row_memory.data;
    rows->rows[rows->row_count++] = row;
    rows->margin = rows->row_margin;
    rows->row = (ts_row){0};
    rows->gap = rows->named = 0;
    rows->title_tail = rows->row_margin = 0;
    rows->separator = 0;
    return TOYSHIFT_OK;
}

static const uint8_t *first_non_symbol(ts_span span) {
    while (span.at < span.end && ts_symbol_of(*span.at) != TS_NO_CELL)
        span.at++;
    return span.at;
}

/* The span must hold only symbols. */
static toyshift_status add_packed_row(ts_rows *rows, ts_span span) {
    const size_t width = (size_t)(span.end - span.at);
    TS_TRY(make_room_for(rows, width));
    uint8_t *symbols = rows->symbols + rows->symbol_count;
    for (size_t i = 0; i < width; i++)
        symbols[i] = (uint8_t)ts_symbol_of(span.at[i]);
    rows->symbol_count += width;
    rows->row.width = (int32_t)width;
    int64_t column = column_of(rows, span.at);
    rows->row.column = (column <= UINT16_MAX ? (unsigned)column : 0) & UINT16_MAX;
    return end_row(rows);
}

/* ---- Rows with separators, quotes or brackets ---- */

static bool only_separators(ts_span span) {
    while (span.at < span.end && (ts_is_separator(*span.at) || ts_is_quote(*span.at)))
        span.at++;
    return span.at == span.end;
}

static toyshift_status add_token(ts_rows *rows, ts_span token) {
    const bool quoted = token.at > rows->line.at && ts_is_quote(token.at[-1]);
    const bool alone = rows->row.width == 0 && only_separators(rows->rest);
    const ts_symbol symbol = ts_token_symbol(token);
    const uint8_t *stray = first_non_symbol(token);
    if (ts_span_is(token, "...") && !quoted && (rows->depth > 0 || !alone))
        return refuse(rows, token.at,
                      "NumPy left cells out when it printed this array; "
                      "save it with numpy.savetxt instead");
    /* Quotes, or a line to itself, make a run of symbols a packed row. */
    if (rows->row.width == 0 && stray == token.end &&
        (rows->depth > 0 ? quoted && token.end - token.at > 1 : alone && symbol == TS_NO_CELL))
        return add_packed_row(rows, token);
    if (symbol == TS_NO_CELL) {
        ts_span fault = alone && rows->depth == 0 ? (ts_span){stray, stray + 1} : token;
        return ts_fail_at(rows->source, rows->source->line, column_of(rows, fault.at),
                          "%s is not a cell: expected %s", ts_quoted(fault).text,
                          stray == token.end ? "one cell between separators"
                                             : "0, 1, ., #, @ or ?");
    }
    TS_TRY(make_room_for(rows, 1));
    rows->symbols[rows->symbol_count++] = (uint8_t)symbol;
    rows->row.width++;
    return TOYSHIFT_OK;
}

/* Spreadsheets that write 1,0 for 1.0 separate their cells with semicolons or tabs. */
static bool has_decimal_commas(ts_span line) {
    while (line.at < line.end && ts_is_separator(line.end[-1]))
        line.end--;
    line = ts_trim(line);
    const size_t length = (size_t)(line.end - line.at);
    return memchr(line.at, ';', length) || memchr(line.at, '\t', length);
}

static ts_span take_token(ts_rows *rows, bool decimal_commas) {
    ts_span *rest = &rows->rest, token = {rest->at, rest->at};
    for (; rest->at < rest->end; rest->at++) {
        bool decimal = decimal_commas && *rest->at == ',' && rest->at + 1 < rest->end &&
                       ts_is_digit(rest->at[1]);
        if (ts_ends_token(*rest->at) && !decimal)
            break;
    }
    token.end = rest->at;
    const uint8_t *closing = NULL;
    if (ts_is_numpy_type(token) && rest->at < rest->end && *rest->at == '(')
        closing = memchr(rest->at, ')', (size_t)(rest->end - rest->at));
    if (closing && closing > rest->at + 1) {
        token = (ts_span){rest->at + 1, closing};
        rest->at = closing + 1;
    }
    return token;
}

/* What stands between two tokens. */
typedef struct {
    int64_t marks, tabs; /* commas and semicolons; tabs */
    int mark;
} spacing;

static spacing take_spacing(ts_span *rest) {
    spacing found = {0};
    for (; rest->at < rest->end && (ts_is_separator(*rest->at) || ts_is_quote(*rest->at));
         rest->at++) {
        if (*rest->at == ',' || *rest->at == ';') {
            found.marks++;
            found.mark = *rest->at;
        }
        found.tabs += *rest->at == '\t';
    }
    return found;
}

/* A blank cell or a mix of separators could shift the cells after it, so both are refused. */
static toyshift_status check_spacing(ts_rows *rows, spacing found, const uint8_t *token) {
    const int separator = found.marks ? found.mark : ' ';
    if (found.marks > 1 || (found.marks == 0 && found.tabs > 1))
        return refuse(rows, token, "a cell is missing before this one; write 0 for an empty cell");
    if (rows->separator && rows->separator != separator)
        return refuse(rows, token, "this row mixes separators");
    rows->separator = separator;
    return TOYSHIFT_OK;
}

/* Skips the likes of `start = np.array(`, up to the bracket that opens an array. */
static bool skip_array_name(ts_rows *rows) {
    ts_span *rest = &rows->rest;
    const uint8_t *bracket = memchr(rest->at, '[', (size_t)(rest->end - rest->at));
    ts_span name = ts_trim((ts_span){rest->at, bracket ? bracket : rest->at});
    if (name.at == name.end || !strchr("(=:", name.end[-1]) || strchr("%/", *name.at) ||
        ts_symbol_of(*name.at) != TS_NO_CELL || ts_is_opening(*name.at) ||
        ts_line_kind_of((ts_span){bracket, rest->end}) != TS_CELLS)
        return false;
    rows->named |= (unsigned)ts_board_named(name);
    rest->at = bracket;
    return true;
}

static toyshift_status close_bracket(ts_rows *rows) {
    if (rows->depth == 0)
        return refuse(rows, rows->rest.at, "this bracket was never opened");
    rows->rest.at++;
    rows->depth--;
    if (rows->row.width > 0)
        TS_TRY(end_row(rows));
    else
        rows->gap = TS_FIRM_GAP;
    if (rows->depth > 0)
        return TOYSHIFT_OK;
    /* After an array may come the likes of `, dtype=uint8)`. */
    ts_span *rest = &rows->rest;
    while (rest->at < rest->end && (ts_is_separator(*rest->at) || *rest->at == ')'))
        rest->at++;
    if (rest->at < rest->end && !skip_array_name(rows) && ts_is_letter(*rest->at))
        rest->at = rest->end;
    return TOYSHIFT_OK;
}

/* Reads on in the current line, to its end or to the end of an array. */
static toyshift_status read_tokens(ts_rows *rows) {
    ts_span *rest = &rows->rest;
    const bool decimal_commas =
        rows->depth == 0 && !ts_is_opening(*ts_trim(*rest).at) && has_decimal_commas(*rest);
    int64_t leading_tabs = 0;
    for (bool line_start = true;; line_start = false) {
        const spacing found = take_spacing(rest);
        if (rows->depth > 0 && found.mark == ';' && rows->row.width > 0)
            TS_TRY(end_row(rows));
        if (rest->at == rest->end)
            break;
        if (ts_is_closing(*rest->at)) {
            TS_TRY(close_bracket(rows));
            if (rows->gap || rest->at == rest->end)
                return TOYSHIFT_OK;
        } else if (ts_is_opening(*rest->at)) {
            if (rows->row.width > 0)
                return refuse(rows, rest->at, "a bracket opens in the middle of a row");
            rows->depth++;
            rest->at++;
        } else {
            if (rows->row.width > 0 && !line_start) {
                TS_TRY(check_spacing(rows, found, rest->at));
                leading_tabs *= found.tabs > 0;
            } else if (rows->row.width == 0 && rows->depth == 0) {
                rows->row_margin = found.marks;
                leading_tabs = found.tabs;
            }
            TS_TRY(add_token(rows, take_token(rows, decimal_commas)));
        }
    }
    if (rows->row.width == 0)
        return TOYSHIFT_OK;
    rows->row_margin += leading_tabs;
    rows->row.wrapped = rows->depth == 1;
    return rows->depth == 0 ? end_row(rows) : TOYSHIFT_OK;
}

/* ---- Other lines ---- */

static void note_title(ts_rows *rows, ts_span title, ts_line_kind kind) {
    rows->gap = TS_FIRM_GAP;
    rows->named = (unsigned)ts_board_named(title);
    const uint8_t *tail = title.end;
    while (tail > title.at && ts_symbol_of(tail[-1]) != TS_NO_CELL)
        tail--;
    /* One symbol is usually the title's own: "Case 1", or a full stop. */
    bool may_be_row = kind == TS_TITLE && (title.end - tail > 1 || tail[-1] == ':');
    rows->title_tail = may_be_row ? title.end - tail : 0;
}

/* Takes a line of numbers that opens a block and cannot be a row. */
static bool note_size(ts_rows *rows, ts_span line) {
    ts_size_line size = {.before_row = rows->row_count, .line = rows->source->line};
    size.count = ts_line_numbers(line, size.numbers);
    if (size.count == 0 || (rows->row_count > 0 && rows->gap == 0) ||
        rows->size_count == TS_MOST_SIZE_LINES)
        return false;
    const uint8_t *fault = line.at;
    while (fault < line.end && (ts_is_separator(*fault) || ts_symbol_of(*fault) != TS_NO_CELL))
        fault++;
    bool all_cells = size.count == 1 || (size.numbers[0] == 1 && size.numbers[1] == 1);
    if (fault == line.end && all_cells)
        return false;
    size.after_title = rows->gap == TS_FIRM_GAP;
    if (fault < line.end && size.count == 1)
        size.width = line.end - line.at;
    else if (fault < line.end && (size.numbers[0] == 1 || size.numbers[1] == 1))
        size.width = 2;
    size.column = column_of(rows, fault);
    size.fault = ts_quoted((ts_span){fault, fault + (fault < line.end)});
    rows->sizes[rows->size_count++] = size;
    rows->gap = TS_FIRM_GAP;
    rows->title_tail = 0;
    return true;
}

static toyshift_status read_line(ts_rows *rows) {
    const ts_span line = ts_trim(rows->line);
    rows->rest = (ts_span){line.end, line.end};
    if (line.at == line.end && rows->depth > 0)
        return TOYSHIFT_OK;
    if (rows->depth == 0 && line.end - line.at > 1 && first_non_symbol(line) == line.end)
        return add_packed_row(rows, line);

    rows->rest = rows->line;
    if (rows->depth > 0 || skip_array_name(rows))
        return TOYSHIFT_OK;
    const ts_line_kind kind = line.at == line.end ? TS_BLANK : ts_line_kind_of(line);
    if (kind == TS_CELLS && !note_size(rows, line))
        return TOYSHIFT_OK;
    rows->rest.at = rows->rest.end;
    if (kind == TS_BLANK) {
        rows->gap += rows->gap < TS_FIRM_GAP - 1;
        rows->title_tail = 0;
    } else if (kind != TS_CELLS) {
        note_title(rows, line, kind);
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_read_rows(ts_rows *rows, bool to_the_end) {
    rows->row_count = rows->symbol_count = 0;
    rows->size_count = 0;
    while (to_the_end || rows->row_count == 0 || rows->gap == 0) {
        if (ts_trim(rows->rest).at != rows->rest.end) {
            TS_TRY(read_tokens(rows));
            continue;
        }
        toyshift_status status = ts_next_line(rows->source, &rows->line);
        if (status == TOYSHIFT_END && rows->depth > 0)
            return ts_fail_at(rows->source, rows->source->line, 0,
                              "the input ends before a bracket is closed");
        if (status == TOYSHIFT_END)
            break;
        TS_TRY(status);
        TS_TRY(read_line(rows));
    }
    return TOYSHIFT_OK;
}

void ts_rows_free(ts_rows *rows) {
    ts_release(rows->source->env, &rows->row_memory);
    ts_release(rows->source->env, &rows->symbol_memory);
}
