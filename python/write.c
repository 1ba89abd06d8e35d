/* Writing what an engine has solved: to a string, or safely to a file. */
#include "engine.h"

#include "../cli/save.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    int format, kind;
    const char *title;
    const held_plan *plan; /* NULL to make a plan of `kind` as it is written */
    PyObject *progress;
} request;

/* Leaves the GIL. */
static toyshift_status begin_writing(engine *self, const request *r, toyshift_write_fn *write,
                                     void *context) {
    toyshift_solver *solver = begin_call(self, r->progress);
    const toyshift_format format = (toyshift_format)r->format;
    if (r->plan)
        return toyshift_write_claim(solver, format, &r->plan->claim, &r->plan->outline, r->title,
                                    write, context);
    return toyshift_write(solver, format, (toyshift_kind)r->kind, r->title, write, context);
}

/* ---- To a string ---- */

static int write_to_list(void *list, const char *bytes, size_t size) {
    return !append_bytes(list, bytes, size);
}

/* Ends a call that wrote to `text`, and frees that. */
static PyObject *end_with_text(engine *self, toyshift_status status, byte_list *text) {
    PyObject *string = end_call(self, status == TOYSHIFT_IO ? TOYSHIFT_NO_MEMORY : status)
                           ? PyUnicode_DecodeUTF8(text->bytes, (Py_ssize_t)text->size, NULL)
                           : NULL;
    free(text->bytes);
    return string;
}

PyObject *engine_draw(engine *self, PyObject *args) {
    toyshift_puzzle puzzle;
    const char *title = NULL;
    if (!PyArg_ParseTuple(args, "O&y", to_puzzle, &puzzle, &title))
        return NULL;
    byte_list text = {0};
    const toyshift_status status =
        toyshift_draw_puzzle(begin_call(self, NULL), &puzzle, title, write_to_list, &text);
    return end_with_text(self, status, &text);
}

/* ---- To a file ---- */

/* What Python has printed must come before a plan that is written to the same stream. */
static void flush_streams(void) {
    static const char *const names[] = {"stdout", "stderr"};
    for (int i = 0; i < 2; i++) {
        PyObject *stream = PySys_GetObject(names[i]);
        Py_XDECREF(stream ? PyObject_CallMethod(stream, "flush", NULL) : NULL);
        PyErr_Clear(); /* the stream may be closed, or None */
    }
}

/* `path` is the file's name as the caller gave it, for errors, and `name` the same in bytes. */
static PyObject *write_to_file(engine *self, const request *r, PyObject *path, const char *name) {
    saving file;
    leave_python(&self->call);
    begin_saving(&file, name);
    enter_python(&self->call);
    if (!file.error && !file.temporary)
        flush_streams();

    toyshift_status status = TOYSHIFT_OK;
    if (file.error)
        leave_python(&self->call);
    else
        status = begin_writing(self, r, save_bytes, &file);
    const int error = end_saving(&file, status == TOYSHIFT_OK);
    if (!end_call(self, error ? TOYSHIFT_OK : status) || PyErr_Occurred())
        return NULL;
    errno = error;
    return error ? PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, path) : new_none();
}

PyObject *engine_write(engine *self, PyObject *args) {
    request r = {0};
    held_plan plan;
    PyObject *claim = NULL, *path = NULL, *name = NULL;
    if (!PyArg_ParseTuple(args, "iiOyOO&", &r.format, &r.kind, &claim, &r.title, &path, to_progress,
                          &r.progress) ||
        (claim != Py_None && !to_held_plan(claim, &plan)))
        return NULL;
    r.plan = claim == Py_None ? NULL : &plan;
    if (path == Py_None) {
        byte_list text = {0};
        return end_with_text(self, begin_writing(self, &r, write_to_list, &text), &text);
    }
    if (!PyUnicode_FSConverter(path, &name))
        return NULL;
    PyObject *result = write_to_file(self, &r, path, PyBytes_AsString(name));
    Py_DECREF(name);
    return result;
}
