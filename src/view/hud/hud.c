/// The HUD's frame, its theme, and where things go on it.
#include "view/hud/hud.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/controls/controls.h"

#include <stdio.h>
#include <stdlib.h>

JN_DESCRIBE_ENUM_(jn_anchor, JN_TOP_LEFT, JN_TOP, JN_TOP_RIGHT, JN_LEFT, JN_CENTER, JN_RIGHT,
                  JN_BOTTOM_LEFT, JN_BOTTOM, JN_BOTTOM_RIGHT);

jn_vec2 jn_hud_size(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_hud_size") ? jn_hud_of(scene)->size : (jn_vec2){0, 0};
}

jn_vec2 jn_pointer_position(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_pointer_position")) return (jn_vec2){0, 0};
    jn_vec2 cursor = jn_controls_of(scene)->cursor;
    jn_vec2 size = jn_hud_of(scene)->size;
    return (jn_vec2){cursor.x * size.x, cursor.y * size.y};
}

static void set_theme(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    jn_hud_of(scene)->theme = *(const jn_theme *)data;
}

const jn_performer jn_theme_effect = {
    .call = "jn_set_theme", .is_setting = true, .perform = set_theme};

bool jn_check_placement(jn_scene *scene, jn_anchor anchor, jn_vec2 position) {
    return jn_check_choice(scene, "anchor", (int)anchor, JN_TYPE(jn_anchor)) &&
           jn_check_vec3(scene, "position", (jn_vec3){position.x, position.y, 0}, JN_MAX_SIZE);
}

bool jn_check_size(jn_scene *scene, jn_vec2 size) {
    return jn_check_range(scene, "size.x", size.x, 0, JN_MAX_SIZE) &&
           jn_check_range(scene, "size.y", size.y, 0, JN_MAX_SIZE);
}

bool jn_check_nothing_is_open(jn_scene *scene) {
    const jn_hud *hud = jn_hud_of(scene);
    if (hud->in_panel) {
        return jn_fail(scene, JN_ERR_WRONG_PHASE, "a panel is open; call jn_end_panel first");
    }
    if (hud->rows.width == 0) return true;
    return jn_fail(scene, JN_ERR_WRONG_PHASE, "a menu is open; call jn_end_menu first");
}

jn_rect jn_place_on(jn_rect area, jn_anchor anchor, jn_vec2 position, jn_vec2 size) {
    int column = (int)anchor % 3;
    int row = (int)anchor / 3;
    position.x += area.position.x + (area.size.x - size.x) * (float)column / 2;
    position.y += area.position.y + (area.size.y - size.y) * (float)row / 2;
    return (jn_rect){position, size};
}

jn_rect jn_place(jn_hud *hud, jn_anchor anchor, jn_vec2 position, jn_vec2 size) {
    jn_rows *rows = &hud->rows;
    if (rows->width == 0) {
        jn_rect rect = jn_place_on(hud->area, anchor, position, size);
        hud->lowest = jn_max(hud->lowest, rect.position.y + size.y);
        return rect;
    }
    position.x += (rows->width - size.x) * (float)(anchor % 3) / 2;
    position.y += rows->height;
    rows->height = position.y + size.y + JN_ROW_GAP;
    rows->last_cell = (jn_rect){0};
    return (jn_rect){position, size};
}

void jn_add_quad(jn_scene *scene, jn_render_quad quad) {
    if (quad.size.x <= 0 || quad.size.y <= 0 || quad.opacity == 0) return;
    if (!JN_PUSH(&jn_hud_of(scene)->quads, quad)) jn_fail_memory(scene);
}

void jn_move_quads(jn_hud *hud, uint32_t first, float scale, jn_vec2 offset) {
    for (uint32_t i = first; i < hud->quads.count; i++) {
        jn_render_quad *quad = &hud->quads.items[i];
        quad->position =
            (jn_vec2){quad->position.x * scale + offset.x, quad->position.y * scale + offset.y};
        quad->size = (jn_vec2){quad->size.x * scale, quad->size.y * scale};
        quad->clip_position = (jn_vec2){quad->clip_position.x * scale + offset.x,
                                        quad->clip_position.y * scale + offset.y};
        quad->clip_size = (jn_vec2){quad->clip_size.x * scale, quad->clip_size.y * scale};
        quad->rounding *= scale;
        quad->blur *= scale;
        quad->ring *= scale;
    }
}

void jn_begin_hud(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    jn_hud *hud = jn_hud_of(scene);
    float scale = jn_hud_scale(stage);
    hud->size = (jn_vec2){(float)stage->frame.width / scale, (float)stage->frame.height / scale};
    if (!hud->theme.defaults_) hud->theme = jn_theme_defaults();
    hud->area = (jn_rect){.size = hud->size};
    hud->quads.count = 0;
    hud->glyphs.count = 0;
    jn_string_truncate(&hud->text, 0);
    jn_begin_input_frame(scene, hud->size, stage->seconds);
}

void jn_refuse_unended(jn_scene *scene) {
    jn_hud *hud = jn_hud_of(scene);
    if (hud->in_panel) {
        jn_begin_call(scene, "jn_begin_panel");
        jn_fail(scene, JN_ERR_WRONG_PHASE, "the frame ended with no jn_end_panel");
        hud->in_panel = false;
        hud->area = (jn_rect){.size = hud->size};
    }
    if (hud->rows.width == 0) return;
    jn_begin_call(scene, "jn_begin_menu");
    jn_fail(scene, JN_ERR_WRONG_PHASE, "the frame ended with no jn_end_menu");
    hud->rows = (jn_rows){0};
}

void jn_complete_hud(jn_scene *scene) {
    jn_refuse_unended(scene);
    bool covered = jn_draw_loading_screen(scene);
    jn_refuse_unended(scene);
    jn_end_input_frame(scene, covered);
    if (jn_controls_of(scene)->device == JN_TOUCH && !covered) jn_draw_touch_controls(scene);
}

jn_render_hud jn_pack_hud(jn_scene *scene) {
    jn_hud *hud = jn_hud_of(scene);
    jn_move_quads(hud, 0, jn_hud_scale(jn_stage_of(scene)), (jn_vec2){0, 0});
    if (!jn_place_glyphs(&hud->atlas, hud->glyphs.items, hud->glyphs.count, hud->quads.items)) {
        jn_fail_memory(scene);
    }
    return (jn_render_hud){hud->quads.items, hud->quads.count, hud->atlas.packet,
                           jn_string_text(&hud->text)};
}

void jn_free_hud(jn_hud *hud) {
    JN_FREE(&hud->quads);
    JN_FREE(&hud->glyphs);
    JN_FREE(&hud->letters);
    jn_string_free(&hud->text);
    jn_free_atlas(&hud->atlas);
    free(hud->widgets);
}
