#include "adapters/files/spool.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool open_spool(jn_disk_spool *spool) {
    const char *folder = getenv("TMPDIR");
    char path[4096];
    int size = snprintf(path, sizeof path, "%s/jounce-XXXXXX", folder && *folder ? folder : "/tmp");
    spool->file = size < (int)sizeof path ? mkstemp(path) : -1;
    spool->is_open = spool->file >= 0;
    if (spool->is_open) unlink(path);
    return spool->is_open;
}

static bool write_spool(void *context, size_t offset, const char *bytes, size_t size) {
    jn_disk_spool *spool = context;
    if (!spool->is_open && !open_spool(spool)) return false;
    return pwrite(spool->file, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool read_spool(void *context, size_t offset, char *bytes, size_t size) {
    const jn_disk_spool *spool = context;
    return pread(spool->file, bytes, size, (off_t)offset) == (ssize_t)size;
}

jn_spool_port jn_disk_spool_port(jn_disk_spool *spool) {
    return (jn_spool_port){spool, write_spool, read_spool};
}

void jn_close_disk_spool(jn_disk_spool *spool) {
    if (spool->is_open) close(spool->file);
    spool->is_open = false;
}
