/* Answers a batch from standard input with one solver, and prints a JSON line for each puzzle with
 * the milliseconds spent reading, solving and planning.
 * Usage: time_toyshift [moves|paths|rounds|tweezers [fewest]] */
#include <toyshift.h>

#include <stdio.h>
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

static toyshift_status time_puzzle(toyshift_reader *reader, toyshift_solver *solver,
                                   toyshift_kind kind) {
    toyshift_puzzle puzzle;
    const double start = milliseconds();
    toyshift_status status = toyshift_read_next(reader, NULL, &puzzle);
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
    const toyshift_summary *plan = toyshift_plan_summary(solver);
    if (plan)
        printf(", \"steps\": %lld, \"travel\": %lld, \"carried\": %lld", (long long)plan->steps,
               (long long)plan->travel, (long long)plan->carried);
    puts("}");
    return TOYSHIFT_OK;
}

int main(int argc, char **argv) {
    toyshift_kind kind = argc > 1 ? TOYSHIFT_TWEEZERS : TOYSHIFT_NO_PLAN;
    while (kind && strcmp(argv[1], toyshift_kind_name(kind)) != 0)
        kind--;
    toyshift_reader *reader = toyshift_reader_new("<stdin>", read_input, stdin, NULL);
    toyshift_solver *solver = toyshift_solver_new(NULL);
    toyshift_status status = reader && solver
                                 ? toyshift_set_option(solver, TOYSHIFT_FEWEST_ROUNDS, argc > 2)
                                 : TOYSHIFT_NO_MEMORY;
    while (status == TOYSHIFT_OK)
        status = time_puzzle(reader, solver, kind);
    toyshift_solver_free(solver);
    toyshift_reader_free(reader);
    return status != TOYSHIFT_END;
}
