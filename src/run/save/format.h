/// The text of a save; docs/saves.md describes it.
#ifndef JN_RUN_FORMAT_H
#define JN_RUN_FORMAT_H

#include "sim/world/scene.h"

/// With these, every line fits a `jn_reader`, also inside a replay.
enum {
    JN_SAVE_FORMAT = 1,
    JN_MAX_SAVE_BYTES = 16 << 20,
    JN_MAX_SAVED_STRUCT_BYTES = 1 << 20,
    JN_MAX_SAVED_STRING_BYTES = 256,
    JN_SAVED_PATH_SIZE = 200,
};

/// Whether the field is one string, and not an array of values.
static inline bool jn_is_string(const jn_field *field) {
    return field->type->kind == JN_KIND_CHAR && field->count > 0;
}

/// Appends a whole save of `data`, each line after `prefix`. `kept` is more lines, or empty.
void jn_format_save(jn_string *out, const jn_game *game, const void *data, const char *prefix,
                    const char *kept);

typedef enum jn_save_verdict {
    JN_SAVE_READ,
    JN_SAVE_ABSENT,  ///< A replay carries none.
    JN_SAVE_DAMAGED, ///< Whatever could be read has been, which may be nothing.
    JN_SAVE_TOO_NEW,
    JN_SAVE_OUT_OF_MEMORY,
} jn_save_verdict;

/// Set the first four.
typedef struct jn_save_reading {
    const jn_game *game;
    jn_reader reader;
    bool in_replay; ///< Only the lines that begin with "save" count, and from their second word.
    /// Gets the values that can be read. For a save of a lower version, it is first reset to the
    /// defaults, and in the end migrated.
    void *data;

    bool overflowed;   ///< An array or a string had more than the struct has room for.
    jn_string unknown; ///< The lines whose fields the game does not have.
    jn_string cause;   ///< Of the first damage, or why the save is too new.
    int line;          ///< Of that cause; 0 if there is none.
} jn_save_reading;

jn_save_verdict jn_read_save(jn_save_reading *reading);
void jn_free_save_reading(jn_save_reading *reading);
/// Gives the struct the values of a first run.
void jn_reset_saved_struct(const jn_save_def *def, void *data);

// Single values.

void jn_write_saved_value(jn_string *out, const jn_type *type, const void *value);
/// Returns NULL, or what is wrong with the word.
const char *jn_read_saved_value(const char *word, const jn_type *type, void *value);
void jn_write_saved_string(jn_string *out, const char *text, size_t capacity);
/// Whole characters that do not fit are dropped. Returns whether all did fit.
bool jn_read_saved_string(const char *word, char *text, size_t capacity);

#endif
