/* Answers a batch from standard input with one solver, and prints a JSON line for each puzzle with
 * the milliseconds spent reading, solving and planning, the plan's counts and the solver's
 * counters. Usage: time_toyshift [KIND [OPTION=NUMBER...]], as in `rounds minimize=2 deadline=9` */
#include <toyshift.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static ptrdiff_t read_input(void *file, char *bytes, size_t size) {
    return (ptrdiff_t)fread(bytes, 1, size, file);
}

static toyshift_status make_plan(toyshift_solver *solver, toyshift_kind kind) {
    toyshift_status status = kind ? toyshift_plan(solver, kind) : TOYSHIFT_END;
    for (toyshift_step step; status == TOYSHIFT_OK;)
        status = toyshift_next_step(solver, &step);
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}

static void print_counts(const toyshift_solver *solver) {
    const toyshift_summary *plan = toyshift_plan_summary(solver);
    if (plan)
        printf(", \"plan_moves\": %lld, \"steps\": %lld, \"travel\": %lld, \"carried\": %lld, "
               "\"picked_up\": %lld, \"sum_of_costs\": %lld, \"transfers\": %lld, "
               "\"duration\": %f, \"expected_defects\": %f",
               (long long)plan->moves, (long long)plan->steps, (long long)plan->travel,
               (long long)plan->carried, (long long)plan->picked_up, (long long)plan->sum_of_costs,
               (long long)plan->transfers, plan->duration, plan->expected_defects);
    int64_t value = 0;
    const char *name = NULL;
    for (size_t i = 0; (name = toyshift_counter(solver, i, &value)); i++)
        printf(", \"%s\": %lld", name, (long long)value);
}

/* Of `traps=FILE`, or NULL. With `traps=used`, only the cells with a toy or a target are traps. */
static const uint8_t *trap_mask;
static size_t trap_cells;
static int only_used;

static toyshift_status read_traps(const char *path) {
    FILE *file = fopen(path, "rb");
    toyshift_reader *reader = file ? toyshift_reader_new(path, read_input, file, NULL) : NULL;
    toyshift_puzzle mask;
    if (!reader || toyshift_read_traps(reader, &mask) != TOYSHIFT_OK)
        exit(1);
    trap_mask = mask.cells; /* the reader is kept */
    trap_cells = (size_t)mask.rows * (size_t)mask.cols;
    return fclose(file) ? TOYSHIFT_IO : TOYSHIFT_OK;
}

static toyshift_status apply_traps(toyshift_puzzle *puzzle) {
    static uint8_t cells[TOYSHIFT_MAX_CELLS];
    const size_t size = (size_t)puzzle->rows * (size_t)puzzle->cols;
    if (trap_mask && size != trap_cells)
        return TOYSHIFT_INVALID;
    for (size_t i = 0; i < size; i++) {
        cells[i] = puzzle->cells[i] | (trap_mask ? trap_mask[i] : 0);
        if (only_used && !(cells[i] & (TOYSHIFT_START | TOYSHIFT_TARGET | TOYSHIFT_WALL)))
            cells[i] = TOYSHIFT_NO_TRAP;
    }
    puzzle->cells = cells;
    return TOYSHIFT_OK;
}

static toyshift_status set_option(toyshift_solver *solver, const char *setting) {
    if (strcmp(setting, "traps=used") == 0) {
        only_used = 1;
        return TOYSHIFT_OK;
    }
    if (strncmp(setting, "traps=", 6) == 0)
        return read_traps(setting + 6);
    const size_t length = strcspn(setting, "=");
    const toyshift_option_info *info = NULL;
    for (toyshift_option option = 0; setting[length] && (info = toyshift_describe_option(option));
         option++)
        if (strlen(info->name) == length && strncmp(info->name, setting, length) == 0) {
            const double value = strtod(setting + length + 1, NULL);
            return info->type >= TOYSHIFT_REAL
                       ? toyshift_set_real_option(solver, option, value)
                       : toyshift_set_option(solver, option, (int64_t)value);
        }
    return TOYSHIFT_INVALID;
}

static toyshift_status time_puzzle(toyshift_reader *reader, toyshift_solver *solver,
                                   toyshift_kind kind) {
    toyshift_puzzle puzzle;
    const double start = milliseconds();
    toyshift_status status = toyshift_read_next(reader, NULL, &puzzle);
    status = status || !(trap_mask || only_used) ? status : apply_traps(&puzzle);
    const double read = milliseconds();
    status = status ? status : toyshift_solve(solver, &puzzle);
    const double solved = milliseconds();
    status = status ? status : make_plan(solver, kind);
    const double planned = milliseconds();
    if (status != TOYSHIFT_OK)
        return status;
    printf("{\"moves\": %lld, \"read\": %.6f, \"solve\": %.6f, \"plan\": %.6f",
           (long long)toyshift_solver_result(solver)->moves, read - start, solved - read,
           planned - solved);
    print_counts(solver);
    puts("}");
    return TOYSHIFT_OK;
}

int main(int argc, char **argv) {
    toyshift_kind kind = argc > 1 ? TOYSHIFT_TWEEZERS : TOYSHIFT_NO_PLAN;
    while (kind && strcmp(argv[1], toyshift_kind_name(kind)) != 0)
        kind--;
    toyshift_reader *reader = toyshift_reader_new("<stdin>", read_input, stdin, NULL);
    toyshift_solver *solver = toyshift_solver_new(NULL);
    toyshift_status status = reader && solver ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
    for (int i = 2; i < argc && status == TOYSHIFT_OK; i++)
        status = set_option(solver, argv[i]);
    while (status == TOYSHIFT_OK)
        status = time_puzzle(reader, solver, kind);
    toyshift_solver_free(solver);
    toyshift_reader_free(reader);
    return status != TOYSHIFT_END;
}
