#include "adapters/files/draft.h"

#include "adapters/files/posix/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

/// Puts `text` at that offset of a path, and returns whether it fits.
static bool put_text(char path[JN_DISK_PATH_SIZE], size_t offset, const char *text) {
    size_t size = strlen(text) + 1;
    if (offset + size > JN_DISK_PATH_SIZE) return false;
    memcpy(path + offset, text, size);
    return true;
}

/// Up to and including the last slash.
static size_t folder_size(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/// Such a link stands for a descriptor, whose owner would lose hold of a file that was replaced.
static bool is_descriptor_link(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

/// Unlike `realpath`, this also follows a link to a file that does not exist yet. Returns 0 or an
/// `errno`.
static int follow_links(char target[JN_DISK_PATH_SIZE], const char *path) {
    if (!put_text(target, 0, path)) return ENAMETOOLONG;
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[JN_DISK_PATH_SIZE];
        ssize_t size = readlink(target, next, sizeof next - 1);
        if (size <= 0 || is_descriptor_link(target)) return 0;
        next[size] = 0;
        if (!put_text(target, next[0] == '/' ? 0 : folder_size(target), next)) return ENAMETOOLONG;
    }
    return ELOOP;
}

bool jn_is_stream(const char *path) {
    char target[JN_DISK_PATH_SIZE];
    struct stat status;
    if (follow_links(target, path) != 0 || lstat(target, &status) != 0) return false;
    return !S_ISREG(status.st_mode);
}

int jn_open_folder_of(const char *path) {
    char folder[JN_DISK_PATH_SIZE];
    if (follow_links(folder, path) != 0 || !put_text(folder, folder_size(folder), ".")) return -1;
    return open(folder, O_RDONLY | O_CLOEXEC);
}

/// Standard output is shared instead of opened again, so that later output follows on.
static int open_stream(const char *path) {
    struct stat stream;
    struct stat output;
    bool both_exist = stat(path, &stream) == 0 && fstat(STDOUT_FILENO, &output) == 0;
    if (both_exist && stream.st_dev == output.st_dev && stream.st_ino == output.st_ino) {
        return dup(STDOUT_FILENO);
    }
    return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

/// "TARGET.PID.tmp", so that two programs never share a draft.
static bool name_draft(jn_draft *draft) {
    char ending[32] = {0};
    char *start = ending + sizeof ending - sizeof ".tmp";
    memcpy(start, ".tmp", sizeof ".tmp");
    for (pid_t rest = getpid(); rest > 0; rest /= 10)
        *--start = (char)('0' + rest % 10);
    *--start = '.';
    put_text(draft->path, 0, draft->target);
    return put_text(draft->path, strlen(draft->target), start);
}

static int create_draft(const jn_draft *draft) {
    struct stat old;
    bool replaces = stat(draft->target, &old) == 0;
    unlink(draft->path); // A program with the same process number may have been killed mid-write.
    int file = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (file < 0 || !replaces) return file;
    // Only root may keep another user's ownership. A group that cannot be kept gets no access.
    bool group_kept =
        fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, (uid_t)-1, old.st_gid) == 0;
    fchmod(file, old.st_mode & (group_kept ? 0777 : 0707));
    return file;
}

void jn_begin_draft(jn_draft *draft, const char *path) {
    draft->file = -1;
    draft->path[0] = 0;
    draft->error = follow_links(draft->target, path);
    if (draft->error) return;
    if (jn_is_stream(path)) {
        draft->file = open_stream(path);
    } else if (name_draft(draft)) {
        draft->file = create_draft(draft);
    } else {
        errno = ENAMETOOLONG;
    }
    if (draft->file >= 0) return;
    draft->error = errno;
    draft->path[0] = 0;
}

/// Makes the rename outlast a power cut. If syncing fails, the old file is what would come back.
static void sync_folder_of(const char *path) {
    int folder = jn_open_folder_of(path);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

int jn_put_draft_in_place(jn_draft *draft) {
    // EINVAL is from a file system that cannot sync.
    if (draft->path[0] && fsync(draft->file) != 0 && errno != EINVAL) return errno;
    int closed = close(draft->file);
    draft->file = -1;
    if (closed != 0) return errno;
    if (!draft->path[0]) return 0;
    if (rename(draft->path, draft->target) != 0) return errno;
    sync_folder_of(draft->target);
    return 0;
}
