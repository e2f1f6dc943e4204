/// The Mesh component.
#include "sim/loads/assets.h"
#include "sim/shapes/shapes.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"

JN_DESCRIBE_BUILT_IN(jn_mesh, "Mesh", JN_SHAPE_ROWS, (jn_color, color), (float, opacity),
                     (float, roughness), (float, metallic), (float, glow), (jn_asset, texture),
                     (jn_asset, normal_map), (jn_vec2, tiling), (jn_asset, surface),
                     (jn_vec3, custom), (bool, pixelated), (bool, cut_out), (bool, jelly),
                     (bool, unlit), (bool, two_sided), (bool, casts_shadow), (bool, hidden),
                     (uint32_t, view_layers), (jn_asset, vertex), (float, vertex_reach));

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_mesh *mesh = value;
    return jn_check_shape(scene, JN_SHAPE_OF(mesh)) &&
           jn_check_color(scene, "color", mesh->color) &&
           jn_check_range(scene, "opacity", mesh->opacity, 0, 1) &&
           jn_check_range(scene, "roughness", mesh->roughness, 0, 1) &&
           jn_check_range(scene, "metallic", mesh->metallic, 0, 1) &&
           jn_check_range(scene, "glow", mesh->glow, 0, 1000) &&
           jn_check_asset(scene, "texture", mesh->texture, JN_IMAGE_ASSET) &&
           jn_check_asset(scene, "normal_map", mesh->normal_map, JN_IMAGE_ASSET) &&
           jn_check_vec3(scene, "tiling", (jn_vec3){mesh->tiling.x, mesh->tiling.y, 0},
                         JN_MAX_SIZE) &&
           jn_check_asset(scene, "surface", mesh->surface, JN_SURFACE_ASSET) &&
           jn_check_vec3(scene, "custom", mesh->custom, JN_MAX_FORCE) &&
           jn_check_asset(scene, "vertex", mesh->vertex, JN_SURFACE_ASSET) &&
           jn_check_range(scene, "vertex_reach", mesh->vertex_reach, 0, JN_MAX_SIZE);
}

static void detach(jn_scene *scene, jn_object_data *object, void *data) {
    (void)data;
    jn_note_new_look(&scene->sim, object);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)before;
    detach(scene, object, data);
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .looks = "*", .check = check, .changed = changed, .detach = detach};
    desc->type = JN_TYPE(jn_mesh);
    desc->built_in_ = &built_in;
}
const jn_component jn_mesh_component = {describe};

void jn_set_color(jn_scene *scene, jn_object object, jn_color color) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_set_color", object);
    jn_mesh *mesh = data ? jn_require(scene, data, &jn_mesh_component) : NULL;
    if (!mesh || !jn_check_color(scene, "color", color)) return;
    mesh->color = color;
    jn_note_new_look(&scene->sim, data);
}
