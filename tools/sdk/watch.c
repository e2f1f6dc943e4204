#include "watch.h"

#include "base/mix.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MS = 50, SETTLE_MS = 15, MAX_DEPTH = 16 };

static void sleep_for(long milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

static uint64_t digest_file(const char *name, const struct stat *status) {
    uint64_t digest = jn_mix_bytes(status->st_ino, name, strlen(name));
    digest = jn_mix(digest, (uint64_t)status->st_size);
    digest = jn_mix(digest, (uint64_t)status->st_mtim.tv_sec);
    return jn_mix(digest, (uint64_t)status->st_mtim.tv_nsec);
}

static bool is_ignored(const char *name, int depth) {
    if (depth == 0 && (equals(name, "build") || equals(name, "export"))) return true;
    return name[0] == '.' || ends_with(name, "~") || ends_with(name, ".replay");
}

/// Files come and go as editors save them, so one that cannot be read is passed over.
static uint64_t digest_folder(int parent, const char *name, int depth) {
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return 0;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        close(descriptor);
        return 0;
    }
    uint64_t digest = 1;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        struct stat status;
        if (is_ignored(entry->d_name, depth)) continue;
        if (fstatat(descriptor, entry->d_name, &status, 0) != 0) continue;
        if (!S_ISDIR(status.st_mode)) {
            digest += digest_file(entry->d_name, &status);
        } else if (depth < MAX_DEPTH) {
            digest += digest_folder(descriptor, entry->d_name, depth + 1);
        }
    }
    closedir(folder);
    return digest;
}

/// Once a change is seen, this waits for the writing to stop.
static bool sources_changed(Watch *watch) {
    bool changed = false;
    for (sleep_for(POLL_MS);; sleep_for(SETTLE_MS)) {
        uint64_t sources = digest_folder(AT_FDCWD, watch->project->folder, 0);
        if (sources == watch->sources) return changed;
        watch->sources = sources;
        changed = true;
    }
}

/// Skips repeated messages, since printing to a watched file would trigger another build.
static void print_new_messages(Watch *watch) {
    const char *messages = jn_string_text(&watch->project->messages);
    uint64_t digest = jn_mix_bytes(watch->failing, messages, strlen(messages));
    if (digest == watch->printed) return;
    watch->printed = digest;
    fputs(messages, stderr);
    if (!watch->failing) return;
    fprintf(stderr, "The build failed%s. Save again to retry.\n",
            watch->built ? ", so the old one goes on" : "");
}

WatchStatus poll_watch(Watch *watch) {
    if (!sources_changed(watch)) return NO_NEWS;
    watch->failing = !try_to_build(watch->project, watch->target);
    print_new_messages(watch);
    struct stat status;
    if (watch->failing || stat(watch->product, &status) != 0) return BUILD_FAILED;
    uint64_t before = watch->built;
    watch->built = digest_file(watch->product, &status);
    return watch->built == before ? SAME_GAME : NEW_GAME;
}
