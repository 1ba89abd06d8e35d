/* Calling the library: passing bytes, leaving the GIL, and turning failures into exceptions. */
#include "core.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

PyObject *new_bytes_or_none(const void *bytes, int64_t size) {
    return bytes ? PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size) : new_none();
}

int to_bytes(PyObject *object, void *span) {
    byte_span *result = span;
    char *bytes = NULL;
    if (PyBytes_AsStringAndSize(object, &bytes, &result->size) < 0)
        return 0;
    result->bytes = bytes;
    return 1;
}

int to_bytes_or_none(PyObject *object, void *span) {
    *(byte_span *)span = (byte_span){NULL, 0};
    return object == Py_None || to_bytes(object, span);
}

bool append_bytes(byte_list *list, const void *bytes, size_t size) {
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

int to_progress(PyObject *object, void *progress) {
    *(PyObject **)progress = object;
    if (object == Py_None || PyCallable_Check(object))
        return 1;
    PyErr_SetString(PyExc_TypeError, "progress must be a function of a phase and a fraction");
    return 0;
}

void leave_python(call *c) {
    c->thread = PyEval_SaveThread();
}

void enter_python(call *c) {
    PyEval_RestoreThread(c->thread);
}

static double seconds_now(void) {
    struct timespec clock = {0};
    timespec_get(&clock, TIME_UTC);
    return (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
}

static bool tell_progress(PyObject *progress, const char *phase, double fraction) {
    PyObject *result = PyObject_CallFunction(progress, "sd", phase, fraction);
    Py_XDECREF(result);
    return result != NULL;
}

int visit_python(void *context, const char *phase, double fraction) {
    const double interval = 0.05; /* taking the GIL may mean waiting for another thread */
    call *c = context;
    const double now = seconds_now();
    if (c->last_visit == 0 && !c->progress)
        c->last_visit = now; /* so that a short call never waits for the GIL */
    if (now >= c->last_visit && now < c->last_visit + interval)
        return 0;
    enter_python(c);
    const bool raised =
        PyErr_CheckSignals() < 0 || (c->progress && !tell_progress(c->progress, phase, fraction));
    leave_python(c);
    c->last_visit = seconds_now();
    return raised;
}

PyObject *new_hint(toyshift_hint hint) {
    if (!hint.option)
        return PyUnicode_FromFormat("%s%s", hint.text ? "; " : "", hint.text ? hint.text : "");
    if (strcmp(hint.option, "batch") == 0)
        return PyUnicode_FromFormat("; read_batch %s", hint.text);
    if (strcmp(hint.option, "counts") == 0)
        return PyUnicode_FromFormat("; toyshift.transport %s", hint.text);
    const char *value = "";
    const toyshift_option_info *info = NULL;
    for (toyshift_option option = 0; (info = toyshift_describe_option(option)); option++)
        value =
            strcmp(info->name, hint.option) == 0 && info->type == TOYSHIFT_SWITCH ? "True" : value;
    char keyword[32] = "";
    for (size_t i = 0; hint.option[i] && i + 1 < sizeof keyword; i++)
        keyword[i] = (char)(hint.option[i] == '-' ? '_' : hint.option[i]);
    return PyUnicode_FromFormat("; %s=%s %s", strcmp(keyword, "plan") == 0 ? "kind" : keyword,
                                value, hint.text);
}

PyObject *new_message(const toyshift_error *error) {
    char place[48] = "";
    if (error->line)
        snprintf(place, sizeof place, error->column ? ":%lld:%lld" : ":%lld",
                 (long long)error->line, (long long)error->column);
    PyObject *hint = new_hint(error->hint);
    PyObject *message =
        hint ? PyUnicode_FromFormat("%s%s%s%s%U", error->file ? error->file : "", place,
                                    error->file || error->line ? ": " : "", error->message, hint)
             : NULL;
    Py_XDECREF(hint);
    return message;
}

PyObject *raise_failure(toyshift_status status, const toyshift_error *error) {
    if (PyErr_Occurred())
        return NULL;
    if (status == TOYSHIFT_NO_MEMORY)
        return PyErr_NoMemory();
    PyObject *message = new_message(error);
    if (message)
        PyErr_SetObject(status == TOYSHIFT_INTERNAL ? PyExc_RuntimeError : PyExc_ValueError,
                        message);
    Py_XDECREF(message);
    return NULL;
}

static ptrdiff_t read_text(void *context, char *bytes, size_t size) {
    text_source *source = context;
    byte_span *text = &source->text;
    const double fraction =
        text->size ? (double)source->done / (double)(source->done + text->size) : 1;
    if (visit_python(source->call, "reading", fraction))
        return -1;
    const Py_ssize_t count = (Py_ssize_t)size < text->size ? (Py_ssize_t)size : text->size;
    memcpy(bytes, text->bytes, (size_t)count);
    text->bytes += count;
    text->size -= count;
    source->done += count;
    return count;
}

toyshift_reader *open_text(text_source *source) {
    return toyshift_reader_new(source->name, read_text, source, NULL);
}
