#include "base/mix.h"
#include "sim/state/visit.h"

#include <math.h>
#include <string.h>

typedef struct Hasher {
    jn_visitor visitor;
    uint64_t hash;
    int depth;
} Hasher;

/// An object's components lie this many groups in: objects, the object, and components.
enum { COMPONENT_DEPTH = 3 };

static void begin(jn_visitor *visitor, const char *name, jn_group group) {
    Hasher *hasher = (Hasher *)visitor;
    // A field's name follows from its type, but which components an object has does not.
    if (hasher->depth++ == COMPONENT_DEPTH && name && group == JN_GROUP_STRUCT) {
        hasher->hash = jn_mix_bytes(hasher->hash, name, strlen(name));
    }
}

static void end(jn_visitor *visitor) {
    Hasher *hasher = (Hasher *)visitor;
    hasher->hash = hasher->hash * 3 + (uint64_t)hasher->depth--;
}

static void scalar(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    (void)name;
    Hasher *hasher = (Hasher *)visitor;
    if (value->kind == JN_KIND_CHAR) {
        hasher->hash = jn_mix_bytes(hasher->hash, value->text, value->size);
        return;
    }
    // Processors disagree about the bits of a NaN and the sign of a zero, so neither counts.
    uint64_t bits = value->whole;
    if (isnan(value->real)) {
        bits = UINT64_MAX;
    } else if (value->real != 0) {
        memcpy(&bits, &value->real, sizeof bits);
    }
    hasher->hash = jn_mix(hasher->hash, bits);
}

uint64_t jn_hash(const jn_scene *scene) {
    Hasher hasher = {.visitor = {begin, end, scalar}};
    jn_visit_scene(&hasher.visitor, scene);
    return jn_scramble(hasher.hash);
}
