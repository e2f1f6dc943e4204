/// Writing and reading the parts of a message. Numbers take a byte for each 7 bits that they need.
///
/// Neither side ever leaves its buffer. After a failure, writes do nothing and reads give zeroes,
/// so a caller checks `failed` once, in the end.
#ifndef JN_RUN_BYTES_H
#define JN_RUN_BYTES_H

#include "base/array.h"

typedef JN_ARRAY(uint8_t) jn_byte_array;

/// Start with `{buffer, sizeof buffer}`, or `JN_WRITER(size)` for a buffer that lasts for the
/// block.
typedef struct jn_writer {
    uint8_t *bytes;
    size_t room;
    size_t size;
    bool failed;
} jn_writer;
#define JN_WRITER(capacity) ((jn_writer){.bytes = (uint8_t[capacity]){0}, .room = (capacity)})

/// What is left to read.
typedef struct jn_bytes {
    const uint8_t *next;
    size_t size;
    bool failed;
} jn_bytes;

void jn_put_raw(jn_writer *out, const void *bytes, size_t size);
void jn_put_byte(jn_writer *out, unsigned byte);
void jn_put_number(jn_writer *out, uint32_t number);
void jn_put_signed(jn_writer *out, int32_t number);
void jn_put_u64(jn_writer *out, uint64_t bits);
/// Its size, and then its bytes.
void jn_put_blob(jn_writer *out, const void *bytes, size_t size);
void jn_put_text(jn_writer *out, const char *text);

jn_bytes jn_get_raw(jn_bytes *in, size_t size);
uint8_t jn_get_byte(jn_bytes *in);
uint32_t jn_get_number(jn_bytes *in);
int32_t jn_get_signed(jn_bytes *in);
uint64_t jn_get_u64(jn_bytes *in);
jn_bytes jn_get_blob(jn_bytes *in);
/// Copies a blob, and zeroes the rest of the room. One that does not fit is a failure.
void jn_get_padded(jn_bytes *in, void *bytes, size_t room);
/// The same, keeping what a player could have typed: valid UTF-8, with no control characters.
void jn_get_text(jn_bytes *in, char *text, size_t room);

static inline jn_bytes jn_bytes_of(const jn_byte_array *array) {
    return (jn_bytes){.next = array->items, .size = array->count};
}

bool jn_add_bytes(jn_byte_array *array, const void *bytes, size_t size);

#endif
