/// Saving beside other programs, which on Windows can keep a file from being replaced.
#include "adapters/files/storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char *condition, int line) {
    if (holds) return;
    printf("sharing.c:%d: %s is false\n", line, condition);
    exit(1);
}

static HANDLE open_to_read(const char *path) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
    HANDLE file = CreateFileA(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(file != INVALID_HANDLE_VALUE);
    return file;
}

static bool is_stored(const jn_storage_port *port, const char *text) {
    jn_file_contents save = port->read(port->context, "", 100);
    bool is_same = save.bytes && strcmp(save.bytes, text) == 0;
    free(save.bytes);
    return is_same;
}

static void a_save_that_is_held_open_stays_whole(const jn_storage_port *port) {
    CHECK(!port->write(port->context, "", "old\n", 4));
    HANDLE held = open_to_read(port->place);
    CHECK(port->write(port->context, "", "new\n", 4) != NULL);
    CHECK(is_stored(port, "old\n"));
    CloseHandle(held);
    CHECK(!port->write(port->context, "", "new\n", 4));
    CHECK(is_stored(port, "new\n"));
}

static bool could_lock(const char *save_path) {
    char path[JN_STORAGE_PATH_SIZE];
    snprintf(path, sizeof path, "%s.lock", save_path);
    HANDLE file = open_to_read(path);
    OVERLAPPED start = {0};
    bool locked = LockFileEx(file, LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &start);
    CloseHandle(file);
    return locked;
}

static void the_lock_keeps_others_out(const jn_storage_port *port) {
    port->set_locked(port->context, true);
    CHECK(!could_lock(port->place));
    port->set_locked(port->context, false);
    CHECK(could_lock(port->place));
}

int main(void) {
    jn_disk_storage storage;
    jn_storage_port port = jn_disk_storage_port(&storage, "sharing");
    a_save_that_is_held_open_stays_whole(&port);
    the_lock_keeps_others_out(&port);
    return 0;
}
