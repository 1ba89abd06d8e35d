/* Mobile Toys (HAOI2008, BZOJ 1054, Luogu P4289), by breadth-first search over positions.
 * It compiles as C89 or any later C, and as C++. */
#include <stdio.h>

enum { SIDE = 4, CELLS = SIDE * SIDE, POSITIONS = 1 << CELLS };

/* A position is a number: bit SIDE * row + col is set if that cell has a toy. */
static int seen[POSITIONS];  /* without this, the queue grows about tenfold with each move */
static int moves[POSITIONS]; /* the fewest from the start to each position that has been seen */
static int queue[POSITIONS], head, tail;

/* The space in " %c" skips any line ends, so \r\n and the blank line need no care. */
static int read_position(void) {
    int position = 0, cell;
    char digit;
    for (cell = 0; cell < CELLS; cell++)
        if (scanf(" %c", &digit) == 1 && digit == '1')
            position |= 1 << cell;
    return position;
}

/* Marking a position as it joins the queue, not as it leaves, lets it join only once. */
static void visit(int position, int distance) {
    if (seen[position])
        return;
    seen[position] = 1;
    moves[position] = distance;
    queue[tail++] = position;
}

/* If just one of two neighbouring cells has a toy, flipping both bits moves it to the other. */
static void try_move(int position, int cell, int neighbour) {
    if ((position >> cell & 1) != (position >> neighbour & 1))
        visit(position ^ (1 << cell) ^ (1 << neighbour), moves[position] + 1);
}

int main(void) {
    const int start = read_position();
    const int target = read_position();
    visit(start, 0);
    /* Positions leave the queue nearest first, so the first way to reach each is a shortest. */
    while (head < tail && !seen[target]) {
        const int position = queue[head++];
        int cell;
        for (cell = 0; cell < CELLS; cell++) {
            if (cell % SIDE < SIDE - 1) /* the end of a row is no neighbour of the next row */
                try_move(position, cell, cell + 1);
            if (cell / SIDE < SIDE - 1)
                try_move(position, cell, cell + SIDE);
        }
    }
    printf("%d\n", seen[target] ? moves[target] : -1);
    return 0;
}
