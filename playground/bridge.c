#include "bridge.h"

#include "grades.h"
#include "pairing.h"

#include <string.h>

static toyshift_solver *solver;

static bool refuse(const char *message) {
    host_failure(NULL, 0, 0, message, NULL, NULL);
    return false;
}

static bool report(toyshift_status status, const toyshift_error *error) {
    if (status != TOYSHIFT_OK)
        host_failure(error->file, (double)error->line, (double)error->column, error->message,
                     error->hint.option, error->hint.text);
    return status == TOYSHIFT_OK;
}

/* ---- Puzzles ---- */

static bool name_symbols(toyshift_reader *reader, const char *symbols) {
    return !reader || !symbols ||
           report(toyshift_reader_set_symbols(reader, symbols), toyshift_reader_error(reader));
}

static bool read_puzzle(toyshift_reader *first, toyshift_reader *second, bool scenario,
                        int32_t agents) {
    toyshift_puzzle puzzle;
    const toyshift_status status = scenario ? toyshift_read_scenario(first, second, agents, &puzzle)
                                            : toyshift_read_puzzle(first, second, &puzzle);
    const toyshift_error *warning = toyshift_reader_warning(first);
    if (warning)
        host_warning(warning->file, (double)warning->line, warning->message);
    if (status == TOYSHIFT_OK)
        host_puzzle(puzzle.rows, puzzle.cols, puzzle.cells, puzzle.toys);
    return report(status, toyshift_reader_error(first));
}

bool bridge_read(const char *first_name, const char *first, size_t first_size,
                 const char *second_name, const char *second, size_t second_size, bool scenario,
                 int32_t agents, const char *symbols) {
    toyshift_reader *one = toyshift_reader_from_memory(first_name, first, first_size, NULL);
    toyshift_reader *other =
        second_name ? toyshift_reader_from_memory(second_name, second, second_size, NULL) : NULL;
    const bool done = !one || (second_name && !other)
                          ? refuse(toyshift_status_name(TOYSHIFT_NO_MEMORY))
                          : name_symbols(one, symbols) && name_symbols(other, symbols) &&
                                read_puzzle(one, other, scenario, agents);
    toyshift_reader_free(one);
    toyshift_reader_free(other);
    return done;
}

bool bridge_deal(int grade, uint32_t seed) {
    uint8_t cells[MOST_DEALT_CELLS];
    toyshift_puzzle puzzle;
    const toyshift_status status = deal_puzzle(grade, seed, cells, &puzzle);
    if (status != TOYSHIFT_OK)
        return refuse(toyshift_status_name(status));
    host_puzzle(puzzle.rows, puzzle.cols, cells, NULL);
    return true;
}

void bridge_pair(int32_t rows, int32_t cols, const uint8_t *cells) {
    const toyshift_puzzle puzzle = {rows, cols, cells};
    strays s;
    int64_t moves = 0;
    if (!find_strays(&puzzle, &s) || toyshift_fewest_moves(&puzzle, &moves) != TOYSHIFT_OK ||
        moves < 0)
        return;
    const pairing greedy = pair_greedily(&s), best = pair_best(&s, &greedy);
    for (int toy = 0; greedy.cost > moves && toy < s.count; toy++) {
        int32_t greedy_route[MOST_PAIRED_CELLS], best_route[MOST_PAIRED_CELLS];
        const int greedy_count = trace_route(&s, toy, greedy.target_of[toy], greedy_route);
        const int best_count = trace_route(&s, toy, best.target_of[toy], best_route);
        host_pair(greedy_route, greedy_count, best_route, best_count);
    }
}

/* ---- Solving ---- */

static int show_progress(void *context, const char *phase, double fraction) {
    (void)context;
    host_progress(phase, fraction);
    return 0;
}

bool bridge_begin(void) {
    toyshift_solver_free(solver);
    solver = toyshift_solver_new(NULL);
    if (!solver)
        return refuse(toyshift_status_name(TOYSHIFT_NO_MEMORY));
    toyshift_set_progress(solver, show_progress, NULL);
    return true;
}

/* The place of a word in a list such as "a|b", or -1. */
static int place_of(const char *word, const char *list) {
    for (int place = 0; *list; place++) {
        const size_t length = strcspn(list, "|");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return place;
        list += length + (list[length] == '|');
    }
    return -1;
}

static bool is_whole(double number) {
    const double most_exact = 0x1p53;
    return number >= -most_exact && number <= most_exact && number == (double)(int64_t)number;
}

bool bridge_set(const char *name, const char *word, double number) {
    toyshift_option option = 0;
    const toyshift_option_info *info = NULL;
    while ((info = toyshift_describe_option(option)) && strcmp(info->name, name) != 0)
        option++;
    if (!info)
        return refuse("an option is not known");
    if (info->type == TOYSHIFT_CHOICE) {
        const int place = place_of(word, info->value);
        if (place < 0)
            return refuse("an option has a value that is not among its choices");
        number = (double)(info->least + place);
    }
    return report(is_whole(number) ? toyshift_set_option(solver, option, (int64_t)number)
                                   : toyshift_set_real_option(solver, option, number),
                  toyshift_solver_error(solver));
}

bool bridge_solve(int32_t rows, int32_t cols, const uint8_t *cells, const toyshift_cell *toys) {
    const toyshift_puzzle puzzle = {rows, cols, cells, toys};
    if (!report(toyshift_solve(solver, &puzzle), toyshift_solver_error(solver)))
        return false;
    const toyshift_result *result = toyshift_solver_result(solver);
    size_t count = 0;
    const int32_t *depths = toyshift_search_depths(solver, &count);
    host_answer((double)result->moves, result->hint.option, result->hint.text, depths, count);
    return true;
}

/* ---- Writing ---- */

static int write_bytes(void *context, const char *bytes, size_t size) {
    (void)context;
    host_write(bytes, size);
    return 0;
}

bool bridge_write(const char *format_name, const char *kind_name) {
    toyshift_format format = 0;
    const toyshift_format_info *info = NULL;
    while ((info = toyshift_describe_format(format)) && strcmp(info->name, format_name) != 0)
        format++;
    toyshift_kind kind = *kind_name ? TOYSHIFT_MOVES : toyshift_implied_kind(solver, format);
    while (*kind_name && toyshift_kind_name(kind) &&
           strcmp(toyshift_kind_name(kind), kind_name) != 0)
        kind++;
    /* Past the last format or kind, the library gives the refusal. */
    return report(toyshift_write(solver, format, kind, NULL, write_bytes, NULL),
                  toyshift_solver_error(solver));
}
