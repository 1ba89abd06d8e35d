#include "typing.h"

#include "platform.h"

#include <toyshift.h>

#include <stdlib.h>
#include <string.h>

/* The lines of a paste follow each other sooner than this, and a typist's do not. */
enum { PASTE_MILLISECONDS = 50 };

void note_typed(typing *t, const char *bytes, size_t size) {
    /* There is room for is_finished to repeat a line and add a blank one. */
    char *text = t->watched ? realloc(t->text, 2 * (t->size + size) + 1) : NULL;
    t->watched = text != NULL;
    if (!text)
        return;
    memcpy(text + t->size, bytes, size);
    t->text = text;
    t->size += size;
}

/* What the parser makes of a text, if it looks no further ahead than it must. */
typedef struct {
    const char *unread;
    size_t size;
    bool wants_more; /* it read to the end, so more text could change its mind */
    bool is_puzzle;
} reading;

static ptrdiff_t read_typed(void *context, char *bytes, size_t size) {
    reading *r = context;
    const size_t part = size < r->size ? size : r->size;
    memcpy(bytes, r->unread, part);
    r->unread += part;
    r->size -= part;
    r->wants_more |= part == 0;
    return (ptrdiff_t)part;
}

static reading try_reading(const typing *t, size_t size) {
    reading r = {t->text, size};
    toyshift_reader *reader = toyshift_reader_new("", read_typed, &r, NULL);
    toyshift_puzzle puzzle;
    if (!reader || (t->symbols && toyshift_reader_set_symbols(reader, t->symbols) != TOYSHIFT_OK))
        r.wants_more = true;
    else
        r.is_puzzle = toyshift_read_next(reader, NULL, &puzzle) == TOYSHIFT_OK;
    toyshift_reader_free(reader);
    return r;
}

bool is_finished(typing *t) {
    if (!t->watched || t->size == 0 || t->text[t->size - 1] != '\n' ||
        typing_comes_within(PASTE_MILLISECONDS))
        return false;
    const reading now = try_reading(t, t->size);
    if (!now.wants_more || !now.is_puzzle) /* a fault ends the typing too, so that it is reported */
        return !now.wants_more;
    /* A target that is as tall as its start needs no blank line: one more row would be a fault. */
    size_t last_line = t->size - 1;
    while (last_line > 0 && t->text[last_line - 1] != '\n')
        last_line--;
    const size_t longer = 2 * t->size - last_line;
    memcpy(t->text + t->size, t->text + last_line, t->size - last_line);
    t->text[longer] = '\n';
    const reading next = try_reading(t, longer + 1);
    return !next.is_puzzle && !next.wants_more;
}
