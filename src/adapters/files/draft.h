/// Replaces a file whole or not at all: a draft is written beside the file, and renamed over it.
///
/// Every call here is safe in a signal handler.
#ifndef JN_ADAPTERS_DRAFT_H
#define JN_ADAPTERS_DRAFT_H

#include <stdbool.h>
#include <stddef.h>

enum { JN_DISK_PATH_SIZE = 4096 };

typedef struct jn_draft {
    int file;
    int error; ///< The `errno` of the first failure, after which writes do nothing; or 0.
    char target[JN_DISK_PATH_SIZE];
    char path[JN_DISK_PATH_SIZE]; ///< Empty if the target is written directly.
} jn_draft;

/// The draft gets the old file's permissions, or on Windows its folder's. A symbolic link stays,
/// and the file that it leads to is replaced. A device or a pipe, such as /dev/stdout, is written
/// directly.
void jn_begin_draft(jn_draft *draft, const char *path);
void jn_append_to_draft(jn_draft *draft, const void *bytes, size_t size);
/// Syncs the draft and puts it in place, or after a failure removes it. Returns 0 or an `errno`.
int jn_commit_draft(jn_draft *draft);
void jn_discard_draft(jn_draft *draft);

/// Whether a path names a device, a pipe or an open descriptor, which cannot be replaced.
bool jn_is_stream(const char *path);
/// The system's part of `jn_commit_draft`: syncs, closes and renames. Returns 0 or an `errno`.
int jn_put_draft_in_place(jn_draft *draft);

#endif
