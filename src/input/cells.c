#include "input/cells.h"

#include <string.h>

static toyshift_status refuse(ts_sheet *sheet, const uint8_t *at, const char *message) {
    return ts_fail_at(sheet->source, sheet->source->line, at - sheet->line.at + 1, "%s", message);
}

/* The cells of the next row are written from `symbols + symbol_count` on. */
static bool has_room(const ts_sheet *sheet, size_t cells) {
    return cells <= sheet->symbol_room - sheet->symbol_count;
}

static toyshift_status make_room(ts_sheet *sheet, size_t cells) {
    enum { AFTER_THE_BOARDS = 64 }; /* an answer or an end marker may be made of cells */
    const size_t most = (size_t)2 * TOYSHIFT_MAX_CELLS + AFTER_THE_BOARDS;
    ts_env *env = sheet->source->env;
    if (sheet->symbol_count + cells > most ||
        (size_t)sheet->next.width + cells > TOYSHIFT_MAX_CELLS) {
        ts_set_error(env, "the board is past the limit of %d cells", TOYSHIFT_MAX_CELLS);
        return ts_locate(sheet->source, sheet->source->line, 0, TOYSHIFT_TOO_LARGE);
    }
    TS_TRY(ts_grow(env, &sheet->symbol_memory, sheet->symbol_count + cells));
    sheet->symbols = sheet->symbol_memory.data;
    sheet->symbol_room = sheet->symbol_memory.size < most ? sheet->symbol_memory.size : most;
    return TOYSHIFT_OK;
}

static void extend_row(ts_sheet *sheet, size_t cells) {
    if (sheet->next.width == 0)
        sheet->next.line = sheet->source->line;
    sheet->next.width += (int32_t)cells;
    sheet->symbol_count += cells;
}

toyshift_status ts_end_row(ts_sheet *sheet) {
    const uint64_t size = TS_BYTES(sheet->row_count + 1, ts_row);
    if (size > sheet->row_memory.size) {
        TS_TRY(ts_grow(sheet->source->env, &sheet->row_memory, size));
        sheet->rows = sheet->row_memory.data;
    }
    extend_row(sheet, 0);
    if (sheet->depth > 2)
        sheet->next.marks |= TS_LAYERED;
    sheet->rows[sheet->row_count++] = sheet->next;
    sheet->next = (ts_row){0};
    sheet->separator = 0;
    return TOYSHIFT_OK;
}

/* ---- Packed rows ---- */

/* A named token, such as 10, is one cell even if it is made of symbols. */
static bool may_be_packed(const ts_legend *legend, ts_span span) {
    return span.end - span.at > 1 &&
           (legend->named_count == 0 || ts_named_symbol(legend, span) == TS_NO_CELL);
}

static bool is_packed(const ts_legend *legend, ts_span span) {
    return may_be_packed(legend, span) && ts_first_non_symbol(legend, span) == span.end;
}

/* Writes the cells after those on the sheet. Returns false at a character that is no symbol. */
static bool copy_packed(ts_sheet *sheet, const uint8_t *text, size_t width) {
    ts_symbol *symbols = sheet->symbols + sheet->symbol_count;
    for (size_t i = 0; i < width; i++)
        if ((symbols[i] = sheet->legend.of_character[text[i]]) == TS_NO_CELL)
            return false;
    return true;
}

/* Adds the span's cells to the next row if they are all symbols. */
static TS_INLINE toyshift_status add_packed(ts_sheet *sheet, ts_span span) {
    const size_t width = (size_t)(span.end - span.at);
    if (!has_room(sheet, width)) {
        if (!is_packed(&sheet->legend, span))
            return TOYSHIFT_OK;
        TS_TRY(make_room(sheet, width));
    }
    if (!copy_packed(sheet, span.at, width))
        return TOYSHIFT_OK;
    sheet->next.indent = (uint16_t)ts_min64(span.at - sheet->line.at, UINT16_MAX);
    sheet->next.marks |= TS_PACKED;
    extend_row(sheet, width);
    return TOYSHIFT_OK;
}

static toyshift_status add_twins(ts_sheet *sheet, ts_span span) {
    const ts_legend *legend = &sheet->legend;
    const ts_span left = {span.at, ts_first_non_symbol(legend, span)};
    const ts_span right = ts_trim((ts_span){left.end, span.end});
    /* "1. 0." is two floats, unless it goes on from a row that is not. */
    const bool goes_on = sheet->next.gap == TS_TOUCHING && sheet->last.marks & TS_TWIN;
    if (left.end - left.at != right.end - right.at || !is_packed(legend, left) ||
        !is_packed(legend, right) ||
        (!goes_on && ts_token_symbol(legend, left) && ts_token_symbol(legend, right)))
        return TOYSHIFT_OK;
    sheet->next.marks |= right.at - left.end > 1 ? TS_TWIN | TS_PARTED : TS_TWIN;
    TS_TRY(add_packed(sheet, left));
    return add_packed(sheet, right);
}

toyshift_status ts_try_packed_row(ts_sheet *sheet, ts_span span) {
    if (may_be_packed(&sheet->legend, span))
        TS_TRY(add_packed(sheet, span));
    if (sheet->next.width == 0)
        TS_TRY(add_twins(sheet, span));
    return sheet->next.width > 0 ? ts_end_row(sheet) : TOYSHIFT_OK;
}

void ts_take_like_rows(ts_sheet *sheet, size_t count) {
    ts_source *source = sheet->source;
    const ts_row last = sheet->last;
    const size_t cells = (size_t)last.width, room = sheet->row_memory.size / sizeof(ts_row);
    if ((last.marks & (TS_PACKED | TS_TWIN)) != TS_PACKED || sheet->prose.line || sheet->depth ||
        sheet->indent || (sheet->legend.named_count > 0 && cells <= TS_LONGEST_TOKEN))
        return;
    while (sheet->row_count < count && sheet->row_count < room && ts_line_may_be(source, cells) &&
           has_room(sheet, cells) && copy_packed(sheet, source->at, cells)) {
        sheet->line = ts_take_line(source, cells);
        sheet->rows[sheet->row_count++] =
            (ts_row){source->line, last.width, 0, sheet->next.gap, sheet->next.marks | TS_PACKED};
        sheet->next = (ts_row){0};
        sheet->symbol_count += cells;
    }
}

/* ---- Tokens ---- */

static const uint8_t *past_separators(ts_span span) {
    while (span.at < span.end && (ts_is_separator(*span.at) || ts_is_quote(*span.at)))
        span.at++;
    return span.at;
}

static toyshift_status refuse_token(ts_sheet *sheet, ts_span token, bool alone) {
    ts_source *source = sheet->source;
    const uint8_t *stray = ts_first_non_symbol(&sheet->legend, token);
    if (stray < token.end && (*stray == TS_CONTROL || (alone && sheet->depth == 0)))
        token = (ts_span){stray, stray + 1};
    const int64_t column = token.at - sheet->line.at + 1;
    if (stray == token.end)
        return ts_fail_at(source, source->line, column,
                          "%s is not a cell: each row of packed cells needs its own line, with no "
                          "space in it",
                          ts_quoted(token).text);
    /* In brackets, a word or a fraction is most likely some other program's JSON or YAML. */
    int64_t number = 0;
    if (sheet->depth > 0 && token.end - token.at > 2 && !ts_read_value(token, &number))
        return ts_fail_at(source, source->line, column,
                          "%s is not a cell, so this does not look like a board",
                          ts_quoted(token).text);
    return ts_refuse_symbol(&sheet->legend, source, source->line, column, ts_quoted(token));
}

static bool is_alone(const ts_sheet *sheet) {
    return sheet->next.width == 0 && past_separators(sheet->rest) == sheet->rest.end;
}

/* Quotes within brackets, or a line to itself, make a string of symbols a packed row. */
static bool stands_for_row(const ts_sheet *sheet, ts_span token, bool quoted) {
    return sheet->next.width == 0 && is_packed(&sheet->legend, token) &&
           (sheet->depth > 0 ? quoted : is_alone(sheet) && !ts_token_symbol(&sheet->legend, token));
}

static toyshift_status add_cell(ts_sheet *sheet, ts_span token, bool quoted) {
    const ts_symbol symbol = ts_token_symbol(&sheet->legend, token);
    if (symbol == TS_NO_CELL && !quoted && ts_span_is(token, "..."))
        return refuse(sheet, token.at,
                      "NumPy left cells out when it printed this array; "
                      "save it with numpy.savetxt instead");
    if (symbol == TS_NO_CELL)
        return refuse_token(sheet, token, is_alone(sheet));
    if (quoted && sheet->depth > 0 && memchr(token.at, ',', (size_t)(token.end - token.at)))
        return refuse(sheet, token.at,
                      "these quotes could hold one cell with a decimal comma, or a row; "
                      "put each row in brackets of its own, with no quotes");
    if (!has_room(sheet, 1))
        TS_TRY(make_room(sheet, 1));
    sheet->symbols[sheet->symbol_count] = symbol;
    extend_row(sheet, 1);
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
static const uint8_t *end_of_field(const ts_sheet *sheet) {
    const uint8_t *quote = sheet->rest.at, *end = sheet->rest.end;
    while (quote < end && !ts_is_quote(*quote) && !ts_is_opening(*quote) && !ts_is_closing(*quote))
        quote++;
    if (quote == end || !ts_is_quote(*quote))
        return NULL;
    const uint8_t *after = past_separators((ts_span){quote, end});
    const bool last = after < end ? ts_is_closing(*after) : sheet->depth == 0;
    return last && sheet->next.width == 0 ? NULL : quote;
}

static ts_span take_token(ts_sheet *sheet, bool quoted, bool decimal_commas) {
    ts_span *rest = &sheet->rest, token = {rest->at, rest->at};
    const uint8_t *quote = quoted ? end_of_field(sheet) : NULL;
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

/* How the cells of one line are spread. */
typedef struct {
    int64_t margin, tabs; /* marks and tabs before the first */
    int64_t widest;       /* the widest spacing, */
    int32_t before;       /* and the cells before it; 0 if it has an equal */
    bool long_tokens;     /* aligning these makes uneven spaces */
} spread;

/* Notes the spacing before a token that is not the first. A blank cell or a mix of separators could
 * shift the cells after it, so both are refused. */
static toyshift_status note_spacing(ts_sheet *sheet, spread *line, spacing found, ts_span token) {
    const int separator = found.marks ? found.mark : ' ';
    if (found.marks > 1 || (found.marks == 0 && found.tabs > 1))
        return refuse(sheet, token.at,
                      "a cell is missing before this one; write 0 for an empty cell");
    if (sheet->separator && sheet->separator != separator)
        return refuse(sheet, token.at, "this row mixes separators");
    sheet->separator = separator;
    line->tabs *= found.tabs > 0; /* else they were only an indent */
    if (found.length >= line->widest) {
        line->before = found.length > line->widest ? sheet->next.width : 0;
        line->widest = found.length;
    }
    if (found.marks + found.tabs + sheet->depth > 0 || line->long_tokens)
        return TOYSHIFT_OK;
    /* Spaces that are all alike would shift the cells of two boards alike, and so do no harm. On
     * one board that holds the whole puzzle they would lengthen the moves. */
    if (sheet->spaces == 0)
        sheet->spaces =
            sheet->legend.named_flags & (TOYSHIFT_TARGET | TOYSHIFT_EITHER) ? 1 : found.length;
    if (found.length != sheet->spaces)
        sheet->uneven_line = sheet->source->line;
    return TOYSHIFT_OK;
}

/* ---- Brackets ---- */

bool ts_skip_array_name(ts_sheet *sheet) {
    enum { ENOUGH_TO_JUDGE = 256 };
    ts_span *rest = &sheet->rest;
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
        ts_line_kind_of(&sheet->legend, array) != TS_CELLS)
        return false;
    const uint8_t label = ts_label_in(name);
    sheet->next.marks = label ? label : sheet->next.marks;
    rest->at = bracket;
    return true;
}

/* After an array may come the likes of `, dtype=uint8)`, a comment, or another array. */
static void skip_array_tail(ts_sheet *sheet) {
    ts_span *rest = &sheet->rest;
    while (rest->at < rest->end &&
           (ts_is_separator(*rest->at) || *rest->at == ')' || *rest->at == '}'))
        rest->at++;
    if (rest->at == rest->end || ts_is_opening(*rest->at) || ts_skip_array_name(sheet))
        return;
    const bool words =
        ts_is_letter(*rest->at) && !memchr(rest->at, '[', (size_t)(rest->end - rest->at));
    if (words || ts_line_kind_of(&sheet->legend, *rest) == TS_COMMENT)
        rest->at = rest->end;
}

static toyshift_status open_bracket(ts_sheet *sheet) {
    if (sheet->next.width > 0)
        return refuse(sheet, sheet->rest.at, "a bracket opens in the middle of a row");
    sheet->rest.at++;
    sheet->depth++;
    return TOYSHIFT_OK;
}

static toyshift_status close_bracket(ts_sheet *sheet) {
    if (sheet->depth == 0)
        return refuse(sheet, sheet->rest.at, "this bracket was never opened");
    sheet->rest.at++;
    if (sheet->next.width > 0) {
        TS_TRY(ts_end_row(sheet));
    } else {
        sheet->layers += sheet->depth == 2 && sheet->next.gap != TS_FIRM_GAP;
        sheet->next.gap = TS_FIRM_GAP;
    }
    if (--sheet->depth == 0) {
        sheet->saw_tall_stack |= sheet->layers > 2;
        sheet->layers = 0;
        skip_array_tail(sheet);
    }
    return TOYSHIFT_OK;
}

/* ---- Rows ---- */

static toyshift_status end_line(ts_sheet *sheet, spread line) {
    ts_row *row = &sheet->next;
    if (row->width > 0 && sheet->depth == 1)
        row->marks |= TS_WRAPPED;
    if (row->width == 0 || sheet->depth > 0)
        return TOYSHIFT_OK;
    if (line.before > 1 && 2 * line.before == row->width && !line.long_tokens)
        row->marks |= TS_PARTED;
    row->indent = (uint16_t)ts_min64(line.margin + line.tabs, UINT16_MAX);
    return ts_end_row(sheet);
}

toyshift_status ts_cut_row(ts_sheet *sheet) {
    ts_span *rest = &sheet->rest;
    const bool decimal_commas = sheet->depth == 0 && has_decimal_commas(*rest);
    spread line = {0};
    for (bool after_token = false;; after_token = true) {
        const spacing found = take_spacing(rest, after_token);
        if (sheet->depth > 0 && found.mark == ';' && sheet->next.width > 0) {
            rest->at -= found.opens_quote && ts_is_quote(rest->at[-1]);
            return ts_end_row(sheet);
        }
        if (rest->at == rest->end)
            return end_line(sheet, line);
        if (ts_is_closing(*rest->at))
            return close_bracket(sheet);
        if (ts_is_opening(*rest->at))
            return open_bracket(sheet);
        const ts_span token = take_token(sheet, found.opens_quote, decimal_commas);
        if (!after_token)
            line = (spread){found.marks, found.tabs};
        line.long_tokens |= token.end - token.at > 1;
        if (after_token)
            TS_TRY(note_spacing(sheet, &line, found, token));
        if (stands_for_row(sheet, token, found.opens_quote)) {
            TS_TRY(add_packed(sheet, token));
            return ts_end_row(sheet);
        }
        TS_TRY(add_cell(sheet, token, found.opens_quote));
    }
}
