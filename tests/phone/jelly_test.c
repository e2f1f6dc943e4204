/// Jelly Cube, as far as it depends on the player's device and system.
#include "../unit/screen.h"

#include "adapters/files/files.h"
#include "view/controls/controls.h"
#include "view/present.h"

static Screen *open_level(const char *name, int width, int height) {
    Screen *screen = open_screen_with(jn_main_game, jn_disk_files(&jn_game_bundle));
    screen->width = width;
    screen->height = height;
    jn_controls_of(screen->scene)->device = JN_TOUCH;
    jn_switch_scene(screen->scene, name, 1);
    show_frames(screen, 2, 60);
    return screen;
}

static const jn_frame *next_frame(const Screen *screen) {
    return jn_present(screen->scene,
                      &(jn_frame_request){screen->width, screen->height, JN_DT, .blend = 1});
}

TEST(on_its_side_a_phone_shows_hints_below_the_cube_and_names_buttons_as_buttons) {
    Screen *screen = open_level("level-4", 844, 390);
    jn_scene *scene = screen->scene;
    jn_teleport(scene, jn_find(scene, "player"), (jn_vec3){0, 0.5f, -14});
    show_frames(screen, 180, 60);
    assert_contains(screen->renderer.text, "Press the Shed button to shed");

    // The badges of what lies ahead are between the meter and the cube.
    const jn_render_hud *hud = &next_frame(screen)->hud;
    for (uint32_t i = 0; i < hud->quad_count; i++) {
        float top = hud->quads[i].position.y;
        assert_true(top < 60 || top > 215);
    }
    close_screen(screen);
}

TEST(the_systems_wish_for_less_motion_stops_the_weather_and_changes_no_hash) {
    uint64_t hashes[2];
    for (int calm = 0; calm < 2; calm++) {
        Screen *screen = open_level("level-5", 390, 844);
        screen->window.state.prefers_reduced_motion = calm;
        uint32_t flakes = 0;
        for (int i = 0; i < 2; i++) {
            show_frames(screen, 60, 60);
            flakes = next_frame(screen)->sprite_count;
        }
        assert_true(calm ? flakes < 20 : flakes > 40);
        hashes[calm] = jn_hash(screen->scene);
        close_screen(screen);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            on_its_side_a_phone_shows_hints_below_the_cube_and_names_buttons_as_buttons),
        cmocka_unit_test(the_systems_wish_for_less_motion_stops_the_weather_and_changes_no_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
