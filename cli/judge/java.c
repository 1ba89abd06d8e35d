#include "java.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[LONGEST_JAVA_NAME + 1];
} token;

static const char *past(const char *at, const char *closing) {
    const char *found = strstr(at, closing);
    return found ? found + strlen(closing) : at + strlen(at);
}

static const char *past_literal(const char *at) {
    const char quote = *at++;
    while (*at && *at != quote)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at != 0);
}

static const char *past_spaces_and_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f");
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            return at;
        at = past(at + 2, at[1] == '/' ? "\n" : "*/");
    }
}

static bool is_in_name(unsigned char c) {
    return isalnum(c) || c == '_' || c == '$' || c == '.' || c >= 0x80;
}

/* A name with its dots, a literal or one character; empty at the end. */
static token next_token(const char **at) {
    const char *first = past_spaces_and_comments(*at), *end = first;
    while (is_in_name((unsigned char)*end))
        end++;
    if (strncmp(first, "\"\"\"", 3) == 0)
        end = past(first + 3, "\"\"\"");
    else if (*first == '"' || *first == '\'')
        end = past_literal(first);
    else if (end == first && *first)
        end++;
    *at = end;
    token found = {""};
    memcpy(found.text, first,
           end - first < LONGEST_JAVA_NAME ? (size_t)(end - first) : LONGEST_JAVA_NAME);
    return found;
}

static bool is(const token *t, const char *text) {
    return strcmp(t->text, text) == 0;
}

java_names find_java_names(const char *source) {
    token package = {""}, file = {"Main"}, enclosing = {""}, runnable = {""}, before = {""};
    bool is_public = false;
    int depth = 0; /* of braces */
    for (token t = next_token(&source); *t.text; before = t, t = next_token(&source)) {
        depth += is(&t, "{") - is(&t, "}");
        is_public |= depth == 0 && is(&t, "public");
        if (depth == 0 && is(&before, "package"))
            package = t;
        if (depth == 0 && (is(&before, "class") || is(&before, "interface") ||
                           is(&before, "enum") || is(&before, "record"))) {
            enclosing = t;
            file = is_public ? t : file;
            is_public = false;
        }
        /* Of several classes with a main, the public one is meant. */
        if (is(&before, "void") && is(&t, "main") && (!*runnable.text || is(&enclosing, file.text)))
            runnable = enclosing;
    }
    java_names names;
    snprintf(names.file, sizeof names.file, "%s", file.text);
    snprintf(names.main_class, sizeof names.main_class, "%s%s%s", package.text,
             *package.text ? "." : "", *runnable.text ? runnable.text : file.text);
    return names;
}
