#include "output.h"

#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const saving *volatile unfinished;

static void remove_and_die(int number) {
    const saving *file = unfinished;
    if (file && file->temporary && file->descriptor >= 0) {
        close(file->descriptor); /* Windows cannot remove an open file */
        unlink(file->temporary);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_on_signals(const saving *file) {
    static const int fatal[] = {
        SIGINT, SIGTERM,
#ifndef _WIN32
        SIGHUP, SIGQUIT, SIGPIPE,
#endif
    };
    unfinished = file;
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        if (signal(fatal[i], remove_and_die) == SIG_IGN)
            signal(fatal[i], SIG_IGN);
}

static bool is_output(const char *input, const char *path) {
    if (!input || strcmp(input, "-") == 0)
        return input && is_same_file(STDIN_FILENO, path);
    if (is_special_file(input))
        return false;
    const int descriptor = open(input, O_RDONLY);
    const bool same = descriptor >= 0 && is_same_file(descriptor, path);
    if (descriptor >= 0)
        close(descriptor);
    return same;
}

static bool is_an_input(const options *o, const char *path) {
    bool found = is_output(o->plan_file, path);
    for (option_id id = OPT_START; id <= OPT_SCEN; id++)
        found |= is_output(o->text[id], path);
    for (int i = 0; i < o->file_count; i++)
        found |= is_output(o->files[i], path);
    return found;
}

output standard_output(void) {
    return (output){"<stdout>", {STDOUT_FILENO}};
}

exit_code open_file(output *out, const char *path) {
    *out = (output){.name = path};
    remove_on_signals(&out->file);
    begin_saving(&out->file, path);
    return out->file.error ? close_output(out, MACHINE_FAILED) : ANSWERED;
}

exit_code open_output(output *out, const options *o) {
    const char *path = o->text[OPT_OUTPUT];
    *out = standard_output();
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is then a failed write like any other */
#endif
    if (!path || strcmp(path, "-") == 0)
        return ANSWERED;
    /* Asked first, since opening an input could bring a name such as /dev/fd/3 into being. */
    const bool regular = access(path, F_OK) == 0 && !is_special_file(path);
    if (regular && is_an_input(o, path)) {
        complain("%s: the output would replace an input", path);
        return BAD_INPUT;
    }
    return open_file(out, path);
}

int write_output(void *context, const char *bytes, size_t size) {
    output *out = context;
    if (out->file.descriptor == STDOUT_FILENO && isatty(STDOUT_FILENO))
        clear_progress();
    return save_bytes(&out->file, bytes, size);
}

void print_output(output *out, const char *format, ...) {
    char text[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_output(out, text, strlen(text));
}

exit_code close_output(output *out, exit_code code) {
    const bool complete = (code == ANSWERED || code == REJECTED) && !out->unwanted;
    const int error = end_saving(&out->file, complete);
    if (unfinished == &out->file)
        unfinished = NULL;
    clear_progress();
    if (error && error != EPIPE)
        complain("%s: %s", out->name, strerror(error));
    return error ? MACHINE_FAILED : code;
}
