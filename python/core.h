/* toyshift._core: the library's calls, with bytes for arrays. Its signatures are in _core.pyi. */
#ifndef PYTHON_CORE_H
#define PYTHON_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <toyshift.h>

#include <stdbool.h>

/* A call into the library without the GIL. */
typedef struct {
    PyThreadState *thread;
    double next_look; /* when to look for a signal again; 0 before the first poll */
} call;

void leave_python(call *c);
void enter_python(call *c);

/* A toyshift_progress_fn on a call. It cancels if a signal handler raises, as Ctrl-C does. */
int look_for_signals(void *context, const char *phase, double fraction);

/* Raises the exception for a failure, unless a callback has raised one already. Returns NULL. */
PyObject *raise_failure(toyshift_status status, const toyshift_error *error);

/* Bytes in memory, as the source of a reader. */
typedef struct {
    const char *name, *bytes;
    Py_ssize_t size;
    call *call;
} text_source;

toyshift_reader *open_text(text_source *source);

/* An "O&" converter for the tuple (rows, cols, cells, toys). */
int to_puzzle(PyObject *tuple, void *result);

PyObject *core_pack(PyObject *module, PyObject *args);
PyObject *core_read(PyObject *module, PyObject *args);
PyObject *core_generate(PyObject *module, PyObject *args);
extern PyType_Spec engine_spec;

#endif
