/// A hash map from 64-bit keys to numbers, in which 0 means absent. All zero is an empty map.
#ifndef JN_BASE_MAP_H
#define JN_BASE_MAP_H

#include "base/array.h"

typedef struct jn_map_entry {
    uint64_t key;
    uint32_t value; ///< 0 marks a free entry.
} jn_map_entry;

typedef struct jn_map {
    JN_ARRAY(jn_map_entry) entries;
    uint32_t used;
} jn_map;

uint32_t jn_map_get(const jn_map *map, uint64_t key);
/// A value of 0 removes the key. Only adding a key can fail, when memory runs out.
bool jn_map_set(jn_map *map, uint64_t key, uint32_t value);
/// Makes room for one more key, so that adding it cannot fail.
bool jn_map_make_room(jn_map *map);
/// Keeps the memory.
void jn_map_clear(jn_map *map);
void jn_map_free(jn_map *map);

#endif
