/* What POSIX and Windows do differently with terminals, streams and the clock. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include "files.h"

#include <stdbool.h>

/* Makes the standard streams carry UTF-8 and bare line feeds. Returns false if the system has put
 * other characters in place of some in the arguments, which might then name another file. */
bool start_platform(void);

double seconds_now(void);
int core_count(void);

/* The columns of the terminal on standard output; 0 if there is none. */
int terminal_width(void);

/* Turns off any translation of line ends. */
void use_binary(int descriptor);

/* Whether a read is sure not to wait for another program. */
bool input_is_ready(int descriptor);

/* Whether standard input is a terminal, and whether more is typed at it so soon. */
bool input_is_typed(void);
bool typing_comes_within(int milliseconds);

/* What to press to end typed input. */
extern const char end_of_input_key[];

#endif
