/* A named input, as lines of plain text with one byte for each character.
 *
 * Every line end becomes \n, every unusual space a space, and every full-width form its ASCII twin.
 * Marks with no width vanish. */
#ifndef TS_SOURCE_H
#define TS_SOURCE_H

#include "text/decode.h"

enum {
    TS_EOF = -1,
    TS_NO_WIDTH = -2,
    TS_CONTROL = 0x7f, /* stands for any control character */
    TS_FOREIGN = 0x80, /* stands for any letter outside ASCII */
    TS_SHAPE = 0x81,   /* stands for any block, square or circle */
    TS_FIRST_APART,    /* from here on, each stands for one character: see ts_tell_apart */
    TS_MOST_APART = 32
};

typedef struct {
    ts_env *env;
    const char *name;
    ts_decoder decoder;
    toyshift_status status; /* a failure to read or to allocate, which also ends the text */
    bool after_return;
    toyshift_error warning; /* about the last read; its message is NULL if there is none */

    const uint8_t *at, *end; /* text not yet taken */
    int64_t line;            /* the last that was taken, from 1 */
    ts_buffer long_line;

    uint32_t apart[TS_MOST_APART];
    int apart_count;
} ts_source;

void ts_source_free(ts_source *source);

/* The byte that stands for a character, or TS_NO_WIDTH. */
int ts_plain_form(uint32_t c);

/* Gives a character's plain form, but a letter or shape outside ASCII gets a byte of its own in the
 * lines that are read from now on. Gives TS_FOREIGN if none is left. */
int ts_tell_apart(ts_source *source, uint32_t c);

/* Waits for more text as it was written, for a reader that does not go by lines. Returns false at
 * the end, or on a failure. */
bool ts_next_chunk(ts_source *source, ts_chunk *chunk);

/* Records an error at a place in the source, and gives TOYSHIFT_INVALID. If the source failed, that
 * failure is the real cause, and it is given instead. */
toyshift_status ts_fail_at(ts_source *source, int64_t line, int64_t column, const char *format, ...)
    TS_PRINTF(4, 5);

/* Ties the error that was just recorded to a place in the source. */
toyshift_status ts_locate(ts_source *source, int64_t line, int64_t column, toyshift_status status);

/* Adds a way forward to the refusal that was just recorded. Both strings must be static. */
toyshift_status ts_with_hint(ts_source *source, toyshift_status status, const char *option,
                             const char *text);

typedef struct {
    const uint8_t *at, *end;
} ts_span;

/* Gives the next line without its end, valid until the next call, or TOYSHIFT_END. */
toyshift_status ts_next_line(ts_source *source, ts_span *line);

/* Whether that many characters and a line end have arrived already, from `at` on. The caller who
 * finds no line end among them may take them as the next line. */
static inline bool ts_line_may_be(const ts_source *source, size_t length) {
    return (size_t)(source->end - source->at) > length && source->at[length] == '\n';
}

static inline ts_span ts_take_line(ts_source *source, size_t length) {
    source->line++;
    source->at += length + 1;
    return (ts_span){source->at - length - 1, source->at - 1};
}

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
bool ts_span_is(ts_span span, const char *word);

static inline ts_span ts_trim(ts_span span) {
    while (span.at < span.end && ts_is_space(*span.at))
        span.at++;
    while (span.at < span.end && ts_is_space(span.end[-1]))
        span.end--;
    return span;
}

/* Takes the span's first character if it is in the set. */
static inline bool ts_skip_one(ts_span *span, const char *set) {
    while (*set && (span->at == span->end || *span->at != (uint8_t)*set))
        set++;
    span->at += *set != 0;
    return *set != 0;
}

/* Takes all of the first characters that are in the set, and tells whether there was one. */
static inline bool ts_skip_all(ts_span *span, const char *set) {
    const uint8_t *first = span->at;
    while (ts_skip_one(span, set)) {
    }
    return span->at > first;
}

/* Reads a span of 1 to 18 digits. */
bool ts_span_number(ts_span span, int64_t *value);

/* The start of a span, quoted for a message. */
typedef struct {
    char text[48];
} ts_quote;

ts_quote ts_quoted(ts_span span);

#endif
