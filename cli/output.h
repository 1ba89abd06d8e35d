/* Standard output, or the file of -o. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "options.h"
#include "report.h"
#include "save.h"

typedef struct {
    const char *name;
    saving file;
    bool unwanted; /* there was nothing to write, so the old file is to stay */
} output;

output standard_output(void);

/* Both report a failure, and close the output then. A fatal signal leaves no cut-off file. */
exit_code open_output(output *out, const options *o);
exit_code open_file(output *out, const char *path);

/* A toyshift_write_fn. It does not buffer. Failures are reported by close_output. */
int write_output(void *context, const char *bytes, size_t size);
void print_output(output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Keeps the file if `code` is ANSWERED or REJECTED, and every write succeeded. Returns the final
 * code. */
exit_code close_output(output *out, exit_code code);

#endif
