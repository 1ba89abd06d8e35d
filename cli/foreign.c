#include "foreign.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
} contents;

static bool has_at(contents file, size_t at, const char *text) {
    return at + strlen(text) <= file.size && memcmp(file.bytes + at, text, strlen(text)) == 0;
}

static bool is_among(contents file, size_t at, const char *set) {
    return at < file.size && file.bytes[at] && strchr(set, file.bytes[at]);
}

/* Where the text next is, from `at` on; or the file's size. */
static size_t find(contents file, size_t at, const char *text) {
    for (const char *first;
         at < file.size && (first = memchr(file.bytes + at, *text, file.size - at)); at++) {
        at = (size_t)(first - file.bytes);
        if (has_at(file, at, text))
            return at;
    }
    return file.size;
}

static bool holds(contents file, const char *text) {
    return find(file, 0, text) < file.size;
}

static bool has_line(contents file, const char *beginning) {
    for (size_t at = 0; (at = find(file, at, beginning)) < file.size; at++)
        if (at == 0 || is_among(file, at - 1, "\r\n\xbf")) /* a byte order mark ends in BF */
            return true;
    return false;
}

static bool is_image(contents file) {
    static const char *const marks[] = {"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (has_at(file, 0, marks[i]))
            return true;
    if (file.size < 12)
        return false;
    const bool tiff = memcmp(file.bytes, "II*", 4) == 0 || memcmp(file.bytes, "MM\0*", 4) == 0;
    const bool bmp = has_at(file, 0, "BM") && memcmp(file.bytes + 6, "\0\0\0", 4) == 0;
    return tiff || bmp || (has_at(file, 0, "RIFF") && has_at(file, 8, "WEBP"));
}

foreign_kind foreign_kind_in(const char *bytes, size_t size) {
    const contents file = {bytes, size};
    if (has_at(file, 0, "\x93NUMPY"))
        return (foreign_kind){"npy", "a NumPy array, from numpy.save", BOARD_IN_PYTHON};
    if (has_at(file, 0, "PK\3\4"))
        return holds(file, ".npy")
                   ? (foreign_kind){"zip", "an archive of NumPy arrays, from numpy.savez",
                                    BOARD_IN_PYTHON}
                   : (foreign_kind){"zip", "a zip archive, perhaps a spreadsheet", SAVE_AS_TEXT};
    if (has_at(file, 0, "MATLAB ") && has_at(file, 10, " MAT-file"))
        return (foreign_kind){"mat", "a MATLAB file", BOARD_IN_PYTHON};
    if (is_image(file))
        return (foreign_kind){"image", "an image", BOARD_IN_PYTHON};
    if (has_at(file, 0, "P") && is_among(file, 1, "123456") && is_among(file, 2, " \t\r\n"))
        return (foreign_kind){"netpbm", "an image", BOARD_IN_PYTHON};
    if (has_line(file, "height ") && has_line(file, "width ") && has_line(file, "map"))
        return (foreign_kind){"movingai", "a Moving AI map", MOVING_AI};
    if (holds(file, has_line(file, "version ") ? ".map" : ".map\t"))
        return (foreign_kind){"movingai", "a Moving AI scenario", MOVING_AI};
    return (foreign_kind){"text", NULL, NOT_FOREIGN};
}
