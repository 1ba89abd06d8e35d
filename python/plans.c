/* Making a plan, and taking its steps.
 *
 * Steps travel as two arrays: `pairs` holds all their cells or tones, and `ends` the count of pairs
 * after each step, or for tweezers after each step's rows and after its columns. */
#include "engine.h"

#include <stdlib.h>

static PyObject *new_bytes(const void *bytes, size_t size) {
    return PyBytes_FromStringAndSize(size ? bytes : "", (Py_ssize_t)size);
}

PyObject *engine_plan(engine *self, PyObject *args) {
    int kind = 0;
    PyObject *progress = NULL;
    if (!PyArg_ParseTuple(args, "iO&", &kind, to_progress, &progress))
        return NULL;
    self->kind = (toyshift_kind)kind;
    if (!end_call(self, toyshift_plan(begin_call(self, progress), self->kind)))
        return NULL;
    const toyshift_outline *outline = toyshift_plan_outline(self->solver);
    const toyshift_proof *proof = &outline->proof;
#define LIST(items, count) new_bytes_or_none(items, (int64_t)((count) * sizeof *(items)))
    return Py_BuildValue(
        "sz(NNN)Li", outline->status, outline->reason, LIST(proof->gates, proof->gate_count),
        LIST(proof->tolls, proof->toll_count), LIST(proof->prices, proof->price_count),
        (long long)outline->rounds_at_least, proof->has_parity ? proof->parity : -1);
#undef LIST
}

static bool append_pairs(byte_list lists[2], const void *pairs, size_t count) {
    const int64_t end = (int64_t)(lists[0].size / sizeof(toyshift_cell) + count);
    return append_bytes(&lists[0], pairs, count * sizeof(toyshift_cell)) &&
           append_bytes(&lists[1], &end, sizeof end);
}

/* Each is four doubles: its type, its step, its start and its duration. */
static bool append_actions(byte_list *list, const toyshift_solver *solver) {
    size_t count = 0;
    for (const toyshift_action *action = toyshift_step_actions(solver, &count); count-- > 0;
         action++) {
        const double row[] = {action->type, (double)action->step, action->start, action->duration};
        if (!append_bytes(list, row, sizeof row))
            return false;
    }
    return true;
}

static toyshift_status gather_steps(engine *self, byte_list lists[3], size_t enough) {
    while (lists[0].size / sizeof(toyshift_cell) < enough) {
        toyshift_step step;
        const toyshift_status status = toyshift_next_step(self->solver, &step);
        if (!append_actions(&lists[2], self->solver))
            return TOYSHIFT_NO_MEMORY;
        if (status != TOYSHIFT_OK)
            return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
        if (!(self->kind == TOYSHIFT_TWEEZERS ? append_pairs(lists, step.rows, step.row_count) &&
                                                    append_pairs(lists, step.cols, step.col_count)
                                              : append_pairs(lists, step.cells, step.cell_count)))
            return TOYSHIFT_NO_MEMORY;
    }
    return TOYSHIFT_OK;
}

PyObject *engine_steps(engine *self, PyObject *args) {
    Py_ssize_t enough = 0;
    PyObject *progress = NULL;
    if (!PyArg_ParseTuple(args, "nO&", &enough, to_progress, &progress))
        return NULL;
    byte_list lists[3] = {{0}}; /* pairs, ends, and the actions of tweezer steps */
    PyObject *result = NULL;
    const double last_visit = self->call.last_visit; /* the steps go on with the plan's call */
    begin_call(self, progress);
    self->call.last_visit = last_visit;
    if (end_call(self, gather_steps(self, lists, (size_t)enough)))
        result = Py_BuildValue("NNN", new_bytes(lists[0].bytes, lists[0].size),
                               new_bytes(lists[1].bytes, lists[1].size),
                               new_bytes(lists[2].bytes, lists[2].size));
    for (int i = 0; i < 3; i++)
        free(lists[i].bytes);
    return result;
}

PyObject *new_counts(const toyshift_summary *s) {
#define WHOLE(name) #name, (long long)s->name
    return Py_BuildValue("{sLsLsLsLsLsLsLsLsLsdsd}", WHOLE(steps), WHOLE(moves), WHOLE(picked_up),
                         WHOLE(carried), WHOLE(corners), WHOLE(travel), WHOLE(makespan),
                         WHOLE(sum_of_costs), WHOLE(transfers), "duration", s->duration,
                         "expected_defects", s->expected_defects);
#undef WHOLE
}

PyObject *engine_summary(engine *self, PyObject *unused) {
    (void)unused;
    const toyshift_summary *s = toyshift_plan_summary(self->solver);
    if (!s)
        return PyErr_Format(PyExc_RuntimeError, "the plan has not ended");
    const int64_t toys = toyshift_solver_result(self->solver)->toys;
    return Py_BuildValue("NN", new_bytes(s->toys, 2 * (size_t)toys * sizeof *s->toys),
                         new_counts(s));
}
