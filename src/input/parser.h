/* Reads puzzles that are drawn as boards. The grammar is in docs/input.md.
 *
 * One parser serves a puzzle alone and a batch. Its only setting is how far it may look ahead: to
 * the end of the input, or no further than it must to tell where a puzzle ends.
 *
 * Each file uses only those before it:
 *
 *   legend     which text stands for which cell
 *   numbers    lines of numbers
 *   prose      titles, comments and rules
 *   cells      a line to the cells of rows
 *   rows       text to rows, on demand
 *   compose    boards to a puzzle
 *   boards     which rows make which board
 *   heading    the numbers between puzzles: count, size, answer and end marker
 *   parser     one puzzle after another, from one input or two */
#ifndef TS_PARSER_H
#define TS_PARSER_H

#include "input/compose.h"

/* What the input has declared so far. */
typedef struct {
    ts_number_line count;
    ts_number_line size; /* of the puzzle that is being read */
    bool may_be_answer;  /* that size may instead be the answer of the puzzle before */
    int64_t end_line;    /* of the end marker */

    /* What a size of one number n has meant: boards of n by n, or one row of n. */
    enum { TS_UNSETTLED, TS_SQUARE_SIDE, TS_ROW_LENGTH } one_number;
    int64_t cut_line; /* of the first size that parted boards which touch; later ones need a size */

    int64_t done;           /* puzzles */
    int64_t last_size_line; /* of the last of them, or 0 */
    bool target_had_title;  /* its target had one that was no label */
} ts_file_layout;

typedef struct {
    ts_sheet sheet;
    ts_file_layout layout;
    bool paired;          /* starts and targets are in inputs of their own */
    bool two_boards;      /* this input has both a start and a target for each puzzle */
    ts_drawing boards[2]; /* of the last puzzle */
    size_t used;          /* the rows that they take, at the top of the sheet */
    ts_composer composer;
} ts_parser;

/* See toyshift_read_puzzle if `alone` is set, else toyshift_read_next; and toyshift_read_traps. An
 * error is left with the source at fault. */
toyshift_status ts_parse_puzzle(ts_parser *parser, ts_parser *targets, bool alone,
                                toyshift_puzzle *puzzle);
toyshift_status ts_parse_traps(ts_parser *parser, toyshift_puzzle *mask);

/* Takes the numbers after the used rows off the sheet, and leaves the first row of a puzzle there;
 * or gives TOYSHIFT_END. */
toyshift_status ts_read_heading(ts_parser *parser);

/* Reads the boards of the puzzle whose first row is at the top of the sheet. */
toyshift_status ts_read_boards(ts_parser *parser);

/* The height that the size gives the board that begins with the row, or 0 if it does not fit. */
int64_t ts_height_under(const ts_parser *parser, const ts_number_line *size, ts_row row);

/* Whether the size is the first line, and one number, so that it may be a count instead. */
static inline bool ts_may_be_count(const ts_file_layout *layout) {
    return layout->done == 0 && layout->size.count == 1 && layout->size.value[0] > 0 &&
           layout->count.count == 0;
}

static inline toyshift_status ts_suggest_batch(const ts_sheet *sheet, toyshift_status status) {
    return ts_with_hint(sheet->source, status, "batch", "reads several puzzles");
}

#endif
