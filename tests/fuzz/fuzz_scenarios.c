/* Moving AI scenarios, on a small map. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t map[] = "height 3\nwidth 4\nmap\n..@.\n.T@.\n..@.\n";
    check_scenario((stream){map, sizeof map - 1, SIZE_MAX}, (stream){data, size, 5});
    return 0;
}
