#include "base/mix.h"
#include "sim/loads/assets.h"
#include "sim/state/visit.h"

#include <math.h>

typedef struct Hasher {
    jn_visitor visitor;
    uint64_t hash;
} Hasher;

static bool is_asset(const jn_type *type) {
    return type->kind == JN_KIND_HANDLE && strcmp(type->name, "jn_asset") == 0;
}

/// Processors disagree about the bits of a NaN and the sign of a zero, so neither counts.
static uint64_t bits_of_real(double real) {
    uint64_t bits = 0;
    if (isnan(real)) return UINT64_MAX;
    if (real != 0) memcpy(&bits, &real, sizeof bits);
    return bits;
}

static uint64_t bits_of(const Hasher *hasher, const jn_scalar *value) {
    if (value->kind == JN_KIND_REAL) return bits_of_real(value->real);
    if (!is_asset(value->type)) return value->whole;
    const jn_asset_data *asset =
        jn_find_asset(&hasher->visitor.scene->sim, *(const jn_asset *)value->data);
    return asset ? asset->hashed_as : 0;
}

static void begin(jn_visitor *visitor, const char *name, jn_group group) {
    (void)name;
    Hasher *hasher = (Hasher *)visitor;
    hasher->hash = jn_mix_quickly(hasher->hash, JN_MIX_STEP + group);
}

static void end(jn_visitor *visitor) {
    Hasher *hasher = (Hasher *)visitor;
    hasher->hash = jn_mix_quickly(hasher->hash, ~JN_MIX_STEP);
}

static void scalar(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    (void)name;
    Hasher *hasher = (Hasher *)visitor;
    if (value->kind == JN_KIND_CHAR) {
        hasher->hash = jn_mix_bytes(hasher->hash, value->text, value->size);
    } else {
        hasher->hash = jn_mix_quickly(hasher->hash, bits_of(hasher, value));
    }
}

// Lists can be large, so they are hashed a field at a time, in tight loops.

/// Whether every byte of the type counts as it is: whole numbers, with no padding or strings.
static bool is_plain_bytes(const jn_type *type) {
    if (!type->fields) {
        return type->kind != JN_KIND_REAL && type->kind != JN_KIND_OBJECT &&
               type->kind != JN_KIND_HANDLE;
    }
    size_t size = 0;
    for (const jn_field *field = type->fields; field < type->fields + type->count; field++) {
        if (field->type->kind == JN_KIND_CHAR || !is_plain_bytes(field->type)) return false;
        size += (size_t)field->type->size * (field->count ? field->count : 1);
    }
    return size == type->size;
}

/// Every target is little-endian.
static uint64_t mix_plain_bytes(uint64_t hash, const char *bytes, size_t size) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = jn_mix_quickly(hash, word);
    }
    uint64_t rest = 0;
    for (; at < size; at++)
        rest = rest << 8 | (unsigned char)bytes[at];
    return jn_mix_quickly(hash, rest);
}

/// `count` values, each `stride` bytes after the last.
typedef struct Column {
    const char *first;
    size_t stride;
    size_t count;
} Column;

static void hash_column(Hasher *hasher, const jn_type *type, Column column);

static void hash_field(Hasher *hasher, const jn_field *field, Column structs) {
    Column values = {structs.first + field->offset, structs.stride, structs.count};
    if (field->count == 0) {
        hash_column(hasher, field->type, values);
        return;
    }
    for (size_t i = 0; i < values.count; i++) {
        const char *array = values.first + i * values.stride;
        if (field->type->kind != JN_KIND_CHAR) {
            hash_column(hasher, field->type, (Column){array, field->type->size, field->count});
            continue;
        }
        const char *zero = memchr(array, 0, field->count);
        hasher->hash =
            jn_mix_bytes(hasher->hash, array, zero ? (size_t)(zero - array) : field->count);
    }
}

static void hash_column(Hasher *hasher, const jn_type *type, Column column) {
    uint64_t hash = hasher->hash;
    const char *next = column.first;
    if (is_plain_bytes(type) && column.stride == type->size) {
        hash = mix_plain_bytes(hash, next, column.count * column.stride);
    } else if (is_plain_bytes(type)) {
        for (size_t i = 0; i < column.count; i++, next += column.stride)
            hash = mix_plain_bytes(hash, next, type->size);
    } else if (type->kind == JN_KIND_REAL && type->size == sizeof(float)) {
        for (size_t i = 0; i < column.count; i++, next += column.stride)
            hash = jn_mix_quickly(hash, bits_of_real(*(const float *)next));
    } else if (type->fields) {
        for (uint32_t i = 0; i < type->count; i++)
            hash_field(hasher, &type->fields[i], column);
        return;
    } else {
        for (size_t i = 0; i < column.count; i++, next += column.stride) {
            jn_scalar value = jn_read_scalar(type, next);
            hash = jn_mix_quickly(hash, bits_of(hasher, &value));
        }
    }
    hasher->hash = hash;
}

static void items(jn_visitor *visitor, const jn_type *type, const void *first, uint32_t count) {
    Hasher *hasher = (Hasher *)visitor;
    hasher->hash = jn_mix_quickly(hasher->hash, count);
    if (count > 0) hash_column(hasher, type, (Column){first, type->size, count});
}

uint64_t jn_hash(const jn_scene *scene) {
    Hasher hasher = {.visitor = {begin, end, scalar, items, .hashing = true}};
    jn_visit_scene(&hasher.visitor, scene);
    return jn_scramble(hasher.hash);
}
