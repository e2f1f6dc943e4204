/// `jn_draw_sprite`.
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

JN_DESCRIBE_ENUM_(jn_facing, JN_FACE_CAMERA, JN_FACE_UPRIGHT, JN_FACE_FIXED);

jn_sprite_desc jn_sprite_defaults(void) {
    return (jn_sprite_desc){JN_SPRITE_DEFAULTS};
}

bool jn_check_facing(jn_scene *scene, jn_vec3 position, jn_facing facing, jn_quat rotation) {
    return jn_check_vec3(scene, "position", position, JN_MAX_COORDINATE) &&
           jn_check_choice(scene, "facing", (int)facing, JN_TYPE(jn_facing)) &&
           jn_check_rotation(scene, rotation);
}

static bool check(jn_scene *scene, const jn_sprite_desc *desc) {
    return jn_begin_presenting(scene, "jn_draw_sprite") &&
           jn_check_defaults(scene, desc->defaults_, "jn_sprite_defaults") &&
           jn_check_facing(scene, desc->position, desc->facing, desc->rotation) &&
           jn_check_vec3(scene, "size", (jn_vec3){desc->size.x, desc->size.y, 0}, JN_MAX_SIZE) &&
           jn_check_asset(scene, "image", desc->image, JN_IMAGE_ASSET) &&
           jn_check_range(scene, "columns", (float)desc->columns, 1, JN_MAX_SHEET_SIDE) &&
           jn_check_range(scene, "rows", (float)desc->rows, 1, JN_MAX_SHEET_SIDE) &&
           jn_check_color(scene, "color", desc->color) &&
           jn_check_range(scene, "opacity", desc->opacity, 0, 1) &&
           jn_check_range(scene, "glow", desc->glow, 0, 1000);
}

static jn_vec2 size_of(const jn_sprite_desc *desc, const jn_image *image) {
    float aspect = 1;
    if (image) aspect = (float)(image->width * desc->rows) / (float)(image->height * desc->columns);
    jn_vec2 size = desc->size;
    if (size.x == 0) size.x = jn_abs(size.y) * aspect;
    if (size.y == 0) size.y = jn_abs(size.x) / aspect;
    return size;
}

void jn_draw_sprite_with(jn_scene *scene, const jn_sprite_desc *desc) {
    if (!check(scene, desc)) return;
    const jn_image *image = jn_image_of(&scene->sim, desc->image);
    if (desc->image.id && !image) return;
    jn_vec2 size = size_of(desc, image);
    jn_quat rotation = jn_quat_normalize(desc->rotation);
    jn_vec3 right = jn_quat_rotate(rotation, (jn_vec3){size.x / 2, 0, 0});
    jn_billboard billboard = {
        .sprite = {.up = jn_quat_rotate(rotation, (jn_vec3){0, size.y / 2, 0}),
                   .top_right = right,
                   .bottom_right = right,
                   .color = desc->color,
                   .opacity = desc->opacity,
                   .bottom_opacity = desc->opacity,
                   .glow = desc->glow,
                   .additive = desc->additive ? 1.0f : 0.0f,
                   .unlit = desc->unlit ? 1.0f : 0.0f},
        .anchor = desc->position,
        .facing = desc->facing,
        .layers = desc->view_layers,
        .paint = {.image = image, .pixelated = desc->pixelated},
    };
    jn_show_cell(&billboard.sprite, desc->columns, desc->rows, desc->cell);
    if (!jn_add_billboard(scene, &billboard)) jn_fail_memory(scene);
}
