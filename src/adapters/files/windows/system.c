/// Paths are UTF-8 here too, since the program's manifest makes that its code page.
#include "adapters/files/system.h"

#include "adapters/files/draft.h"
#include "adapters/files/windows/errors.h"

#include <fcntl.h>
#include <io.h>
#include <shlobj.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr): it is a handle.
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    int file = open(path, O_RDONLY);
    if (file < 0) return false;
    bool found = GetFileInformationByHandle(handle_of(file), identity);
    close(file);
    return found;
}

bool jn_is_same_file(const char *first_path, const char *second_path) {
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    if (jn_is_stream(first_path) || jn_is_stream(second_path)) return false;
    if (!identify(first_path, &first) || !identify(second_path, &second)) return false;
    return first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

int jn_open_temporary_file(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"jn", 0, path)) return -1;
    return _wopen(path, O_RDWR | O_BINARY | O_TEMPORARY | O_NOINHERIT);
}

static OVERLAPPED place_at(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

bool jn_write_at(int file, size_t offset, const char *bytes, size_t size) {
    OVERLAPPED place = place_at(offset);
    DWORD moved = 0;
    return WriteFile(handle_of(file), bytes, (DWORD)size, &moved, &place) && moved == size;
}

bool jn_read_at(int file, size_t offset, char *bytes, size_t size) {
    OVERLAPPED place = place_at(offset);
    DWORD moved = 0;
    return ReadFile(handle_of(file), bytes, (DWORD)size, &moved, &place) && moved == size;
}

const char *jn_find_save(char *path, size_t capacity, const char *game) {
    const char *data = getenv("APPDATA");
    bool is_set = data && data[0];
    int size =
        snprintf(path, capacity, "%s\\jounce\\%s\\save.txt", is_set ? data : "%APPDATA%", game);
    if (size >= (int)capacity) return "the path is too long";
    return is_set ? NULL : "APPDATA names no folder";
}

const char *jn_make_folders_for(const char *path) {
    char folder[JN_DISK_PATH_SIZE];
    char *name = NULL;
    DWORD size = GetFullPathNameA(path, sizeof folder, folder, &name);
    if (size == 0 || size >= sizeof folder || !name) return strerror(ENAMETOOLONG);
    name[-1] = 0;
    int code = SHCreateDirectoryExA(NULL, folder, NULL);
    if (code == ERROR_SUCCESS || code == ERROR_ALREADY_EXISTS || code == ERROR_FILE_EXISTS)
        return NULL;
    return strerror(jn_errno_of((DWORD)code));
}

/// Windows cannot lock a folder, so the lock is on an empty file, PATH.lock, which stays.
int jn_lock_file(const char *path) {
    char lock_path[JN_DISK_PATH_SIZE];
    if (snprintf(lock_path, sizeof lock_path, "%s.lock", path) >= (int)sizeof lock_path) return -1;
    int file = open(lock_path, O_RDWR | O_CREAT | O_NOINHERIT, S_IREAD | S_IWRITE);
    OVERLAPPED start = {0};
    if (file >= 0) LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start);
    return file;
}
