#include "input/prose.h"

#include <inttypes.h>
#include <string.h>

/* ---- Prose or cells ---- */

/* How much a line's tokens speak for its being prose, or a row. */
typedef struct {
    int64_t words, letters, cells;
    int64_t numbers; /* of several digits, such as a date */
} tally;

static void weigh_token(const ts_legend *legend, ts_span token, tally *total) {
    static const char *const missing[] = {"nan", "na", "n/a", "none", "null", "inf", "-inf"};
    bool is_value = ts_truth_of(token) >= 0;
    for (size_t i = 0; i < TS_COUNT(missing); i++)
        is_value |= ts_span_is(token, missing[i]);
    if (is_value || ts_token_symbol(legend, token) != TS_NO_CELL) {
        total->cells += 1 + is_value;
        return;
    }
    if (ts_is_numpy_type(token))
        return;
    int64_t letters = 0, symbols = 0;
    bool wordy = false, numeric = false;
    for (const uint8_t *c = token.at; c < token.end; c++) {
        if (legend->of_character[*c] != TS_NO_CELL) {
            symbols++;
        } else if (ts_is_letter(*c)) {
            letters++;
            wordy |= !strchr("oOlIixXtTfF", *c); /* people type these letters for cells */
        } else {
            numeric |= ts_is_digit(*c);
        }
    }
    total->numbers += numeric && token.end - token.at > 2;
    if (wordy && (letters > symbols || letters > 2)) {
        total->words++;
        total->letters += letters;
    } else if (symbols > 0 && !numeric) {
        total->cells++;
    }
}

static tally weigh_line(const ts_legend *legend, ts_span line) {
    tally total = {0};
    for (ts_span token; ts_next_token(&line, &token);)
        weigh_token(legend, token, &total);
    return total;
}

static bool reads_as_prose(tally total) {
    return total.words > 0 &&
           (total.cells == 0 || (total.cells <= total.words && total.letters > 1));
}

/* As in "W W W": somebody's own symbol for a cell. */
static bool repeats_one_letter(ts_span line) {
    bool repeats = *line.at != TS_FOREIGN && line.end - line.at > 1;
    for (const uint8_t *c = line.at; c < line.end && repeats; c++)
        repeats = *c == *line.at || ts_is_separator(*c);
    return repeats;
}

/* A letter may be a symbol and still begin a word. */
static bool begins_with_cell(const ts_legend *legend, ts_span token) {
    return (legend->of_character[*token.at] != TS_NO_CELL && !ts_is_letter(*token.at)) ||
           ts_named_symbol(legend, token) != TS_NO_CELL;
}

static bool is_title(const ts_legend *legend, ts_span line) {
    /* Prose begins with no cell, unless that is the number of a heading. */
    ts_span words = line;
    if (!(ts_skip_one(&words, "1") && ts_skip_one(&words, ".)") && ts_skip_one(&words, " ")))
        words = line;
    ts_span scan = words, first;
    if (!ts_next_token(&scan, &first) || begins_with_cell(legend, first) ||
        repeats_one_letter(words))
        return false;
    return (line.end[-1] == ':' && ts_is_letter(*first.at)) ||
           reads_as_prose(weigh_line(legend, words));
}

ts_line_kind ts_line_kind_of(const ts_legend *legend, ts_span line) {
    ts_span rest = line, first;
    ts_skip_all(&rest, " \t,;\"')}");
    if (rest.at == rest.end)
        return TS_BLANK;
    rest = line;
    if (ts_skip_all(&rest, "#") && ts_skip_one(&rest, " \t")) {
        const tally total = weigh_line(legend, rest);
        return total.letters > 1 || total.numbers > 0 || reads_as_prose(total) ? TS_COMMENT
                                                                               : TS_CELLS;
    }
    rest = line;
    if (ts_next_token(&rest, &first) && first.at == line.at && !begins_with_cell(legend, first)) {
        rest = line;
        if (ts_skip_one(&rest, "%") || (ts_skip_all(&rest, "/") && rest.at - line.at > 1))
            return TS_COMMENT;
        rest = line;
        if (ts_skip_all(&rest, "`") && rest.at - line.at > 2 && rest.at < rest.end)
            return TS_COMMENT; /* Markdown's fence, with a language */
        rest = line;
        if (ts_skip_all(&rest, "-=_*~`") && rest.at == rest.end)
            return TS_RULE;
    }
    return is_title(legend, line) ? TS_TITLE : TS_CELLS;
}

/* ---- What prose says ---- */

uint8_t ts_label_in(ts_span title) {
    static const char *const names[] = {"start", "target", "initial", "final", "current", "goal"};
    enum { LONGEST_LABEL = 20 }; /* a sentence may mention either board */
    int named = 0, last = 0, length = 0;
    while (title.at < title.end) {
        ts_span word = {title.at, title.at};
        while (word.end < title.end && ts_is_letter(*word.end))
            word.end++;
        title.at = word.end + (word.end < title.end);
        length += (int)(title.at - word.at);
        if (length > LONGEST_LABEL)
            return 0;
        ts_skip_all(&title, " \t");
        for (size_t i = 0; i < TS_COUNT(names); i++)
            if (ts_span_is(word, names[i]))
                named |= last = i % 2 ? TS_TARGET_LABEL : TS_START_LABEL;
    }
    return (uint8_t)(named != last && last == TS_TARGET_LABEL ? 0 : named);
}

/* Finds how the line would look as a row: one word, single letters, or words with a named one. */
static void find_shape(const ts_legend *legend, ts_span line, ts_prose *prose) {
    int64_t tokens = 0, letters = 0, named = 0;
    for (ts_span token; ts_next_token(&line, &token); tokens++) {
        letters += token.end - token.at;
        named += ts_named_symbol(legend, token) != TS_NO_CELL;
    }
    prose->packed = tokens == 1;
    prose->width = tokens == 1 ? letters : letters == tokens || named > 0 ? tokens : 0;
}

toyshift_status ts_check_lookalike(const ts_sheet *sheet) {
    if (sheet->lookalike.line == 0)
        return TOYSHIFT_OK;
    return ts_suggest_symbols(
        sheet->source,
        TS_REFUSE(sheet, sheet->lookalike.line,
                  "%s is as wide as the board, so it could be a row in other "
                  "symbols, or a title or a rule, which a blank line would set apart",
                  sheet->lookalike.text.text));
}

/* Prose that touches a row and has its shape may be a row in symbols that are not known. Where the
 * caller names symbols that is too likely to let pass. A rule between two boards still may, since
 * their shapes check each other. */
static toyshift_status compare_with_row(ts_sheet *sheet, ts_row row) {
    const ts_prose *prose = &sheet->prose;
    if ((prose->line != row.line - 1 && prose->line != row.line + 1) || prose->width != row.width ||
        prose->packed != ((row.marks & TS_PACKED) != 0))
        return TOYSHIFT_OK;
    const bool fatal = sheet->legend.named_count > 0 && !prose->is_rule;
    if (sheet->lookalike.line == 0 || fatal)
        sheet->lookalike = *prose;
    return fatal || sheet->legend.one_board ? ts_check_lookalike(sheet) : TOYSHIFT_OK;
}

toyshift_status ts_note_prose(ts_sheet *sheet, ts_span line, ts_line_kind kind) {
    ts_prose *prose = &sheet->prose;
    const uint8_t label = ts_label_in(line);
    /* A label holds until another, or until a title that begins a new paragraph. */
    if (label || (kind == TS_TITLE && prose->line != sheet->source->line - 1))
        sheet->next.marks = label;
    sheet->next.gap = TS_FIRM_GAP;
    sheet->saw_blank_row |= kind == TS_RULE;
    *prose = (ts_prose){sheet->source->line, ts_quoted(line), .is_rule = kind == TS_RULE};
    if (!label && line.end[-1] != ':')
        find_shape(&sheet->legend, line, prose);

    const uint8_t *tail = line.end;
    while (tail > line.at && sheet->legend.of_character[tail[-1]] != TS_NO_CELL)
        tail--;
    /* One symbol is usually the title's own: "Case 1", or a full stop. */
    if (kind == TS_TITLE && tail > line.at && (line.end - tail > 1 || tail[-1] == ':'))
        prose->tail = line.end - tail;
    while (line.at < line.end) {
        if (ts_is_digit(*line.at)) {
            const int64_t number = ts_take_number(&line);
            prose->from = prose->to ? prose->to : number;
            prose->to = number;
        } else {
            line.at++;
        }
    }
    return sheet->last.line ? compare_with_row(sheet, sheet->last) : TOYSHIFT_OK;
}

toyshift_status ts_meet_prose(ts_sheet *sheet, ts_row *row) {
    const ts_prose *prose = &sheet->prose;
    if (prose->line == row->line - 1 && prose->tail == row->width)
        row->marks |= TS_GLUED;
    TS_TRY(compare_with_row(sheet, *row));
    /* MATLAB and Octave print a wide board in parts, under titles that number its columns. */
    const bool of_columns = prose->to - prose->from + 1 == row->width;
    if (of_columns && sheet->last_column > 0 && prose->from == sheet->last_column + 1)
        return TS_REFUSE(sheet, prose->line,
                         "this title goes on from column %" PRId64 ", so one board is printed in "
                         "blocks of columns; save it with each row on one line",
                         sheet->last_column);
    sheet->last_column = of_columns && row->width > 1 ? prose->to : 0;
    return TOYSHIFT_OK;
}
