/// When the loading screen shows, and what it says.
#include "screen.h"

#include "view/present.h"

#include <stdlib.h>

/// How much of the one file has arrived.
static float arrived;

static jn_file_contents read_slowly(const void *context, jn_file_place place, const char *path,
                                    size_t limit) {
    (void)context, (void)place, (void)path, (void)limit;
    if (arrived < 1) return (jn_file_contents){.pending = true, .arrived = arrived};
    return (jn_file_contents){.bytes = calloc(1, 1)};
}

static void wait_for_file(jn_scene *scene) {
    arrived = 0;
    jn_load(scene, "slow.glsl");
    jn_wait_for_loads(scene);
}

static void draw_own(jn_scene *scene) {
    jn_draw_text(scene, .text = jn_format(scene, "%.0f%%", 100 * jn_loading(scene).progress));
}

static Screen *open_slowly(const jn_game *game) {
    return open_screen_with(game, (jn_files_port){.read = read_slowly});
}

static const jn_render_hud *hud_after(Screen *screen, int frames) {
    show_frames(screen, frames, 60);
    return &jn_stage_of(screen->scene)->frame.hud;
}

TEST(at_a_scenes_start_it_covers_the_picture_and_its_bar_grows) {
    static const jn_game game = {.name = "slow", .title = "Slow game", .setup = wait_for_file};
    Screen *screen = open_slowly(&game);
    const jn_render_hud *hud = hud_after(screen, 1);
    assert_string_equal(hud->text, "Slow game\n");
    assert_true(hud->quads[0].opacity == 1 && hud->quads[0].size.x >= 1280);
    arrived = 0.5f;
    hud = hud_after(screen, 1);
    const jn_render_quad *bar = &hud->quads[hud->quad_count - 1];
    assert_near(bar->size.x / bar[-1].size.x, jn_loading(screen->scene).progress, 1e-5);
    assert_true(bar->size.x > 0 && bar->size.x < bar[-1].size.x);
    arrived = 1;
    assert_int_equal(hud_after(screen, 1)->quad_count, 0);
    close_screen(screen);
}

TEST(in_the_middle_of_a_scene_a_short_wait_shows_nothing) {
    Screen *screen = open_slowly(&empty_game);
    show_frames(screen, 5, 60);
    wait_for_file(screen->scene);
    assert_int_equal(hud_after(screen, 15)->quad_count, 0);
    assert_string_equal(hud_after(screen, 15)->text, "empty\n");
    close_screen(screen);
}

TEST(a_game_can_draw_its_own) {
    static const jn_game game = {.name = "own", .setup = wait_for_file, .draw_loading = draw_own};
    Screen *screen = open_slowly(&game);
    arrived = 0.5f;
    assert_string_equal(hud_after(screen, 1)->text, "45%\n");
    close_screen(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_a_scenes_start_it_covers_the_picture_and_its_bar_grows),
        cmocka_unit_test(in_the_middle_of_a_scene_a_short_wait_shows_nothing),
        cmocka_unit_test(a_game_can_draw_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
