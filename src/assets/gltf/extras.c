/// A node's `extras`, as a flat list of values.
#include "assets/gltf/fields.h"

#include <float.h>
#include <stdio.h>

enum { MAX_VALUES = 1024, KEY_SIZE = 256 };

typedef struct Flattening {
    jn_gltf *gltf;
    jn_extra *values; ///< NULL while they are only counted.
    uint32_t count;
    char key[KEY_SIZE];
} Flattening;

static jn_extra read_value(jn_gltf *gltf, const jn_json *json, const char *key) {
    jn_extra extra = {jn_gltf_keep_text(gltf, json, key), "", 0};
    if (json->kind == JN_JSON_STRING) extra.text = jn_gltf_keep_text(gltf, json, json->text);
    if (json->kind == JN_JSON_BOOLEAN) extra.number = json->truth ? 1 : 0;
    if (json->kind == JN_JSON_NUMBER) {
        double number = json->number < -FLT_MAX ? -FLT_MAX : json->number;
        extra.number = number > FLT_MAX ? FLT_MAX : (float)number;
    }
    return extra;
}

/// Adds the items of an object or an array, whose own key takes up `used` bytes. Extras are free
/// form, so what does not fit is left out, and does not fail the model.
static void flatten(Flattening *flat, const jn_json *json, size_t used) {
    for (uint32_t i = 0; i < json->count && flat->count < MAX_VALUES; i++) {
        const jn_json *item = &json->items[i];
        const char *dot = used ? "." : "";
        size_t room = KEY_SIZE - used;
        int added = json->kind == JN_JSON_OBJECT
                        ? snprintf(flat->key + used, room, "%s%s", dot, item->key)
                        : snprintf(flat->key + used, room, "%s%u", dot, i);
        if (added < 0 || (size_t)added >= room || item->kind == JN_JSON_NULL) continue;
        if (item->kind == JN_JSON_OBJECT || item->kind == JN_JSON_ARRAY) {
            flatten(flat, item, used + (size_t)added);
            continue;
        }
        if (flat->values) flat->values[flat->count] = read_value(flat->gltf, item, flat->key);
        flat->count++;
    }
}

void jn_gltf_read_extras(jn_gltf *gltf, const jn_json *json, jn_model_node *node) {
    const jn_json *extras = jn_json_member(json, "extras");
    if (!extras || extras->kind != JN_JSON_OBJECT) return;
    Flattening flat = {.gltf = gltf};
    flatten(&flat, extras, 0);
    if (flat.count == 0) return;
    flat.values = jn_gltf_keep(gltf, extras, flat.count, sizeof *flat.values);
    if (!flat.values) return;
    flat.count = 0;
    flatten(&flat, extras, 0);
    node->extras = flat.values;
    node->extra_count = flat.count;
}
