#include "read/source.h"

#include <stdio.h>
#include <string.h>

enum { CHUNK = 1 << 15, DROPPED = -1 };

void ts_source_free(ts_source *source) {
    ts_release(source->env, &source->memory);
    ts_release(source->env, &source->long_line);
}

toyshift_status ts_locate(ts_source *source, int64_t line, int64_t column, toyshift_status status) {
    source->env->error = (toyshift_error){source->env->message, source->name, line, column};
    return status;
}

toyshift_status ts_fail_at(ts_source *source, int64_t line, int64_t column, const char *format,
                           ...) {
    if (source->status != TOYSHIFT_OK)
        return source->status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source->env->message, sizeof source->env->message, format, arguments);
    va_end(arguments);
    return ts_locate(source, line, column, TOYSHIFT_INVALID);
}

/* ---- Decoding ---- */

static int plain_form(uint32_t c) {
    if ((c >= ' ' && c < TS_CONTROL) || c == '\t' || c == '\n')
        return (int)c;
    if (c >= 0xff01 && c <= 0xff5e)
        return (int)(c - 0xfee0);
    if (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029)
        return '\n';
    if (c == '\v' || c == '\f' || c == 0x1a || c == 0xa0 || c == 0x1680 ||
        (c >= 0x2000 && c <= 0x200a) || c == 0x202f || c == 0x205f || c == 0x3000)
        return ' ';
    if (c == 0xfeff || c == 0xad || (c >= 0x200b && c <= 0x200f) || (c >= 0x202a && c <= 0x202e) ||
        c == 0x2060 || (c >= 0xdc00 && c <= 0xdfff))
        return DROPPED;
    if (c >= 0x2018 && c <= 0x201f)
        return '"';
    if ((c >= 0x2580 && c <= 0x25ff) || c == 0x26aa || c == 0x26ab || (c >= 0x2b00 && c <= 0x2bff))
        return TS_SHAPE;
    if (c == 0xd7) /* the multiplication sign */
        return 'x';
    return c < 0xa0 ? TS_CONTROL : TS_FOREIGN;
}

/* Both decoders return the bytes used, or 0 if the character is not complete yet. */
static size_t decode_utf8(const uint8_t *bytes, size_t count, uint32_t *c) {
    size_t length = bytes[0] < 0xc2 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    *c = length == 1 ? bytes[0] : bytes[0] & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if (i == count)
            return 0;
        if ((bytes[i] & 0xc0) != 0x80) {
            *c = 0xfffd;
            return 1;
        }
        *c = *c << 6 | (bytes[i] & 0x3fU);
    }
    /* Text in an older code page must not pass for ASCII or a line end. */
    if (length == 1 ? *c >= 0x80 && *c != 0xa0 : *c < 0x80)
        *c = 0xfffd;
    return length;
}

static size_t decode_wide(const ts_source *source, const uint8_t *bytes, size_t count,
                          uint32_t *c) {
    const size_t unit = (size_t)source->unit;
    if (count < unit)
        return 0;
    *c = 0;
    for (size_t i = 0; i < unit; i++)
        *c = *c << 8 | bytes[source->big_endian ? i : unit - 1 - i];
    return unit;
}

static void detect_encoding(ts_source *source, const uint8_t *bytes, size_t count) {
    source->unit = 1;
    if (count < 2)
        return;
    bool little = (bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0);
    source->big_endian = (bytes[0] == 0xfe && bytes[1] == 0xff) || bytes[0] == 0;
    if (little || source->big_endian)
        source->unit = count >= 4 && (bytes[little ? 2 : 0] | bytes[little ? 3 : 1]) == 0 ? 4 : 2;
}

static bool is_plain(const uint8_t *bytes, size_t count) {
    uint8_t odd = 0;
    for (size_t i = 0; i < count; i++)
        odd |= ((uint8_t)(bytes[i] - ' ') >= TS_CONTROL - ' ') & (bytes[i] != '\n');
    return !odd;
}

static void decode_chunk(ts_source *source, uint8_t *raw, size_t count) {
    source->raw_count = 0;
    if (source->unit == 1 && !source->after_return && is_plain(raw, count)) {
        source->at = raw;
        source->end = raw + count;
        return;
    }
    uint8_t *text = raw + CHUNK;
    source->at = text;
    size_t used = 0;
    while (used < count) {
        uint32_t c = 0;
        size_t length = source->unit == 1 ? decode_utf8(raw + used, count - used, &c)
                                          : decode_wide(source, raw + used, count - used, &c);
        if (length == 0 && !source->drained)
            break;
        int plain = length ? plain_form(c) : TS_CONTROL;
        used = length ? used + length : count;
        if (plain != DROPPED && !(c == '\n' && source->after_return))
            *text++ = (uint8_t)plain;
        source->after_return = c == '\r';
    }
    source->end = text;
    source->raw_count = count - used;
    memmove(raw, raw + used, source->raw_count);
}

bool ts_source_fill(ts_source *source) {
    if (source->status == TOYSHIFT_OK)
        source->status = ts_reserve(source->env, &source->memory, (size_t)2 * CHUNK);
    while (source->at == source->end && !source->drained && source->status == TOYSHIFT_OK) {
        uint8_t *raw = source->memory.data;
        ptrdiff_t got = source->read(source->context, (char *)raw + source->raw_count,
                                     CHUNK - source->raw_count);
        if (got < 0) {
            ts_set_error(source->env, "the input could not be read");
            source->status = ts_locate(source, 0, 0, TOYSHIFT_IO);
            break;
        }
        source->drained = got == 0;
        source->raw_count += (size_t)got;
        /* A board and the blank line after it take three bytes; more only come in wide text. */
        bool plain_start = source->raw_count >= 2 && is_plain(raw, 2);
        if (!source->unit && (source->raw_count >= 4 || plain_start || source->drained))
            detect_encoding(source, raw, source->raw_count);
        if (source->unit)
            decode_chunk(source, raw, source->raw_count);
    }
    return source->at != source->end;
}

/* ---- Lines ---- */

toyshift_status ts_next_line(ts_source *source, ts_span *line) {
    if (ts_peek(source) == TS_EOF)
        return source->status == TOYSHIFT_OK ? TOYSHIFT_END : source->status;
    source->line += source->line_taken;
    source->line_taken = true;
    size_t length = 0;
    const uint8_t *newline = NULL;
    while (!newline && ts_peek(source) != TS_EOF) {
        newline = memchr(source->at, '\n', (size_t)(source->end - source->at));
        *line = (ts_span){source->at, newline ? newline : source->end};
        source->at = line->end + (newline != NULL);
        if (newline && length == 0)
            return TOYSHIFT_OK;
        size_t more = (size_t)(line->end - line->at);
        if (length + more > TS_LONGEST_LINE) {
            ts_set_error(source->env, "this line is past the limit of %d characters",
                         TS_LONGEST_LINE);
            return ts_locate(source, source->line, 0, TOYSHIFT_TOO_LARGE);
        }
        TS_TRY(ts_grow(source->env, &source->long_line, length + more));
        memcpy((uint8_t *)source->long_line.data + length, line->at, more);
        length += more;
    }
    line->at = source->long_line.data;
    line->end = line->at + length;
    return source->status;
}

/* ---- Spans ---- */

bool ts_span_is(ts_span span, const char *word) {
    for (; span.at < span.end && *word; span.at++, word++)
        if ((ts_is_letter(*span.at) ? *span.at | 32 : *span.at) != *word)
            return false;
    return span.at == span.end && !*word;
}

ts_span ts_trim(ts_span span) {
    while (span.at < span.end && ts_is_space(*span.at))
        span.at++;
    while (span.at < span.end && ts_is_space(span.end[-1]))
        span.end--;
    return span;
}

bool ts_span_number(ts_span span, int64_t *value) {
    if (span.at == span.end || span.end - span.at > 18)
        return false;
    for (*value = 0; span.at < span.end; span.at++) {
        if (!ts_is_digit(*span.at))
            return false;
        *value = *value * 10 + (*span.at - '0');
    }
    return true;
}

ts_quote ts_quoted(ts_span span) {
    enum { SHOWN = 28 };
    ts_quote quote;
    int length = 0;
    while (length < SHOWN && span.at + length < span.end && span.at[length] < TS_CONTROL)
        length++;
    if (length == 0 && span.at < span.end)
        snprintf(quote.text, sizeof quote.text, "%s",
                 *span.at == TS_CONTROL ? "a control character" : "a character outside ASCII");
    else
        snprintf(quote.text, sizeof quote.text, "'%.*s%s'", length, (const char *)span.at,
                 span.at + length < span.end ? "..." : "");
    return quote;
}
