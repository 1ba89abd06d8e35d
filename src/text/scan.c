#include "text/scan.h"

#include <string.h>

int32_t ts_look_further(ts_scanner *scanner) {
    ts_chunk chunk;
    if (scanner->at == scanner->end) {
        if (!ts_next_chunk(scanner->source, &chunk))
            return TS_EOF;
        scanner->at = chunk.at;
        scanner->end = chunk.end;
    }
    const uint8_t *at = scanner->at;
    return (int32_t)ts_take_character(&at, scanner->end);
}

void ts_take_further(ts_scanner *scanner) {
    const uint32_t c = ts_take_character(&scanner->at, scanner->end);
    const int plain = c == '\n' ? '\n' : ts_plain_form(c);
    scanner->lines += plain == '\n' && !(c == '\n' && scanner->after_return);
    scanner->columns = plain == '\n' ? 0 : scanner->columns + (plain != TS_NO_WIDTH);
    scanner->after_return = c == '\r';
}

toyshift_status ts_unexpected(ts_scanner *scanner, const char *wanted) {
    const int32_t c = ts_look(scanner);
    const uint8_t found = (uint8_t)(c >= 0x80 ? TS_FOREIGN : c < ' ' ? TS_CONTROL : c);
    const ts_quote quote = ts_quoted((ts_span){&found, &found + 1});
    return TS_FAIL_HERE(scanner, "expected %s, found %s", wanted,
                        c == TS_EOF              ? "the end of the file: is it cut off?"
                        : c == '\n' || c == '\r' ? "the end of the line"
                                                 : quote.text);
}

static inline int peek_plain(ts_scanner *scanner) {
    for (;; ts_take(scanner)) {
        const int32_t c = ts_look(scanner);
        if ((c >= ' ' && c < TS_CONTROL) || c == '\n' || c == TS_EOF)
            return c;
        if (ts_plain_form((uint32_t)c) != TS_NO_WIDTH)
            return ts_plain_form((uint32_t)c);
    }
}

int ts_peek_plain(ts_scanner *scanner) {
    return peek_plain(scanner);
}

int ts_peek_mark(ts_scanner *scanner) {
    int c = 0;
    while (ts_is_space(c = peek_plain(scanner)))
        ts_take(scanner);
    return c;
}

int ts_peek_past_lines(ts_scanner *scanner) {
    int c = 0;
    while ((c = ts_peek_mark(scanner)) == '\n')
        ts_take(scanner);
    return c;
}

bool ts_accept(ts_scanner *scanner, int mark) {
    if (ts_peek_mark(scanner) != mark)
        return false;
    ts_take(scanner);
    return true;
}

toyshift_status ts_expect(ts_scanner *scanner, const char *marks) {
    for (; *marks; marks++)
        if (!ts_accept(scanner, *marks))
            return ts_unexpected(scanner, (const char[]){'\'', *marks, '\'', 0});
    return TOYSHIFT_OK;
}

toyshift_status ts_expect_line_end(ts_scanner *scanner) {
    if (ts_accept(scanner, '\n') || ts_look(scanner) == TS_EOF)
        return scanner->source->status;
    return ts_unexpected(scanner, "the end of the line");
}

toyshift_status ts_scan_int64(ts_scanner *scanner, int64_t *value) {
    const bool negative = ts_accept(scanner, '-');
    if (!ts_is_digit(peek_plain(scanner)))
        return ts_unexpected(scanner, "a number");
    int64_t sum = 0;
    for (int c; ts_is_digit(c = peek_plain(scanner)); ts_take(scanner)) {
        if (sum >= INT64_MAX / 10 && sum > (INT64_MAX - (c - '0')) / 10)
            return TS_FAIL_HERE(scanner, "this number is too large");
        sum = sum * 10 + (c - '0');
    }
    *value = negative ? -sum : sum;
    return TOYSHIFT_OK;
}

toyshift_status ts_narrow(ts_scanner *scanner, int64_t wide, int32_t *value) {
    if (wide > INT32_MAX || wide < -INT32_MAX)
        return TS_FAIL_HERE(scanner, "this number is too large");
    *value = (int32_t)wide;
    return TOYSHIFT_OK;
}

toyshift_status ts_scan_int32(ts_scanner *scanner, int32_t *value) {
    int64_t wide = 0;
    TS_TRY(ts_scan_int64(scanner, &wide));
    return ts_narrow(scanner, wide, value);
}

ts_word ts_scan_word(ts_scanner *scanner) {
    ts_word word = {{0}};
    size_t length = 0;
    for (int c = ts_peek_mark(scanner); ts_is_letter(c) || c == '_'; c = peek_plain(scanner)) {
        if (length + 1 < sizeof word.text)
            word.text[length++] = (char)(c >= TS_FOREIGN ? '?' : c);
        ts_take(scanner);
    }
    return word;
}
