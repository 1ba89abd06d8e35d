/* Runs a fuzz target on saved cases, without libFuzzer. */
#include "harness.h"

int main(int argc, char **argv) {
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        static uint8_t data[1 << 16];
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file);
        const size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
    }
    return 0;
}
