#include "disk.h"

#include "../platform.h"
#include "../save.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
static const char separator[] = "\\";
#else
static const char separator[] = "/";
#endif

/* ---- Names ---- */

file_path path_in(const char *folder, const char *name) {
    file_path path;
    const char *between = *file_name(folder) ? separator : "";
    const int length = snprintf(path.text, sizeof path.text, "%s%s%s", folder, between, name);
    if (!*folder || length >= (int)sizeof path.text)
        *path.text = 0;
    return path;
}

file_path absolute_path(const char *path) {
    file_path found;
#ifdef _WIN32
    return _fullpath(found.text, path, sizeof found.text) ? found : (file_path){""};
#else
    if (*path == '/')
        return path_in("/", path + 1);
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    return path_in(getcwd(found.text, sizeof found.text) ? found.text : "", path);
#endif
}

bool ends_in(const char *name, const char *suffix) {
    if (strlen(name) < strlen(suffix))
        return false;
    for (name += strlen(name) - strlen(suffix); *suffix; name++, suffix++)
        if (tolower((unsigned char)*name) != *suffix)
            return false;
    return true;
}

/* ---- Files ---- */

int append_bytes(void *context, const char *bytes, size_t size) {
    contents *all = context;
    char *longer = all->incomplete ? NULL : realloc(all->bytes, all->size + size + 1);
    all->incomplete = !longer;
    if (!longer)
        return ENOMEM;
    memcpy(longer + all->size, bytes, size);
    all->bytes = longer;
    all->size += size;
    all->bytes[all->size] = 0;
    return 0;
}

bool read_open_file(int file, contents *all) {
    enum { LONGEST_READ = 1 << 20 };
    const off_t size = lseek(file, 0, SEEK_END);
    *all = (contents){0};
    if (size < 0 || lseek(file, 0, SEEK_SET) != 0)
        return false;
    errno = ENOMEM;
    all->bytes = (uint64_t)size < SIZE_MAX ? calloc((size_t)size + 1, 1) : NULL;
    ptrdiff_t got = 1;
    while (all->bytes && all->size < (size_t)size && got > 0) {
        const size_t left = (size_t)size - all->size;
        got =
            read(file, all->bytes + all->size, left < LONGEST_READ ? (unsigned)left : LONGEST_READ);
        all->size += got > 0 ? (size_t)got : 0;
    }
    return all->bytes && got >= 0;
}

bool read_file(const char *path, contents *all) {
    *all = (contents){0};
    errno = EISDIR;
    const int file = is_special_file(path) ? -1 : open(path, O_RDONLY);
    if (file < 0)
        return false;
    use_binary(file);
    const bool whole = read_open_file(file, all);
    close(file);
    return whole;
}

bool fill_open_file(int file, const contents *all) {
    saving writer = {.descriptor = file};
    errno = all->incomplete ? ENOMEM : save_bytes(&writer, all->bytes, all->size);
    return errno == 0 && lseek(file, 0, SEEK_SET) == 0;
}

bool write_new_file(const char *path, const contents *all) {
    const int file = open(path, FOR_SAVING | O_CREAT | O_EXCL, 0666);
    if (file < 0)
        return false;
    const bool written = fill_open_file(file, all);
    return close(file) == 0 && written;
}

void take_excerpt(const contents *all, bool tail, excerpt *part) {
    part->cut = all->size > EXCERPT_BYTES;
    part->size = part->cut ? EXCERPT_BYTES : all->size;
    if (part->size > 0)
        memcpy(part->bytes, all->bytes + (tail ? all->size - part->size : 0), part->size);
}

/* ---- Folders ---- */

bool list_folder(const char *folder, words *names) {
    *names = (words){0};
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            add_word(names, entry->d_name);
    closedir(entries);
    errno = ENOMEM;
    return !names->incomplete;
}

int64_t largest_file_in(const char *folder) {
    int64_t largest = 0;
    words names;
    list_folder(folder, &names);
    struct stat file;
    for (size_t i = 0; i < names.count; i++)
        if (stat(path_in(folder, names.items[i]).text, &file) == 0 && file.st_size > largest)
            largest = file.st_size;
    free_words(&names);
    return largest;
}

/* Only a real folder can be refused for not being empty, so only that is entered. */
void remove_tree(const char *path) {
    if (unlink(path) == 0 || rmdir(path) == 0 || (errno != ENOTEMPTY && errno != EEXIST))
        return;
    words names;
    list_folder(path, &names);
    for (size_t i = 0; i < names.count; i++)
        remove_tree(path_in(path, names.items[i]).text);
    free_words(&names);
    rmdir(path);
}
