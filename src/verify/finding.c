#include "verify/finding.h"

#include <stdio.h>
#include <string.h>

void ts_finding_reset(ts_finding *finding) {
    finding->report = (toyshift_report){.verdict = TOYSHIFT_OPTIMAL};
    finding->at = (toyshift_cell){-1, -1};
    finding->message[0] = 0;
}

bool ts_find(ts_finding *finding, toyshift_verdict verdict, const char *format, ...) {
    static const char *const words[] = {"optimal",     "malformed", "illegal",         "incomplete",
                                        "wrong-count", "longer",    "bad-certificate", "legal",
                                        "slower",      "wrong-aim"};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    finding->report = (toyshift_report){verdict, words[verdict], finding->message};
    return false;
}

void ts_remark(ts_finding *finding, const char *format, ...) {
    const size_t used = strlen(finding->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->message + used, sizeof finding->message - used, format, arguments);
    va_end(arguments);
}

ts_place ts_spell_place(ts_notation notation, toyshift_cell cell) {
    const long long first = notation == TS_FROM_ONE;
    ts_place place;
    if (notation == TS_X_Y)
        snprintf(place.text, sizeof place.text, "(%d,%d)", cell.col, cell.row);
    else
        snprintf(place.text, sizeof place.text, "(%lld, %lld)", first + cell.row, first + cell.col);
    return place;
}
