/* Moving AI maps, with a scenario of no agents. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t scenario[] = "version 1\n";
    check_scenario((stream){data, size, 5}, (stream){scenario, sizeof scenario - 1, SIZE_MAX});
    return 0;
}
