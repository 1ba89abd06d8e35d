/* Turns bytes, however they were saved, into plain text with one byte per character.
 *
 * UTF-8, UTF-16 and UTF-32 are told apart by their first bytes. Every line end becomes \n, every
 * unusual space a space, and every full-width form its ASCII twin. Marks with no width vanish. */
#ifndef TS_SOURCE_H
#define TS_SOURCE_H

#include "base/env.h"

enum {
    TS_EOF = -1,
    TS_CONTROL = 0x7f, /* stands for any control character */
    TS_FOREIGN = 0x80, /* stands for any letter outside ASCII */
    TS_SHAPE = 0x81,   /* stands for any block, square or circle */
    TS_LONGEST_LINE = 1 << 26
};

typedef struct {
    ts_env *env;
    const char *name;
    toyshift_read_fn *read;
    void *context;
    toyshift_status status; /* a failure to read or to allocate, which also ends the text */

    ts_buffer memory; /* the raw bytes, and then the text */
    size_t raw_count; /* bytes of an unfinished character */
    int unit;         /* bytes in a code unit; 0 until known */
    bool big_endian, after_return, drained;

    const uint8_t *at, *end; /* text not yet taken */
    int64_t line;            /* from 1: that of the next character, or of the last whole line */
    int64_t column;          /* characters taken from that line by ts_advance_char */
    bool line_taken;
    ts_buffer long_line;
} ts_source;

TS_PRIVATE void ts_source_free(ts_source *source);

/* Waits for more text. Returns false at the end, or on a failure. */
TS_PRIVATE bool ts_source_fill(ts_source *source);

/* Records an error at a place in the source, and gives TOYSHIFT_INVALID. If the source failed, that
 * failure is the real cause, and it is given instead. */
TS_PRIVATE toyshift_status ts_fail_at(ts_source *source, int64_t line, int64_t column,
                                      const char *format, ...) TS_PRINTF(4, 5);

/* Ties the error that was just recorded to a place in the source. */
TS_PRIVATE toyshift_status ts_locate(ts_source *source, int64_t line, int64_t column,
                                     toyshift_status status);

/* A source is read either by characters or by lines. */

static inline int ts_peek(ts_source *source) {
    return source->at < source->end || ts_source_fill(source) ? *source->at : TS_EOF;
}

/* Takes the character that ts_peek gave. */
static inline void ts_advance_char(ts_source *source) {
    bool newline = *source->at++ == '\n';
    source->line += newline;
    source->column = newline ? 0 : source->column + 1;
}

typedef struct {
    const uint8_t *at, *end;
} ts_span;

/* Gives the next line without its end, valid until the next call, or TOYSHIFT_END. */
TS_PRIVATE toyshift_status ts_next_line(ts_source *source, ts_span *line);

static inline bool ts_is_space(int c) {
    return c == ' ' || c == '\t';
}

static inline bool ts_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool ts_is_letter(int c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == TS_FOREIGN;
}

/* Whether the span is the lower-case word, in any case. */
TS_PRIVATE bool ts_span_is(ts_span span, const char *word);
TS_PRIVATE ts_span ts_trim(ts_span span);

/* Reads a span of 1 to 18 digits. */
TS_PRIVATE bool ts_span_number(ts_span span, int64_t *value);

/* The start of a span, quoted for a message. */
typedef struct {
    char text[48];
} ts_quote;

TS_PRIVATE ts_quote ts_quoted(ts_span span);

#endif
