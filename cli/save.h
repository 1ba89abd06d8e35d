/* Saving a file safely, for the command and for the Python package.
 *
 * A regular file is written under a temporary name, and only takes its place once it is complete.
 * A device, a pipe or an open descriptor such as /dev/fd/3 is written where it stands. */
#ifndef CLI_SAVE_H
#define CLI_SAVE_H

#include <toyshift.h>

#include <stdbool.h>

typedef struct {
    int descriptor;
    int error;              /* the errno of the first failure, or 0 */
    char *path, *temporary; /* `temporary` is NULL unless a regular file is being replaced */
} saving;

/* Sets `error` if the file cannot be opened. Either way, end_saving must follow. */
void begin_saving(saving *file, const char *name);

/* A toyshift_write_fn, whose context is the `saving`. It does not buffer. */
int save_bytes(void *context, const char *bytes, size_t size);

/* The new file takes the old one's place only with `keep`, and if every write succeeded. Returns
 * `error`. */
int end_saving(saving *file, bool keep);

/* Finds the format that a file's extension names, which is text for one that names none. Returns
 * false if it names a format that toyshift does not write, such as .png. */
bool format_of_name(const char *name, toyshift_format *format);

#endif
