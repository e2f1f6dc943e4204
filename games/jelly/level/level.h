/// Reads a level file, and builds its scene. docs/jelly.md describes the format.
#ifndef JELLY_LEVEL_H
#define JELLY_LEVEL_H

#include "play/layout.h"

enum { LEVEL_VERSION = 1, MAX_LEVEL_ERRORS = 20 };

typedef struct LevelError {
    int line; ///< 0 for an error about the whole file.
    char cause[320];
} LevelError;

/// The first errors in a file.
typedef struct LevelErrors {
    LevelError list[MAX_LEVEL_ERRORS];
    int count;
} LevelErrors;

/// `level` and `errors` must start as zeroes. Returns whether the level is valid.
bool read_level(const char *text, size_t size, Level *level, LevelErrors *errors);
/// Adds the errors that involve more than one line.
void check_level(const Level *level, LevelErrors *errors);
/// Adds an error. Returns false, for the caller to pass on.
__attribute__((format(printf, 3, 4))) bool refuse(LevelErrors *errors, int line, const char *format,
                                                  ...);

/// A scene's `setup`: reads the scene's file and spawns all that it lists.
void set_up_level(jn_scene *scene);
/// The title's `setup`: a level, with a menu over it.
void set_up_title(jn_scene *scene);
/// Gives the director's object the component that shows and sounds what happens in play.
void add_feedback(jn_scene *scene, jn_object director);

#endif
