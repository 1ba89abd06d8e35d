#include "base/base.h"

const char *toyshift_version(void) {
    return TOYSHIFT_VERSION;
}

const char *toyshift_status_name(toyshift_status status) {
    static const char *const names[] = {
        [TOYSHIFT_OK] = "ok",
        [TOYSHIFT_END] = "the end",
        [TOYSHIFT_INVALID] = "invalid input",
        [TOYSHIFT_TOO_LARGE] = "too large",
        [TOYSHIFT_NO_MEMORY] = "out of memory",
        [TOYSHIFT_CANCELLED] = "cancelled",
        [TOYSHIFT_IO] = "a read or write failed",
        [TOYSHIFT_INTERNAL] = "a self-check failed",
    };
    return (size_t)status < TS_COUNT(names) ? names[status] : "an unknown status";
}
