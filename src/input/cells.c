#include "input/cells.h"

#include <string.h>

static toyshift_status refuse(ts_cutter *cutter, const uint8_t *at, const char *message) {
    ts_source *source = cutter->sheet.source;
    return ts_fail_at(source, source->line, ts_column_of(cutter, at), "%s", message);
}

static toyshift_status end_row(ts_cutter *cutter) {
    if (cutter->depth > 2)
        cutter->sheet.next.marks |= TS_STACKED;
    cutter->separator = 0;
    return ts_sheet_end_row(&cutter->sheet);
}

/* ---- Packed rows ---- */

/* A named token, such as 10, is one cell even if it is made of symbols. */
static bool may_be_run(const ts_legend *legend, ts_span span) {
    return span.end - span.at > 1 &&
           (legend->named_count == 0 || ts_named_symbol(legend, span) == TS_NO_CELL);
}

static bool is_run(const ts_legend *legend, ts_span span) {
    return may_be_run(legend, span) && ts_first_non_symbol(legend, span) == span.end;
}

/* Writes the cells after those on the sheet. Returns false at a character that is no symbol. */
static bool copy_run(ts_cutter *cutter, const uint8_t *run, size_t width) {
    ts_symbol *symbols = cutter->sheet.symbols + cutter->sheet.symbol_count;
    for (size_t i = 0; i < width; i++)
        if ((symbols[i] = cutter->legend.of_character[run[i]]) == TS_NO_CELL)
            return false;
    return true;
}

/* Adds the span's cells to the next row if they are all symbols. */
static TS_INLINE toyshift_status add_run(ts_cutter *cutter, ts_span run) {
    ts_sheet *sheet = &cutter->sheet;
    const size_t width = (size_t)(run.end - run.at);
    if (!ts_sheet_has_room(sheet, width)) {
        if (!is_run(&cutter->legend, run))
            return TOYSHIFT_OK;
        TS_TRY(ts_sheet_grow(sheet, width));
    }
    if (!copy_run(cutter, run.at, width))
        return TOYSHIFT_OK;
    sheet->next.indent = ts_indent_of(run.at - cutter->line.at);
    sheet->next.marks |= TS_PACKED;
    ts_sheet_extend(sheet, width);
    return TOYSHIFT_OK;
}

toyshift_status ts_try_packed_row(ts_cutter *cutter, ts_span span) {
    if (may_be_run(&cutter->legend, span))
        TS_TRY(add_run(cutter, span));
    return cutter->sheet.next.width > 0 ? ts_sheet_end_row(&cutter->sheet) : TOYSHIFT_OK;
}

void ts_take_like_rows(ts_cutter *cutter, size_t count) {
    ts_sheet *sheet = &cutter->sheet;
    ts_source *source = sheet->source;
    const int32_t width = sheet->rows[sheet->row_count - 1].width;
    const size_t cells = (size_t)width, room = sheet->row_memory.size / sizeof(ts_row);
    if (cutter->legend.named_count > 0 && cells <= TS_LONGEST_TOKEN)
        return;
    while (sheet->row_count < count && sheet->row_count < room && ts_line_may_be(source, cells) &&
           ts_sheet_has_room(sheet, cells) && copy_run(cutter, source->at, cells)) {
        cutter->line = ts_take_line(source, cells);
        sheet->rows[sheet->row_count++] = (ts_row){source->line, width, .marks = TS_PACKED};
        sheet->symbol_count += cells;
    }
}

toyshift_status ts_try_twin_row(ts_cutter *cutter, ts_span span) {
    const ts_legend *legend = &cutter->legend;
    ts_sheet *sheet = &cutter->sheet;
    const ts_span left = {span.at, ts_first_non_symbol(legend, span)};
    const ts_span right = ts_trim((ts_span){left.end, span.end});
    if (left.end - left.at != right.end - right.at || !is_run(legend, left) ||
        !is_run(legend, right))
        return TOYSHIFT_OK;
    /* "1. 0." is two floats, unless it goes on from a row that is not. */
    const bool goes_on = sheet->row_count > 0 && sheet->next.gap == TS_TOUCHING &&
                         sheet->rows[sheet->row_count - 1].marks & TS_TWIN;
    if (!goes_on && ts_token_symbol(legend, left) && ts_token_symbol(legend, right))
        return TOYSHIFT_OK;
    TS_TRY(add_run(cutter, left));
    TS_TRY(add_run(cutter, right));
    sheet->next.marks |= right.at - left.end > 1 ? TS_TWIN | TS_PARTED : TS_TWIN;
    return end_row(cutter);
}

/* ---- Tokens ---- */

static const uint8_t *past_separators(ts_span span) {
    while (span.at < span.end && (ts_is_separator(*span.at) || ts_is_quote(*span.at)))
        span.at++;
    return span.at;
}

static toyshift_status refuse_token(ts_cutter *cutter, ts_span token, bool alone) {
    ts_source *source = cutter->sheet.source;
    const uint8_t *stray = ts_first_non_symbol(&cutter->legend, token);
    if (stray < token.end && (*stray == TS_CONTROL || (alone && cutter->depth == 0)))
        token = (ts_span){stray, stray + 1};
    const int64_t column = ts_column_of(cutter, token.at);
    if (stray == token.end)
        return ts_fail_at(source, source->line, column,
                          "%s is not a cell: each row of packed cells needs its own line, with no "
                          "space in it",
                          ts_quoted(token).text);
    /* In brackets, a word or a fraction is most likely some other program's JSON or YAML. */
    int64_t number = 0;
    if (cutter->depth > 0 && token.end - token.at > 2 && !ts_read_value(token, &number))
        return ts_fail_at(source, source->line, column,
                          "%s is not a cell, so this does not look like a board",
                          ts_quoted(token).text);
    return ts_refuse_symbol(&cutter->legend, source, source->line, column, ts_quoted(token));
}

static bool is_alone(const ts_cutter *cutter) {
    return cutter->sheet.next.width == 0 && past_separators(cutter->rest) == cutter->rest.end;
}

/* Quotes within brackets, or a line to itself, make a run of symbols a packed row. */
static bool is_packed_row(const ts_cutter *cutter, ts_span token, bool quoted) {
    return cutter->sheet.next.width == 0 && is_run(&cutter->legend, token) &&
           (cutter->depth > 0 ? quoted
                              : is_alone(cutter) && !ts_token_symbol(&cutter->legend, token));
}

static toyshift_status add_cell(ts_cutter *cutter, ts_span token, bool quoted) {
    ts_sheet *sheet = &cutter->sheet;
    const ts_symbol symbol = ts_token_symbol(&cutter->legend, token);
    if (symbol == TS_NO_CELL && !quoted && ts_span_is(token, "..."))
        return refuse(cutter, token.at,
                      "NumPy left cells out when it printed this array; "
                      "save it with numpy.savetxt instead");
    if (symbol == TS_NO_CELL)
        return refuse_token(cutter, token, is_alone(cutter));
    if (quoted && cutter->depth > 0 && memchr(token.at, ',', (size_t)(token.end - token.at)))
        return refuse(cutter, token.at,
                      "these quotes could hold one cell with a decimal comma, or a row; "
                      "put each row in brackets of its own, with no quotes");
    if (!ts_sheet_has_room(sheet, 1))
        TS_TRY(ts_sheet_grow(sheet, 1));
    sheet->symbols[sheet->symbol_count] = symbol;
    ts_sheet_extend(sheet, 1);
    return TOYSHIFT_OK;
}

/* Spreadsheets that write 1,0 for 1.0 separate their cells with semicolons or tabs. */
static bool has_decimal_commas(ts_span line) {
    const uint8_t *first = past_separators(line);
    if (first == line.end || ts_is_opening(*first))
        return false;
    while (line.at < line.end && ts_is_separator(line.end[-1]))
        line.end--;
    line = ts_trim(line);
    const size_t length = (size_t)(line.end - line.at);
    return memchr(line.at, ';', length) || memchr(line.at, '\t', length);
}

/* The closing quote, if the quotes before the next token make one field of a row. They may instead
 * go round a whole row, or round brackets. */
static const uint8_t *end_of_field(const ts_cutter *cutter) {
    const uint8_t *quote = cutter->rest.at, *end = cutter->rest.end;
    while (quote < end && !ts_is_quote(*quote) && !ts_is_opening(*quote) && !ts_is_closing(*quote))
        quote++;
    if (quote == end || !ts_is_quote(*quote))
        return NULL;
    const uint8_t *after = past_separators((ts_span){quote, end});
    const bool last = after < end ? ts_is_closing(*after) : cutter->depth == 0;
    return last && cutter->sheet.next.width == 0 ? NULL : quote;
}

static ts_span take_token(ts_cutter *cutter, bool quoted, bool decimal_commas) {
    ts_span *rest = &cutter->rest, token = {rest->at, rest->at};
    const uint8_t *quote = quoted ? end_of_field(cutter) : NULL;
    if (quote) {
        token = ts_trim((ts_span){rest->at, quote});
        rest->at = token.end;
        return token;
    }
    for (; rest->at < rest->end; rest->at++) {
        bool decimal = decimal_commas && *rest->at == ',' && rest->at + 1 < rest->end &&
                       ts_is_digit(rest->at[1]);
        if (ts_ends_token(*rest->at) && !decimal)
            break;
    }
    token.end = rest->at;
    const uint8_t *closing = NULL;
    if (rest->at < rest->end && *rest->at == '(' && ts_is_numpy_type(token))
        closing = memchr(rest->at, ')', (size_t)(rest->end - rest->at));
    if (closing && closing > rest->at + 1) {
        token = (ts_span){rest->at + 1, closing};
        rest->at = closing + 1;
    }
    return token;
}

/* ---- What stands between tokens ---- */

typedef struct {
    int64_t marks, tabs; /* commas and semicolons; tabs */
    int64_t length;      /* in spaces, with a tab as 8 */
    int mark;
    bool opens_quote;
} spacing;

static spacing take_spacing(ts_span *rest, bool after_token) {
    spacing found = {0};
    for (; rest->at < rest->end && (ts_is_separator(*rest->at) || ts_is_quote(*rest->at));
         rest->at++) {
        if (*rest->at == ',' || *rest->at == ';') {
            found.marks++;
            found.mark = *rest->at;
            found.opens_quote = false;
        }
        found.opens_quote |= ts_is_quote(*rest->at) && (found.length > 0 || !after_token);
        found.tabs += *rest->at == '\t';
        found.length += *rest->at == '\t' ? 8 : 1;
    }
    return found;
}

/* A blank cell or a mix of separators could shift the cells after it, so both are refused. */
static toyshift_status check_spacing(ts_cutter *cutter, spacing found) {
    const int separator = found.marks ? found.mark : ' ';
    if (found.marks > 1 || (found.marks == 0 && found.tabs > 1))
        return refuse(cutter, cutter->rest.at,
                      "a cell is missing before this one; write 0 for an empty cell");
    if (cutter->separator && cutter->separator != separator)
        return refuse(cutter, cutter->rest.at, "this row mixes separators");
    cutter->separator = separator;
    return TOYSHIFT_OK;
}

/* How the cells of one line are spread. */
typedef struct {
    int64_t cells;
    int64_t margin, tabs; /* marks and tabs before the first */
    int64_t widest;       /* the widest spacing, */
    int64_t before;       /* and the cells before it; 0 if it has an equal */
    bool long_tokens;     /* aligning these makes uneven spaces */
} spread;

/* Spaces that are all alike would shift the cells of two boards alike, and so do no harm. On one
 * board that holds the whole puzzle they would lengthen the moves. */
static void note_spaces(ts_cutter *cutter, int64_t count) {
    if (cutter->spaces == 0)
        cutter->spaces =
            cutter->legend.named_flags & (TOYSHIFT_TARGET | TOYSHIFT_EITHER) ? 1 : count;
    if (count != cutter->spaces)
        cutter->uneven_line = cutter->sheet.source->line;
}

static void note_spacing(spread *line, spacing found, ts_span token) {
    line->long_tokens |= token.end - token.at > 1;
    if (line->cells == 0) {
        line->margin = found.marks;
        line->tabs = found.tabs;
    } else {
        line->tabs *= found.tabs > 0; /* else they were only an indent */
        if (found.length >= line->widest) {
            line->before = found.length > line->widest ? line->cells : 0;
            line->widest = found.length;
        }
    }
    line->cells++;
}

/* ---- Brackets ---- */

bool ts_skip_array_name(ts_cutter *cutter) {
    enum { ENOUGH_TO_JUDGE = 256 };
    ts_span *rest = &cutter->rest;
    const uint8_t *bracket = memchr(rest->at, '[', (size_t)(rest->end - rest->at));
    if (!bracket)
        return false;
    ts_span name = ts_trim((ts_span){rest->at, bracket});
    while (name.at < name.end && (*name.at == '{' || ts_is_quote(*name.at)))
        name.at++;
    if (name.at == name.end || !ts_is_letter(*name.at))
        return false;
    const ts_span array = {
        bracket, rest->end - bracket > ENOUGH_TO_JUDGE ? bracket + ENOUGH_TO_JUDGE : rest->end};
    const bool nested = array.end - bracket > 1 && bracket[1] == '[';
    if (!(nested || strchr("(=:", name.end[-1])) ||
        ts_line_kind_of(&cutter->legend, array) != TS_CELLS)
        return false;
    cutter->sheet.next.marks |= ts_boards_named(name);
    rest->at = bracket;
    return true;
}

/* After an array may come the likes of `, dtype=uint8)`, a comment, or another array. */
static void skip_array_tail(ts_cutter *cutter) {
    ts_span *rest = &cutter->rest;
    while (rest->at < rest->end &&
           (ts_is_separator(*rest->at) || *rest->at == ')' || *rest->at == '}'))
        rest->at++;
    if (rest->at == rest->end || ts_is_opening(*rest->at) || ts_skip_array_name(cutter))
        return;
    const bool words =
        ts_is_letter(*rest->at) && !memchr(rest->at, '[', (size_t)(rest->end - rest->at));
    if (words || ts_line_kind_of(&cutter->legend, *rest) == TS_COMMENT)
        rest->at = rest->end;
}

static toyshift_status open_bracket(ts_cutter *cutter) {
    if (cutter->sheet.next.width > 0)
        return refuse(cutter, cutter->rest.at, "a bracket opens in the middle of a row");
    cutter->rest.at++;
    cutter->depth++;
    return TOYSHIFT_OK;
}

static toyshift_status close_bracket(ts_cutter *cutter) {
    if (cutter->depth == 0)
        return refuse(cutter, cutter->rest.at, "this bracket was never opened");
    cutter->rest.at++;
    if (cutter->sheet.next.width > 0) {
        TS_TRY(end_row(cutter));
    } else {
        cutter->layers += cutter->depth == 2 && cutter->sheet.next.gap != TS_FIRM_GAP;
        cutter->sheet.next.gap = TS_FIRM_GAP;
    }
    if (--cutter->depth == 0) {
        cutter->saw_tall_stack |= cutter->layers > 2;
        cutter->layers = 0;
        skip_array_tail(cutter);
    }
    return TOYSHIFT_OK;
}

/* ---- Rows ---- */

static toyshift_status end_line(ts_cutter *cutter, spread line) {
    ts_row *row = &cutter->sheet.next;
    if (row->width > 0 && cutter->depth == 1)
        row->marks |= TS_WRAPPED;
    if (row->width == 0 || cutter->depth > 0)
        return TOYSHIFT_OK;
    if (line.before > 1 && 2 * line.before == line.cells && !line.long_tokens)
        row->marks |= TS_PARTED;
    row->indent = ts_indent_of(line.margin + line.tabs);
    return end_row(cutter);
}

toyshift_status ts_cut_row(ts_cutter *cutter) {
    ts_span *rest = &cutter->rest;
    const bool decimal_commas = cutter->depth == 0 && has_decimal_commas(*rest);
    spread line = {0};
    for (bool after_token = false;; after_token = true) {
        const spacing found = take_spacing(rest, after_token);
        if (cutter->depth > 0 && found.mark == ';' && cutter->sheet.next.width > 0) {
            rest->at -= found.opens_quote && ts_is_quote(rest->at[-1]);
            return end_row(cutter);
        }
        if (rest->at == rest->end)
            return end_line(cutter, line);
        if (ts_is_closing(*rest->at))
            return close_bracket(cutter);
        if (ts_is_opening(*rest->at))
            return open_bracket(cutter);
        if (after_token)
            TS_TRY(check_spacing(cutter, found));
        const ts_span token = take_token(cutter, found.opens_quote, decimal_commas);
        note_spacing(&line, found, token);
        if (after_token && found.marks + found.tabs + cutter->depth == 0 && !line.long_tokens)
            note_spaces(cutter, found.length);
        if (is_packed_row(cutter, token, found.opens_quote)) {
            TS_TRY(add_run(cutter, token));
            return end_row(cutter);
        }
        TS_TRY(add_cell(cutter, token, found.opens_quote));
    }
}
