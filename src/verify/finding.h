/* A verdict and its message. */
#ifndef TS_FINDING_H
#define TS_FINDING_H

#include "board/plan.h"

typedef struct {
    toyshift_report report; /* TOYSHIFT_OPTIMAL until a fault is found */
    toyshift_cell at;       /* where an illegal step goes wrong; it may be off the board */
    char message[2 * TS_MESSAGE_SIZE];
} ts_finding;

void ts_finding_reset(ts_finding *finding);

static inline bool ts_faultless(const ts_finding *finding) {
    return finding->report.verdict == TOYSHIFT_OPTIMAL;
}

/* Gives a verdict. Returns false, for the convenience of checks. */
bool ts_find(ts_finding *finding, toyshift_verdict verdict, const char *format, ...)
    TS_PRINTF(3, 4);

/* Adds to the message. */
void ts_remark(ts_finding *finding, const char *format, ...) TS_PRINTF(2, 3);

typedef struct {
    char text[32];
} ts_place;

/* A cell as the plan's source would write it, in brackets. */
ts_place ts_spell_place(ts_notation notation, toyshift_cell cell);

#endif
