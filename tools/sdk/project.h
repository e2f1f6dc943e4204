/// A game's folder, and its builds.
#ifndef JOUNCE_PROJECT_H
#define JOUNCE_PROJECT_H

#include "support.h"

typedef enum Platform { NATIVE, WEB } Platform;

typedef struct Project {
    const char *folder;
    const char *output; ///< The folder that holds bin/, desktop/, web/, web-dev/ and wasm/.
    const char *build;  ///< CMake's folder for this platform.
    const char *game;   ///< The name of its first `jounce_add_game`.
    const char *ninja;
    const char *log;
    jn_string messages; ///< The warnings and errors of the last build.
} Project;

/// Finds the game in or above the current folder, and has CMake configure it if that is needed.
Project open_project(Platform platform);
/// Builds the target without printing, and fills in `messages`.
bool try_to_build(Project *project, const char *target);
/// Prints the compiler's messages, and ends the command if it fails.
void build(Project *project, const char *target);

#endif
