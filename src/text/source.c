#include "text/source.h"

#include <stdio.h>
#include <string.h>

void ts_source_free(ts_source *source) {
    ts_decoder_free(source->env, &source->decoder);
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

toyshift_status ts_with_hint(ts_source *source, toyshift_status status, const char *option,
                             const char *text) {
    if (status == TOYSHIFT_INVALID)
        source->env->error.hint = (toyshift_hint){option, text};
    return status;
}

/* ---- Plain text ---- */

int ts_plain_form(uint32_t c) {
    if ((c >= ' ' && c < TS_CONTROL) || c == '\t' || c == '\n')
        return (int)c;
    if (c >= 0xff01 && c <= 0xff5e)
        return (int)(c - 0xfee0);
    if (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029)
        return '\n';
    if (c == '\v' || c == '\f' || c == 0x1a || c == 0xa0 || c == TS_STRAY_BYTE + 0xa0 ||
        c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x202f || c == 0x205f || c == 0x3000)
        return ' ';
    if (c == 0xfeff || c == 0xad || (c >= 0x200b && c <= 0x200f) || (c >= 0x202a && c <= 0x202e) ||
        c == 0x2060 || (c >= 0xfe00 && c <= 0xfe0f))
        return TS_NO_WIDTH;
    if (c >= 0x2018 && c <= 0x201f)
        return '"';
    if ((c >= 0x2580 && c <= 0x25ff) || c == 0x26aa || c == 0x26ab || (c >= 0x2b00 && c <= 0x2bff))
        return TS_SHAPE;
    if (c == 0xd7) /* the multiplication sign */
        return 'x';
    return c < 0xa0 ? TS_CONTROL : TS_FOREIGN;
}

static int folded(const ts_source *source, uint32_t c) {
    for (int i = 0; i < source->apart_count; i++)
        if (source->apart[i] == c)
            return TS_FIRST_APART + i;
    return ts_plain_form(c);
}

int ts_tell_apart(ts_source *source, uint32_t c) {
    const int plain = folded(source, c);
    if (plain != TS_FOREIGN && plain != TS_SHAPE)
        return plain;
    if (source->apart_count == TS_MOST_APART)
        return TS_FOREIGN;
    source->apart[source->apart_count] = c;
    return TS_FIRST_APART + source->apart_count++;
}

static bool is_plain(const uint8_t *at, const uint8_t *end) {
    uint8_t odd = 0;
    for (; at < end; at++)
        odd |= ((uint8_t)(*at - ' ') >= TS_CONTROL - ' ') & (*at != '\n');
    return !odd;
}

/* No plain form is longer than its character, so the text is folded where it lies. */
static void fold_chunk(ts_source *source, ts_chunk chunk) {
    source->at = chunk.at;
    source->end = chunk.end;
    if (!source->after_return && is_plain(chunk.at, chunk.end))
        return;
    uint8_t *text = chunk.at;
    for (const uint8_t *at = chunk.at; at < chunk.end;) {
        const uint32_t c = ts_take_character(&at, chunk.end);
        const int plain = folded(source, c);
        if (plain != TS_NO_WIDTH && !(c == '\n' && source->after_return))
            *text++ = (uint8_t)plain;
        source->after_return = c == '\r';
    }
    source->end = text;
}

bool ts_next_chunk(ts_source *source, ts_chunk *chunk) {
    if (source->status == TOYSHIFT_OK)
        source->status = ts_decode(source->env, &source->decoder, chunk);
    if (source->status == TOYSHIFT_IO)
        ts_locate(source, 0, 0, TOYSHIFT_IO);
    return source->status == TOYSHIFT_OK && chunk->at < chunk->end;
}

static bool wait_for_text(ts_source *source) {
    for (ts_chunk chunk; source->at == source->end && ts_next_chunk(source, &chunk);)
        fold_chunk(source, chunk);
    return source->at != source->end;
}

/* Returns false at the end, or on a failure. */
static inline bool has_text(ts_source *source) {
    return source->at != source->end || wait_for_text(source);
}

/* ---- Lines ---- */

toyshift_status ts_next_line(ts_source *source, ts_span *line) {
    if (!has_text(source))
        return source->status == TOYSHIFT_OK ? TOYSHIFT_END : source->status;
    source->line++;
    size_t length = 0;
    const uint8_t *newline = NULL;
    while (!newline && has_text(source)) {
        newline = memchr(source->at, '\n', (size_t)(source->end - source->at));
        *line = (ts_span){source->at, newline ? newline : source->end};
        source->at = line->end + (newline != NULL);
        if (newline && length == 0)
            return TOYSHIFT_OK;
        size_t more = (size_t)(line->end - line->at);
        const int most = (int)source->env->limit[TS_LONGEST_LINE];
        if (length + more > (size_t)most) {
            ts_set_error(source->env, "this line is past the limit of %d characters", most);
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
