#ifndef JN_BASE_UTF8_H
#define JN_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// What a byte that is not valid UTF-8 decodes to. It is no character.
enum { JN_BAD_UTF8 = 0x110000 };

typedef struct jn_rune {
    uint32_t code;
    uint32_t size; ///< In bytes; at least 1.
} jn_rune;

/// Decodes the first character of `size` bytes, of which there must be one at least.
static inline jn_rune jn_decode_utf8(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    const jn_rune bad = {JN_BAD_UTF8, 1};
    if (bytes[0] < 0x80) return (jn_rune){bytes[0], 1};
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return bad;

    uint32_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (length > size) return bad;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return bad;
        code = (code << 6) | (bytes[i] & 0x3f);
    }
    if ((length == 3 && code < 0x800) || (length == 4 && code < 0x10000)) return bad;
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return bad;
    return (jn_rune){code, length};
}

/// Copies as many whole characters as fit in `size` bytes along with a terminator.
static inline void jn_copy_utf8(char *to, size_t size, const char *text) {
    size_t length = 0;
    while (length + 1 < size && text[length])
        length++;
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    memcpy(to, text, length);
    to[length] = 0;
}

/// Whether typed text may hold the character: it is valid, and no control character.
static inline bool jn_is_typable(uint32_t code) {
    return code >= ' ' && (code < 0x7f || code >= 0xa0) && code <= 0x10ffff;
}

/// Keeps as much of the text as a player could have typed, and zeroes the rest of its `size` bytes.
static inline void jn_keep_typable(char *text, size_t size) {
    size_t kept = 0;
    while (kept + 1 < size) {
        jn_rune rune = jn_decode_utf8(text + kept, size - 1 - kept);
        if (!jn_is_typable(rune.code)) break;
        kept += rune.size;
    }
    memset(text + kept, 0, size - kept);
}

#endif
