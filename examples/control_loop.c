/* A control loop: one solver, reused for every shot, whose paths are played on a copy of the board.
 *
 *   cc control_loop.c $(pkg-config --cflags --libs toyshift)
 */
#include <toyshift.h>

#include <stdio.h>

enum { SIDE = 16, SHOTS = 100 };

/* Real hardware would follow the corners; only the two ends matter here. */
static void play_path(uint8_t *cells, const toyshift_step *path) {
    const toyshift_cell from = path->cells[0], to = path->cells[path->cell_count - 1];
    cells[from.row * SIDE + from.col] ^= TOYSHIFT_START;
    cells[to.row * SIDE + to.col] ^= TOYSHIFT_START;
}

static toyshift_status rearrange(toyshift_solver *solver, uint8_t *cells) {
    const toyshift_puzzle puzzle = {SIDE, SIDE, cells, NULL};
    toyshift_status status = toyshift_solve(solver, &puzzle);
    if (status != TOYSHIFT_OK || toyshift_solver_result(solver)->moves < 0)
        return status; /* with too few toys there is nothing to play */
    status = toyshift_plan(solver, TOYSHIFT_PATHS);
    for (toyshift_step path; !status && !(status = toyshift_next_step(solver, &path));)
        play_path(cells, &path);
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}

int main(void) {
    toyshift_solver *solver = toyshift_solver_new(NULL);
    if (!solver)
        return 1;
    int filled = 0;
    for (uint64_t shot = 0; shot < SHOTS; shot++) {
        uint8_t cells[SIDE * SIDE];
        toyshift_generate("fill", SIDE, SIDE, shot, cells); /* in place of a camera */
        if (rearrange(solver, cells) != TOYSHIFT_OK) {
            fprintf(stderr, "%s\n", toyshift_solver_error(solver)->message);
            break;
        }
        int holes = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            holes += cells[i] == TOYSHIFT_TARGET;
        filled += holes == 0;
    }
    toyshift_solver_free(solver);
    printf("%d of %d shots filled the target\n", filled, SHOTS);
    return filled != SHOTS;
}
