#include "adapters/files/storage.h"

#include "adapters/files/files.h"
#include "adapters/files/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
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

static const char *write_save(void *context, const char *ending, const char *text, size_t size) {
    char path[JN_STORAGE_PATH_SIZE];
    const char *problem = find_path(path, context, ending);
    if (!problem) problem = jn_make_folders_for(path);
    return problem ? problem : jn_write_file(path, text, size);
}

/// On a file system that has no locks, saving goes on without.
static void set_locked(void *context, bool locked) {
    jn_disk_storage *storage = context;
    if (storage->lock >= 0) close(storage->lock);
    storage->lock = -1;
    if (!locked || storage->problem || jn_make_folders_for(storage->path)) return;
    storage->lock = jn_lock_file(storage->path);
}

jn_storage_port jn_disk_storage_port(jn_disk_storage *storage, const char *game) {
    storage->problem = jn_find_save(storage->path, sizeof storage->path, game);
    storage->lock = -1;
    return (jn_storage_port){.context = storage,
                             .place = storage->path,
                             .read = read_save,
                             .write = write_save,
                             .set_locked = set_locked};
}
