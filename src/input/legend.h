/* Which text stands for which cell: the usual symbols, and those that the caller names. */
#ifndef TS_LEGEND_H
#define TS_LEGEND_H

#include "text/source.h"

/* A cell as a board draws it: TS_A_CELL, plus the flags that it has where one board holds the whole
 * puzzle. A toy is TOYSHIFT_START even on a target board. */
typedef uint8_t ts_symbol;

enum { TS_NO_CELL = 0, TS_A_CELL = 128 };
enum { TS_MOST_TOKENS = 32, TS_LONGEST_TOKEN = 32 };

typedef struct {
    uint8_t text[TS_LONGEST_TOKEN + 1]; /* ends with a zero */
    size_t length;
    bool is_number;
    int64_t number; /* any spelling of it matches: 255, 255.0 or 2.55e+02; 0 or False */
    ts_symbol symbol;
} ts_named_token;

typedef struct {
    ts_symbol of_character[256];
    ts_named_token named[TS_MOST_TOKENS];
    int named_count;
    uint8_t named_flags; /* those of all the named tokens together */
    bool one_board;      /* some token has a meaning only if one board holds the whole puzzle */
} ts_legend;

void ts_legend_init(ts_legend *legend);

/* Adds the likes of "toy=m,target=H". The source learns to tell their characters apart. */
toyshift_status ts_legend_add(ts_legend *legend, ts_source *source, const char *symbols);

/* The one cell that a token stands for: a symbol, a named token, a boolean, or a number. */
ts_symbol ts_token_symbol(const ts_legend *legend, ts_span token);
ts_symbol ts_named_symbol(const ts_legend *legend, ts_span token);

/* Reads any spelling of a whole number or a boolean. */
bool ts_read_value(ts_span token, int64_t *value);

/* 1 or 0 for true or false, as Python, NumPy and spreadsheets write them; else -1. */
int ts_truth_of(ts_span token);

static inline toyshift_status ts_suggest_symbols(ts_source *source, toyshift_status status) {
    return ts_with_hint(source, status, "symbols", "names other symbols");
}

/* Refuses a token that is no cell. */
toyshift_status ts_refuse_symbol(const ts_legend *legend, ts_source *source, int64_t line,
                                 int64_t column, ts_quote token);

/* A list of NumPy's numbers prints each as np.int64(1). This knows the first part. */
bool ts_is_numpy_type(ts_span token);

/* Takes the next characters that hold no separator, quote or bracket. */
bool ts_next_token(ts_span *line, ts_span *token);

static inline const uint8_t *ts_first_non_symbol(const ts_legend *legend, ts_span span) {
    while (span.at < span.end && legend->of_character[*span.at] != TS_NO_CELL)
        span.at++;
    return span.at;
}

/* ---- What stands between tokens ---- */

static inline bool ts_is_quote(int c) {
    return c == '"' || c == '\'';
}

static inline bool ts_is_opening(int c) {
    return c == '[' || c == '(' || c == '{';
}

static inline bool ts_is_closing(int c) {
    return c == ']' || c == ')' || c == '}';
}

static inline bool ts_is_separator(int c) {
    return ts_is_space(c) || c == ',' || c == ';';
}

static inline bool ts_ends_token(int c) {
    return ts_is_separator(c) || ts_is_quote(c) || ts_is_opening(c) || ts_is_closing(c);
}

#endif
