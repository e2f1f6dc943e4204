#include "assets/gltf/accessors.h"

#include <math.h>
#include <string.h>

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT32 };

static const char *const shape_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                          "MAT2",   "MAT3", "MAT4", NULL};

/// 0 for a type that glTF does not have.
static uint32_t component_size(uint32_t type) {
    if (type == INT8 || type == UINT8) return 1;
    if (type == INT16 || type == UINT16) return 2;
    return type == UINT32 || type == FLOAT32 ? 4 : 0;
}

static bool is_unsigned(uint32_t type) {
    return type == UINT8 || type == UINT16 || type == UINT32;
}

/// Leaves out the padding in matrices of 2 or 3 columns, which are never unpacked.
static uint32_t element_size(const jn_gltf_accessor *accessor) {
    return accessor->width * component_size(accessor->component_type);
}

/// The first of `count` elements in the view that `json` names, once all are known to fit in it.
/// They are packed, unless `stride` is given to receive the view's own.
static const uint8_t *locate(jn_gltf *gltf, const jn_json *json, uint32_t count, uint32_t size,
                             uint32_t *stride) {
    int32_t index = jn_gltf_required_index(gltf, json, "bufferView", gltf->view_count);
    uint32_t offset = jn_gltf_integer(gltf, json, "byteOffset", 0);
    if (gltf->failed) return NULL;
    const jn_gltf_view *view = &gltf->views[index];
    uint32_t step = stride && view->stride ? view->stride : size;
    if (step < size) {
        jn_gltf_fail(gltf, json, "its elements of %u bytes overlap at a stride of %u", size, step);
    } else if (offset + (uint64_t)(count - 1) * step + size > view->data.size) {
        jn_gltf_fail(gltf, json,
                     "%u elements from offset %u run past the %zu bytes of bufferViews[%d]", count,
                     offset, view->data.size, index);
    }
    if (stride) *stride = step;
    return gltf->failed ? NULL : view->data.bytes + offset;
}

static void read_sparse(jn_gltf *gltf, const jn_json *json, jn_gltf_accessor *accessor) {
    jn_gltf_require(gltf, json, "indices");
    jn_gltf_require(gltf, json, "values");
    const jn_json *indices = jn_gltf_member(gltf, json, "indices", JN_JSON_OBJECT);
    const jn_json *values = jn_gltf_member(gltf, json, "values", JN_JSON_OBJECT);
    uint32_t count = jn_gltf_integer(gltf, json, "count", 0);
    uint32_t index_type = jn_gltf_integer(gltf, indices, "componentType", 0);
    if (count == 0 || count > accessor->count) {
        jn_gltf_fail(gltf, json, "its count must be from 1 to %u", accessor->count);
    }
    if (!is_unsigned(index_type)) jn_gltf_fail(gltf, indices, "they must be unsigned integers");
    accessor->sparse.count = count;
    accessor->sparse.index_size = component_size(index_type);
    accessor->sparse.indices = locate(gltf, indices, count, accessor->sparse.index_size, NULL);
    accessor->sparse.values = locate(gltf, values, count, element_size(accessor), NULL);
}

static void read_accessor(jn_gltf *gltf, const jn_json *json, void *item) {
    static const uint32_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    jn_gltf_accessor *accessor = item;
    jn_gltf_require(gltf, json, "type");
    jn_gltf_require(gltf, json, "componentType");
    accessor->json = json;
    accessor->shape = jn_gltf_choice(gltf, json, "type", shape_names);
    accessor->width = widths[accessor->shape];
    accessor->count = jn_gltf_integer(gltf, json, "count", 0);
    accessor->component_type = jn_gltf_integer(gltf, json, "componentType", 0);
    accessor->normalized = jn_gltf_flag(gltf, json, "normalized");
    if (accessor->count == 0) jn_gltf_fail(gltf, json, "its count must be at least 1");
    if (component_size(accessor->component_type) == 0) {
        jn_gltf_fail(gltf, json, "glTF 2.0 has no component type %u", accessor->component_type);
    }
    if (jn_json_member(json, "bufferView")) {
        accessor->bytes =
            locate(gltf, json, accessor->count, element_size(accessor), &accessor->stride);
    }
    const jn_json *sparse = jn_gltf_member(gltf, json, "sparse", JN_JSON_OBJECT);
    if (sparse) read_sparse(gltf, sparse, accessor);
}

void jn_gltf_read_accessors(jn_gltf *gltf) {
    gltf->accessors = jn_gltf_list(gltf, jn_json_member(gltf->root, "accessors"), jn_gltf_scratch,
                                   sizeof *gltf->accessors, read_accessor, &gltf->accessor_count);
}

jn_gltf_accessor *jn_gltf_accessor_at(jn_gltf *gltf, const jn_json *reference) {
    int32_t index = jn_gltf_as_index(gltf, reference, gltf->accessor_count);
    return index == JN_MODEL_NONE || gltf->failed ? NULL : &gltf->accessors[index];
}

jn_gltf_accessor *jn_gltf_accessor_of(jn_gltf *gltf, const jn_json *reference, jn_gltf_shape shape,
                                      uint32_t count) {
    jn_gltf_accessor *accessor = jn_gltf_accessor_at(gltf, reference);
    if (!accessor) return NULL;
    ptrdiff_t index = accessor - gltf->accessors;
    if (accessor->shape != shape) {
        jn_gltf_fail(gltf, reference, "accessors[%td] must be %s, not %s", index,
                     shape_names[shape], shape_names[accessor->shape]);
    } else if (count != 0 && accessor->count != count) {
        jn_gltf_fail(gltf, reference, "accessors[%td] must have %u elements, not %u", index, count,
                     accessor->count);
    }
    return gltf->failed ? NULL : accessor;
}

static float to_float(const jn_gltf_accessor *accessor, uint32_t bits) {
    if (accessor->component_type == FLOAT32) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    int64_t range = INT64_C(1) << (8 * component_size(accessor->component_type));
    int64_t largest = (is_unsigned(accessor->component_type) ? range : range / 2) - 1;
    float number = (float)(bits > largest ? bits - range : bits);
    return accessor->normalized ? jn_max(number / (float)largest, -1) : number;
}

/// Where to unpack to: floats or integers. The other pointer is NULL.
typedef struct Output {
    float *floats;
    uint32_t *integers;
} Output;

static void unpack_element(const jn_gltf_accessor *accessor, const uint8_t *bytes, size_t element,
                           Output output) {
    uint32_t size = component_size(accessor->component_type);
    for (size_t i = 0; i < accessor->width; i++) {
        uint32_t bits = jn_little_endian(bytes + i * size, size);
        size_t place = element * accessor->width + i;
        if (output.floats) output.floats[place] = to_float(accessor, bits);
        if (output.integers) output.integers[place] = bits;
    }
}

static bool unpack(jn_gltf *gltf, const jn_gltf_accessor *accessor, Output output) {
    for (size_t i = 0; accessor->bytes && i < accessor->count; i++)
        unpack_element(accessor, accessor->bytes + i * accessor->stride, i, output);
    uint32_t index_size = accessor->sparse.index_size;
    for (size_t i = 0; i < accessor->sparse.count; i++) {
        uint32_t index = jn_little_endian(accessor->sparse.indices + i * index_size, index_size);
        if (index >= accessor->count) {
            return jn_gltf_fail(gltf, accessor->json, "sparse index %u is past its %u elements",
                                index, accessor->count);
        }
        const uint8_t *value = accessor->sparse.values + i * element_size(accessor);
        unpack_element(accessor, value, index, output);
    }
    return true;
}

const float *jn_gltf_lenient_floats(jn_gltf *gltf, jn_gltf_accessor *accessor) {
    if (!accessor) return NULL;
    if (accessor->floats) return accessor->floats;
    uint64_t total = (uint64_t)accessor->count * accessor->width;
    float *floats = jn_gltf_keep(gltf, accessor->json, total, sizeof *floats);
    if (!floats || !unpack(gltf, accessor, (Output){.floats = floats})) return NULL;
    accessor->ascending = true;
    for (size_t i = 0; i < total; i++) {
        if (!isfinite(floats[i])) {
            floats[i] = 0;
            accessor->had_non_finite = true;
        }
        if (i > 0 && floats[i] < floats[i - 1]) accessor->ascending = false;
    }
    accessor->floats = floats;
    return floats;
}

const float *jn_gltf_floats(jn_gltf *gltf, jn_gltf_accessor *accessor) {
    const float *floats = jn_gltf_lenient_floats(gltf, accessor);
    if (!floats || !accessor->had_non_finite) return floats;
    jn_gltf_fail(gltf, accessor->json, "it holds NaN or infinity");
    return NULL;
}

const uint32_t *jn_gltf_integers(jn_gltf *gltf, jn_gltf_accessor *accessor) {
    if (!accessor) return NULL;
    if (accessor->integers) return accessor->integers;
    if (!is_unsigned(accessor->component_type)) {
        jn_gltf_fail(gltf, accessor->json, "indices and joints must be unsigned integers");
    }
    uint64_t total = (uint64_t)accessor->count * accessor->width;
    uint32_t *integers = jn_gltf_keep(gltf, accessor->json, total, sizeof *integers);
    if (!integers || !unpack(gltf, accessor, (Output){.integers = integers})) return NULL;
    for (size_t i = 0; i < total; i++) {
        if (integers[i] > accessor->largest_integer) accessor->largest_integer = integers[i];
    }
    accessor->integers = integers;
    return integers;
}
