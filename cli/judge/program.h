/* The program to be judged: a command that the user gives, or a source file that is built here. */
#ifndef CLI_JUDGE_PROGRAM_H
#define CLI_JUDGE_PROGRAM_H

#include "../options.h"
#include "../report.h"
#include "disk.h"

typedef struct {
    char *const *given; /* the user's words: the source alone, or a command */
    file_path scratch;  /* the judge's own folder */
    words run;          /* a command that runs it from any folder */

    /* A source is copied to the scratch folder under the name `copy`, and built there. */
    bool is_source;
    char copy[LONGEST_NAME + 1];
    words build; /* empty if the copy runs as it is */
    excerpt compiler_words;
    bool build_was_stopped; /* for taking too much time or memory */
} program;

/* Returns REJECTED if the source does not build, and reports any other failure. In every case,
 * close_program must follow. */
exit_code open_program(program *p, const options *o);
void close_program(program *p);

/* Reports that it could not be started, with advice for the usual slips. */
void refuse_program(const program *p, int error);

#endif
