#include "assets/gltf/fields.h"

#include <float.h>
#include <math.h>
#include <string.h>

const jn_json *jn_gltf_as(jn_gltf *gltf, const jn_json *value, jn_json_kind kind) {
    static const char *const kinds[] = {"null",     "true or false", "a number",
                                        "a string", "an array",      "an object"};
    if (!value || value->kind == kind) return value;
    jn_gltf_fail(gltf, value, "must be %s, not %s", kinds[kind], kinds[value->kind]);
    return NULL;
}

static bool as_integer(jn_gltf *gltf, const jn_json *value, uint32_t *integer) {
    if (!jn_gltf_as(gltf, value, JN_JSON_NUMBER)) return false;
    if (value->number < 0 || value->number > UINT32_MAX || floor(value->number) != value->number) {
        return jn_gltf_fail(gltf, value, "must be a whole number from 0 to %u", UINT32_MAX);
    }
    *integer = (uint32_t)value->number;
    return true;
}

static float as_float(jn_gltf *gltf, const jn_json *value, float fallback) {
    if (!jn_gltf_as(gltf, value, JN_JSON_NUMBER)) return fallback;
    if (fabs(value->number) <= FLT_MAX) return (float)value->number;
    jn_gltf_fail(gltf, value, "is too large for a float");
    return fallback;
}

int32_t jn_gltf_as_index(jn_gltf *gltf, const jn_json *value, uint32_t count) {
    uint32_t index = 0;
    if (!as_integer(gltf, value, &index)) return JN_MODEL_NONE;
    if (index < count) return (int32_t)index;
    jn_gltf_fail(gltf, value, "index %u is out of range; the list has %u", index, count);
    return JN_MODEL_NONE;
}

bool jn_gltf_require(jn_gltf *gltf, const jn_json *object, const char *key) {
    if (jn_json_member(object, key)) return true;
    return jn_gltf_fail(gltf, object, "\"%s\" is missing", key);
}

const jn_json *jn_gltf_member(jn_gltf *gltf, const jn_json *object, const char *key,
                              jn_json_kind kind) {
    return jn_gltf_as(gltf, jn_json_member(object, key), kind);
}

const jn_json *jn_gltf_extension(jn_gltf *gltf, const jn_json *object, const char *name) {
    const jn_json *extensions = jn_gltf_member(gltf, object, "extensions", JN_JSON_OBJECT);
    return jn_gltf_member(gltf, extensions, name, JN_JSON_OBJECT);
}

uint32_t jn_gltf_integer(jn_gltf *gltf, const jn_json *object, const char *key, uint32_t fallback) {
    uint32_t integer = fallback;
    as_integer(gltf, jn_json_member(object, key), &integer);
    return integer;
}

int32_t jn_gltf_index(jn_gltf *gltf, const jn_json *object, const char *key, uint32_t count) {
    return jn_gltf_as_index(gltf, jn_json_member(object, key), count);
}

int32_t jn_gltf_required_index(jn_gltf *gltf, const jn_json *object, const char *key,
                               uint32_t count) {
    jn_gltf_require(gltf, object, key);
    return jn_gltf_index(gltf, object, key, count);
}

bool jn_gltf_flag(jn_gltf *gltf, const jn_json *object, const char *key) {
    const jn_json *value = jn_gltf_member(gltf, object, key, JN_JSON_BOOLEAN);
    return value && value->truth;
}

float jn_gltf_number(jn_gltf *gltf, const jn_json *object, const char *key, float fallback) {
    return as_float(gltf, jn_json_member(object, key), fallback);
}

bool jn_gltf_numbers(jn_gltf *gltf, const jn_json *object, const char *key, float *numbers,
                     uint32_t count) {
    const jn_json *array = jn_gltf_member(gltf, object, key, JN_JSON_ARRAY);
    if (!array) return false;
    if (array->count != count) {
        return jn_gltf_fail(gltf, array, "must have %u numbers, not %u", count, array->count);
    }
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = as_float(gltf, &array->items[i], 0);
    return true;
}

jn_vec3 jn_gltf_vec3(jn_gltf *gltf, const jn_json *object, const char *key, jn_vec3 fallback) {
    float numbers[3] = {fallback.x, fallback.y, fallback.z};
    jn_gltf_numbers(gltf, object, key, numbers, 3);
    return (jn_vec3){numbers[0], numbers[1], numbers[2]};
}

uint32_t jn_gltf_choice(jn_gltf *gltf, const jn_json *object, const char *key,
                        const char *const *choices) {
    const jn_json *value = jn_gltf_member(gltf, object, key, JN_JSON_STRING);
    if (!value) return 0;
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcmp(value->text, choices[i]) == 0) return i;
    }
    jn_gltf_fail(gltf, value, "\"%.64s\" is not a value that glTF 2.0 defines", value->text);
    return 0;
}

const char *jn_gltf_name(jn_gltf *gltf, const jn_json *object) {
    const jn_json *name = jn_gltf_member(gltf, object, "name", JN_JSON_STRING);
    return name ? jn_gltf_keep_text(gltf, name, name->text) : "";
}

void *jn_gltf_list(jn_gltf *gltf, const jn_json *array, jn_gltf_allocator *allocate, size_t size,
                   jn_gltf_item_reader *read, uint32_t *count) {
    *count = 0;
    if (!jn_gltf_as(gltf, array, JN_JSON_ARRAY)) return NULL;
    char *items = allocate(gltf, array, array->count, size);
    if (!items) return NULL;
    for (uint32_t i = 0; i < array->count; i++) {
        const jn_json *json = jn_gltf_as(gltf, &array->items[i], JN_JSON_OBJECT);
        if (json) read(gltf, json, items + i * size);
        if (gltf->failed) return NULL;
    }
    *count = array->count;
    return items;
}
