/* Tells titles, comments and rules from rows, and notes what they say. Lines here are trimmed. */
#ifndef TS_PROSE_H
#define TS_PROSE_H

#include "input/numbers.h"

/* TS_CELLS is a row or numbers, or meant to be. TS_RULE is the likes of ----- */
typedef enum { TS_CELLS, TS_BLANK, TS_RULE, TS_COMMENT, TS_TITLE } ts_line_kind;

ts_line_kind ts_line_kind_of(const ts_legend *legend, ts_span line);

/* The marks that a title gives the row below it, if it is a label. */
uint8_t ts_label_in(ts_span title);

/* Notes a line of prose, and then the row that comes next after it. */
toyshift_status ts_note_prose(ts_sheet *sheet, ts_span line, ts_line_kind kind);
toyshift_status ts_meet_prose(ts_sheet *sheet, ts_row *row);

/* Refuses the first skipped line that had the shape of a row, if there was one. */
toyshift_status ts_check_lookalike(const ts_sheet *sheet);

#endif
