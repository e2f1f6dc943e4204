/// Text in the world. It is set as HUD text, so that it shares the fonts and the atlas, and its
/// quads then become billboards.
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/hud/hud.h"

/// The height of a line while it is on the HUD, which decides how finely its glyphs are baked.
static const float LINE_PIXELS = 64;

typedef struct jn_world_text {
    jn_world_text_desc desc;
    uint32_t first_quad;
    uint32_t end_quad;
} jn_world_text;

jn_world_text_desc jn_world_text_defaults(void) {
    return (jn_world_text_desc){JN_WORLD_TEXT_DEFAULTS};
}

/// `middle` is the picture's, on which the text was centred.
static jn_billboard billboard_of(const jn_world_text_desc *desc, const jn_render_quad *quad,
                                 jn_vec2 middle) {
    float metres = desc->size / LINE_PIXELS;
    jn_quat rotation = jn_quat_normalize(desc->rotation);
    jn_vec2 half = {quad->size.x / 2, quad->size.y / 2};
    jn_vec3 center = {quad->position.x + half.x - middle.x, middle.y - quad->position.y - half.y,
                      0};
    jn_vec3 right = jn_quat_rotate(rotation, (jn_vec3){half.x * metres, 0, 0});
    return (jn_billboard){
        .sprite = {.position = jn_quat_rotate(rotation, jn_vec3_scale(center, metres)),
                   .up = jn_quat_rotate(rotation, (jn_vec3){0, half.y * metres, 0}),
                   .top_right = right,
                   .bottom_right = right,
                   .color = quad->color,
                   .opacity = quad->opacity,
                   .bottom_opacity = quad->opacity,
                   .softness = quad->rounding * quad->atlas_size.y / quad->size.y,
                   .uv = quad->atlas_position,
                   .uv_size = quad->atlas_size,
                   .unlit = 1},
        .anchor = desc->position,
        .facing = desc->facing,
        .layers = desc->view_layers,
        .paint.glyphs = true,
    };
}

static bool place_texts(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    jn_vec2 middle = {(float)stage->frame.width / 2, (float)stage->frame.height / 2};
    for (uint32_t i = 0; i < stage->world.texts.count; i++) {
        const jn_world_text *text = &stage->world.texts.items[i];
        for (uint32_t index = text->first_quad; index < text->end_quad; index++) {
            jn_render_quad *quad = &jn_hud_of(scene)->quads.items[index];
            if (quad->size.y == 0) continue;
            jn_billboard billboard = billboard_of(&text->desc, quad, middle);
            *quad = (jn_render_quad){0};
            if (!jn_add_billboard(scene, &billboard)) return false;
        }
    }
    return true;
}

void jn_draw_world_text_with(jn_scene *scene, const jn_world_text_desc *desc) {
    jn_hud *hud = jn_hud_of(scene);
    if (!jn_begin_presenting(scene, "jn_draw_world_text") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_world_text_defaults") ||
        !jn_check_facing(scene, desc->position, desc->facing, desc->rotation) ||
        !jn_check_range(scene, "size", desc->size, 0, JN_MAX_SIZE) ||
        !jn_check_color(scene, "color", desc->color) ||
        !jn_check_range(scene, "opacity", desc->opacity, 0, 1) ||
        !jn_check_range(scene, "outline", desc->outline, 0, 1) ||
        !jn_check_asset(scene, "font", desc->font, JN_FONT_ASSET)) {
        return;
    }
    if (!jn_check_nothing_is_open(scene)) return;
    jn_stage *stage = jn_stage_of(scene);
    jn_world_text text = {*desc, .first_quad = hud->quads.count};
    jn_draw_text(scene, .text = desc->text, .anchor = JN_CENTER, .width = JN_MAX_SIZE,
                 .size = LINE_PIXELS / jn_hud_scale(stage), .font = desc->font,
                 .color = desc->color, .opacity = desc->opacity, .outline = desc->outline);
    text.end_quad = hud->quads.count;
    stage->world.steps.texts = place_texts;
    if (!JN_PUSH(&stage->world.texts, text)) jn_fail_memory(scene);
}
