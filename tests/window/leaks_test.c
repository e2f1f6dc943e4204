// A hundred scene switches, or $JOUNCE_SWITCHES, leave the heap, the GPU's objects, the bodies and
// the voices as they were.
#include "../unit/screen.h"

#include "adapters/files/files.h"
#include "adapters/files/spool.h"
#include "adapters/sdl/sdl.h"
#include "app/options.h"
#include "app/outputs.h"
#include "view/audio/mixer.h"

#include <malloc.h>
#include <stdlib.h>

typedef struct Holdings {
    size_t heap;
    uint32_t resources;
    uint32_t bodies;
    uint32_t voices;
} Holdings;

static void switch_scenes(Screen *screen, jn_fake_audio *audio) {
    tap(screen, JN_KEY_SPACE);
    for (int frame = 0; frame < 6; frame++) {
        show_frames(screen, 1, 60);
        audio->frames = 0;
    }
}

static Holdings holdings_of(const Screen *screen) {
    Holdings holdings = {.heap = mallinfo2().uordblks + mallinfo2().hblkhd,
                         .resources =
                             screen->loop.renderer.stats(screen->loop.renderer.context).resources,
                         .voices = jn_count_voices(screen->scene)};
    JN_EACH (screen->scene, jn_rigid_body, body)
        holdings.bodies++;
    return holdings;
}

/// With `on_gl`, the heap is the driver's too, so it is not compared.
static void go_back_and_forth(bool on_gl) {
    Screen *screen = open_screen(jn_main_game);

    jn_disk_spool spool = {0};
    screen->run.recording.spool = jn_disk_spool_port(&spool);
    screen->scene->host.files = jn_bundle_files(&jn_game_bundle);
    screen->width = screen->height = 32;
    jn_fake_audio audio = {.rate = 48000};
    jn_outputs effects = {.audio = jn_fake_audio_port(&audio)};
    jn_attach_outputs(&screen->loop, &effects);
    jn_main_loop real = {.window = jn_sdl_window()};
    if (on_gl) {
        assert_null(
            jn_open_screen(&real, &(jn_options){.headless = true, .width = 32, .height = 32}));
        screen->loop.renderer = real.renderer;
    }
    // The overlay's rewind would keep snapshots.
    jn_stop_main_loop(&screen->loop);
    screen->loop.run = &screen->run;

    for (int i = 0; i < 3; i++)
        switch_scenes(screen, &audio);
    Holdings first = holdings_of(screen);
    assert_true(first.bodies == 2 && first.voices == 1 && (first.resources > 0 || !on_gl));
    const char *setting = getenv("JOUNCE_SWITCHES");
    for (long left = setting ? strtol(setting, NULL, 10) : 100; left > 0; left--)
        switch_scenes(screen, &audio);
    Holdings last = holdings_of(screen);
    print_message("Heap: %zu, then %zu. GPU objects: %u, then %u.\n", first.heap, last.heap,
                  first.resources, last.resources);
    assert_string_equal(jn_scene_name(screen->scene), "arches");
    assert_int_equal(last.resources, first.resources);
    assert_int_equal(last.bodies, first.bodies);
    assert_int_equal(last.voices, first.voices);
    if (!on_gl)
        assert_near((double)last.heap, (double)first.heap, 512); // Blocks are padded as they fit.

    if (on_gl) {
        real.renderer.destroy(real.renderer.context);
        real.window.close(real.window.context);
        screen->loop.renderer = jn_fake_render_port(&screen->renderer);
    }
    close_screen(screen);
    jn_close_disk_spool(&spool);
    free(audio.samples);
}

TEST(the_heap_stays_flat) {
    go_back_and_forth(false);
}

TEST(so_do_the_gpus_objects) {
    go_back_and_forth(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heap_stays_flat),
        cmocka_unit_test(so_do_the_gpus_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
