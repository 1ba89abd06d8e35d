#include "board/lab.h"

#include <float.h>

/* Newton's method from above, since sqrt is not in libc everywhere. `square` is above 0. */
static double square_root(double square) {
    double root = DBL_MAX, next = (square + 1) / 2;
    while (next < root) {
        root = next;
        next = (root + square / root) / 2;
    }
    return root;
}

/* The speed rises and falls at a constant rate, with a stretch at top speed if there is room. */
double ts_travel_time(const ts_lab *lab, double cells) {
    const double site = lab->site_time, hop = lab->hop_time;
    const double sites = lab->lanes ? cells / 2 : cells;
    if (hop == 0 || sites == 0)
        return site * sites;
    return hop * hop > 4 * site * site * sites ? hop * square_root(sites)
                                               : site * sites + hop * hop / (4 * site);
}

static double power_of(double base, int64_t exponent) {
    double product = 1;
    for (; exponent > 0; exponent /= 2) {
        product *= exponent % 2 ? base : 1;
        base *= base;
    }
    return product;
}

double ts_survives_tweezers(const ts_lab *lab, int64_t holds, int64_t cells) {
    return power_of((1 - lab->transfer_loss) * (1 - lab->transfer_loss), holds) *
           power_of(1 - lab->site_loss, lab->lanes ? cells / 2 : cells);
}

/* The C library's exp differs between machines in its last bit, and is not in libc everywhere. This
 * halves the exponent until a short series is exact, and squares the result back. */
double ts_survives_wait(const ts_lab *lab, double duration) {
    enum { TERMS = 14 };
    const double underflow = 750;
    double lives = duration / 1e6 / lab->lifetime, chance = 1;
    if (lives > underflow)
        return 0;
    int halvings = 0;
    for (; lives > 0.25; halvings++)
        lives /= 2;
    for (int term = TERMS; term > 0; term--)
        chance = 1 - chance * lives / term;
    while (halvings-- > 0)
        chance *= chance;
    return chance;
}

/* A wait of x lifetimes loses 1 - exp(-x), which is at least x / (1 + x). */
double ts_longest_wait(const ts_lab *lab, double chance) {
    return chance < 1 ? lab->lifetime * 1e6 * chance / (1 - chance) : DBL_MAX;
}

/* The cap keeps sums finite for any lifetime. */
static double weight_of(const ts_lab *lab, double survival, int32_t needs) {
    const double most = 1e12, time = (1 - survival) * lab->lifetime * 1e6 / ts_max(needs, 1);
    return time < most ? time : most;
}

ts_weights ts_weights_for_loss(const ts_lab *lab, int32_t needs) {
    const int32_t site = ts_cells_per_site(lab);
    return (ts_weights){weight_of(lab, ts_survives_tweezers(lab, 1, 0), needs),
                        weight_of(lab, ts_survives_tweezers(lab, 0, site), needs) / site};
}
