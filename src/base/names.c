#include "base/base.h"

const char *toyshift_version(void) {
    return TOYSHIFT_VERSION;
}

const char *toyshift_kind_name(toyshift_kind kind) {
    static const char *const names[] = {NULL, "moves", "paths", "rounds", "tweezers"};
    return (size_t)kind < TS_COUNT(names) ? names[kind] : NULL;
}
