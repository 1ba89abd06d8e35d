/* A process's descendants on POSIX systems, as far as the system shows them. Linux shows them all.
 * macOS shows a process's memory, and other systems nothing. */
#ifndef CLI_JUDGE_DESCENDANTS_H
#define CLI_JUDGE_DESCENDANTS_H

#include "process.h"

#include <sys/types.h>

/* What one process uses now. It is quick to find. */
usage usage_of(pid_t id);

/* What the caller's descendants use now. It takes a look at every process of the machine. */
usage usage_of_descendants(void);

/* Returns whether there were any. */
bool kill_descendants(void);

#endif
