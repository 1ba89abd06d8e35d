/* Words, numbers and punctuation, for the plan formats. These stream, since a line can be huge. */
#ifndef TS_SCAN_H
#define TS_SCAN_H

#include "text/source.h"

typedef struct {
    ts_source *source;
    const uint8_t *at, *end; /* UTF-8 that has not been taken */
    int64_t lines, columns;  /* the line ends taken, and the characters since the last */
    bool after_return;
} ts_scanner;

/* Fails at the next character. */
#define TS_FAIL_HERE(scanner, ...)                                                                 \
    ts_fail_at((scanner)->source, (scanner)->lines + 1, (scanner)->columns + 1, __VA_ARGS__)

/* Fails at the current line as a whole. */
#define TS_FAIL_LINE(scanner, ...)                                                                 \
    ts_fail_at((scanner)->source, (scanner)->lines + 1, 0, __VA_ARGS__)

/* ---- Characters as they were written ---- */

int32_t ts_look_further(ts_scanner *scanner);

/* The next character, or TS_EOF. */
static inline int32_t ts_look(ts_scanner *scanner) {
    return scanner->at < scanner->end && *scanner->at < 0x80 ? *scanner->at
                                                             : ts_look_further(scanner);
}

void ts_take_further(ts_scanner *scanner);

/* Takes the character that was last looked at. */
static inline void ts_take(ts_scanner *scanner) {
    if (*scanner->at < ' ' || *scanner->at >= 0x80) {
        ts_take_further(scanner);
        return;
    }
    scanner->at++;
    scanner->columns++;
    scanner->after_return = false;
}

/* Fails at the next character: "expected WANTED, found ...". */
toyshift_status ts_unexpected(ts_scanner *scanner, const char *wanted);

/* ---- Characters in their plain form, as in source.h ---- */

/* Each gives the next character without taking it: at once, after spaces, or after line ends too.
 */
int ts_peek_plain(ts_scanner *scanner);
int ts_peek_mark(ts_scanner *scanner);
int ts_peek_past_lines(ts_scanner *scanner);

/* Takes the character if it comes next on this line. */
bool ts_accept(ts_scanner *scanner, int mark);

static inline bool ts_at_line_end(ts_scanner *scanner) {
    const int c = ts_peek_mark(scanner);
    return c == '\n' || c == TS_EOF;
}

toyshift_status ts_expect(ts_scanner *scanner, const char *marks);
toyshift_status ts_expect_line_end(ts_scanner *scanner);
toyshift_status ts_scan_int64(ts_scanner *scanner, int64_t *value);
toyshift_status ts_scan_int32(ts_scanner *scanner, int32_t *value);

/* Fails unless the number that was just read fits. */
toyshift_status ts_narrow(ts_scanner *scanner, int64_t wide, int32_t *value);

static inline bool ts_starts_number(int c) {
    return c == '-' || ts_is_digit(c);
}

/* A run of letters and underscores, cut short if it is longer than any word of the formats. */
typedef struct {
    char text[24];
} ts_word;

ts_word ts_scan_word(ts_scanner *scanner);

#endif
