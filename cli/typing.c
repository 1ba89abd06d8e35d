#include "typing.h"

#include "platform.h"

#include <toyshift.h>

#include <stdlib.h>
#include <string.h>

/* The lines of a paste follow each other sooner than this, and a typist's do not. */
enum { PASTE_MILLISECONDS = 50 };

void note_typed(typing *t, const char *bytes, size_t size) {
    /* Twice the size, so that is_finished can repeat a line. */
    char *text = t->watched ? realloc(t->text, 2 * (t->size + size) + 1) : NULL;
    t->watched = text != NULL;
    if (!text)
        return;
    memcpy(text + t->size, bytes, size);
    t->text = text;
    t->size += size;
}

/* What the text would be if it ended after `size` bytes. */
typedef struct {
    const char *unread;
    size_t size;
    bool met_the_end;
    int32_t rows; /* of the puzzle; 0 if it is none */
} reading;

static ptrdiff_t read_typed(void *context, char *bytes, size_t size) {
    reading *r = context;
    const size_t part = size < r->size ? size : r->size;
    memcpy(bytes, r->unread, part);
    r->unread += part;
    r->size -= part;
    r->met_the_end |= part == 0;
    return (ptrdiff_t)part;
}

typedef toyshift_status grammar(toyshift_reader *, toyshift_reader *, toyshift_puzzle *);

static reading try_reading(const typing *t, size_t size, grammar *read) {
    reading r = {t->text, size};
    toyshift_reader *reader = toyshift_reader_new("", read_typed, &r, NULL);
    toyshift_puzzle puzzle;
    if (!reader || (t->symbols && toyshift_reader_set_symbols(reader, t->symbols) != TOYSHIFT_OK))
        r.met_the_end = true;
    else if (read(reader, NULL, &puzzle) == TOYSHIFT_OK)
        r.rows = puzzle.rows;
    toyshift_reader_free(reader);
    return r;
}

bool is_finished(typing *t) {
    if (!t->watched || t->size == 0 || t->text[t->size - 1] != '\n' ||
        typing_comes_within(PASTE_MILLISECONDS))
        return false;
    /* In a batch, boards must be parted, so half of a tall start is never taken for a target. */
    const reading now = try_reading(t, t->size, toyshift_read_next);
    if (now.rows == 0) /* finished if it has a fault, so that the typist hears of it */
        return !now.met_the_end && try_reading(t, t->size, toyshift_read_puzzle).rows == 0;
    /* Boards that lie side by side are whole after every row, but could take another. */
    size_t last_line = t->size - 1;
    while (last_line > 0 && t->text[last_line - 1] != '\n')
        last_line--;
    memcpy(t->text + t->size, t->text + last_line, t->size - last_line);
    return try_reading(t, 2 * t->size - last_line, toyshift_read_next).rows <= now.rows;
}
