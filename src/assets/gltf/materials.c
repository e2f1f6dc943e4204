/// Materials, and the lights that shine on them.
#include "assets/gltf/fields.h"

#include <string.h>

static jn_model_texture read_texture_use(jn_gltf *gltf, const jn_json *owner, const char *key) {
    jn_model_texture texture = {.image = JN_MODEL_NONE};
    const jn_json *json = jn_gltf_member(gltf, owner, key, JN_JSON_OBJECT);
    if (json) {
        int32_t index = jn_gltf_required_index(gltf, json, "index", gltf->texture_count);
        if (index != JN_MODEL_NONE) texture = gltf->textures[index];
    }

    const jn_json *transform = jn_gltf_extension(gltf, json, "KHR_texture_transform");
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    jn_gltf_numbers(gltf, transform, "offset", offset, 2);
    jn_gltf_numbers(gltf, transform, "scale", scale, 2);
    float rotation = jn_gltf_number(gltf, transform, "rotation", 0);
    float sine = jn_sin(rotation);
    float cosine = jn_cos(rotation);
    // Anticlockwise as seen in the image, where v points down.
    texture.u_axis = (jn_vec2){cosine * scale[0], -sine * scale[0]};
    texture.v_axis = (jn_vec2){sine * scale[1], cosine * scale[1]};
    texture.offset = (jn_vec2){offset[0], offset[1]};

    uint32_t uv_set = jn_gltf_integer(gltf, json, "texCoord", 0);
    uv_set = jn_gltf_integer(gltf, transform, "texCoord", uv_set);
    if (uv_set < JN_MODEL_UV_SETS) {
        texture.uv_set = uv_set;
    } else {
        texture.image = JN_MODEL_NONE;
    }
    return texture;
}

static void read_metallic_roughness(jn_gltf *gltf, const jn_json *json,
                                    jn_model_material *material) {
    float color[4] = {1, 1, 1, 1};
    jn_gltf_numbers(gltf, json, "baseColorFactor", color, 4);
    material->base_color = (jn_model_vec4){color[0], color[1], color[2], color[3]};
    material->metallic = jn_gltf_number(gltf, json, "metallicFactor", 1);
    material->roughness = jn_gltf_number(gltf, json, "roughnessFactor", 1);
    material->base_color_texture = read_texture_use(gltf, json, "baseColorTexture");
    material->metallic_roughness_texture = read_texture_use(gltf, json, "metallicRoughnessTexture");
}

static void read_material(jn_gltf *gltf, const jn_json *json, void *item) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    jn_model_material *material = item;
    material->name = jn_gltf_name(gltf, json);
    const jn_json *surface = jn_gltf_member(gltf, json, "pbrMetallicRoughness", JN_JSON_OBJECT);
    read_metallic_roughness(gltf, surface, material);

    material->normal_texture = read_texture_use(gltf, json, "normalTexture");
    material->normal_scale =
        jn_gltf_number(gltf, jn_json_member(json, "normalTexture"), "scale", 1);
    material->occlusion_texture = read_texture_use(gltf, json, "occlusionTexture");
    material->occlusion_strength =
        jn_gltf_number(gltf, jn_json_member(json, "occlusionTexture"), "strength", 1);

    material->emissive_texture = read_texture_use(gltf, json, "emissiveTexture");
    material->emissive = jn_gltf_vec3(gltf, json, "emissiveFactor", (jn_vec3){0});
    const jn_json *strength = jn_gltf_extension(gltf, json, "KHR_materials_emissive_strength");
    material->emissive_strength = jn_gltf_number(gltf, strength, "emissiveStrength", 1);

    material->alpha = jn_gltf_choice(gltf, json, "alphaMode", alpha_modes);
    material->alpha_cutoff = jn_gltf_number(gltf, json, "alphaCutoff", 0.5f);
    const jn_json *glass = jn_gltf_extension(gltf, json, "KHR_materials_transmission");
    material->transmission = jn_gltf_number(gltf, glass, "transmissionFactor", 0);
    material->double_sided = jn_gltf_flag(gltf, json, "doubleSided");
    material->unlit = jn_gltf_extension(gltf, json, "KHR_materials_unlit") != NULL;
}

void jn_gltf_read_materials(jn_gltf *gltf) {
    jn_model_data *model = &gltf->model;
    model->materials =
        jn_gltf_list(gltf, jn_json_member(gltf->root, "materials"), jn_gltf_keep,
                     sizeof *model->materials, read_material, &model->material_count);
}

static void read_light(jn_gltf *gltf, const jn_json *json, void *item) {
    static const char *const types[] = {"directional", "point", "spot", NULL};
    jn_model_light *light = item;
    jn_gltf_require(gltf, json, "type");
    light->name = jn_gltf_name(gltf, json);
    light->type = jn_gltf_choice(gltf, json, "type", types);
    light->color = jn_gltf_vec3(gltf, json, "color", (jn_vec3){1, 1, 1});
    light->intensity = jn_gltf_number(gltf, json, "intensity", 1);
    light->range = jn_gltf_number(gltf, json, "range", 0);
    const jn_json *spot = jn_gltf_member(gltf, json, "spot", JN_JSON_OBJECT);
    light->inner_angle = jn_gltf_number(gltf, spot, "innerConeAngle", 0);
    light->outer_angle = jn_gltf_number(gltf, spot, "outerConeAngle", JN_PI / 4);
}

static bool is_from_blender(const jn_gltf *gltf) {
    const jn_json *generator = jn_json_member(jn_json_member(gltf->root, "asset"), "generator");
    return generator && generator->kind == JN_JSON_STRING && strstr(generator->text, "Blender");
}

/// Blender's "Standard" lighting mode multiplies watts by 683 lumens, and its other modes do not.
/// The file does not name the mode, so one light too bright for the others decides for all.
static void undo_blender_lumens(jn_model_light *lights, uint32_t count) {
    const float lumens_per_watt = 683;
    const float most_lux = 30;
    const float most_candela = 400;
    bool is_in_lumens = false;
    for (uint32_t i = 0; i < count; i++) {
        bool is_sun = lights[i].type == JN_MODEL_DIRECTIONAL_LIGHT;
        if (lights[i].intensity > (is_sun ? most_lux : most_candela)) is_in_lumens = true;
    }
    for (uint32_t i = 0; is_in_lumens && i < count; i++)
        lights[i].intensity /= lumens_per_watt;
}

void jn_gltf_read_lights(jn_gltf *gltf) {
    jn_model_data *model = &gltf->model;
    const jn_json *extension = jn_gltf_extension(gltf, gltf->root, "KHR_lights_punctual");
    jn_model_light *lights = jn_gltf_list(gltf, jn_json_member(extension, "lights"), jn_gltf_keep,
                                          sizeof *lights, read_light, &model->light_count);
    if (lights && is_from_blender(gltf)) undo_blender_lumens(lights, model->light_count);
    model->lights = lights;
}
