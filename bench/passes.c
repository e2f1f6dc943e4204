/// Times each render pass of a frame of Jelly Cube at both qualities, and prints a table. It
/// measures wall time, since the driver works in other threads.
#include <jounce/test.h>

#include "adapters/gl/gl.h"
#include "adapters/sdl/sdl.h"
#include "view/present.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 15, MOST_PASSES = 16 };

typedef struct Pass {
    const char *name;
    double seconds[2][FRAMES];
} Pass;

/// The renderer's callback has no context.
static struct {
    jn_window_port window;
    jn_gl_function finish;
    Pass passes[MOST_PASSES];
    int pass;
    int quality;
    int frame;
    double last;
} watch;

static double wait_for_driver(void) {
    watch.finish();
    return watch.window.now(watch.window.context);
}

static void note_pass(const char *name) {
    double now = wait_for_driver();
    Pass *pass = &watch.passes[watch.pass++];
    pass->name = name;
    pass->seconds[watch.quality][watch.frame] = now - watch.last;
    watch.last = now;
}

static void time_frame(const jn_render_port *renderer, const jn_frame *frame) {
    double start = watch.last = wait_for_driver();
    watch.pass = 0;
    renderer->draw(renderer->context, frame);
    watch.last = start;
    note_pass("The whole frame");
}

static const char *time_quality(const jn_frame *frame, jn_quality quality) {
    jn_gl_desc desc = {.find_function = watch.window.find_gl_function,
                       .quality = quality,
                       .offscreen = true,
                       .after_pass = note_pass};
    jn_render_port renderer;
    const char *problem = jn_create_gl_renderer(&desc, &renderer);
    if (problem) return problem;
    watch.quality = quality == JN_QUALITY_HIGH;
    watch.frame = 0;
    time_frame(&renderer, frame); // Compiles the shaders.
    for (; watch.frame < FRAMES; watch.frame++)
        time_frame(&renderer, frame);
    renderer.destroy(renderer.context);
    return NULL;
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median_ms(double *seconds) {
    qsort(seconds, FRAMES, sizeof *seconds, compare_numbers);
    return seconds[FRAMES / 2] * 1000;
}

static const jn_frame *frame_of_play(jn_scene *scene) {
    jn_test_hold(scene, "move_y", 1);
    for (int tick = 0; tick < JN_TICKS_PER_SECOND; tick++) {
        jn_test_advance(scene, JN_DT);
        jn_test_draw(scene);
    }
    return jn_present(scene, &(jn_frame_request){.width = WIDTH, .height = HEIGHT, .blend = 1});
}

int main(void) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    if (!scene) return 1;
    const jn_frame *frame = frame_of_play(scene);
    watch.window = jn_sdl_window();
    const char *problem =
        watch.window.open(watch.window.context, &(jn_window_desc){"", WIDTH, HEIGHT, true});
    if (!problem) watch.finish = watch.window.find_gl_function("glFinish");
    if (!problem) problem = time_quality(frame, JN_QUALITY_LOW);
    if (!problem) problem = time_quality(frame, JN_QUALITY_HIGH);
    watch.window.close(watch.window.context);
    jn_test_stop(scene);
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        return 1;
    }
    puts("\n| Pass | ms at `low` | ms at `high` |\n|---|---|---|");
    for (Pass *pass = watch.passes; pass->name; pass++) {
        printf("| %s | %.1f | %.1f |\n", pass->name, median_ms(pass->seconds[0]),
               median_ms(pass->seconds[1]));
    }
    return 0;
}
