/// Turns a template's files into those of a new game.
#ifndef JOUNCE_RENAME_H
#define JOUNCE_RENAME_H

#include "support.h"

typedef struct Renaming {
    const char *old_name;
    const char *new_name;
    const char *title;
} Renaming;

/// A name like `requested` that can be a C identifier, a CMake target and a symbol in this
/// template.
const char *choose_game_name(const char *requested, const char *template_folder);
/// Whether a file of this name may have something to rename.
bool is_renamed(const char *path);
/// The name changes only where it names the game, never in the names of objects, tags or scenes, so
/// a replay's hashes still hold.
const char *renamed_text(const Renaming *renaming, const char *path, const char *text);

#endif
