/* Runs another program once, with no shell, and stops it if it passes a limit. This is no sandbox:
 * the program can do whatever its user can. */
#ifndef CLI_JUDGE_PROCESS_H
#define CLI_JUDGE_PROCESS_H

#include "disk.h"

/* What a program and its descendants use, or may use. */
typedef struct {
    double cpu_seconds, wall_seconds;
    int64_t memory_bytes; /* resident; address space that is only reserved does not count */
    int64_t output_bytes; /* the largest of its two output streams and the files in its folder */
} usage;

typedef struct {
    char *const *arguments; /* the program first, and NULL last */
    const char *folder;     /* one of its own to run in, or NULL for the user's */
    int streams[3];         /* scratch files for standard input, output and error */
    usage limit;
    const char *phase; /* for the progress line */
} process;

typedef struct {
    int start_error; /* an errno if the program could not be started; the rest is then 0 */
    bool stopped;    /* for passing a limit */
    int exit_code;
    char crash[64]; /* what ended it, such as "Segmentation fault"; empty if it exited */
    usage used;
} outcome;

/* Nothing that the program starts outlives the call, or this process. Returns false, with errno
 * set, if the system fails. */
bool run_process(const process *p, outcome *result);

/* An empty file that is gone once it is closed; or -1, with errno set. */
int open_scratch_file(void);

/* An empty folder for this user alone, of which there is one at a time. It is removed when it is
 * closed, or if the judge is interrupted. On failure the path is empty, and errno is set. */
bool open_scratch_folder(file_path *folder);
void close_scratch_folder(const file_path *folder);

/* ---- Shared by the two systems ---- */

enum { SAMPLE_MILLISECONDS = 10 }; /* how often a running program is measured */

/* Takes a sample of CPU time and memory into the peak, and measures the rest. */
void raise_usage(usage *peak, usage now, const process *p, double start);
bool exceeds(usage used, usage limit);

#endif
