/* toyshift generate --suite: the judge's cases as files, for another judge to use. */
#include "../commands.h"
#include "../platform.h"
#include "cases.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A teacher's own cases may have the same names, so no file is replaced. One that already has
 * these bytes is passed over, so that a run that failed can be finished. */
static exit_code write_once(const char *path, const contents *text) {
    if (access(path, F_OK) == 0) {
        contents old;
        const bool same = read_file(path, &old) && old.size == text->size &&
                          memcmp(old.bytes, text->bytes, old.size) == 0;
        free(old.bytes);
        if (!same)
            complain("%s is there already; --suite replaces no file, so name a new folder", path);
        return same ? ANSWERED : BAD_INPUT;
    }
    output file;
    if (open_file(&file, path) != ANSWERED)
        return MACHINE_FAILED;
    write_output(&file, text->bytes, text->size);
    return close_output(&file, ANSWERED);
}

/* Writes N.in, or N.out if there is an answer. */
static exit_code write_file(const char *folder, uint64_t number, const test_case *c,
                            const int64_t *answer) {
    char name[32], line[32];
    snprintf(name, sizeof name, "%" PRIu64 ".%s", number, answer ? "out" : "in");
    contents text = {0};
    if (answer)
        append_bytes(&text, line, (size_t)snprintf(line, sizeof line, "%" PRId64 "\n", *answer));
    else
        write_case(c, append_bytes, &text);
    const exit_code code =
        text.incomplete ? report_no_memory() : write_once(path_in(folder, name).text, &text);
    free(text.bytes);
    return code;
}

exit_code run_suite(const options *o) {
    const char *folder = o->text[OPT_SUITE];
    suite s;
    if (!plan_suite(o, &s))
        return BAD_INPUT;
    if (!make_folder(folder) && errno != EEXIST) {
        complain("%s: %s", folder, strerror(errno));
        return MACHINE_FAILED;
    }
    test_case c = new_case(s.recipe.rows, s.recipe.cols);
    exit_code code = ANSWERED;
    for (uint64_t i = 0; i < s.count && code == ANSWERED; i++) {
        const toyshift_puzzle puzzle = puzzle_of(&c);
        int64_t answer = 0;
        if (!c.cells || !fill_case(&s, i, &c) ||
            toyshift_fewest_moves(&puzzle, &answer) != TOYSHIFT_OK)
            code = report_no_memory();
        if (code == ANSWERED)
            code = write_file(folder, i + 1, &c, NULL);
        if (code == ANSWERED)
            code = write_file(folder, i + 1, &c, &answer);
        show_progress(NULL, "generating", (double)i / (double)s.count);
    }
    free_case(&c);
    return code;
}
