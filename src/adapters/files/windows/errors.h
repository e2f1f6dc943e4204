#ifndef JN_ADAPTERS_WINDOWS_ERRORS_H
#define JN_ADAPTERS_WINDOWS_ERRORS_H

#include <errno.h>
#include <windows.h>

/// The nearest `errno` to one of Windows's error codes. The C library keeps its own table private.
static inline int jn_errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

#endif
