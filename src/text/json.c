#include "text/json.h"

#include <string.h>

int32_t ts_json_peek(ts_scanner *scanner) {
    int32_t c = 0;
    while (c = ts_look(scanner), c == ' ' || c == '\n' || c == '\t' || c == '\r')
        ts_take(scanner);
    return c;
}

static bool take_if(ts_scanner *scanner, int32_t mark) {
    if (ts_look(scanner) != mark)
        return false;
    ts_take(scanner);
    return true;
}

toyshift_status ts_json_expect(ts_scanner *scanner, char mark) {
    ts_json_peek(scanner);
    return take_if(scanner, mark) ? TOYSHIFT_OK
                                  : ts_unexpected(scanner, (const char[]){'\'', mark, '\'', 0});
}

toyshift_status ts_json_more(ts_scanner *scanner, char closing, bool first, bool *more) {
    *more = ts_json_peek(scanner) != closing;
    if (!*more)
        ts_take(scanner);
    else if (!first && !take_if(scanner, ','))
        return ts_unexpected(scanner, closing == ']' ? "',' or ']'" : "',' or '}'");
    return TOYSHIFT_OK;
}

/* ---- Strings ---- */

static const char *find_among(int32_t c, const char *set) {
    return c > 0 && c < 0x80 ? strchr(set, c) : NULL;
}

/* After the backslash. */
static toyshift_status take_escape(ts_scanner *scanner, int32_t *c) {
    static const char hex[] = "0123456789abcdefABCDEF";
    *c = ts_look(scanner);
    if (!find_among(*c, "\"\\/bfnrtu"))
        return ts_unexpected(scanner, "an escape");
    ts_take(scanner);
    const bool numbered = *c == 'u';
    *c = ts_is_letter(*c) ? 0 : *c;
    for (int i = 0; numbered && i < 4; i++) {
        const char *digit = find_among(ts_look(scanner), hex);
        if (!digit)
            return ts_unexpected(scanner, "a hexadecimal digit");
        *c = 16 * *c + (int32_t)(digit - hex < 16 ? digit - hex : digit - hex - 6);
        ts_take(scanner);
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_json_string(ts_scanner *scanner, ts_word *word) {
    *word = (ts_word){{0}};
    TS_TRY(ts_json_expect(scanner, '"'));
    for (size_t length = 0; !take_if(scanner, '"');) {
        int32_t c = ts_look(scanner);
        if (c < ' ')
            return ts_unexpected(scanner, "the end of a string");
        if (c >= TS_STRAY_BYTE)
            return TS_FAIL_HERE(scanner, "this string is not valid Unicode");
        ts_take(scanner);
        if (c == '\\')
            TS_TRY(take_escape(scanner, &c));
        if (length + 1 < sizeof word->text)
            word->text[length++] = (char)(c >= ' ' && c < TS_CONTROL ? c : '?');
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_json_key(ts_scanner *scanner, ts_word *key) {
    TS_TRY(ts_json_string(scanner, key));
    return ts_json_expect(scanner, ':');
}

/* ---- Numbers ---- */

/* Digits, times ten to the power of `zeros`. Zeros wait there until another digit follows them. */
typedef struct {
    int64_t digits, zeros, length;
    bool too_long;
} decimal;

static void times_ten_plus(decimal *number, int digit) {
    number->too_long |= number->digits > (INT64_MAX - digit) / 10;
    number->digits = number->too_long ? INT64_MAX : 10 * number->digits + digit;
}

static void spend_zeros(decimal *number) {
    for (; number->zeros > 0 && number->digits > 0 && !number->too_long; number->zeros--)
        times_ten_plus(number, 0);
    number->zeros = 0;
}

static toyshift_status take_digits(ts_scanner *scanner, decimal *number) {
    if (!ts_is_digit(ts_look(scanner)))
        return ts_unexpected(scanner, "a number");
    for (int32_t c; ts_is_digit(c = ts_look(scanner)); ts_take(scanner), number->length++) {
        number->zeros += c == '0';
        if (c != '0') {
            spend_zeros(number);
            times_ten_plus(number, c - '0');
        }
    }
    return TOYSHIFT_OK;
}

/* Leaves `zeros` negative if the number has a fraction. */
static toyshift_status take_number(ts_scanner *scanner, decimal *number, bool *negative) {
    *number = (decimal){0};
    ts_json_peek(scanner);
    *negative = take_if(scanner, '-');
    if (!take_if(scanner, '0'))
        TS_TRY(take_digits(scanner, number));
    const int64_t whole_length = number->length;
    if (take_if(scanner, '.'))
        TS_TRY(take_digits(scanner, number));
    number->zeros -= number->length - whole_length;
    if (take_if(scanner, 'e') || take_if(scanner, 'E')) {
        const bool down = !take_if(scanner, '+') && take_if(scanner, '-');
        decimal power = {0};
        TS_TRY(take_digits(scanner, &power));
        spend_zeros(&power);
        power.digits = ts_min64(power.digits, INT64_MAX / 2);
        number->zeros += down ? -power.digits : power.digits;
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_json_whole(ts_scanner *scanner, int64_t *value) {
    decimal number;
    bool negative = false;
    TS_TRY(take_number(scanner, &number, &negative));
    if (number.zeros < 0 && number.digits > 0)
        return TS_FAIL_HERE(scanner, "this number is not whole");
    spend_zeros(&number);
    if (number.too_long)
        return TS_FAIL_HERE(scanner, "this number is too large");
    *value = negative ? -number.digits : number.digits;
    return TOYSHIFT_OK;
}

/* ---- Any value ---- */

static toyshift_status take_literal(ts_scanner *scanner, const char *literal) {
    for (const char *c = literal; *c; c++)
        if (!take_if(scanner, *c))
            return ts_unexpected(scanner, literal);
    return TOYSHIFT_OK;
}

toyshift_status ts_json_null(ts_scanner *scanner, bool *taken) {
    *taken = ts_json_peek(scanner) == 'n';
    return *taken ? take_literal(scanner, "null") : TOYSHIFT_OK;
}

toyshift_status ts_json_boolean(ts_scanner *scanner, bool *value) {
    const int32_t c = ts_json_peek(scanner);
    *value = c == 't';
    return c == 't' || c == 'f' ? take_literal(scanner, *value ? "true" : "false")
                                : ts_unexpected(scanner, "true or false");
}

static toyshift_status skip_scalar(ts_scanner *scanner) {
    const int32_t c = ts_json_peek(scanner);
    ts_word word;
    decimal number;
    bool negative = false;
    if (c == '"')
        return ts_json_string(scanner, &word);
    if (c == 't' || c == 'f' || c == 'n')
        return take_literal(scanner, c == 't' ? "true" : c == 'f' ? "false" : "null");
    return ts_starts_number(c) ? take_number(scanner, &number, &negative)
                               : ts_unexpected(scanner, "a value");
}

toyshift_status ts_json_skip(ts_scanner *scanner, ts_buffer *stack) {
    for (size_t depth = 0;;) {
        const int32_t c = ts_json_peek(scanner);
        bool first = c == '[' || c == '{', more = false;
        if (first) {
            TS_TRY(ts_grow(scanner->source->env, stack, depth + 1));
            ((char *)stack->data)[depth++] = c == '[' ? ']' : '}';
            ts_take(scanner);
        } else {
            TS_TRY(skip_scalar(scanner));
        }
        const char *closing = stack->data;
        for (; depth > 0 && !more; depth -= !more, first = false)
            TS_TRY(ts_json_more(scanner, closing[depth - 1], first, &more));
        if (depth == 0)
            return TOYSHIFT_OK;
        ts_word key;
        if (closing[depth - 1] == '}')
            TS_TRY(ts_json_key(scanner, &key));
    }
}
