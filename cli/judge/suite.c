/* toyshift generate --suite: the judge's cases as files, for another judge to use. */
#include "../commands.h"
#include "../platform.h"
#include "cases.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes N.in, or N.out if there is an answer. A teacher's own cases may have the same names, so
 * no file is replaced. */
static exit_code write_file(const char *folder, uint64_t number, const test_case *c,
                            const int64_t *answer) {
    char path[LONGEST_MESSAGE];
    snprintf(path, sizeof path, "%s/%" PRIu64 ".%s", folder, number, answer ? "out" : "in");
    output file = {.name = path, .descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666)};
    file.error = file.descriptor < 0 ? errno : 0;
    if (file.error == EEXIST) {
        complain("%s is there already; --suite replaces no file, so name a new folder", path);
        return BAD_INPUT;
    }
    if (!file.error)
        use_binary(file.descriptor);
    const toyshift_puzzle puzzle = puzzle_of(c);
    if (answer)
        print_output(&file, "%" PRId64 "\n", *answer);
    else
        write_puzzle(&puzzle, c->ends, write_output, &file);
    return close_output(&file, ANSWERED);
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
    test_case c = new_case(&s);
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
    free(c.cells);
    return code;
}
