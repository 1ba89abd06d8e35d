/* Plans, and writing them.
 *
 * Steps travel as two arrays: `pairs` holds all their cells or tones, and `ends` the count of pairs
 * after each step, or for tweezers after each step's rows and after its columns. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

static PyObject *new_bytes(const void *bytes, size_t size) {
    return PyBytes_FromStringAndSize(size ? bytes : "", (Py_ssize_t)size);
}

PyObject *engine_plan(engine *self, PyObject *args) {
    int kind = 0;
    if (!PyArg_ParseTuple(args, "i", &kind))
        return NULL;
    self->kind = (toyshift_kind)kind;
    if (!end_call(self, toyshift_plan(begin_call(self, NULL), self->kind)))
        return NULL;
    const toyshift_outline *outline = toyshift_plan_outline(self->solver);
    const toyshift_proof *proof = &outline->proof;
    PyObject *lists =
        !proof->gates && !proof->prices
            ? new_none()
            : Py_BuildValue("NNN",
                            new_bytes(proof->gates, proof->gate_count * sizeof *proof->gates),
                            new_bytes(proof->tolls, proof->toll_count * sizeof *proof->tolls),
                            new_bytes(proof->prices, proof->price_count * sizeof *proof->prices));
    return Py_BuildValue("szNLi", outline->status, outline->reason, lists,
                         (long long)outline->rounds_at_least,
                         proof->has_parity ? proof->parity : -1);
}

typedef struct {
    char *bytes;
    size_t size, room;
} byte_list;

static bool append_bytes(byte_list *list, const void *bytes, size_t size) {
    if (list->size + size > list->room) {
        const uint64_t room = 2 * ((uint64_t)list->size + size) + 4096;
        char *larger = room <= PY_SSIZE_T_MAX ? realloc(list->bytes, (size_t)room) : NULL;
        if (!larger)
            return false;
        list->bytes = larger;
        list->room = (size_t)room;
    }
    if (size > 0)
        memcpy(list->bytes + list->size, bytes, size);
    list->size += size;
    return true;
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
    if (!PyArg_ParseTuple(args, "n", &enough))
        return NULL;
    byte_list lists[3] = {{0}}; /* pairs, ends, and the actions of tweezer steps */
    PyObject *result = NULL;
    begin_call(self, NULL);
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

/* ---- Writing ---- */

typedef struct {
    call *call;
    PyObject *write;
} python_sink;

static int write_to_python(void *context, const char *bytes, size_t size) {
    python_sink *sink = context;
    enter_python(sink->call);
    PyObject *result =
        PyObject_CallFunction(sink->write, "N", new_bytes_or_none(bytes, (int64_t)size));
    const bool failed = !result || PyErr_CheckSignals() < 0;
    Py_XDECREF(result);
    leave_python(sink->call);
    return failed;
}

PyObject *engine_write(engine *self, PyObject *args) {
    int format = 0, kind = 0;
    const char *title = NULL;
    python_sink sink = {&self->call, NULL};
    if (!PyArg_ParseTuple(args, "iiyO", &format, &kind, &title, &sink.write))
        return NULL;
    const toyshift_status status =
        toyshift_write(begin_call(self, NULL), (toyshift_format)format, (toyshift_kind)kind, title,
                       write_to_python, &sink);
    return end_call(self, status) ? new_none() : NULL;
}
