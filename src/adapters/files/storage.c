#include "adapters/files/storage.h"

#include "adapters/files/draft.h"
#include "adapters/files/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/// Returns NULL, or why there is no such path.
static const char *find_path(char path[JN_STORAGE_PATH_SIZE], const jn_disk_storage *storage,
                             const char *ending) {
    if (storage->problem) return storage->problem;
    int size = snprintf(path, JN_STORAGE_PATH_SIZE, "%s%s", storage->path, ending);
    return size < JN_STORAGE_PATH_SIZE ? NULL : strerror(ENAMETOOLONG);
}

static jn_file_contents read_save(void *context, const char *ending, size_t limit) {
    char path[JN_STORAGE_PATH_SIZE];
    const char *problem = find_path(path, context, ending);
    if (problem) return (jn_file_contents){.problem = problem};
    struct stat status;
    if (stat(path, &status) != 0 && errno == ENOENT) return (jn_file_contents){0};
    return jn_disk_files(&(jn_bundle){0}).read(NULL, JN_ON_DISK, path, limit);
}

static const char *make_folders(const char *path) {
    char folder[JN_STORAGE_PATH_SIZE];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (stat(folder, &status) == 0) continue;
        if (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) return strerror(errno);
    }
    return NULL;
}

static const char *write_save(void *context, const char *ending, const char *text, size_t size) {
    char path[JN_STORAGE_PATH_SIZE];
    const char *problem = find_path(path, context, ending);
    if (!problem) problem = make_folders(path);
    return problem ? problem : jn_write_file(path, text, size);
}

/// The lock is on the folder, since each write replaces the file. The system lets go of it if the
/// program dies. On a file system that has no locks, saving goes on without.
static void set_locked(void *context, bool locked) {
    jn_disk_storage *storage = context;
    if (storage->locked_folder >= 0) close(storage->locked_folder);
    storage->locked_folder = -1;
    if (!locked || storage->problem || make_folders(storage->path)) return;
    storage->locked_folder = jn_open_folder_of(storage->path);
    if (storage->locked_folder >= 0) flock(storage->locked_folder, LOCK_EX);
}

/// NULL unless it is set to an absolute path, as the XDG specification asks.
static const char *folder_in(const char *variable) {
    const char *folder = getenv(variable);
    return folder && folder[0] == '/' ? folder : NULL;
}

jn_storage_port jn_disk_storage_port(jn_disk_storage *storage, const char *game) {
    const char *data = folder_in("XDG_DATA_HOME");
    const char *base = data ? data : folder_in("HOME");
    int size = snprintf(storage->path, sizeof storage->path, "%s%s/jounce/%s/save.txt",
                        base ? base : "~", data ? "" : "/.local/share", game);
    storage->problem = base ? NULL : "neither XDG_DATA_HOME nor HOME names a folder";
    if (size >= (int)sizeof storage->path) storage->problem = "the path is too long";
    storage->locked_folder = -1;
    return (jn_storage_port){storage, storage->path, read_save, write_save, set_locked};
}
