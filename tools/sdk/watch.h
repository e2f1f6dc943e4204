/// Builds a game again whenever its files change.
#ifndef JOUNCE_WATCH_H
#define JOUNCE_WATCH_H

#include "project.h"

typedef struct Watch {
    Project *project;
    const char *target;
    const char *product; ///< The file that a build replaces whenever the game has changed.
    uint64_t sources;    ///< Digests of names, sizes and times; zero before the first build.
    uint64_t built;
    uint64_t printed; ///< A digest of the messages last printed.
    bool failing;
} Watch;

typedef enum WatchStatus { NO_NEWS, SAME_GAME, NEW_GAME, BUILD_FAILED } WatchStatus;

/// Waits a moment, and builds if anything has changed. It prints the compiler's messages.
WatchStatus poll_watch(Watch *watch);

#endif
