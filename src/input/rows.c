#include "input/rows.h"

#include <string.h>

/* Below some rows, a comment may go on in a line of nothing but #, unless that is as wide as they
 * are. In a batch it could begin a narrower board. */
static bool goes_on_comment(const ts_sheet *sheet, ts_span line) {
    return sheet->prose.line && sheet->alone && sheet->row_count > 1 &&
           line.end - line.at != sheet->last.width && sheet->rows->width == sheet->last.width &&
           ts_skip_all(&line, "#") && line.at == line.end;
}

static toyshift_status note_blank(ts_sheet *sheet) {
    if (sheet->next.gap < TS_FIRM_GAP - 1)
        sheet->next.gap++;
    for (const uint8_t *c = sheet->line.at; c < sheet->line.end; c++)
        sheet->saw_blank_row |= *c == ',' || *c == ';' || *c == '\t';
    return TOYSHIFT_OK;
}

static toyshift_status note_indent(ts_sheet *sheet, ts_span line) {
    const int64_t indent = line.at - sheet->line.at;
    if (sheet->last.line && indent != sheet->indent)
        sheet->uneven_line = sheet->source->line;
    sheet->indent = indent;
    return TOYSHIFT_OK;
}

/* Deals with a line outside brackets, or leaves it in `rest` to be cut into cells. */
static toyshift_status sort_line(ts_sheet *sheet) {
    const ts_span line = ts_trim(sheet->line);
    const size_t before = sheet->row_count;
    if (line.at == line.end)
        return note_blank(sheet);
    if (goes_on_comment(sheet, line))
        return TOYSHIFT_OK;
    TS_TRY(ts_try_packed_row(sheet, line));
    if (sheet->row_count > before)
        return note_indent(sheet, line);
    if (ts_is_only_numbers(&sheet->legend, line))
        return ts_end_row(sheet);
    sheet->rest = sheet->line;
    if (ts_skip_array_name(sheet))
        return TOYSHIFT_OK;
    const ts_line_kind kind = ts_line_kind_of(&sheet->legend, line);
    if (kind == TS_CELLS)
        return note_indent(sheet, line);
    sheet->rest.at = sheet->rest.end;
    return kind == TS_BLANK ? note_blank(sheet) : ts_note_prose(sheet, line, kind);
}

/* Takes the next line, or the next part of this one. */
static toyshift_status read_on(ts_sheet *sheet, size_t count) {
    if (sheet->rest.at != sheet->rest.end)
        return ts_cut_row(sheet);
    const size_t before = sheet->row_count;
    ts_take_like_rows(sheet, count);
    if (sheet->row_count > before)
        return TOYSHIFT_OK;
    const toyshift_status status = ts_next_line(sheet->source, &sheet->line);
    if (status == TOYSHIFT_END && sheet->depth > 0)
        return TS_REFUSE(sheet, sheet->source->line, "the input ends before a bracket is closed");
    TS_TRY(status);
    if (sheet->depth == 0)
        return sort_line(sheet);
    sheet->rest = sheet->line;
    return TOYSHIFT_OK;
}

toyshift_status ts_read_rows(ts_sheet *sheet, size_t count, int widest) {
    while (sheet->row_count < count && sheet->next.gap <= widest) {
        const size_t before = sheet->row_count;
        const toyshift_status status = read_on(sheet, count);
        if (status != TOYSHIFT_OK)
            return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
        if (sheet->row_count == before)
            continue;
        ts_row *row = &sheet->rows[sheet->row_count - 1];
        if (row->width > 0 && sheet->prose.line)
            TS_TRY(ts_meet_prose(sheet, row));
        sheet->prose.line = 0;
        if (row->width > 0)
            sheet->last = *row;
        if (sheet->row_count == count || row->width == 0 ||
            (before > 0 && !ts_are_alike(*row, row[-1]))) {
            ts_note_numbers(sheet, *row);
            break;
        }
    }
    return TOYSHIFT_OK;
}

size_t ts_first_cell_of(const ts_sheet *sheet, size_t row) {
    assert(row <= sheet->row_count && sheet->next.width == 0);
    size_t offset = row ? sheet->symbol_count : 0;
    for (; offset > 0 && row < sheet->row_count; row++)
        offset -= (size_t)sheet->rows[row].width;
    return offset;
}

void ts_remove_rows(ts_sheet *sheet, size_t first, size_t count) {
    const size_t from = ts_first_cell_of(sheet, first + count), to = ts_first_cell_of(sheet, first);
    const size_t cells_after = sheet->symbol_count - from;
    const size_t rows_after = sheet->row_count - first - count;
    if (cells_after > 0)
        memmove(sheet->symbols + to, sheet->symbols + from, cells_after);
    if (rows_after > 0)
        memmove(sheet->rows + first, sheet->rows + first + count, rows_after * sizeof(ts_row));
    sheet->symbol_count = to + cells_after;
    sheet->row_count -= count;
}

void ts_remove_numbers(ts_sheet *sheet, size_t index) {
    const uint8_t label = sheet->rows[index].marks & TS_LABEL;
    ts_remove_rows(sheet, index, 1);
    ts_row *below = index < sheet->row_count ? &sheet->rows[index] : &sheet->next;
    if (!(below->marks & TS_LABEL))
        below->marks |= label;
}

void ts_sheet_free(ts_sheet *sheet) {
    ts_release(sheet->source->env, &sheet->row_memory);
    ts_release(sheet->source->env, &sheet->symbol_memory);
    sheet->row_count = sheet->symbol_count = sheet->symbol_room = 0;
}
