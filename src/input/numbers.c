#include "input/numbers.h"

#include <inttypes.h>

int64_t ts_take_number(ts_span *span) {
    int64_t value = 0;
    for (int i = 0; i < 18 && span->at < span->end && ts_is_digit(*span->at); i++)
        value = 10 * value + (*span->at++ - '0');
    return value;
}

/* Returns how many numbers the line is, or 0. */
static int read_numbers(ts_span line, int64_t numbers[2]) {
    int count = 0;
    while (count < 2 && line.at < line.end) {
        const uint8_t *first = line.at;
        const bool negative = *first == '-';
        line.at += negative;
        const int64_t value = numbers[count++] = (negative ? -1 : 1) * ts_take_number(&line);
        const bool plain = negative ? value == -1 : value ? *first != '0' : line.at == first + 1;
        const bool parted = ts_skip_all(&line, " \t,;");
        const bool times = ts_skip_all(&line, "xX*"); /* as in 4x4, so a number must follow */
        ts_skip_all(&line, " \t");
        if (!plain || (line.at < line.end ? !parted && !times : times))
            return 0;
    }
    if (count == 0 || line.at < line.end)
        return 0;
    numbers[1] = numbers[count - 1];
    const bool pair = (numbers[0] > 0 && numbers[1] > 0) || (numbers[0] == 0 && numbers[1] == 0);
    return count == 1 || pair ? count : 0;
}

/* What keeps a line of numbers from being a row: a token, or a character if the line is packed. */
static ts_span first_fault(const ts_legend *legend, ts_span line) {
    ts_span rest = line, token;
    ts_next_token(&rest, &token);
    const bool packed = !ts_next_token(&rest, &token);
    while (ts_next_token(&line, &token)) {
        const uint8_t *stray = ts_first_non_symbol(legend, token);
        if (ts_token_symbol(legend, token) == TS_NO_CELL && (!packed || stray < token.end))
            return packed ? (ts_span){stray, stray + 1} : token;
    }
    return (ts_span){NULL, NULL};
}

bool ts_is_only_numbers(const ts_legend *legend, ts_span line) {
    int64_t value[2];
    return read_numbers(line, value) && first_fault(legend, line).at;
}

void ts_note_numbers(ts_sheet *sheet, ts_row row) {
    /* This rules out most packed rows unparsed: no count or size is long, or begins with 0. */
    if ((row.marks & (TS_PACKED | TS_TWIN)) == TS_PACKED &&
        (row.width > 9 || *sheet->line.at == '0'))
        return;
    const ts_span line = ts_trim(sheet->line);
    int64_t value[2];
    const int count = read_numbers(line, value);
    if (count == 0)
        return;
    ts_number_line *numbers = &sheet->numbers[sheet->numbers_seen++ % TS_COUNT(sheet->numbers)];
    numbers->count = count;
    numbers->value[0] = value[0];
    numbers->value[1] = value[1];
    numbers->line = row.line;
    numbers->meant_width = 0;
    /* Two small numbers are no mistyped row, unless one is a cell. */
    const bool small = count == 2 && value[0] > 1 && value[1] > 1 && value[0] < 10 && value[1] < 10;
    if (row.width > 0 || small)
        return;
    const ts_span fault = first_fault(&sheet->legend, line);
    ts_span rest = line, first;
    ts_next_token(&rest, &first);
    numbers->meant_width = count == 1 || first.end == line.end ? first.end - first.at : 2;
    numbers->fault_column = fault.at - sheet->line.at + 1;
    numbers->fault = ts_quoted(fault);
}

const ts_number_line *ts_numbers_of(const ts_sheet *sheet, ts_row row) {
    static const ts_number_line none;
    for (size_t i = 0; i < TS_COUNT(sheet->numbers); i++)
        if (sheet->numbers[i].line == row.line)
            return &sheet->numbers[i];
    assert(row.line == 0 || row.width > 0);
    return &none;
}

toyshift_status ts_refuse_numbers(const ts_sheet *sheet, const ts_number_line *numbers,
                                  int64_t height, int64_t width) {
    const int64_t meant = numbers->meant_width;
    if (meant > 0 && (meant == width || numbers->value[0] < 0 || (height == 0 && meant > 1)))
        return ts_refuse_symbol(&sheet->legend, sheet->source, numbers->line, numbers->fault_column,
                                numbers->fault);
    if (height == 0)
        return TS_REFUSE(sheet, numbers->line, "no board follows this size; %s",
                         numbers->count == 2 ? "boards side by side need two spaces between them"
                                             : "an answer needs a title above it");
    return TS_REFUSE(sheet, numbers->line,
                     "this line gives the size %" PRId64 "x%" PRId64 ", but the board is %" PRId64
                     "x%" PRId64,
                     numbers->value[0], numbers->value[1], height, width);
}
