/// Open addressing with linear probing, kept at most half full.
#include "base/tally.h"

#include "base/mix.h"

static uint32_t home_of(const jn_tally *tally, uint64_t key) {
    return (uint32_t)jn_scramble(key) & (tally->entries.count - 1);
}

/// The key's entry, or the free one where it belongs.
static jn_tally_entry *find(const jn_tally *tally, uint64_t key) {
    uint32_t index = home_of(tally, key);
    while (tally->entries.items[index].count && tally->entries.items[index].key != key) {
        index = (index + 1) & (tally->entries.count - 1);
    }
    return &tally->entries.items[index];
}

static bool grow(jn_tally *tally) {
    jn_tally grown = {.used = tally->used};
    size_t size = tally->entries.count ? (size_t)tally->entries.count * 2 : 64;
    if (!JN_RESIZE(&grown.entries, size)) return false;
    for (uint32_t i = 0; i < tally->entries.count; i++) {
        jn_tally_entry entry = tally->entries.items[i];
        if (entry.count) *find(&grown, entry.key) = entry;
    }
    JN_FREE(&tally->entries);
    *tally = grown;
    return true;
}

uint32_t jn_tally_add(jn_tally *tally, uint64_t key) {
    if (tally->used * 2 >= tally->entries.count && !grow(tally)) return 0;
    jn_tally_entry *entry = find(tally, key);
    if (entry->count == 0) tally->used++;
    entry->key = key;
    return ++entry->count;
}

uint32_t jn_tally_remove(jn_tally *tally, uint64_t key) {
    if (tally->used == 0) return 0;
    jn_tally_entry *entry = find(tally, key);
    if (entry->count == 0) return 0;
    uint32_t before = entry->count--;
    if (before > 1) return before;

    // The gap could hide the entries that follow it, so they are placed again.
    tally->used--;
    uint32_t mask = tally->entries.count - 1;
    uint32_t index = ((uint32_t)(entry - tally->entries.items) + 1) & mask;
    for (; tally->entries.items[index].count; index = (index + 1) & mask) {
        jn_tally_entry moved = tally->entries.items[index];
        tally->entries.items[index].count = 0;
        *find(tally, moved.key) = moved;
    }
    return before;
}
