/* A tempting and WRONG solution, for trying the judge: each toy takes the nearest free target. */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4, CELLS = SIDE * SIDE };

static void read_board(int board[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        char digit = 0;
        board[cell] = scanf(" %c", &digit) == 1 && digit == '1';
    }
}

static int distance(int a, int b) {
    return abs(a / SIDE - b / SIDE) + abs(a % SIDE - b % SIDE);
}

int main(void) {
    int start[CELLS], target[CELLS], moves = 0;
    read_board(start);
    read_board(target);
    for (int cell = 0; cell < CELLS; cell++)
        if (start[cell] && target[cell])
            start[cell] = target[cell] = 0;
    for (int toy = 0; toy < CELLS; toy++) {
        int nearest = -1;
        for (int cell = 0; cell < CELLS && start[toy]; cell++)
            if (target[cell] && (nearest < 0 || distance(toy, cell) < distance(toy, nearest)))
                nearest = cell;
        if (nearest >= 0) {
            moves += distance(toy, nearest);
            target[nearest] = 0;
        }
    }
    printf("%d\n", moves);
    return 0;
}
