#include "run/wire/bytes.h"

#include "base/utf8.h"

void jn_put_raw(jn_writer *out, const void *bytes, size_t size) {
    out->failed |= size > out->room - out->size;
    if (out->failed || size == 0) return;
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

void jn_put_byte(jn_writer *out, unsigned byte) {
    jn_put_raw(out, &(uint8_t){(uint8_t)byte}, 1);
}

void jn_put_number(jn_writer *out, uint32_t number) {
    for (; number >= 0x80; number >>= 7)
        jn_put_byte(out, number | 0x80);
    jn_put_byte(out, number);
}

void jn_put_signed(jn_writer *out, int32_t number) {
    uint32_t doubled = (uint32_t)number << 1;
    jn_put_number(out, number < 0 ? ~doubled : doubled);
}

void jn_put_u64(jn_writer *out, uint64_t bits) {
    jn_put_raw(out, &bits, sizeof bits); // Every target is little-endian.
}

void jn_put_blob(jn_writer *out, const void *bytes, size_t size) {
    jn_put_number(out, (uint32_t)size);
    jn_put_raw(out, bytes, size);
}

void jn_put_text(jn_writer *out, const char *text) {
    jn_put_blob(out, text, strlen(text));
}

jn_bytes jn_get_raw(jn_bytes *in, size_t size) {
    if (in->failed || size > in->size) *in = (jn_bytes){.failed = true};
    if (in->failed || size == 0) return (jn_bytes){0};
    jn_bytes taken = {.next = in->next, .size = size};
    in->next += size;
    in->size -= size;
    return taken;
}

uint8_t jn_get_byte(jn_bytes *in) {
    jn_bytes taken = jn_get_raw(in, 1);
    return taken.size ? taken.next[0] : 0;
}

uint32_t jn_get_number(jn_bytes *in) {
    uint32_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint8_t byte = jn_get_byte(in);
        number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return in->failed ? 0 : number;
    }
    *in = (jn_bytes){.failed = true};
    return 0;
}

int32_t jn_get_signed(jn_bytes *in) {
    uint32_t number = jn_get_number(in);
    return (int32_t)(number & 1 ? ~(number >> 1) : number >> 1);
}

uint64_t jn_get_u64(jn_bytes *in) {
    uint64_t bits = 0;
    jn_bytes taken = jn_get_raw(in, sizeof bits);
    if (taken.size) memcpy(&bits, taken.next, sizeof bits);
    return bits;
}

jn_bytes jn_get_blob(jn_bytes *in) {
    return jn_get_raw(in, jn_get_number(in));
}

void jn_get_padded(jn_bytes *in, void *bytes, size_t room) {
    jn_bytes blob = jn_get_blob(in);
    memset(bytes, 0, room);
    if (blob.size > room) {
        *in = (jn_bytes){.failed = true};
    } else if (blob.size > 0) {
        memcpy(bytes, blob.next, blob.size);
    }
}

void jn_get_text(jn_bytes *in, char *text, size_t room) {
    jn_get_padded(in, text, room - 1);
    jn_keep_typable(text, room);
}

bool jn_add_bytes(jn_byte_array *array, const void *bytes, size_t size) {
    if (size == 0) return true;
    uint32_t count = array->count;
    if (!JN_RESIZE(array, count + size)) return false;
    memcpy(array->items + count, bytes, size);
    return true;
}
