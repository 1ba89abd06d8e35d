#include "input/rows.h"

#include <inttypes.h>

/* ---- Numbers ---- */

/* What keeps a line of numbers from being a row: a token, or a character if the line is packed. */
static ts_span first_fault(const ts_legend *legend, ts_span line) {
    ts_span rest = line, token, other;
    ts_next_token(&rest, &token);
    const bool packed = !ts_next_token(&rest, &other);
    while (ts_next_token(&line, &token)) {
        const uint8_t *stray = ts_first_non_symbol(legend, token);
        if (ts_token_symbol(legend, token) == TS_NO_CELL && (!packed || stray < token.end))
            return packed ? (ts_span){stray, stray + 1} : token;
    }
    return (ts_span){NULL, NULL};
}

/* Rules out most packed rows without parsing them: no count or size is long, or begins with 0. */
static bool may_be_numbers(const ts_cutter *cutter, ts_row row) {
    enum { LONGEST_NUMBER = 9 };
    return !(row.marks & TS_PACKED) || row.marks & TS_TWIN ||
           (row.width <= LONGEST_NUMBER && *cutter->line.at != '0');
}

static void note_numbers(ts_row_reader *reader, ts_row row) {
    const ts_cutter *cutter = &reader->cutter;
    const ts_span line = ts_trim(cutter->line);
    int64_t value[2];
    const int count = ts_line_numbers(line, value);
    if (count == 0)
        return;
    ts_number_line *numbers = &reader->numbers[reader->numbers_seen++ % TS_NUMBERS_KEPT];
    numbers->count = count;
    numbers->value[0] = value[0];
    numbers->value[1] = value[1];
    numbers->line = row.line;
    numbers->meant_width = 0;
    if (row.width > 0)
        return;
    const ts_span fault = first_fault(&cutter->legend, line);
    ts_span rest = line, first;
    ts_next_token(&rest, &first);
    /* Two small numbers are no mistyped row, unless one is a cell. */
    const bool small = count == 2 && value[0] > 1 && value[1] > 1 && value[0] < 10 && value[1] < 10;
    numbers->meant_width = small                                 ? 0
                           : count == 1 || first.end == line.end ? first.end - first.at
                                                                 : 2;
    numbers->fault_column = ts_column_of(cutter, fault.at);
    numbers->fault = ts_quoted(fault);
}

const ts_number_line *ts_numbers_of(const ts_row_reader *reader, ts_row row) {
    static const ts_number_line none;
    for (int i = 0; i < TS_NUMBERS_KEPT; i++)
        if (row.line > 0 && reader->numbers[i].line == row.line)
            return &reader->numbers[i];
    assert(row.line == 0 || row.width > 0);
    return &none;
}

/* ---- Prose ---- */

/* Prose that touches a row and has its shape may be a row in symbols that are not known. Where the
 * caller names symbols that is too likely to let pass. A rule between two boards still may, since
 * their shapes check each other. */
static toyshift_status compare_with_row(ts_row_reader *reader, ts_row row) {
    const ts_prose *prose = &reader->prose;
    const ts_legend *legend = &reader->cutter.legend;
    if ((prose->line != row.line - 1 && prose->line != row.line + 1) ||
        prose->shape.width != row.width || prose->shape.packed != ((row.marks & TS_PACKED) != 0))
        return TOYSHIFT_OK;
    const bool fatal = legend->named_count > 0 && prose->kind != TS_RULE;
    if (reader->lookalike_line == 0 || fatal) {
        reader->lookalike_line = prose->line;
        reader->lookalike = prose->text;
    }
    return fatal || legend->one_board ? ts_check_lookalike(reader) : TOYSHIFT_OK;
}

toyshift_status ts_check_lookalike(const ts_row_reader *reader) {
    ts_source *source = reader->cutter.sheet.source;
    if (reader->lookalike_line == 0)
        return TOYSHIFT_OK;
    return ts_suggest_symbols(
        source, ts_fail_at(source, reader->lookalike_line, 0,
                           "%s is as wide as the board, so it could be a row in other symbols, or "
                           "a title or a rule, which a blank line would set apart",
                           reader->lookalike.text));
}

toyshift_status ts_refuse_text(const ts_row_reader *reader) {
    ts_source *source = reader->cutter.sheet.source;
    const toyshift_status status = ts_fail_at(
        source, 0, 0, reader->prose.line ? "this does not look like a board" : "there is no board");
    return reader->prose.shape.width ? ts_suggest_symbols(source, status) : status;
}

static toyshift_status note_prose(ts_row_reader *reader, ts_span line, ts_line_kind kind) {
    const ts_legend *legend = &reader->cutter.legend;
    ts_sheet *sheet = &reader->cutter.sheet;
    sheet->next.gap = TS_FIRM_GAP;
    /* A label holds until another, or until a title that begins a new paragraph. */
    const uint8_t named = ts_boards_named(line);
    if (named || (kind == TS_TITLE && reader->prose.line != sheet->source->line - 1))
        sheet->next.marks = named;
    const uint8_t *tail = line.end;
    while (tail > line.at && legend->of_character[tail[-1]] != TS_NO_CELL)
        tail--;
    /* One symbol is usually the title's own: "Case 1", or a full stop. */
    const bool may_be_row =
        kind == TS_TITLE && tail > line.at && (line.end - tail > 1 || tail[-1] == ':');
    reader->prose = (ts_prose){.line = sheet->source->line,
                               .kind = kind,
                               .text = ts_quoted(line),
                               .shape = ts_shape_as_row(legend, line),
                               .tail = may_be_row ? line.end - tail : 0,
                               .range = ts_range_in(line)};
    return reader->last.line ? compare_with_row(reader, reader->last) : TOYSHIFT_OK;
}

/* MATLAB and Octave print a wide board in blocks, whose titles give one run of columns after
 * another. */
static toyshift_status check_range(ts_row_reader *reader, ts_row row) {
    const ts_range range = reader->prose.range;
    const bool of_columns = range.last - range.first + 1 == row.width;
    const bool goes_on = reader->last_column > 0 && range.first == reader->last_column + 1;
    reader->last_column = of_columns && row.width > 1 ? range.last : 0;
    if (of_columns && goes_on)
        return TS_REFUSE(reader, reader->prose.line,
                         "this title goes on from column %" PRId64 ", so one board is printed in "
                         "blocks of columns; save it with each row on one line",
                         range.first - 1);
    return TOYSHIFT_OK;
}

static toyshift_status meet_prose(ts_row_reader *reader, ts_row *row) {
    if (reader->prose.line == row->line - 1 && reader->prose.tail == row->width)
        row->marks |= TS_GLUED;
    TS_TRY(compare_with_row(reader, *row));
    return check_range(reader, *row);
}

/* ---- Lines ---- */

static bool has_marks(ts_span line) {
    while (line.at < line.end && *line.at != ',' && *line.at != ';' && *line.at != '\t')
        line.at++;
    return line.at < line.end;
}

static void note_blank(ts_row_reader *reader) {
    ts_row *next = &reader->cutter.sheet.next;
    if (next->gap < TS_FIRM_GAP - 1)
        next->gap++;
    reader->saw_blank_row |= has_marks(reader->cutter.line);
}

/* A comment below some rows may go on in a line of nothing but #, unless that is as wide as they.
 */
static bool goes_on_comment(const ts_row_reader *reader, ts_span line) {
    const ts_sheet *sheet = &reader->cutter.sheet;
    if (!reader->prose.line || reader->batch || sheet->row_count < 2 ||
        line.end - line.at == reader->last.width || sheet->rows->width != reader->last.width)
        return false;
    while (ts_skip_one(&line, "#")) {
    }
    return line.at == line.end;
}

static toyshift_status note_indent(ts_row_reader *reader, ts_span line) {
    const int64_t indent = line.at - reader->cutter.line.at;
    if (reader->last.line && indent != reader->indent)
        reader->cutter.uneven_line = reader->cutter.sheet.source->line;
    reader->indent = indent;
    return TOYSHIFT_OK;
}

/* Deals with a line outside brackets, or leaves it in `rest` to be cut into cells. */
static toyshift_status sort_line(ts_row_reader *reader) {
    ts_cutter *cutter = &reader->cutter;
    ts_sheet *sheet = &cutter->sheet;
    const ts_span line = ts_trim(cutter->line), nothing = {line.end, line.end};
    const size_t before = sheet->row_count;
    cutter->rest = nothing;
    if (line.at == line.end) {
        note_blank(reader);
        return TOYSHIFT_OK;
    }
    if (goes_on_comment(reader, line))
        return TOYSHIFT_OK;
    TS_TRY(ts_try_packed_row(cutter, line));
    if (sheet->row_count == before && reader->twins)
        TS_TRY(ts_try_twin_row(cutter, line));
    if (sheet->row_count > before)
        return note_indent(reader, line);

    int64_t value[2];
    const int count = ts_line_numbers(line, value);
    if (count > 0 && first_fault(&cutter->legend, line).at) {
        ts_sheet_extend(sheet, 0);
        return ts_sheet_end_row(sheet);
    }
    cutter->rest = cutter->line;
    if (ts_skip_array_name(cutter))
        return TOYSHIFT_OK;
    const ts_line_kind kind = ts_line_kind_of(&cutter->legend, line);
    if (kind == TS_CELLS)
        return note_indent(reader, line);
    cutter->rest = nothing;
    reader->saw_blank_row |= kind == TS_RULE;
    if (kind != TS_BLANK)
        return note_prose(reader, line, kind);
    note_blank(reader);
    return TOYSHIFT_OK;
}

/* Adds at most one row. */
static toyshift_status read_on(ts_row_reader *reader) {
    ts_cutter *cutter = &reader->cutter;
    if (cutter->rest.at != cutter->rest.end)
        return ts_cut_row(cutter);
    ts_source *source = cutter->sheet.source;
    const toyshift_status status = ts_next_line(source, &cutter->line);
    if (status == TOYSHIFT_END && cutter->depth > 0)
        return ts_fail_at(source, source->line, 0, "the input ends before a bracket is closed");
    TS_TRY(status);
    if (cutter->depth == 0)
        return sort_line(reader);
    cutter->rest = cutter->line;
    return TOYSHIFT_OK;
}

/* Whether the last line was a packed row and nothing else, and is still on the sheet. */
static bool is_after_plain_row(const ts_row_reader *reader) {
    const ts_cutter *cutter = &reader->cutter;
    const ts_sheet *sheet = &cutter->sheet;
    if (sheet->row_count == 0)
        return false;
    const ts_row *row = &sheet->rows[sheet->row_count - 1];
    return row->line == sheet->source->line && row->marks & TS_PACKED &&
           row->width == cutter->line.end - cutter->line.at;
}

toyshift_status ts_read_rows(ts_row_reader *reader, size_t count, int widest) {
    ts_sheet *sheet = &reader->cutter.sheet;
    while (sheet->row_count < count && sheet->next.gap <= widest) {
        const size_t before = sheet->row_count;
        if (is_after_plain_row(reader))
            ts_take_like_rows(&reader->cutter, count);
        const toyshift_status status = sheet->row_count > before ? TOYSHIFT_OK : read_on(reader);
        if (status != TOYSHIFT_OK)
            return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
        if (sheet->row_count == before)
            continue;
        ts_row *row = &sheet->rows[sheet->row_count - 1];
        if (row->width > 0) {
            if (reader->prose.line)
                TS_TRY(meet_prose(reader, row));
            reader->last = *row;
        }
        reader->prose.line = 0;
        if (sheet->row_count == count || row->width == 0 ||
            (before > 0 && row->width != row[-1].width)) {
            if (may_be_numbers(&reader->cutter, *row))
                note_numbers(reader, *row);
            break;
        }
    }
    return TOYSHIFT_OK;
}
