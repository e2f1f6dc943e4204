/// The Look and Panorama components.
#include "sim/looks/look.h"

#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"

JN_DESCRIBE_BUILT_IN(jn_look, "Look", (float, exposure), (float, occlusion), (float, bloom),
                     (float, contrast), (float, saturation), (jn_color, tint), (jn_asset, grading),
                     (float, vignette), (jn_asset, effect), (jn_vec3, custom));
JN_DESCRIBE_BUILT_IN(jn_panorama, "Panorama", (jn_asset, image), (float, yaw), (float, brightness),
                     (float, light_boost));

static bool check_look(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_look *look = value;
    return jn_check_range(scene, "exposure", look->exposure, -16, 16) &&
           jn_check_range(scene, "occlusion", look->occlusion, 0, 10) &&
           jn_check_range(scene, "bloom", look->bloom, 0, 100) &&
           jn_check_range(scene, "contrast", look->contrast, 0, 10) &&
           jn_check_range(scene, "saturation", look->saturation, 0, 10) &&
           jn_check_color(scene, "tint", look->tint) &&
           jn_check_asset(scene, "grading", look->grading, JN_IMAGE_ASSET) &&
           jn_check_range(scene, "vignette", look->vignette, 0, 1) &&
           jn_check_asset(scene, "effect", look->effect, JN_SURFACE_ASSET) &&
           jn_check_vec3(scene, "custom", look->custom, JN_MAX_FORCE);
}

static void describe_look(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .looks = "*", .check = check_look, .presenter = &jn_look_presenter};
    desc->type = JN_TYPE(jn_look);
    desc->built_in_ = &built_in;
}
const jn_component jn_look_component = {describe_look};

static bool check_panorama(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_panorama *panorama = value;
    if (!jn_check_asset(scene, "image", panorama->image, JN_IMAGE_ASSET)) return false;
    const jn_asset_data *image = jn_find_asset(&scene->sim, panorama->image);
    if (image && image->is_render_texture) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "image must come from jn_load");
    }
    return jn_check_range(scene, "yaw", panorama->yaw, -1e6f, 1e6f) &&
           jn_check_range(scene, "brightness", panorama->brightness, 0, 1000) &&
           jn_check_range(scene, "light_boost", panorama->light_boost, -1, 100);
}

static void describe_panorama(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .looks = "*", .check = check_panorama, .presenter = &jn_panorama_presenter};
    desc->type = JN_TYPE(jn_panorama);
    desc->built_in_ = &built_in;
}
const jn_component jn_panorama_component = {describe_panorama};
