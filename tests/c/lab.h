/* What the tests of tweezers share: the lab's options, verified plans and a second scorer. */
#ifndef TESTS_LAB_H
#define TESTS_LAB_H

#include "support.h"

enum { TOY = TOYSHIFT_START, TARGET = TOYSHIFT_TARGET, EITHER = TOYSHIFT_EITHER };

/* These set an option on both solvers. */
void set_both(void **state, toyshift_option option, int64_t value);
void set_figure(void **state, toyshift_option option, double value);

/* The counts of a plan of the solved puzzle, which a second solver has verified. */
toyshift_summary verified(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim);

toyshift_summary plan_for(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim);

/* The expected defects of a plan for loss, and else the duration. */
double measure_of(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim);

/* The puzzle with a lane between any two rows, and any two columns. */
toyshift_puzzle with_lanes(toyshift_puzzle puzzle);

/* Plays the plan on each cell's chance of a surviving toy. Every figure must have been set. */
void score_again(toyshift_solver *solver, const toyshift_puzzle *puzzle);

#endif
