/// The part of the test helper that works the HUD.
#include <jounce/test.h>

#include "run/scripted_mouse.h"

#define MOUSE(scene) (&(jn_scripted_mouse){scene, jn_test_draw, __func__})

void jn_test_move_pointer(jn_scene *scene, jn_vec2 position) {
    jn_move_mouse(MOUSE(scene), position);
}

bool jn_test_hover(jn_scene *scene, const char *label) {
    return jn_hover_over(MOUSE(scene), label);
}

bool jn_test_click(jn_scene *scene, const char *label) {
    return jn_click_on(MOUSE(scene), label);
}

void jn_test_turn_wheel(jn_scene *scene, float notches) {
    jn_turn_wheel(MOUSE(scene), notches);
}

bool jn_test_type(jn_scene *scene, const char *label, const char *text) {
    return jn_type_into(MOUSE(scene), label, text);
}
