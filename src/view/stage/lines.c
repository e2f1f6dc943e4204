/// Lines in the world.
#include "sim/world/check.h"
#include "view/stage/stage.h"

jn_line_desc jn_line_defaults(void) {
    return (jn_line_desc){JN_LINE_DEFAULTS};
}

void jn_draw_line_with(jn_scene *scene, const jn_line_desc *desc) {
    if (!jn_begin_presenting(scene, "jn_draw_line") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_line_defaults") ||
        !jn_check_vec3(scene, "from", desc->from, JN_MAX_FORCE) ||
        !jn_check_vec3(scene, "to", desc->to, JN_MAX_FORCE) ||
        !jn_check_color(scene, "color", desc->color) ||
        !jn_check_range(scene, "opacity", desc->opacity, 0, 1) ||
        !jn_check_range(scene, "width", desc->width, 0, 1000)) {
        return;
    }
    jn_render_line line = {
        .from = desc->from,
        .to = desc->to,
        .width = desc->width * jn_hud_scale(jn_stage_of(scene)),
        .on_top = desc->on_top ? 1.0f : 0.0f,
        .color = desc->color,
        .opacity = desc->opacity,
    };
    jn_stage_of(scene)->frame.techniques.lines = &jn_line_technique;
    if (!JN_PUSH(&jn_stage_of(scene)->world.lines, line)) jn_fail_memory(scene);
}
