#include "input/legend.h"

#include <string.h>

void ts_legend_init(ts_legend *legend) {
    *legend = (ts_legend){{['0'] = TS_A_CELL,
                           ['.'] = TS_A_CELL,
                           ['1'] = TS_A_CELL | TOYSHIFT_START,
                           ['#'] = TS_A_CELL | TOYSHIFT_WALL,
                           ['@'] = TS_A_CELL | TOYSHIFT_WALL,
                           ['?'] = TS_A_CELL | TOYSHIFT_EITHER}};
}

/* ---- Tokens ---- */

bool ts_next_token(ts_span *line, ts_span *token) {
    while (line->at < line->end && ts_ends_token(*line->at))
        line->at++;
    token->at = line->at;
    while (line->at < line->end && !ts_ends_token(*line->at))
        line->at++;
    token->end = line->at;
    return token->at < token->end;
}

bool ts_is_numpy_type(ts_span token) {
    return token.end - token.at > 3 && memcmp(token.at, "np.", 3) == 0;
}

static int take_sign(ts_span *span) {
    return !ts_skip_one(span, "+") && ts_skip_one(span, "-") ? -1 : 1;
}

/* Reads a float whose value is exactly a whole number of up to 15 digits. */
static bool read_whole_number(ts_span token, int64_t *value) {
    const int64_t too_large = 1000000000000000, sign = take_sign(&token);
    ts_span digits = token;
    if (!ts_skip_all(&token, "0123456789") || (*digits.at == '0' && token.at > digits.at + 1))
        return false;
    int64_t places = token.at - digits.at, exponent = 0; /* before the point */
    if (ts_skip_one(&token, ".,"))
        ts_skip_all(&token, "0123456789");
    digits.end = token.at;
    const int direction = ts_skip_one(&token, "eE") ? take_sign(&token) : 0;
    if (direction ? !ts_span_number(token, &exponent) : token.at < token.end)
        return false;
    places += direction * exponent;
    for (*value = 0; digits.at < digits.end || (places > 0 && *value > 0); places--) {
        const int digit = digits.at < digits.end ? *digits.at++ - '0' : 0;
        ts_skip_one(&digits, ".,");
        if (places > 0 ? (*value = 10 * *value + digit) >= too_large : digit > 0)
            return false;
    }
    *value *= sign;
    return true;
}

int ts_truth_of(ts_span token) {
    return ts_span_is(token, "true") || ts_span_is(token, "np.true_")     ? 1
           : ts_span_is(token, "false") || ts_span_is(token, "np.false_") ? 0
                                                                          : -1;
}

bool ts_read_value(ts_span token, int64_t *value) {
    return read_whole_number(token, value) || (*value = ts_truth_of(token)) >= 0;
}

/* Gives named_count if the token is not there. */
static int find_named(const ts_legend *legend, ts_span token) {
    const size_t length = (size_t)(token.end - token.at);
    int i = 0;
    while (i < legend->named_count && (legend->named[i].length != length ||
                                       memcmp(legend->named[i].text, token.at, length) != 0))
        i++;
    return i;
}

ts_symbol ts_named_symbol(const ts_legend *legend, ts_span token) {
    const int i = find_named(legend, token);
    return i < legend->named_count ? legend->named[i].symbol : TS_NO_CELL;
}

ts_symbol ts_token_symbol(const ts_legend *legend, ts_span token) {
    if (token.end - token.at == 1)
        return legend->of_character[*token.at];
    const ts_symbol named = ts_named_symbol(legend, token);
    if (named != TS_NO_CELL)
        return named;
    int64_t value = 0;
    if (!ts_read_value(token, &value))
        return TS_NO_CELL;
    for (int i = 0; i < legend->named_count; i++)
        if (legend->named[i].is_number && legend->named[i].number == value)
            return legend->named[i].symbol;
    return value == 0 || value == 1 ? legend->of_character['0' + value] : TS_NO_CELL;
}

toyshift_status ts_refuse_symbol(const ts_legend *legend, ts_source *source, int64_t line,
                                 int64_t column, ts_quote token) {
    const toyshift_status status =
        ts_fail_at(source, line, column, "%s is not a cell: expected %s0, 1, ., #, @ or ?",
                   token.text, legend->named_count ? "a named symbol, " : "");
    if (strcmp(token.text, "a control character") == 0)
        return ts_with_hint(source, status, NULL, "UTF-16 and UTF-32 need a byte-order mark");
    /* 255 is how an image's mask writes 1. */
    const uint8_t *text = (const uint8_t *)token.text;
    int64_t value = 0;
    if (ts_read_value((ts_span){text + 1, text + strlen(token.text) - 1}, &value) && value > 1 &&
        value != 255 && legend->named_count == 0)
        return ts_with_hint(source, status, "counts", "reads cells that hold more than one toy");
    return ts_suggest_symbols(source, status);
}

/* ---- Naming tokens ---- */

static toyshift_status refuse_entry(ts_env *env, ts_span entry, const char *problem) {
    const int shown = entry.end - entry.at < 80 ? (int)(entry.end - entry.at) : 80;
    return TS_FAIL(env, TOYSHIFT_INVALID, "'%.*s' in the symbols %s", shown, (const char *)entry.at,
                   problem);
}

/* Folds the token as the source will fold its text. Returns what is wrong, or NULL. */
static const char *fold_token(ts_source *source, ts_span text, ts_named_token *token) {
    while (text.at < text.end) {
        const int plain = ts_tell_apart(source, ts_take_character(&text.at, text.end));
        if (plain == TS_NO_WIDTH)
            continue;
        if (plain == TS_FOREIGN)
            return "is past the limit of 32 characters outside ASCII";
        if (plain == TS_CONTROL || plain == '\n' || ts_ends_token(plain))
            return "holds a separator, a quote, a bracket or a control character";
        if (token->length == TS_LONGEST_TOKEN)
            return "is past the limit of 32 characters";
        token->text[token->length++] = (uint8_t)plain;
    }
    return token->length ? NULL : "has no token, and a space or a comma cannot be one";
}

enum { TOY_ON_EITHER = TOYSHIFT_START | TOYSHIFT_EITHER };

/* A toy may start on a target, or on a cell that may end either way. */
static bool go_together(ts_symbol a, ts_symbol b) {
    const int flags = (a | b) & ~TS_A_CELL;
    return a == b || (a != TS_A_CELL && b != TS_A_CELL &&
                      (flags == (TOYSHIFT_START | TOYSHIFT_TARGET) || flags == TOY_ON_EITHER));
}

/* Adds the token, or one more meaning of it. Returns what is wrong, or NULL. */
static const char *add_token(ts_legend *legend, ts_named_token token) {
    const ts_span text = {token.text, token.text + token.length};
    const int i = find_named(legend, text);
    if (i == TS_MOST_TOKENS)
        return "is past the limit of 32 tokens";
    if (i < legend->named_count) {
        if (!go_together(legend->named[i].symbol, token.symbol))
            return "gives a token two meanings";
        token.symbol |= legend->named[i].symbol;
    }
    token.is_number = ts_read_value(text, &token.number);
    for (int j = 0; token.is_number && j < legend->named_count; j++)
        if (j != i && legend->named[j].is_number && legend->named[j].number == token.number &&
            legend->named[j].symbol != token.symbol)
            return "gives a number two meanings";
    legend->named[i] = token;
    legend->named_count += i == legend->named_count;
    legend->named_flags |= token.symbol;
    legend->one_board |=
        token.symbol & TOYSHIFT_TARGET || (token.symbol & ~TS_A_CELL) == TOY_ON_EITHER;
    if (token.is_number && token.number >= 0 && token.number <= 9)
        legend->of_character['0' + token.number] = token.symbol;
    else if (token.length == 1)
        legend->of_character[*token.text] = token.symbol;
    return NULL;
}

static toyshift_status add_entry(ts_legend *legend, ts_source *source, ts_span entry) {
    static const struct {
        const char *name;
        uint8_t flag;
    } meanings[] = {{"toy", TOYSHIFT_START},
                    {"empty", 0},
                    {"wall", TOYSHIFT_WALL},
                    {"either", TOYSHIFT_EITHER},
                    {"target", TOYSHIFT_TARGET}};
    const uint8_t *equals = memchr(entry.at, '=', (size_t)(entry.end - entry.at));
    ts_named_token token = {0};
    for (size_t i = 0; equals && i < TS_COUNT(meanings); i++)
        if (ts_span_is(ts_trim((ts_span){entry.at, equals}), meanings[i].name))
            token.symbol = TS_A_CELL | meanings[i].flag;
    if (token.symbol == TS_NO_CELL)
        return refuse_entry(source->env, entry,
                            "is not NAME=TOKEN, where NAME is toy, empty, wall, either or target");
    const char *problem = fold_token(source, ts_trim((ts_span){equals + 1, entry.end}), &token);
    if (!problem)
        problem = add_token(legend, token);
    return problem ? refuse_entry(source->env, entry, problem) : TOYSHIFT_OK;
}

toyshift_status ts_legend_add(ts_legend *legend, ts_source *source, const char *symbols) {
    for (bool more = true; more;) {
        const char *end = symbols + strcspn(symbols, ",");
        TS_TRY(
            add_entry(legend, source, (ts_span){(const uint8_t *)symbols, (const uint8_t *)end}));
        more = *end != 0;
        symbols = end + more;
    }
    return TOYSHIFT_OK;
}
