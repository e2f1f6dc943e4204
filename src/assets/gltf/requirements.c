/// Checks the version and the extensions that a file says it needs.
#include "assets/gltf/fields.h"

#include <string.h>

static bool is_supported(const char *name) {
    static const char *const supported[] = {
        "KHR_lights_punctual",   "KHR_materials_emissive_strength", "KHR_materials_unlit",
        "KHR_mesh_quantization", "KHR_texture_transform",
    };
    for (size_t i = 0; i < sizeof supported / sizeof *supported; i++) {
        if (strcmp(name, supported[i]) == 0) return true;
    }
    return false;
}

/// The glTF Transform command that writes the model without an extension, or NULL.
static const char *converter_for(const char *name) {
    static const struct {
        const char *extension, *command;
    } converters[] = {
        {"KHR_draco_mesh_compression", "copy IN OUT.glb"},
        {"EXT_meshopt_compression", "copy IN OUT.glb"},
        {"KHR_materials_pbrSpecularGlossiness", "metalrough IN OUT.glb"},
        {"KHR_texture_basisu", "ktxdecompress IN OUT.glb"},
        {"EXT_texture_webp", "png IN OUT.glb --formats webp"},
    };
    for (size_t i = 0; i < sizeof converters / sizeof *converters; i++) {
        if (strcmp(name, converters[i].extension) == 0) return converters[i].command;
    }
    return NULL;
}

void jn_gltf_refuse_extension(jn_gltf *gltf, const jn_json *where, const char *name) {
    const char *command = converter_for(name);
    if (command) {
        jn_gltf_fail(gltf, where,
                     "the model needs %s, which Jounce lacks; convert it with "
                     "`npx @gltf-transform/cli %s`",
                     name, command);
    } else {
        jn_gltf_fail(gltf, where,
                     "the model needs %.128s, which Jounce lacks; convert it by exporting it "
                     "again with that extension turned off",
                     name);
    }
}

static void check_version(jn_gltf *gltf) {
    jn_gltf_require(gltf, gltf->root, "asset");
    const jn_json *asset = jn_gltf_member(gltf, gltf->root, "asset", JN_JSON_OBJECT);
    jn_gltf_require(gltf, asset, "version");
    const jn_json *version = jn_gltf_member(gltf, asset, "version", JN_JSON_STRING);
    const jn_json *minimum = jn_gltf_member(gltf, asset, "minVersion", JN_JSON_STRING);
    if (version && strncmp(version->text, "2.", 2) != 0) {
        jn_gltf_fail(gltf, version, "this is glTF %.16s; export it as glTF 2.0", version->text);
    }
    if (minimum && strcmp(minimum->text, "2.0") != 0) {
        jn_gltf_fail(gltf, minimum, "this needs glTF %.16s; export it as glTF 2.0", minimum->text);
    }
}

static void keep_names(jn_gltf *gltf, const jn_json *required) {
    const char **names =
        (const char **)jn_gltf_keep(gltf, required, required->count, sizeof *names);
    if (!names) return;
    for (uint32_t i = 0; i < required->count; i++) {
        const jn_json *name = jn_gltf_as(gltf, &required->items[i], JN_JSON_STRING);
        if (!name) return;
        names[i] = jn_gltf_keep_text(gltf, name, name->text);
    }
    gltf->model.required_extensions = names;
    gltf->model.required_extension_count = required->count;
}

void jn_gltf_read_requirements(jn_gltf *gltf) {
    check_version(gltf);
    const jn_json *required = jn_gltf_member(gltf, gltf->root, "extensionsRequired", JN_JSON_ARRAY);
    if (!required) return;
    for (uint32_t i = 0; i < required->count; i++) {
        const jn_json *name = jn_gltf_as(gltf, &required->items[i], JN_JSON_STRING);
        if (name && !is_supported(name->text)) jn_gltf_refuse_extension(gltf, name, name->text);
    }
    // A model that the build has converted keeps its original's list.
    const jn_json *extras = jn_json_member(jn_json_member(gltf->root, "asset"), "extras");
    const jn_json *original = jn_json_member(extras, "originallyRequired");
    keep_names(gltf, original && original->kind == JN_JSON_ARRAY ? original : required);
}
