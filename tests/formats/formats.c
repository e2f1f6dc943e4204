// Shows and plays a file of each format that the build converts. A bad one makes the status 2.
#include <jounce.h>

#include <string.h>

static const char *const models[] = {"draco.gltf", "meshopt.glb", "webp.glb", "ktx2.glb"};
static const char *const images[] = {"large-lossy.webp", "lossless.webp", "etc1s.ktx2",
                                     "uastc.ktx2"};
static const char *const fonts[] = {"ring.otf", "ring.woff2"};

JN_STRUCT(Samples, (float, size));

static void samples_present(jn_scene *scene, jn_object self, const Samples *samples) {
    (void)self;
    for (size_t i = 0; i < sizeof images / sizeof *images; i++) {
        jn_draw_image(scene, .image = jn_load(scene, images[i]), .anchor = JN_TOP_LEFT,
                      .position.x = samples->size * (float)i * 1.2f,
                      .size = {samples->size, samples->size});
    }
    for (size_t i = 0; i < sizeof fonts / sizeof *fonts; i++) {
        jn_draw_text(scene, .text = "O", .font = jn_load(scene, fonts[i]), .size = samples->size,
                     .anchor = JN_TOP_RIGHT, .position.x = -samples->size * (float)i);
    }
}
JN_COMPONENT(Samples, .present = samples_present);

/// A file that can be loaded can be read too, as it was before it was converted.
static void read_as_data(jn_scene *scene, const char *path, const char *start) {
    jn_file file = jn_read_asset(scene, path);
    if (strcmp(file.path, path) != 0 || strncmp(file.text, start, strlen(start)) != 0) {
        jn_refuse(scene, JN_ERR_BAD_VALUE, "read_as_data", "%s must start with %s", path, start);
    }
}

static void setup(jn_scene *scene) {
    read_as_data(scene, "lossless.webp", "RIFF");
    read_as_data(scene, "level.hdr", "waves 3");
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        jn_object square = jn_spawn(scene, .position.x = 2.4f * (float)i - 3.6f);
        jn_add(scene, square, jn_model, .asset = jn_load(scene, models[i]));
    }
    for (size_t i = 0; i < sizeof images / sizeof *images; i++)
        jn_load(scene, images[i]);
    for (size_t i = 0; i < sizeof fonts / sizeof *fonts; i++)
        jn_load(scene, fonts[i]);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = jn_load(scene, "stereo.mp3"));
    jn_add(scene, jn_spawn(scene), Samples, .size = 120);
    jn_wait_for_loads(scene);
}

JN_GAME(formats, .setup = setup);
