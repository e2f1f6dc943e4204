#include "adapters/files/spool.h"

#include "adapters/files/system.h"

#include <unistd.h>

static bool open_spool(jn_disk_spool *spool) {
    spool->file = jn_open_temporary_file();
    spool->is_open = spool->file >= 0;
    return spool->is_open;
}

static bool write_spool(void *context, size_t offset, const char *bytes, size_t size) {
    jn_disk_spool *spool = context;
    if (!spool->is_open && !open_spool(spool)) return false;
    return jn_write_at(spool->file, offset, bytes, size);
}

static bool read_spool(void *context, size_t offset, char *bytes, size_t size) {
    const jn_disk_spool *spool = context;
    return jn_read_at(spool->file, offset, bytes, size);
}

jn_spool_port jn_disk_spool_port(jn_disk_spool *spool) {
    return (jn_spool_port){spool, write_spool, read_spool};
}

void jn_close_disk_spool(jn_disk_spool *spool) {
    if (spool->is_open) close(spool->file);
    spool->is_open = false;
}
