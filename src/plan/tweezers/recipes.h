/* The table of recipes, each of which is a way to plan tweezer steps. */
#ifndef TS_RECIPES_H
#define TS_RECIPES_H

#include "plan/tweezers/parts.h"

typedef enum {
    TS_REGULAR,  /* has the fewest moves, or fails; tried along both axes */
    TS_SWEEPS,   /* has the fewest moves, and can be made as it is handed out; see shortest.h */
    TS_TRIPS,    /* the same, one toy at a time */
    TS_MARCH,    /* sweeps with a short reach, so that toys keep in step and share their holds */
    TS_HEURISTIC /* whatever its parts leave undone is fetched */
} ts_family;

/* Where a heuristic is tried, besides along the rows of the lattice. */
enum {
    TS_BOTH_AXES = 1,
    TS_UNLIKE_AXES = 2, /* along both, unless they look alike */
    TS_OFF_LATTICE = 4, /* on all the traps too */
    TS_IN_MAZES = 8     /* even if the walls outnumber the toys by more than a row and a column */
};

typedef struct {
    int wins; /* the counter, which gives the recipe its name */
    ts_family family;
    unsigned tried;
    double (*estimate)(ts_scratch *scratch, const ts_view *view); /* NULL for none above 0 */
    ts_part *parts[4];
} ts_recipe;

enum { TS_RECIPE_COUNT = 10 };

/* Bit k of the limit RECIPES is the switch of row k. */
extern const ts_recipe ts_recipes[TS_RECIPE_COUNT];

#endif
