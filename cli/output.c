#include "output.h"

#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const output *volatile unfinished;

static void remove_and_die(int number) {
    const output *out = unfinished;
    if (out) {
        close(out->descriptor); /* Windows cannot remove an open file */
        unlink(out->temporary);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_on_signals(const output *out) {
    static const int fatal[] = {
        SIGINT, SIGTERM,
#ifndef _WIN32
        SIGHUP, SIGQUIT, SIGPIPE,
#endif
    };
    unfinished = out;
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

/* The temporary file lies beside the real one, so that renaming it cannot cross file systems. */
static void open_temporary(output *out, const struct stat *old) {
    if (old && access(out->path, W_OK) != 0)
        return;
    const int folder = (int)(file_name(out->path) - out->path);
    const size_t size = (size_t)folder + 48;
    out->temporary = malloc(size);
    if (!out->temporary)
        return;
    out->descriptor = -1;
    for (int attempt = 0; out->descriptor < 0 && (attempt == 0 || errno == EEXIST); attempt++) {
        snprintf(out->temporary, size, "%.*s.toyshift-%ld-%d", folder, out->path, (long)getpid(),
                 attempt);
        remove_on_signals(out);
        out->descriptor = open(out->temporary, O_WRONLY | O_CREAT | O_EXCL, old ? 0600 : 0666);
    }
    if (out->descriptor >= 0 && old)
        copy_ownership(out->descriptor, old);
}

/* `old` is NULL unless a regular file is there. */
static void open_named(output *out, const struct stat *old) {
    out->path = resolved_path(out->name);
    if (!out->path || open_by_descriptor(out->path, &out->descriptor))
        return;
    if (is_special_file(out->name))
        out->descriptor = open(out->name, O_WRONLY);
    else
        open_temporary(out, old);
}

output standard_output(void) {
    return (output){.name = "<stdout>", .descriptor = STDOUT_FILENO};
}

exit_code open_output(output *out, const options *o) {
    const char *path = o->text[OPT_OUTPUT];
    *out = standard_output();
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is then a failed write like any other */
#endif
    struct stat status;
    const bool named = path && strcmp(path, "-") != 0;
    const bool regular = named && !is_special_file(path) && stat(path, &status) == 0;
    if (regular && is_an_input(o, path)) {
        complain("%s: the output would replace an input", path);
        return BAD_INPUT;
    }
    if (named && !is_same_file(STDOUT_FILENO, path)) {
        *out = (output){.name = path, .descriptor = -1};
        open_named(out, regular ? &status : NULL);
    }
    if (out->descriptor < 0) {
        out->error = errno;
        return close_output(out, MACHINE_FAILED);
    }
    use_binary(out->descriptor);
    return ANSWERED;
}

int write_output(void *context, const char *bytes, size_t size) {
    output *out = context;
    if (out->descriptor == STDOUT_FILENO && isatty(STDOUT_FILENO))
        clear_progress();
    while (size > 0 && !out->error) {
        const ptrdiff_t written = write_some(out->descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            out->error = errno;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return out->error;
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
    const bool replacing = out->temporary && out->descriptor >= 0;
    const bool complete = (code == ANSWERED || code == REJECTED) && !out->unwanted;
    if (replacing && complete && !out->error) {
        if (!commit_file(out->descriptor, out->temporary, out->path))
            out->error = errno;
    } else if (out->descriptor > STDERR_FILENO && close(out->descriptor) != 0 && !out->error) {
        out->error = errno;
    }
    if (replacing && (!complete || out->error))
        unlink(out->temporary);
    unfinished = NULL;
    free(out->temporary);
    free(out->path);
    clear_progress();
    if (out->error && out->error != EPIPE)
        complain("%s: %s", out->name, strerror(out->error));
    return out->error ? MACHINE_FAILED : code;
}
