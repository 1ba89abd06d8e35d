#include "spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The optimal string alignment distance: a slip adds, drops or changes a letter, or swaps two. */
static size_t count_slips(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t slips[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}}; /* between the two prefixes */
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            const bool differ = tolower((unsigned char)a[i - 1]) != b[j - 1];
            slips[i][j] =
                lesser(slips[i - 1][j - 1] + differ, lesser(slips[i - 1][j], slips[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                slips[i][j] = lesser(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    return slips[a_length][b_length];
}

/* A word is near enough with one slip for every three letters, and at most two. */
guess begin_guess(const char *typed, size_t length) {
    return (guess){typed, length, .slips = lesser(length / 3, 2) + 1};
}

void consider_words(guess *g, const char *words) {
    while (*words && g->length <= LONGEST_WORD) {
        const size_t length = strcspn(words, "|");
        const bool shortened = g->length < length && strncmp(g->typed, words, g->length) == 0;
        const size_t slips =
            shortened ? 1 : count_slips(g->typed, g->length, words, lesser(length, LONGEST_WORD));
        if (slips < g->slips) {
            g->slips = slips;
            snprintf(g->best, sizeof g->best, "%.*s", (int)length, words);
        }
        words += length + (words[length] == '|');
    }
}
