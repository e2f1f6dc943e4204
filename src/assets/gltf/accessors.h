/// Typed arrays in buffer views. Each is unpacked at most once, however many things use it.
#ifndef JN_ASSETS_GLTF_ACCESSORS_H
#define JN_ASSETS_GLTF_ACCESSORS_H

#include "assets/gltf/fields.h"

typedef enum jn_gltf_shape {
    JN_GLTF_SCALAR,
    JN_GLTF_VEC2,
    JN_GLTF_VEC3,
    JN_GLTF_VEC4,
    JN_GLTF_MAT2,
    JN_GLTF_MAT3,
    JN_GLTF_MAT4,
} jn_gltf_shape;

typedef struct jn_gltf_accessor {
    const jn_json *json;
    jn_gltf_shape shape;
    uint32_t width; ///< Components in an element.
    uint32_t count; ///< Of elements; at least 1.
    uint32_t component_type;
    bool normalized;
    const uint8_t *bytes; ///< NULL if the elements are zeros.
    uint32_t stride;
    struct {
        uint32_t count;
        uint32_t index_size;
        const uint8_t *indices, *values;
    } sparse;

    const float *floats;
    bool had_non_finite;
    bool ascending;
    const uint32_t *integers;
    uint32_t largest_integer;
} jn_gltf_accessor;

/// The accessor that `reference` is the index of. NULL if `reference` is, or on a failure.
jn_gltf_accessor *jn_gltf_accessor_at(jn_gltf *gltf, const jn_json *reference);
/// As `jn_gltf_accessor_at`, but fails on another shape, or on another `count` unless that is 0.
jn_gltf_accessor *jn_gltf_accessor_of(jn_gltf *gltf, const jn_json *reference, jn_gltf_shape shape,
                                      uint32_t count);

/// These three return `count * width` numbers, kept with the model; NULL if `accessor` is.
const float *jn_gltf_floats(jn_gltf *gltf, jn_gltf_accessor *accessor);
/// Reads NaN and infinity as 0, since exporters leave them in the normals and UVs of slivers.
const float *jn_gltf_lenient_floats(jn_gltf *gltf, jn_gltf_accessor *accessor);
const uint32_t *jn_gltf_integers(jn_gltf *gltf, jn_gltf_accessor *accessor);

static inline uint32_t jn_little_endian(const uint8_t *bytes, uint32_t size) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

#endif
