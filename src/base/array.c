#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t max_array_bytes = (size_t)1 << 30;

bool jn_array_reserve(jn_array *array, size_t item_size, size_t capacity) {
    if (capacity <= array->capacity) return true;
    size_t most = max_array_bytes / item_size;
    if (capacity > most) return false;
    size_t doubled = (size_t)array->capacity * 2;
    if (capacity < doubled && doubled <= most) capacity = doubled;
    void *items = realloc(array->items, capacity * item_size);
    if (!items) return false;
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

bool jn_array_resize(jn_array *array, size_t item_size, size_t count) {
    if (!jn_array_reserve(array, item_size, count)) return false;
    if (count > array->count) {
        char *end = (char *)array->items + array->count * item_size;
        memset(end, 0, (count - array->count) * item_size);
    }
    array->count = (uint32_t)count;
    return true;
}

bool jn_array_copy(jn_array *copy, const jn_array *array, size_t item_size) {
    *copy = (jn_array){0};
    if (array->count == 0) return true;
    if (!jn_array_reserve(copy, item_size, array->count)) return false;
    memcpy(copy->items, array->items, array->count * item_size);
    copy->count = array->count;
    return true;
}

void jn_array_drop_first(jn_array *array, size_t item_size, uint32_t count) {
    array->count -= count;
    if (array->count == 0) return;
    memmove(array->items, (char *)array->items + count * item_size, array->count * item_size);
}

void jn_array_free(jn_array *array) {
    free(array->items);
    *array = (jn_array){0};
}

static bool add_chunk(jn_chunks *chunks) {
    if (!JN_MAKE_ROOM(&chunks->chunks)) return false;
    char *chunk = malloc((size_t)JN_CHUNK_ITEMS * chunks->item_size);
    if (!chunk) return false;
    chunks->chunks.items[chunks->chunks.count++] = chunk;
    return true;
}

void *jn_chunks_push(jn_chunks *chunks) {
    bool full = chunks->count == chunks->chunks.count * JN_CHUNK_ITEMS;
    if (full && !add_chunk(chunks)) return NULL;
    return memset(jn_chunks_at(chunks, chunks->count++), 0, chunks->item_size);
}

bool jn_chunks_copy(jn_chunks *copy, const jn_chunks *chunks) {
    *copy = (jn_chunks){.item_size = chunks->item_size};
    for (uint32_t first = 0; first < chunks->count; first += JN_CHUNK_ITEMS) {
        if (!add_chunk(copy)) {
            jn_chunks_free(copy);
            return false;
        }
        size_t count = chunks->count - first;
        if (count > JN_CHUNK_ITEMS) count = JN_CHUNK_ITEMS;
        memcpy(jn_chunks_at(copy, first), jn_chunks_at(chunks, first), count * chunks->item_size);
    }
    copy->count = chunks->count;
    return true;
}

void jn_chunks_free(jn_chunks *chunks) {
    for (uint32_t i = 0; i < chunks->chunks.count; i++)
        free(chunks->chunks.items[i]);
    JN_FREE(&chunks->chunks);
    chunks->count = 0;
}

/// Makes room for `size` more bytes and a zero, and returns where they go.
static char *extend(jn_string *string, size_t size) {
    if (!JN_RESERVE(&string->bytes, string->bytes.count + size + 1)) string->failed = true;
    if (string->failed) return NULL;
    char *end = string->bytes.items + string->bytes.count;
    string->bytes.count += (uint32_t)size;
    end[size] = 0;
    return end;
}

void jn_append_list(jn_string *string, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(NULL, 0, format, arguments);
    char *end = size < 0 ? NULL : extend(string, (size_t)size);
    if (end) vsnprintf(end, (size_t)size + 1, format, again);
    va_end(again);
}

void jn_append(jn_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    jn_append_list(string, format, arguments);
    va_end(arguments);
}

void jn_append_bytes(jn_string *string, const char *bytes, size_t size) {
    char *end = extend(string, size);
    if (end) memcpy(end, bytes, size);
}

const char *jn_string_text(const jn_string *string) {
    return string->bytes.count ? string->bytes.items : "";
}

void jn_string_truncate(jn_string *string, size_t size) {
    if (size >= string->bytes.count) return;
    string->bytes.count = (uint32_t)size;
    string->bytes.items[size] = 0;
}

void jn_string_free(jn_string *string) {
    JN_FREE(&string->bytes);
    string->failed = false;
}
