/* Standard output, or the file of -o. A regular file is written under a temporary name, and only
 * takes its place once it is complete. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "options.h"
#include "report.h"

typedef struct {
    const char *name;
    int descriptor;
    int error;              /* the errno of a failed write */
    char *path, *temporary; /* NULL unless a file is being replaced */
    bool unwanted;          /* there was nothing to write, so the old file is to stay */
} output;

output standard_output(void);

exit_code open_output(output *out, const options *o);

/* A toyshift_write_fn. It does not buffer. Failures are reported by close_output. */
int write_output(void *context, const char *bytes, size_t size);
void print_output(output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Keeps the file if `code` is ANSWERED or REJECTED, and every write succeeded. Returns the final
 * code. */
exit_code close_output(output *out, exit_code code);

#endif
