#include "report.h"

#include "platform.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double started, first_update, next_update;
static int shown; /* characters of progress on the terminal */

static void erase_progress(void) {
    if (shown)
        fprintf(stderr, "\r%*s\r", shown, "");
    shown = 0;
}

void start_progress(double delay) {
    started = seconds_now();
    first_update = next_update = started + delay;
}

void clear_progress(void) {
    pthread_mutex_lock(&lock);
    erase_progress();
    pthread_mutex_unlock(&lock);
}

void show_progress_and(const char *phase, double fraction, const char *remark) {
    const double now = seconds_now();
    if (now < first_update || pthread_mutex_trylock(&lock) != 0)
        return;
    if (now >= next_update) {
        next_update = now + 0.1;
        char share[16] = "", line[256];
        if (fraction > 0)
            snprintf(share, sizeof share, " %.0f%%", 100 * fraction);
        snprintf(line, sizeof line, "toyshift: %s%s (%.0f s)%s", phase, share, now - started,
                 remark);
        if (isatty(STDERR_FILENO)) {
            erase_progress();
            shown = fprintf(stderr, "%.79s", line); /* a line that wraps cannot be erased */
        }
    }
    pthread_mutex_unlock(&lock);
}

int show_progress(void *context, const char *phase, double fraction) {
    (void)context;
    show_progress_and(phase, fraction, "");
    return 0;
}

void print_notes(const char *text, size_t size) {
    pthread_mutex_lock(&lock);
    erase_progress();
    fwrite(text, 1, size, stderr);
    pthread_mutex_unlock(&lock);
}

void defuse(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7f)
            *text = '?';
}

bool complain(const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    defuse(message);
    clear_progress();
    fprintf(stderr, "toyshift: %s\n", message);
    return false;
}

spelled_hint spell_hint(toyshift_hint hint) {
    spelled_hint spelled = {""};
    if (hint.option)
        snprintf(spelled.text, sizeof spelled.text, "; --%s %s", hint.option, hint.text);
    else if (hint.text)
        snprintf(spelled.text, sizeof spelled.text, "; %s", hint.text);
    return spelled;
}

exit_code report_failure(toyshift_status status, const toyshift_error *error, const char *file,
                         int64_t puzzle) {
    char line[32] = "", column[32] = "", number[40] = "";
    if (error->line)
        snprintf(line, sizeof line, ":%" PRId64, error->line);
    if (error->column)
        snprintf(column, sizeof column, ":%" PRId64, error->column);
    if (puzzle)
        snprintf(number, sizeof number, "puzzle %" PRId64 ": ", puzzle);
    complain("%s%s%s: %s%s%s", error->file ? error->file : file, line, column, number,
             error->message, spell_hint(error->hint).text);
    return status == TOYSHIFT_INVALID || status == TOYSHIFT_TOO_LARGE ? BAD_INPUT : MACHINE_FAILED;
}

exit_code report_no_memory(void) {
    complain("out of memory");
    return MACHINE_FAILED;
}
