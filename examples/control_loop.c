/* A control loop: one solver, reused for every shot, whose tweezer steps are played on a copy of
 * the board. It runs once in each mode, and prints the times of the first shot's first steps.
 *
 *   cc control_loop.c $(pkg-config --cflags --libs toyshift)
 */
#include <toyshift.h>

#include <stdbool.h>
#include <stdio.h>

enum { SIDE = 32, SHOTS = 50, PRINTED_STEPS = 2 };

/* In place of the deflectors: lifts the atoms on the crossings, and puts them down again. */
static void play_step(uint8_t cells[SIDE][SIDE], const toyshift_step *step) {
    uint8_t held[SIDE][SIDE];
    for (size_t i = 0; i < step->row_count; i++)
        for (size_t j = 0; j < step->col_count; j++) {
            uint8_t *cell = &cells[step->rows[i].from][step->cols[j].from];
            held[i][j] = *cell & TOYSHIFT_START;
            *cell ^= held[i][j];
        }
    for (size_t i = 0; i < step->row_count; i++)
        for (size_t j = 0; j < step->col_count; j++)
            cells[step->rows[i].to][step->cols[j].to] |= held[i][j];
}

/* In place of the waveform generator. A step's release is known only with the next step. */
static void print_times(const toyshift_solver *solver) {
    static const char *const names[] = {"pick-up", "move", "release"};
    size_t count = 0;
    const toyshift_action *actions = toyshift_step_actions(solver, &count);
    for (size_t i = 0; i < count && actions[i].step <= PRINTED_STEPS; i++)
        printf("  step %d: %-7s at %6.1f us, for %6.1f us\n", (int)actions[i].step,
               names[actions[i].type], actions[i].start, actions[i].duration);
}

static toyshift_status rearrange(toyshift_solver *solver, uint8_t cells[SIDE][SIDE], bool print) {
    const toyshift_puzzle puzzle = {SIDE, SIDE, (const uint8_t *)cells, NULL};
    toyshift_status status = toyshift_solve(solver, &puzzle);
    if (status != TOYSHIFT_OK || toyshift_solver_result(solver)->moves < 0)
        return status; /* with too few atoms there is nothing to play */
    status = toyshift_plan(solver, TOYSHIFT_TWEEZERS);
    while (status == TOYSHIFT_OK) {
        toyshift_step step;
        status = toyshift_next_step(solver, &step);
        if (status == TOYSHIFT_OK)
            play_step(cells, &step);
        if (print && (status == TOYSHIFT_OK || status == TOYSHIFT_END))
            print_times(solver);
    }
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}

/* Returns how many shots filled the target. */
static int run_shots(toyshift_solver *solver, const char *mode) {
    int filled = 0;
    double duration = 0, defects = 0;
    printf("%s\n", mode);
    for (uint64_t shot = 0; shot < SHOTS; shot++) {
        uint8_t cells[SIDE][SIDE];
        toyshift_generate("fill", SIDE, SIDE, shot, (uint8_t *)cells); /* in place of a camera */
        if (rearrange(solver, cells, shot == 0) != TOYSHIFT_OK) {
            fprintf(stderr, "%s\n", toyshift_solver_error(solver)->message);
            break;
        }
        int holes = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            holes += cells[i / SIDE][i % SIDE] == TOYSHIFT_TARGET;
        const toyshift_summary *plan = toyshift_plan_summary(solver);
        if (plan && holes == 0) {
            filled++;
            duration += plan->duration;
            defects += plan->expected_defects;
        }
    }
    if (filled > 0)
        printf("  %d of %d shots filled the target, in %.1f ms, with %.2f defects expected\n",
               filled, SHOTS, duration / filled / 1000, defects / filled);
    return filled;
}

int main(void) {
    static const struct {
        const char *name;
        toyshift_aim aim;
    } modes[] = {
        {"moves", TOYSHIFT_AIM_MOVES}, {"time", TOYSHIFT_AIM_TIME}, {"loss", TOYSHIFT_AIM_LOSS}};
    toyshift_solver *solver = toyshift_solver_new(NULL);
    int failed = !solver || toyshift_set_option(solver, TOYSHIFT_MAX_ROW_TONES, 24) ||
                 toyshift_set_option(solver, TOYSHIFT_MAX_COL_TONES, 16) ||
                 toyshift_set_real_option(solver, TOYSHIFT_HOP_TIME, 42.6) ||
                 toyshift_set_real_option(solver, TOYSHIFT_TRANSFER_LOSS, 0.0005);
    for (size_t i = 0; !failed && i < sizeof modes / sizeof *modes; i++)
        failed = toyshift_set_option(solver, TOYSHIFT_MINIMIZE, modes[i].aim) ||
                 run_shots(solver, modes[i].name) != SHOTS;
    toyshift_solver_free(solver);
    return failed;
}
