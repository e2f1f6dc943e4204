/// Open addressing with linear probing, kept at most half full.
#include "base/map.h"

#include "base/mix.h"

/// The key's entry, or the free one where the key belongs.
static jn_map_entry *find(const jn_map *map, uint64_t key) {
    uint32_t mask = map->entries.count - 1;
    uint32_t index = (uint32_t)jn_scramble(key) & mask;
    while (map->entries.items[index].value && map->entries.items[index].key != key)
        index = (index + 1) & mask;
    return &map->entries.items[index];
}

bool jn_map_make_room(jn_map *map) {
    if (map->used * 2 < map->entries.count) return true;
    jn_map grown = {.used = map->used};
    size_t size = map->entries.count ? (size_t)map->entries.count * 2 : 64;
    if (!JN_RESIZE(&grown.entries, size)) return false;
    for (uint32_t i = 0; i < map->entries.count; i++) {
        jn_map_entry entry = map->entries.items[i];
        if (entry.value) *find(&grown, entry.key) = entry;
    }
    JN_FREE(&map->entries);
    *map = grown;
    return true;
}

uint32_t jn_map_get(const jn_map *map, uint64_t key) {
    return map->used ? find(map, key)->value : 0;
}

static void remove_entry(jn_map *map, jn_map_entry *entry) {
    entry->value = 0;
    map->used--;
    // The gap could hide the entries that follow it, so those are inserted again.
    uint32_t mask = map->entries.count - 1;
    uint32_t index = ((uint32_t)(entry - map->entries.items) + 1) & mask;
    for (; map->entries.items[index].value; index = (index + 1) & mask) {
        jn_map_entry moved = map->entries.items[index];
        map->entries.items[index].value = 0;
        *find(map, moved.key) = moved;
    }
}

bool jn_map_set(jn_map *map, uint64_t key, uint32_t value) {
    jn_map_entry *entry = map->used ? find(map, key) : NULL;
    if (entry && entry->value) {
        if (value) {
            entry->value = value;
        } else {
            remove_entry(map, entry);
        }
        return true;
    }
    if (value == 0) return true;
    if (!jn_map_make_room(map)) return false;
    *find(map, key) = (jn_map_entry){key, value};
    map->used++;
    return true;
}

void jn_map_clear(jn_map *map) {
    if (map->used) memset(map->entries.items, 0, map->entries.count * sizeof(jn_map_entry));
    map->used = 0;
}

void jn_map_free(jn_map *map) {
    JN_FREE(&map->entries);
    map->used = 0;
}
