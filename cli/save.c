#include "save.h"

#include "files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The temporary file lies beside the real one, so that renaming it cannot cross file systems. */
static void open_temporary(saving *file) {
    struct stat old;
    const bool replaces = stat(file->path, &old) == 0;
    if (replaces && access(file->path, W_OK) != 0)
        return;
    const int folder = (int)(file_name(file->path) - file->path);
    const size_t size = (size_t)folder + 48;
    file->temporary = malloc(size);
    if (!file->temporary)
        return;
    for (int attempt = 0; file->descriptor < 0 && (attempt == 0 || errno == EEXIST); attempt++) {
        snprintf(file->temporary, size, "%.*s.toyshift-%ld-%d", folder, file->path, (long)getpid(),
                 attempt);
        file->descriptor =
            open(file->temporary, FOR_SAVING | O_CREAT | O_EXCL, replaces ? 0600 : 0666);
    }
    if (file->descriptor >= 0 && replaces)
        copy_ownership(file->descriptor, &old);
}

static void open_named(saving *file, const char *name) {
    file->path = resolved_path(name);
    if (!file->path || open_by_descriptor(file->path, &file->descriptor))
        return;
    if (is_special_file(name))
        file->descriptor = open(name, FOR_SAVING);
    else
        open_temporary(file);
}

void begin_saving(saving *file, const char *name) {
    *file = (saving){.descriptor = -1};
    if (is_same_file(STDOUT_FILENO, name))
        file->descriptor = STDOUT_FILENO;
    else
        open_named(file, name);
    file->error = file->descriptor < 0 ? errno : 0;
}

int save_bytes(void *context, const char *bytes, size_t size) {
    saving *file = context;
    while (size > 0 && !file->error) {
        const ptrdiff_t written = write_some(file->descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            file->error = errno;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return file->error;
}

int end_saving(saving *file, bool keep) {
    const bool opened = file->path && file->descriptor >= 0;
    const bool replacing = opened && file->temporary;
    if (replacing && keep && !file->error) {
        if (!commit_file(file->descriptor, file->temporary, file->path))
            file->error = errno;
    } else if (opened && close(file->descriptor) != 0 && !file->error) {
        file->error = errno;
    }
    if (replacing && (!keep || file->error))
        unlink(file->temporary);
    file->descriptor = -1;
    free(file->temporary);
    free(file->path);
    file->temporary = file->path = NULL;
    return file->error;
}

/* Whether the name ends in one of the extensions, as in ".a|.b", in any letter case. */
static bool has_extension(const char *name, const char *extensions) {
    const char *dot = strrchr(name, '.');
    while (dot && *extensions) {
        const size_t length = strcspn(extensions, "|");
        size_t same = 0;
        while (same < length && tolower((unsigned char)dot[same]) == extensions[same])
            same++;
        if (same == length && !dot[length])
            return true;
        extensions += length + (extensions[length] == '|');
    }
    return false;
}

bool format_of_name(const char *name, toyshift_format *format) {
    static const char not_written[] =
        ".png|.jpg|.jpeg|.gif|.bmp|.tif|.tiff|.webp|.pbm|.pgm|.ppm|.svgz|.eps|.ps|.pdf|.mp4|.webm|"
        ".mov|.avi|.tsv|.xls|.xlsx|.ods|.doc|.docx|.npy|.npz|.mat|.h5|.hdf5|.parquet|.pkl|.pickle|"
        ".yaml|.yml|.toml|.xml|.gz|.bz2|.xz|.zst|.zip";
    for (*format = 0; toyshift_describe_format(*format); ++*format)
        if (has_extension(name, toyshift_describe_format(*format)->extensions))
            return true;
    *format = TOYSHIFT_TEXT;
    return !has_extension(name, not_written);
}
