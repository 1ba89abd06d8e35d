/* Standard error: messages, and the progress line. Safe on any thread. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <toyshift.h>

#include <stdbool.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

typedef enum { ANSWERED = 0, REJECTED = 1, BAD_INPUT = 2, MACHINE_FAILED = 3 } exit_code;

enum { LONGEST_MESSAGE = 4096 + 512 };

/* Prints "toyshift: " and one line. Returns false, for the convenience of checks. */
bool complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints text that already has its line ends. */
void print_notes(const char *text, size_t size);

/* Keeps a file's name from sending commands to the terminal. */
void defuse(char *text);

/* A hint as it follows a message, from its semicolon on; empty if there is none. */
typedef struct {
    char text[256];
} spelled_hint;

spelled_hint spell_hint(toyshift_hint hint);

/* Reports a failure of the library. `file` stands in where the error names none, and `puzzle` is
 * the number in a batch, or 0. */
exit_code report_failure(toyshift_status status, const toyshift_error *error, const char *file,
                         int64_t puzzle);
exit_code report_no_memory(void);

/* From so many seconds after this call, progress shows if standard error is a terminal. */
void start_progress(double delay);
void clear_progress(void);

/* A toyshift_progress_fn. A fraction of 0 is not shown. */
int show_progress(void *context, const char *phase, double fraction);

/* The same, with a remark after it. */
void show_progress_and(const char *phase, double fraction, const char *remark);

#endif
