/* Programs for the judge to judge, in one file so that the tests compile once. The argument names
 * a mistake that people make, or another way to behave. With none, the program is right. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <process.h>
#endif

enum { SIDE = 4, CELLS = SIDE * SIDE, POSITIONS = 1 << CELLS, MEGABYTE = 1 << 20 };

static const char *behaviour = "";

static bool does(const char *name) {
    return strcmp(behaviour, name) == 0;
}

/* ---- Reading ---- */

static int read_position(void) {
    int position = 0;
    for (int row = 0; row < SIDE; row++) {
        char line[16] = "";
        if (does("counts-bytes")) {
            fread(line, 1, SIDE + 1, stdin);
        } else if (does("needs-newline")) {
            if (scanf("%15s", line) != 1 || feof(stdin))
                break;
        } else {
            scanf("%15s", line);
        }
        for (int col = 0; col < SIDE; col++)
            position |= (line[col] == '1') << (SIDE * row + col);
    }
    if (does("counts-bytes"))
        getchar();
    return position;
}

/* ---- Search ---- */

typedef struct {
    int position, depth, parent;
} node;

static node *queue;
static int head, tail, room;
static bool seen[POSITIONS];

static void push(node n, bool marking) {
    if (marking && seen[n.position])
        return;
    seen[n.position] = true;
    if (tail == room) {
        if (room >= 1 << 20 && does("no-visited-set-and-a-fixed-queue"))
            abort();
        room = room ? 2 * room : POSITIONS;
        node *larger = realloc(queue, (size_t)room * sizeof *queue);
        if (!larger)
            abort();
        queue = larger;
    }
    queue[tail++] = n;
}

/* The two cells of every move that the program believes in. */
static int list_pairs(int pairs[4 * CELLS], int frozen) {
    int count = 0;
    const bool loses_an_edge = does("misses-the-last-edge");
    for (int cell = 0; cell < CELLS - 1 - loses_an_edge; cell++) {
        if (cell % SIDE < SIDE - 1 || does("wraps-between-rows"))
            pairs[count++] = 3 << cell;
        if (cell + SIDE < CELLS)
            pairs[count++] = (1 | 1 << SIDE) << cell;
        if (cell + SIDE < CELLS && cell % SIDE < SIDE - 1 && does("moves-diagonally")) {
            pairs[count++] = (1 | 2 << SIDE) << cell;
            pairs[count++] = (2 | 1 << SIDE) << cell;
        }
    }
    for (int i = 0; i < count; i++)
        pairs[i] = pairs[i] & frozen ? 0 : pairs[i];
    return count;
}

/* Returns the target's place in the queue, or -1. */
static int search(int start, int target) {
    int pairs[4 * CELLS];
    const int count = list_pairs(pairs, does("freezes-placed-toys") ? start & target : 0);
    const bool marking = !strstr(behaviour, "no-visited-set"), depth_first = does("depth-first");
    const int deepest = does("gives-up-early") ? 18 : POSITIONS;
    push((node){start, 0, -1}, marking);
    if (start == target && !does("forgets-equal-boards"))
        return 0;
    while (head < tail) {
        const int index = depth_first ? --tail : head++;
        const node n = queue[index];
        for (int i = 0; i < count && n.depth < deepest; i++) {
            const int toys = n.position & pairs[i], before = tail;
            if (toys != 0 && toys != pairs[i])
                push((node){n.position ^ pairs[i], n.depth + 1, index}, marking);
            if (tail > before && queue[before].position == target)
                return before;
        }
    }
    return -1;
}

static void print_moves(int index) {
    int path[32], count = 0;
    for (; index > 0 && count < 32; index = queue[index].parent)
        path[count++] = index;
    for (int i = 0; i < count - does("plan-cut-short"); i++) {
        const node n = queue[path[does("plan-backwards") ? i : count - 1 - i]];
        const int before = queue[n.parent].position;
        const int from = __builtin_ctz((unsigned)(before & ~n.position));
        const int to = __builtin_ctz((unsigned)(n.position & ~before));
        const int base = does("plan-luogu");
        printf(base                  ? "%d%d%d%d\n"
               : does("plan-arrows") ? "%d,%d -> %d,%d\n"
                                     : "%d %d %d %d\n",
               from / SIDE + base, from % SIDE + base, to / SIDE + base, to % SIDE + base);
    }
}

/* ---- Greedy matching ---- */

static int toys[CELLS], targets[CELLS], toy_count;

static int distance(int toy, int target) {
    return abs(toys[toy] / SIDE - targets[target] / SIDE) +
           abs(toys[toy] % SIDE - targets[target] % SIDE);
}

static void swap(int *a, int *b) {
    const int kept = *a;
    *a = *b;
    *b = kept;
}

/* Afterwards toy i has target i. */
static void take_nearest(void) {
    for (int next = 0; next < toy_count; next++) {
        int toy = next, target = next;
        for (int i = next; i < (does("greedy-closest-pair") ? toy_count : next + 1); i++)
            for (int j = next; j < toy_count; j++)
                if (distance(i, j) < distance(toy, target) + does("greedy-last-of-equals")) {
                    toy = i;
                    target = j;
                }
        swap(&toys[next], &toys[toy]);
        swap(&targets[next], &targets[target]);
    }
}

static bool exchange_two(void) {
    for (int i = 0; i < toy_count; i++)
        for (int j = 0; j < i; j++)
            if (distance(i, j) + distance(j, i) < distance(i, i) + distance(j, j)) {
                swap(&targets[i], &targets[j]);
                return true;
            }
    return false;
}

static int match(int start, int target) {
    for (int cell = 0, target_count = 0; cell < CELLS; cell++) {
        if ((start & ~target) >> cell & 1)
            toys[toy_count++] = cell;
        if ((target & ~start) >> cell & 1)
            targets[target_count++] = cell;
    }
    if (!does("greedy-in-reading-order"))
        take_nearest();
    while (does("greedy-with-exchanges") && exchange_two()) {
    }
    int moves = 0;
    for (int i = 0; i < toy_count; i++)
        moves += distance(i, i);
    return moves;
}

/* Counts the toys that must cross each line between two rows or two columns. */
static int count_crossings(int start, int target) {
    static const int sides[] = {0xF, 0xFF, 0xFFF, 0x1111, 0x3333, 0x7777};
    int moves = 0;
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        moves += abs(__builtin_popcount((unsigned)(start & sides[i])) -
                     __builtin_popcount((unsigned)(target & sides[i])));
    return moves;
}

/* ---- Other ways to behave ---- */

static volatile char *memory;

static int recurse(int depth) {
    volatile char frame[1024] = {0};
    return depth == 0 ? 0 : recurse(depth - 1) + frame[depth % 1024];
}

static void misbehave(void) {
    for (volatile bool forever = does("spins"); forever;) {
    }
    while (does("floods"))
        puts("yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes yes");
    if (does("crashes"))
        *memory = 1; /* NOLINT(clang-analyzer-core.NullDereference) */
    const bool takes = strstr(behaviour, "takes-40-mb");
    if (does("reserves") || takes)
        memory = malloc((size_t)1024 * MEGABYTE);
    for (int i = 0; memory && takes && i < 40 * MEGABYTE; i += 1024)
        memory[i] = 1;
    if (strstr(behaviour, "sleeps"))
        sleep(200);
}

/* The child has the same second argument, by which a test can look for it. */
static bool start_sleeper(char **argv) {
#ifdef _WIN32
    return _spawnl(_P_NOWAIT, argv[0], "sleeper", "sleeps", argv[2], NULL) != -1;
#else
    const pid_t child = fork();
    if (child == 0)
        _exit(execl(argv[0], "sleeper", "sleeps", argv[2], NULL));
    return child > 0;
#endif
}

int main(int argc, char **argv) {
    behaviour = argc > 1 ? argv[1] : "";
    for (int i = 2; i < argc; i++)
        fprintf(stderr, "[%s]\n", argv[i]);
    if (does("leaves-a-child"))
        return !start_sleeper(argv) || puts("0") < 0;
    if (does("recurses-30-mb"))
        return printf("%d\n", recurse(30 * 1024)) < 0;
    misbehave();
    if (memory) /* these are judged on boards of one cell */
        return puts("0") < 0;
    if (does("uses-move-files")) {
        freopen("move.in", "r", stdin);
        freopen("move.out", "w", stdout);
    }
    const int start = read_position(), target = read_position();
    if (does("prints-the-boards-first"))
        printf("%d %d\n", start, target);
    if (does("counts-misplaced-toys"))
        return printf("%d\n", __builtin_popcount((unsigned)(start & ~target))) < 0;
    if (strstr(behaviour, "greedy")) {
        printf("%d\n", does("greedy-rows-and-columns-apart") ? count_crossings(start, target)
                                                             : match(start, target));
        return 0;
    }
    const int found = search(start, target);
    printf("%d\n", found < 0 ? -1 : queue[found].depth - does("forgets-the-last-move"));
    if (strstr(behaviour, "plan"))
        print_moves(found);
    return does("returns-1");
}
