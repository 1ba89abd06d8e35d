/* New puzzles to play, in grades of difficulty. */
#ifndef GRADES_H
#define GRADES_H

#include "toyshift.h"

enum { MOST_DEALT_CELLS = 36 };

/* Makes the seed's puzzle of a grade, from 0 to 2, in `cells`. Greedy matching, which pairs the
 * nearest toy and target again and again, can find the fewest moves in the first two grades. In the
 * last it cannot, however it breaks ties. */
toyshift_status deal_puzzle(int grade, uint32_t seed, uint8_t cells[MOST_DEALT_CELLS],
                            toyshift_puzzle *puzzle);

#endif
