/// Containers. All zero is an empty one, and each call that can fail leaves it unchanged.
#ifndef JN_BASE_ARRAY_H
#define JN_BASE_ARRAY_H

#include <jounce/macros.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define JN_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/// A growable array. The union lets `items` be typed while the functions see plain bytes.
typedef struct jn_array {
    void *items;
    uint32_t count;
    uint32_t capacity;
} jn_array;

#define JN_ARRAY(Type)      \
    union {                 \
        jn_array any;       \
        struct {            \
            Type *items;    \
            uint32_t count; \
        };                  \
    }

bool jn_array_reserve(jn_array *array, size_t item_size, size_t capacity);
/// New items are zeroes.
bool jn_array_resize(jn_array *array, size_t item_size, size_t count);
/// Overwrites `copy` without freeing it. On failure it is left empty.
bool jn_array_copy(jn_array *copy, const jn_array *array, size_t item_size);
void jn_array_drop_first(jn_array *array, size_t item_size, uint32_t count);
void jn_array_free(jn_array *array);

static inline bool jn_array_push(jn_array *array, size_t item_size, const void *item) {
    size_t count = array->count;
    if (count == array->capacity && !jn_array_reserve(array, item_size, count + 1)) return false;
    memcpy((char *)array->items + count * item_size, item, item_size);
    array->count++;
    return true;
}

#define JN_RESERVE(array, capacity) \
    jn_array_reserve(&(array)->any, sizeof *(array)->items, capacity)
#define JN_RESIZE(array, count) jn_array_resize(&(array)->any, sizeof *(array)->items, count)
#define JN_COPY(copy, array) jn_array_copy(&(copy)->any, &(array)->any, sizeof *(array)->items)
#define JN_DROP_FIRST(array, count) \
    jn_array_drop_first(&(array)->any, sizeof *(array)->items, count)
#define JN_FREE(array) jn_array_free(&(array)->any)
/// Makes room for one more item, so that adding it cannot fail.
#define JN_MAKE_ROOM(array) \
    ((array)->count < (array)->any.capacity || JN_RESERVE(array, (size_t)(array)->count + 1))
#define JN_PUSH(array, ...)                              \
    jn_array_push(&(array)->any, sizeof *(array)->items, \
                  (__typeof__ (*(array)->items)[]){__VA_ARGS__})

/// An array whose items never move as it grows.
typedef struct jn_chunks {
    JN_ARRAY(char *) chunks;
    uint32_t item_size;
    uint32_t count;
} jn_chunks;

enum { JN_CHUNK_ITEMS = 64 };

static inline void *jn_chunks_at(const jn_chunks *chunks, uint32_t index) {
    char *chunk = chunks->chunks.items[index / JN_CHUNK_ITEMS];
    return chunk + (size_t)(index % JN_CHUNK_ITEMS) * chunks->item_size;
}

/// Appends an item of zeroes; NULL on failure.
void *jn_chunks_push(jn_chunks *chunks);
/// As `jn_array_copy`.
bool jn_chunks_copy(jn_chunks *copy, const jn_chunks *chunks);
void jn_chunks_free(jn_chunks *chunks);

/// Growing text. Once an append has failed, later ones do nothing and `failed` stays set.
typedef struct jn_string {
    JN_ARRAY(char) bytes;
    bool failed;
} jn_string;

void jn_append(jn_string *string, const char *format, ...) JN_PRINTF_(2);
void jn_append_list(jn_string *string, const char *format, va_list arguments);
void jn_append_bytes(jn_string *string, const char *bytes, size_t size);
/// Always a valid C string.
const char *jn_string_text(const jn_string *string);
void jn_string_truncate(jn_string *string, size_t size);
void jn_string_free(jn_string *string);

#endif
