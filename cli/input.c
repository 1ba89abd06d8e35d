#include "input.h"

#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static ptrdiff_t read_input(void *context, char *bytes, size_t size) {
    input *in = context;
    if (in->before_waiting && !input_is_ready(in->descriptor) && !in->before_waiting(in->context))
        return -1;
    ptrdiff_t got = 0;
    do
        got = read(in->descriptor, bytes, (unsigned)size);
    while (got < 0 && errno == EINTR);
    in->error = got < 0 ? errno : 0;
    if (got == (ptrdiff_t)size)
        show_progress(NULL, "reading", 0);
    return got;
}

toyshift_status open_input(input *in, const char *path) {
    const bool standard = strcmp(path, "-") == 0;
    in->name = standard ? "<stdin>" : path;
    in->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY);
    if (in->descriptor < 0) {
        in->error = errno;
        return TOYSHIFT_IO;
    }
    use_binary(in->descriptor);
    in->reader = toyshift_reader_new(in->name, read_input, in, NULL);
    in->error = in->reader ? 0 : ENOMEM;
    return in->reader ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
}

void close_input(input *in) {
    if (in->descriptor > STDIN_FILENO)
        close(in->descriptor);
    toyshift_reader_free(in->reader);
    in->descriptor = -1;
    in->reader = NULL;
}

exit_code report_input(const input *in) {
    if (!in->error)
        return ANSWERED;
    complain("%s: %s", in->name, strerror(in->error));
    return in->error == EIO || in->error == ENOMEM ? MACHINE_FAILED : BAD_INPUT;
}

static toyshift_status open_next_file(feed *puzzles) {
    const options *o = puzzles->options;
    if (puzzles->opened == (o->file_count ? o->file_count : 1))
        return TOYSHIFT_END;
    close_input(&puzzles->first);
    if (o->file_count)
        return open_input(&puzzles->first, o->files[puzzles->opened++]);
    puzzles->opened++;
    const bool scenario = o->text[OPT_MAP] != NULL;
    toyshift_status status = open_input(&puzzles->first, o->text[scenario ? OPT_MAP : OPT_START]);
    return status ? status
                  : open_input(&puzzles->second, o->text[scenario ? OPT_SCEN : OPT_TARGET]);
}

static toyshift_status read_from_file(const feed *puzzles, toyshift_puzzle *puzzle) {
    const options *o = puzzles->options;
    toyshift_reader *first = puzzles->first.reader, *second = puzzles->second.reader;
    if (o->text[OPT_BATCH])
        return toyshift_read_next(first, second, puzzle);
    if (!o->text[OPT_MAP])
        return toyshift_read_puzzle(first, second, puzzle);
    const int64_t agents = o->text[OPT_AGENTS] ? (int64_t)o->number[OPT_AGENTS] : -1;
    return toyshift_read_scenario(first, second, agents, puzzle);
}

toyshift_status next_puzzle(feed *puzzles, toyshift_puzzle *puzzle) {
    const bool more_in_file = puzzles->options->text[OPT_BATCH] && puzzles->opened > 0;
    toyshift_status status = more_in_file ? read_from_file(puzzles, puzzle) : TOYSHIFT_END;
    while (status == TOYSHIFT_END) {
        status = open_next_file(puzzles);
        if (status != TOYSHIFT_OK)
            return status;
        status = read_from_file(puzzles, puzzle);
    }
    puzzles->given += status == TOYSHIFT_OK;
    return status;
}

exit_code report_feed(const feed *puzzles, toyshift_status status) {
    if (status == TOYSHIFT_OK || status == TOYSHIFT_END)
        return ANSWERED;
    if (puzzles->first.error || puzzles->second.error)
        return report_input(puzzles->first.error ? &puzzles->first : &puzzles->second);
    return report_failure(status, toyshift_reader_error(puzzles->first.reader), puzzles->first.name,
                          puzzles->options->text[OPT_BATCH] ? puzzles->given + 1 : 0);
}

void close_feed(feed *puzzles) {
    close_input(&puzzles->first);
    close_input(&puzzles->second);
}
