/// The one mixing function behind hashes, tables and random numbers (SplitMix64).
#ifndef JN_BASE_MIX_H
#define JN_BASE_MIX_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define JN_MIX_STEP 0x9e3779b97f4a7c15ULL

static inline uint64_t jn_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

/// Folds one more value into a running hash.
static inline uint64_t jn_mix(uint64_t hash, uint64_t value) {
    return jn_scramble((hash + JN_MIX_STEP) ^ value);
}

/// As `jn_mix`, for long runs of values. Each value is spread out apart from the hash, so a
/// processor can work on several at once. Scramble the result in the end.
static inline uint64_t jn_mix_quickly(uint64_t hash, uint64_t value) {
    uint64_t spread = value * 0xbf58476d1ce4e5b9ULL;
    hash ^= spread ^ (spread >> 32);
    return (hash << 27 | hash >> 37) * 0x94d049bb133111ebULL + JN_MIX_STEP;
}

/// For a struct of finite floats. Processors disagree about the sign of a zero, so that does not
/// count.
static inline uint64_t jn_mix_floats(uint64_t hash, const void *floats, size_t size) {
    const uint32_t negative_zero = 0x80000000;
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        hash = jn_mix_quickly(hash, bits == negative_zero ? 0 : bits);
    }
    return hash;
}

static inline uint64_t jn_mix_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = (word << 8) | next[i];
        if (i % 8 == 7) hash = jn_mix(hash, word);
    }
    return jn_mix(jn_mix(hash, word), size);
}

static inline uint32_t jn_next_random(uint64_t *state) {
    *state += JN_MIX_STEP;
    return (uint32_t)(jn_scramble(*state) >> 32);
}

/// From 0 up to, but not including, 1.
static inline float jn_next_fraction(uint64_t *state) {
    return (float)(jn_next_random(state) >> 8) / (float)(1 << 24);
}

#endif
