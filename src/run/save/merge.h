/// A three-way merge of the saves of two running copies of a game; docs/saves.md has the rules.
#ifndef JN_RUN_MERGE_H
#define JN_RUN_MERGE_H

#include <jounce/save.h>

/// Each pointer is to a struct of the saved type.
typedef struct jn_save_merge {
    const jn_save_def *def;
    const char *base; ///< What `ours` was when this copy last read or wrote the save.
    const char *ours;
    const char *theirs;
    /// Where in the struct the numbers of `jn_keep_bindings` are. The count may be 0.
    uint32_t bindings_offset;
    uint32_t binding_count;

    char *merged;
    /// Gets each value that lost a conflict under the default rule. Other fields are left alone.
    char *outvoted;
} jn_save_merge;

/// The array of structs that `def->slots` names, or NULL.
const jn_field *jn_find_save_slots(const jn_save_def *def);
/// Returns whether the default rule had the last word on a conflict, and so dropped a value.
bool jn_merge_saves(const jn_save_merge *merge);

#endif
