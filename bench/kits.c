/// Scenes made of the models of Kenney's starter kits, to compare whole frames with other engines.
/// Each is read from its file in layouts/, which peers/racing.mjs reads too.
#include <jounce.h>

#include <stdio.h>

/// The metres by which the rig moves each way, once a second.
#define SWAY 0.25f

JN_STRUCT(Rig, (float, sway));

static void rig_update(jn_scene *scene, jn_object self, Rig *rig) {
    jn_set_position(scene, self, (jn_vec3){0, 0, rig->sway * jn_sin(2 * JN_PI * jn_time(scene))});
}
JN_COMPONENT(Rig, .update = rig_update);

/// The line's word at `index` as a number, or `otherwise` if the line ends before it.
static float number_at(const jn_reader *line, int index, float otherwise) {
    double number = 0;
    if (index >= line->word_count || jn_parse_number(line->words[index], &number)) return otherwise;
    return (float)number;
}

static float angle_at(const jn_reader *line, int index) {
    return JN_DEGREES(number_at(line, index, 0));
}

static jn_asset load_from_kit(jn_scene *scene, const char *kit, const char *folder,
                              const char *name, const char *ending) {
    char path[JN_LINE_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s/%s.%s", kit, folder, name, ending);
    return jn_load(scene, path);
}

/// Spawns what one line of a layout names: `WHAT X Y Z YAW SIZE PITCH ROLL STRETCH`.
static void add_line(jn_scene *scene, const char *kit, const jn_reader *line, jn_object parent) {
    const char *what = line->words[0];
    float size = number_at(line, 5, 1);
    jn_object object = jn_spawn(
        scene, .name = what, .parent = parent,
        .position = {number_at(line, 1, 0), number_at(line, 2, 0), number_at(line, 3, 0)},
        .rotation = jn_quat_euler(angle_at(line, 4), angle_at(line, 6), angle_at(line, 7)));
    if (jn_word_is(what, "camera")) {
        jn_add(scene, object, jn_camera, .fov = JN_DEGREES(size), .far_clip = 60);
    } else if (jn_word_is(what, "sun")) {
        jn_add(scene, object, jn_light, .kind = JN_DIRECTIONAL_LIGHT);
    } else if (jn_word_is(what, "sky")) {
        jn_color haze = {number_at(line, 1, 1), number_at(line, 2, 1), number_at(line, 3, 1)};
        jn_add(scene, object, jn_sky, .zenith = haze, .horizon = haze, .nadir = haze, .clouds = 0,
               .light_boost = number_at(line, 4, 0));
    } else if (jn_word_is(what, "skybox")) {
        jn_add(scene, object, jn_panorama,
               .image = load_from_kit(scene, kit, "sprites", what, "png"), .yaw = angle_at(line, 4),
               .light_boost = size - 1);
    } else if (jn_word_is(what, "smoke")) {
        jn_add(scene, object, jn_particles, .rate = 60, .lifetime = 0.5f, .size = size,
               .velocity = {0, 0.3f, -2.5f}, .spread = 0.3f, .spin = 2, .color = JN_RGB(0x5e5f6b),
               .opacity = 0.6f, .image = load_from_kit(scene, kit, "sprites", what, "png"));
    } else {
        jn_set_scale(scene, object, (jn_vec3){size, size, size * number_at(line, 8, 1)});
        jn_add(scene, object, jn_model, .asset = load_from_kit(scene, kit, "models", what, "glb"));
    }
}

static void build_layout(jn_scene *scene, const char *kit) {
    jn_file file = jn_scene_file(scene);
    jn_reader line = {.text = file.text, .size = file.size};
    jn_object parent = {0};
    while (jn_read_line(&line)) {
        if (jn_word_is(line.words[0], "rig")) {
            parent = jn_spawn(scene);
            jn_add(scene, parent, Rig, .sway = SWAY);
        } else {
            add_line(scene, kit, &line, parent);
        }
    }
    jn_wait_for_loads(scene);
}

static void racing(jn_scene *scene) {
    build_layout(scene, "racing");
}

/// Four views of the same part of the track, each in a quarter of the picture.
static void racing_split(jn_scene *scene) {
    build_layout(scene, "racing");
    jn_object first = jn_find(scene, "camera");
    for (int i = 0; i < 4; i++) {
        jn_object camera = first;
        if (i > 0) {
            camera = jn_spawn(scene, .parent = first, .position = {(float)i, 0, 0});
            jn_add(scene, camera, jn_camera, .fov = jn_get(scene, first, jn_camera)->fov,
                   .far_clip = 60);
        }
        jn_vec2 from = {i & 1 ? 0.5f : 0, i & 2 ? 0.5f : 0};
        jn_add(scene, camera, jn_viewport, .from = from, .to = {from.x + 0.5f, from.y + 0.5f});
    }
}

static void fps(jn_scene *scene) {
    build_layout(scene, "fps");
}

JN_GAME(kits,
        .scenes = JN_SCENES({.name = "racing", .setup = racing, .file = "racing.txt"},
                            {.name = "racing-split", .setup = racing_split, .file = "racing.txt"},
                            {.name = "fps", .setup = fps, .file = "fps.txt"}));
