/* Which aims go with which kinds. */
#include "board/plan.h"

toyshift_status ts_check_aim(ts_env *env, toyshift_kind kind, ts_aim aim, bool masked) {
    const ts_kind *traits = ts_kind_of(kind);
    const bool tones = traits->shape == TS_TONES;
    const char *problem = NULL;
    if (aim.minimize == TOYSHIFT_AIM_LOSS && !tones)
        problem = "cannot minimize loss; that takes tweezers";
    else if (aim.minimize == TOYSHIFT_AIM_TIME && !tones && !traits->in_rounds)
        problem = "cannot minimize time; that takes rounds or tweezers";
    else if (aim.deadline != TS_NO_DEADLINE && !traits->in_rounds)
        problem = "has no deadline; that takes rounds";
    else if (aim.no_following && !traits->in_rounds)
        problem = "has no rule against following; that takes rounds";
    else if (masked && traits->name &&
             !(toyshift_describe_option(TOYSHIFT_TRAPS)->kinds >> kind & 1))
        problem = "cannot keep to the traps; that takes paths or tweezers";
    if (!problem)
        return TOYSHIFT_OK;
    return TS_FAIL(env, TOYSHIFT_INVALID, "a plan of %s %s",
                   traits->name ? traits->name : "no kind", problem);
}

toyshift_kind ts_kind_for_aim(ts_aim aim) {
    return aim.minimize == TOYSHIFT_AIM_LOSS     ? TOYSHIFT_TWEEZERS
           : ts_has_aim(aim) || aim.no_following ? TOYSHIFT_ROUNDS
                                                 : TOYSHIFT_NO_PLAN;
}
