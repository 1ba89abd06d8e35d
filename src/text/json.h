/* The tokens of JSON, exactly as RFC 8259 has them, read as they stream. */
#ifndef TS_JSON_H
#define TS_JSON_H

#include "text/scan.h"

/* Gives the next character after white space, without taking it. */
int32_t ts_json_peek(ts_scanner *scanner);
toyshift_status ts_json_expect(ts_scanner *scanner, char mark);

/* Within an array or an object that `closing` ends: moves to the next item and sets `*more`, or
 * takes the closing bracket and clears it. */
toyshift_status ts_json_more(ts_scanner *scanner, char closing, bool first, bool *more);

/* A character that is not printable ASCII becomes '?', so that it matches no word of a format. */
toyshift_status ts_json_string(ts_scanner *scanner, ts_word *word);

/* A string and its colon. */
toyshift_status ts_json_key(ts_scanner *scanner, ts_word *key);

/* A number whose value is whole, however it is written: 2, 2.0 and 20e-1 are the same. */
toyshift_status ts_json_whole(ts_scanner *scanner, int64_t *value);

/* Takes a null if one comes next. */
toyshift_status ts_json_null(ts_scanner *scanner, bool *taken);

toyshift_status ts_json_boolean(ts_scanner *scanner, bool *value);

/* Checks a value of any kind and depth, and passes over it. `stack` holds its open brackets. */
toyshift_status ts_json_skip(ts_scanner *scanner, ts_buffer *stack);

#endif
