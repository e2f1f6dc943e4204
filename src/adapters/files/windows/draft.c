#include "adapters/files/draft.h"

#include "adapters/files/windows/errors.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/// A file cannot be replaced while it is open, and a virus scanner opens each new one for a moment.
enum { SWAP_TRIES = 25, MILLISECONDS_BETWEEN_TRIES = 20 };

/// NUL, CON and named pipes.
bool jn_is_stream(const char *path) {
    char full[JN_DISK_PATH_SIZE];
    DWORD size = GetFullPathNameA(path, sizeof full, full, NULL);
    return size > 0 && size < sizeof full && strncmp(full, "\\\\.\\", 4) == 0;
}

/// Returns whether `path` is a symbolic link to a file, whose path is then in `target`.
static bool follow_link(char target[JN_DISK_PATH_SIZE], const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    HANDLE file = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD size = GetFinalPathNameByHandleA(file, target, JN_DISK_PATH_SIZE, 0);
    CloseHandle(file);
    return size > 0 && size < JN_DISK_PATH_SIZE;
}

/// "TARGET.PID.tmp", so that two programs never share a draft.
static bool name_draft(jn_draft *draft, const char *path) {
    if (!follow_link(draft->target, path))
        snprintf(draft->target, sizeof draft->target, "%s", path);
    int size = snprintf(draft->path, sizeof draft->path, "%s.%lu.tmp", draft->target,
                        GetCurrentProcessId());
    return size < (int)sizeof draft->path;
}

void jn_begin_draft(jn_draft *draft, const char *path) {
    const int writing = O_WRONLY | O_BINARY | O_NOINHERIT;
    draft->file = -1;
    draft->error = 0;
    draft->path[0] = 0;
    if (jn_is_stream(path)) {
        draft->file = open(path, writing);
    } else if (name_draft(draft, path)) {
        draft->file = open(draft->path, writing | O_CREAT | O_TRUNC, S_IREAD | S_IWRITE);
    } else {
        errno = ENAMETOOLONG;
    }
    if (draft->file >= 0) return;
    draft->error = errno;
    draft->path[0] = 0;
}

static int swap_in(const jn_draft *draft) {
    const DWORD replacing = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (int tries = 1; !MoveFileExA(draft->path, draft->target, replacing); tries++) {
        int error = jn_errno_of(GetLastError());
        if (tries == SWAP_TRIES || (error != EACCES && error != EBUSY)) return error;
        Sleep(MILLISECONDS_BETWEEN_TRIES);
    }
    return 0;
}

int jn_put_draft_in_place(jn_draft *draft) {
    if (draft->path[0] && _commit(draft->file) != 0) return EIO;
    int closed = close(draft->file);
    draft->file = -1;
    if (closed != 0) return errno;
    return draft->path[0] ? swap_in(draft) : 0;
}
