/// The linked example names its controls, labels its buttons, and fits an upright phone.
///
///     test [fixed-view] [jumps]
#include "../unit/screen.h"

#include "adapters/files/files.h"
#include "view/controls/controls.h"

#include <stdio.h>

static char **traits;

static bool has_trait(const char *name) {
    for (char **trait = traits; *trait; trait++) {
        if (strcmp(*trait, name) == 0) return true;
    }
    return false;
}

static Screen *open_upright(jn_device device) {
    Screen *screen = open_screen_with(jn_main_game, jn_disk_files(&jn_game_bundle));
    screen->width = 390;
    screen->height = 844;
    jn_controls_of(screen->scene)->device = device;
    show_frames(screen, 10, 60);
    return screen;
}

static const char *text_on(const Screen *screen) {
    return screen->renderer.text ? screen->renderer.text : "";
}

TEST(a_keyboards_player_is_told_of_each_default_action_that_does_something) {
    if (jn_main_game->actions) skip();
    static const struct {
        const char *action;
        const char *names[2];
    } controls[] = {{"jump", {"Space", "Space"}},
                    {"fire", {"Click", "Click"}},
                    {"move_x", {"WASD", "A/D"}},
                    {"move_y", {"WASD", "S/W"}}};
    Screen *screen = open_upright(JN_KEYBOARD);
    for (uint32_t action = 0; action < screen->scene->action_count; action++) {
        if (!(screen->scene->actions_read >> action & 1)) continue;
        for (size_t i = 0; i < JN_LENGTH(controls); i++) {
            if (strcmp(controls[i].action, screen->scene->actions[action].name) != 0) continue;
            if (!strstr(text_on(screen), controls[i].names[0]))
                assert_contains(text_on(screen), controls[i].names[1]);
        }
    }
    close_screen(screen);
}

TEST(touch_buttons_say_what_they_do_and_hints_name_no_keys) {
    Screen *screen = open_upright(JN_TOUCH);
    const jn_touch *touch = &jn_controls_of(screen->scene)->touch;
    for (uint32_t i = 0; i < touch->button_count; i++) {
        const char *label = touch->buttons[i].label;
        assert_string_not_equal(label, "Fire");
        if (!has_trait("jumps")) assert_string_not_equal(label, "Jump");
        char echo[64];
        snprintf(echo, sizeof echo, ": %s", label);
        assert_null(strstr(text_on(screen), echo));
    }
    assert_null(strstr(text_on(screen), "Space"));
    assert_null(strstr(text_on(screen), "WASD"));
    assert_null(strstr(text_on(screen), "Stick and Stick"));
    close_screen(screen);
}

/// From 0 in the middle of the picture to 1 at its left or right edge.
static float offset_from_middle(const jn_render_camera *camera, jn_vec3 point) {
    jn_vec3 local =
        jn_quat_rotate(jn_quat_inverse(camera->rotation), jn_vec3_sub(point, camera->position));
    return jn_abs(local.x / local.z) / camera->half_view.x;
}

TEST(an_upright_phone_shows_every_exhibit) {
    if (!has_trait("fixed-view")) skip();
    Screen *screen = open_upright(JN_TOUCH);
    int count = 0;
    JN_EACH (screen->scene, jn_mesh, object) {
        // Smaller things, such as a string of lamps, are only trimming.
        const jn_mesh *mesh = jn_get(screen->scene, object, jn_mesh);
        if (mesh->shape == JN_SPHERE && mesh->radius < 0.35f) continue;
        jn_vec3 place = jn_position(screen->scene, object);
        if (offset_from_middle(&screen->renderer.camera, place) > 0.92f)
            fail_msg("the mesh at %g %g %g is cropped", place.x, place.y, place.z);
        count++;
    }
    assert_true(count > 0);
    close_screen(screen);
}

int main(int count, char **arguments) {
    (void)count;
    traits = arguments + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_keyboards_player_is_told_of_each_default_action_that_does_something),
        cmocka_unit_test(touch_buttons_say_what_they_do_and_hints_name_no_keys),
        cmocka_unit_test(an_upright_phone_shows_every_exhibit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
