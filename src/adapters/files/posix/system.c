#include "adapters/files/system.h"

#include "adapters/files/draft.h"
#include "adapters/files/posix/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool jn_is_same_file(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    if (stat(first_path, &first) != 0 || stat(second_path, &second) != 0) return false;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int jn_open_temporary_file(void) {
    const char *folder = getenv("TMPDIR");
    char path[JN_DISK_PATH_SIZE];
    int size = snprintf(path, sizeof path, "%s/jounce-XXXXXX", folder && *folder ? folder : "/tmp");
    int file = size < (int)sizeof path ? mkstemp(path) : -1;
    if (file >= 0) unlink(path);
    return file;
}

bool jn_write_at(int file, size_t offset, const char *bytes, size_t size) {
    return pwrite(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

bool jn_read_at(int file, size_t offset, char *bytes, size_t size) {
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

/// NULL unless it is set to an absolute path, as the XDG specification asks.
static const char *folder_in(const char *variable) {
    const char *folder = getenv(variable);
    return folder && folder[0] == '/' ? folder : NULL;
}

const char *jn_find_save(char *path, size_t capacity, const char *game) {
    const char *data = folder_in("XDG_DATA_HOME");
    const char *base = data ? data : folder_in("HOME");
    int size = snprintf(path, capacity, "%s%s/jounce/%s/save.txt", base ? base : "~",
                        data ? "" : "/.local/share", game);
    if (size >= (int)capacity) return "the path is too long";
    return base ? NULL : "neither XDG_DATA_HOME nor HOME names a folder";
}

const char *jn_make_folders_for(const char *path) {
    char folder[JN_DISK_PATH_SIZE];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (stat(folder, &status) == 0) continue;
        if (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) return strerror(errno);
    }
    return NULL;
}

/// The lock is on the folder, which outlasts the file.
int jn_lock_file(const char *path) {
    int folder = jn_open_folder_of(path);
    if (folder >= 0) flock(folder, LOCK_EX);
    return folder;
}
