/// Counts by key. All zero is an empty tally.
#ifndef JN_BASE_TALLY_H
#define JN_BASE_TALLY_H

#include "base/array.h"

typedef struct jn_tally_entry {
    uint64_t key;
    uint32_t count; ///< 0 marks a free entry.
} jn_tally_entry;

typedef struct jn_tally {
    JN_ARRAY(jn_tally_entry) entries;
    uint32_t used;
} jn_tally;

/// Returns the key's new count, or 0 if memory ran out.
uint32_t jn_tally_add(jn_tally *tally, uint64_t key);
/// Returns the key's count before this call.
uint32_t jn_tally_remove(jn_tally *tally, uint64_t key);

#endif
