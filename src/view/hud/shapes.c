/// Panels, lines and images.
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/hud/hud.h"

#include <math.h>

jn_panel_desc jn_panel_defaults(void) {
    return (jn_panel_desc){JN_PANEL_DEFAULTS};
}

jn_image_desc jn_image_defaults(void) {
    return (jn_image_desc){JN_IMAGE_DEFAULTS};
}

static bool check_fill(jn_scene *scene, float rounding, jn_color color, float opacity) {
    return jn_check_range(scene, "rounding", rounding, 0, JN_MAX_SIZE) &&
           jn_check_color(scene, "color", color) && jn_check_range(scene, "opacity", opacity, 0, 1);
}

bool jn_check_panel(jn_scene *scene, const char *call, const jn_panel_desc *desc) {
    return jn_begin_presenting(scene, call) &&
           jn_check_defaults(scene, desc->defaults_, "jn_panel_defaults") &&
           jn_check_placement(scene, desc->anchor, desc->position) &&
           jn_check_size(scene, desc->size) &&
           check_fill(scene, desc->rounding, desc->color, desc->opacity);
}

void jn_draw_panel_with(jn_scene *scene, const jn_panel_desc *desc) {
    if (!jn_check_panel(scene, "jn_draw_panel", desc)) return;
    jn_rect rect = jn_place(jn_hud_of(scene), desc->anchor, desc->position, desc->size);
    jn_add_quad(scene, jn_rounded(rect, desc->rounding, desc->color, desc->opacity));
}

jn_hud_line_desc jn_hud_line_defaults(void) {
    return (jn_hud_line_desc){JN_HUD_LINE_DEFAULTS};
}

void jn_draw_hud_line_with(jn_scene *scene, const jn_hud_line_desc *desc) {
    jn_vec3 from = {desc->from.x, desc->from.y, 0};
    jn_vec3 to = {desc->to.x, desc->to.y, 0};
    if (!jn_begin_presenting(scene, "jn_draw_hud_line") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_hud_line_defaults") ||
        !jn_check_placement(scene, desc->anchor, (jn_vec2){0, 0}) ||
        !jn_check_vec3(scene, "from", from, JN_MAX_SIZE) ||
        !jn_check_vec3(scene, "to", to, JN_MAX_SIZE) ||
        !jn_check_range(scene, "width", desc->width, 0, JN_MAX_SIZE) ||
        !check_fill(scene, 0, desc->color, desc->opacity)) {
        return;
    }
    // Placing its lowest point makes room for it, in a menu or a panel.
    float bottom = jn_max(from.y, to.y);
    jn_vec2 origin =
        jn_place(jn_hud_of(scene), desc->anchor, (jn_vec2){0, bottom}, (jn_vec2){0, 0}).position;
    jn_vec2 center = {origin.x + (from.x + to.x) / 2, origin.y - bottom + (from.y + to.y) / 2};
    jn_vec3 along = jn_vec3_sub(to, from);
    jn_rect rect = jn_rect_around(center, jn_vec3_length(along) + desc->width, desc->width);
    jn_render_quad quad = jn_rounded(rect, desc->width, desc->color, desc->opacity);
    quad.angle = jn_atan2(along.y, along.x);
    jn_add_quad(scene, quad);
}

static bool check_image(jn_scene *scene, const jn_image_desc *desc) {
    return jn_begin_presenting(scene, "jn_draw_image") &&
           jn_check_defaults(scene, desc->defaults_, "jn_image_defaults") &&
           jn_check_asset(scene, "image", desc->image, JN_IMAGE_ASSET) &&
           jn_check_placement(scene, desc->anchor, desc->position) &&
           jn_check_size(scene, desc->size) &&
           check_fill(scene, desc->rounding, desc->color, desc->opacity) &&
           jn_check_range(scene, "angle", desc->angle, -JN_MAX_COORDINATE, JN_MAX_COORDINATE) &&
           jn_check_range(scene, "from.x", desc->from.x, 0, 1) &&
           jn_check_range(scene, "from.y", desc->from.y, 0, 1) &&
           jn_check_range(scene, "to.x", desc->to.x, 0, 1) &&
           jn_check_range(scene, "to.y", desc->to.y, 0, 1);
}

static jn_vec2 fill_in_size(jn_vec2 size, jn_vec2 pixels) {
    if (size.x == 0 && size.y == 0) return pixels;
    if (size.x == 0) size.x = size.y * pixels.x / pixels.y;
    if (size.y == 0) size.y = size.x * pixels.y / pixels.x;
    return size;
}

void jn_draw_image_with(jn_scene *scene, const jn_image_desc *desc) {
    const float unknown_side = 64;
    if (!check_image(scene, desc)) return;
    const jn_asset_data *asset = jn_find_asset(&scene->sim, desc->image);
    jn_vec2 part = {desc->to.x - desc->from.x, desc->to.y - desc->from.y};
    if (!asset || part.x == 0 || part.y == 0) return;

    const jn_image *image = asset->data;
    jn_vec2 pixels = {unknown_side, unknown_side};
    if (image) {
        pixels.x = (float)image->width * jn_abs(part.x);
        pixels.y = (float)image->height * jn_abs(part.y);
    }
    jn_vec2 size = fill_in_size(desc->size, pixels);
    jn_rect rect = jn_place(jn_hud_of(scene), desc->anchor, desc->position, size);
    jn_render_quad quad = jn_rounded(rect, desc->rounding, desc->color, desc->opacity);
    quad.image = image ? image : jn_placeholder_image();
    quad.atlas_position = desc->from;
    quad.atlas_size = part;
    // A GPU's sine is poor for large angles.
    quad.angle = desc->angle - 2 * JN_PI * floorf(desc->angle / (2 * JN_PI) + 0.5f);
    if (asset->ended) jn_add_quad(scene, quad);
}
