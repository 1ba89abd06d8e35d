#include "base/isa.h"

#include "base/base.h"

#include <stdlib.h>
#include <string.h>

static const char *const names[] = {
    [TS_PORTABLE] = "portable", [TS_NEON] = "neon", [TS_AVX2] = "avx2", [TS_AVX512] = "avx512"};

/* The compiler's runtime asked the processor when the program began, so this costs only loads. */
static bool is_usable(ts_isa isa) {
    switch (isa) {
#ifdef TS_HAS_AVX512
    case TS_AVX512:
        return is_usable(TS_AVX2) && __builtin_cpu_supports("avx512f") &&
               __builtin_cpu_supports("avx512dq");
#endif
#ifdef TS_HAS_AVX2
    case TS_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2");
#endif
#ifdef TS_HAS_NEON
    case TS_NEON:
#endif
    case TS_PORTABLE:
        return true;
    default:
        return false;
    }
}

ts_isa ts_choose_isa(void) {
    const char *wanted = getenv("TOYSHIFT_KERNELS");
    ts_isa widest = TS_PORTABLE;
    for (ts_isa isa = TS_PORTABLE; isa <= TS_AVX512; isa++) {
        if (!is_usable(isa))
            continue;
        if (wanted && strcmp(wanted, names[isa]) == 0)
            return isa;
        widest = isa;
    }
    return widest;
}

const char *toyshift_kernels(void) {
    return names[ts_choose_isa()];
}
