#include "core.h"

#include "../cli/foreign.h"
#include "../cli/save.h"

static PyObject *file_kind(PyObject *module, PyObject *bytes) {
    (void)module;
    byte_span file;
    if (!to_bytes(bytes, &file))
        return NULL;
    return PyUnicode_FromString(foreign_kind_in(file.bytes, (size_t)file.size).name);
}

static PyObject *describe_option(PyObject *module, PyObject *number) {
    (void)module;
    const toyshift_option_info *info =
        toyshift_describe_option((toyshift_option)PyLong_AsLong(number));
    if (!info)
        return PyErr_Occurred() ? NULL : new_none();
    return Py_BuildValue("sizLLdIIs", info->name, (int)info->type, info->value,
                         (long long)info->least, (long long)info->most, info->first, info->work,
                         info->kinds, info->help);
}

static PyObject *describe_format(PyObject *module, PyObject *number) {
    (void)module;
    const toyshift_format_info *info =
        toyshift_describe_format((toyshift_format)PyLong_AsLong(number));
    if (!info)
        return PyErr_Occurred() ? NULL : new_none();
    return Py_BuildValue("ssi", info->name, info->extensions, info->certificate);
}

static PyObject *format_named_by(PyObject *module, PyObject *args) {
    (void)module;
    const char *path = NULL;
    if (!PyArg_ParseTuple(args, "y", &path))
        return NULL;
    toyshift_format format;
    return Py_BuildValue("z", format_of_name(path, &format) ? toyshift_describe_format(format)->name
                                                            : NULL);
}

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        {"pack", core_pack, METH_VARARGS, NULL},
        {"read", core_read, METH_VARARGS, NULL},
        {"symbols", core_symbols, METH_VARARGS, NULL},
        {"file_kind", file_kind, METH_O, NULL},
        {"generate", core_generate, METH_VARARGS, NULL},
        {"describe_option", describe_option, METH_O, NULL},
        {"describe_format", describe_format, METH_O, NULL},
        {"format_named_by", format_named_by, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "toyshift._core", NULL, 0, functions};
    PyObject *module = PyModule_Create(&definition);
    PyObject *engine = module ? PyType_FromSpec(&engine_spec) : NULL;
    if (!engine || PyModule_AddObjectRef(module, "Engine", engine) < 0 ||
        PyModule_AddStringConstant(module, "version", toyshift_version()) < 0)
        Py_CLEAR(module);
    Py_XDECREF(engine);
#ifdef Py_GIL_DISABLED
    /* The module has no state, and the package lends each engine to one thread at a time. */
    if (module && PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED) < 0)
        Py_CLEAR(module);
#endif
    return module;
}
