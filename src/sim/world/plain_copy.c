#include "sim/world/plain_copy.h"

#include "base/mix.h"
#include "base/utf8.h"

#include <math.h>

/// A value without fields, or with `size` above the type's, a string.
typedef struct Leaf {
    const jn_type *type;
    size_t offset;
    size_t size;
} Leaf;

typedef struct Walk {
    void (*visit)(struct Walk *walk, Leaf leaf);
    const uint8_t *from;
    uint8_t *to;
    uint64_t digest;
} Walk;

static void each_leaf(Walk *walk, const jn_type *type, size_t offset) {
    if (!type->fields) {
        walk->visit(walk, (Leaf){type, offset, type->size});
        return;
    }
    for (const jn_field *field = type->fields; field < type->fields + type->count; field++) {
        size_t first = offset + field->offset;
        if (field->type->kind == JN_KIND_CHAR && field->count > 0) {
            walk->visit(walk, (Leaf){field->type, first, field->count});
            continue;
        }
        for (size_t i = 0; i == 0 || i < field->count; i++)
            each_leaf(walk, field->type, first + i * field->type->size);
    }
}

static double real_at(const uint8_t *bytes, size_t size) {
    union {
        float narrow;
        double wide;
    } real;
    memcpy(&real, bytes, size);
    return size == sizeof real.narrow ? real.narrow : real.wide;
}

/// Copies the leaf if there is anywhere to copy to. The digest is a sum over the bytes that are not
/// zero, so it does not depend on how the struct is divided into fields.
static void take_plain_bytes(Walk *walk, Leaf leaf) {
    static const uint8_t nan[8] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff};
    const uint8_t *bytes = walk->from + leaf.offset;
    if (leaf.type->kind == JN_KIND_OBJECT) leaf.size = sizeof(uint32_t); // Its id.
    if (leaf.type->kind == JN_KIND_REAL) {
        double real = real_at(bytes, leaf.size);
        if (real == 0) return;
        if (isnan(real)) bytes = nan;
    }
    for (size_t i = 0; i < leaf.size; i++) {
        if (bytes[i] == 0 && leaf.type->kind == JN_KIND_CHAR) return;
        if (walk->to) walk->to[leaf.offset + i] = bytes[i];
        if (bytes[i]) walk->digest += jn_scramble((uint64_t)(leaf.offset + i) << 8 | bytes[i]);
    }
}

void jn_copy_plain(const jn_type *type, void *to, const void *from) {
    memset(to, 0, type->size);
    each_leaf(&(Walk){take_plain_bytes, from, to, 0}, type, 0);
}

uint64_t jn_digest_plain(const jn_type *type, const void *data) {
    Walk walk = {take_plain_bytes, data, NULL, 0};
    each_leaf(&walk, type, 0);
    return walk.digest;
}

static void drop_if_bad(Walk *walk, Leaf leaf) {
    uint8_t *bytes = walk->to + leaf.offset;
    bool is_bad = false;
    if (leaf.type->kind == JN_KIND_CHAR && leaf.size > 1) jn_keep_typable((char *)bytes, leaf.size);
    if (leaf.type->kind == JN_KIND_BOOL) is_bad = bytes[0] > 1;
    if (leaf.type->kind == JN_KIND_REAL) is_bad = !isfinite(real_at(bytes, leaf.size));
    if (leaf.type->kind == JN_KIND_ENUM) {
        uint32_t value;
        memcpy(&value, bytes, sizeof value);
        is_bad = value >= leaf.type->count;
    }
    if (is_bad) memset(bytes, 0, leaf.size);
}

void jn_drop_bad_values(const jn_type *type, void *data) {
    each_leaf(&(Walk){.visit = drop_if_bad, .to = data}, type, 0);
}
