/// Draws the on-screen stick and buttons, and lets a game place the buttons.
#include "sim/world/check.h"
#include "view/controls/controls.h"
#include "view/hud/hud.h"

static void draw_disc(jn_scene *scene, jn_rect disc, bool held) {
    const jn_theme *theme = &jn_hud_of(scene)->theme;
    jn_add_quad(scene, held ? jn_rounded(disc, disc.size.x, theme->accent, 0.8f)
                            : jn_rounded(disc, disc.size.x, theme->panel, 0.42f));
    jn_render_quad rim = jn_rounded(disc, disc.size.x, theme->text, 0.6f);
    rim.ring = 3;
    jn_add_quad(scene, rim);
}

static void draw_stick(jn_scene *scene, const jn_touch *touch) {
    const jn_finger *finger = jn_finger_with(touch, JN_FINGER_STICK);
    jn_vec2 base = finger ? finger->origin : touch->stick_home;
    jn_vec2 tilt = jn_stick_tilt(touch);
    jn_vec2 knob = {base.x + tilt.x * JN_STICK_REACH, base.y - tilt.y * JN_STICK_REACH};
    draw_disc(scene, jn_rect_around(base, 2 * JN_STICK_RADIUS, 2 * JN_STICK_RADIUS), false);
    const jn_theme *theme = &jn_hud_of(scene)->theme;
    jn_rect disc = jn_rect_around(knob, JN_STICK_RADIUS, JN_STICK_RADIUS);
    jn_add_quad(scene, jn_rounded(disc, disc.size.x, finger ? theme->accent : theme->text, 0.8f));
}

static void draw_button(jn_scene *scene, const jn_touch_button *button) {
    const jn_theme *theme = &jn_hud_of(scene)->theme;
    bool held = jn_controls_of(scene)->touch.values[button->action] * button->sign > 0;
    jn_color ink = held ? theme->panel : theme->text;
    jn_vec2 center = button->center;
    float radius = button->radius;
    draw_disc(scene, jn_rect_around(center, 2 * radius, 2 * radius), held);
    if (!button->shows_pause_sign) {
        jn_rect box = jn_rect_around(center, 1.6f * radius, 0);
        jn_add_label(scene, (jn_label){button->label, box, 0.5f, 0.45f * radius, ink, 1});
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        jn_rect bar = jn_rect_around((jn_vec2){center.x + 9 * (float)side, center.y}, 9, 32);
        jn_add_quad(scene, jn_rounded(bar, 3, ink, 1));
    }
}

void jn_draw_touch_controls(jn_scene *scene) {
    const jn_touch *touch = &jn_controls_of(scene)->touch;
    if (touch->has_stick) draw_stick(scene, touch);
    for (uint32_t i = 0; i < touch->button_count; i++)
        draw_button(scene, &touch->buttons[i]);
}

jn_touch_button_desc jn_touch_button_defaults(void) {
    return (jn_touch_button_desc){JN_TOUCH_BUTTON_DEFAULTS};
}

void jn_place_touch_button_with(jn_scene *scene, const jn_touch_button_desc *desc) {
    if (!jn_begin_presenting(scene, "jn_place_touch_button") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_touch_button_defaults") ||
        !jn_check_placement(scene, desc->anchor, desc->position) ||
        !jn_check_range(scene, "size", desc->size, 1, JN_MAX_SIZE)) {
        return;
    }
    int action = jn_check_action(scene, desc->action);
    if (action < 0) return;
    jn_touch *touch = &jn_controls_of(scene)->touch;
    float sign = desc->negative ? -1 : 1;
    jn_touch_place *place = jn_find_touch_place(touch, (uint32_t)action, sign);
    if (!place && touch->place_count == JN_MAX_PLACED_BUTTONS) {
        jn_fail(scene, JN_ERR_LIMIT, "a frame may place %d buttons", JN_MAX_PLACED_BUTTONS);
        return;
    }
    if (!place) place = &touch->places[touch->place_count++];
    jn_rect rect = jn_place_on((jn_rect){.size = jn_hud_of(scene)->size}, desc->anchor,
                               desc->position, (jn_vec2){desc->size, desc->size});
    *place = (jn_touch_place){(uint32_t)action, sign, jn_rect_center(rect), desc->size / 2};
}
