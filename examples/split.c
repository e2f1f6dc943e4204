// Split screen for two, with a minimap and name tags.
#include <jounce.h>

enum { WORLD = 1, MAP_MARKERS = 2 };

JN_STRUCT(Runner, (int32_t, number), (jn_object, camera), (jn_object, rival));

static const char *const names[] = {"Blue", "Orange"};
static const char *const sideways[] = {"blue_x", "orange_x"};
static const char *const forwards[] = {"blue_y", "orange_y"};
static const jn_color colors[] = {JN_RGB(0x4a8dff), JN_RGB(0xff8a3d)};

static void runner_update(jn_scene *scene, jn_object self, Runner *runner) {
    jn_vec3 stick = {jn_axis(scene, sideways[runner->number]), 0,
                     -jn_axis(scene, forwards[runner->number])};
    if (jn_vec3_length(stick) > 1) stick = jn_vec3_normalize(stick);
    jn_walk(scene, self, jn_vec3_scale(stick, 6));
    if (jn_position(scene, self).y < -20) jn_teleport(scene, self, (jn_vec3){0, 5, 0});
}

static void runner_present(jn_scene *scene, jn_object self, const Runner *runner) {
    (void)self;
    jn_vec3 head = jn_vec3_add(jn_frame_position(scene, runner->rival), (jn_vec3){0, 1.6f, 0});
    jn_projection tag = jn_project(scene, .point = head, .camera = runner->camera);
    if (tag.in_view) {
        jn_draw_text(scene, .text = names[1 - runner->number], .anchor = JN_CENTER,
                     .position = tag.position, .opacity = tag.hidden ? 0.4f : 1);
    }
    const char *keys = jn_action_label(scene, sideways[runner->number]);
    if (jn_last_device(scene) == JN_KEYBOARD) keys = runner->number ? "the arrows" : "WASD";
    const char *help = jn_format(scene, "%s: %s", names[runner->number], keys);
    jn_draw_text(scene, .text = help, .size = 26, .width = jn_hud_size(scene).x / 2 - 32,
                 .anchor = runner->number ? JN_BOTTOM_RIGHT : JN_BOTTOM_LEFT,
                 .position = {runner->number ? -24.0f : 24.0f, -20});
}
JN_COMPONENT(Runner, .update = runner_update, .present = runner_present);

JN_STRUCT(Minimap, (jn_asset, image));

static void minimap_present(jn_scene *scene, jn_object self, const Minimap *minimap) {
    (void)self;
    jn_draw_panel(scene, .anchor = JN_CENTER, .size = {6, jn_hud_size(scene).y}, .opacity = 1);
    jn_draw_panel(scene, .anchor = JN_TOP, .position = {0, 14}, .size = {192, 192}, .opacity = 1);
    jn_draw_image(scene, .image = minimap->image, .anchor = JN_TOP, .position = {0, 20},
                  .size = {180, 180}, .rounding = 12);
}
JN_COMPONENT(Minimap, .present = minimap_present);

static void add_runner(jn_scene *scene, jn_object runner, int number, jn_object rival) {
    jn_add_capsule(scene, runner, .color = colors[number]);
    jn_add(scene, runner, jn_character);
    jn_add(scene, jn_spawn(scene, .parent = runner, .position = {0, 5, 0}), jn_mesh,
           .shape = JN_SPHERE, .radius = 1.4f, .color = colors[number], .unlit = true,
           .casts_shadow = false, .view_layers = MAP_MARKERS);

    float left = (float)number / 2;
    jn_object camera = jn_spawn(scene);
    jn_add(scene, camera, jn_camera, .target = runner, .distance = 11);
    jn_add(scene, camera, jn_viewport, .from = {left, 0}, .to = {left + 0.5f, 1});
    jn_add(scene, runner, Runner, .number = number, .camera = camera, .rival = rival);
}

static void setup(jn_scene *scene) {
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {30, 1, 30},
               .color = JN_RGB(0x8fd18a));
    for (int i = 0; i < 9; i++) {
        jn_vec3 place =
            jn_quat_rotate(jn_quat_euler((float)i * 0.7f, 0, 0), (jn_vec3){0, 1.5f, -10});
        jn_add_box(scene, jn_spawn(scene, .position = place), .size = {2, 3, 2}, .rounding = 0.15f,
                   .color = JN_RGB(0xf3e3c3));
    }
    jn_object blue = jn_spawn(scene, .position = {-1.5f, 1, 1});
    jn_object orange = jn_spawn(scene, .position = {1.5f, 1, -1});
    add_runner(scene, blue, 0, orange);
    add_runner(scene, orange, 1, blue);

    jn_asset image = jn_render_texture(scene, "map", 256, 256);
    jn_object above =
        jn_spawn(scene, .position = {0, 30, 0}, .rotation = jn_quat_euler(0, -JN_PI / 2, 0));
    jn_add(scene, above, jn_camera, .orthographic = true, .view_size = 30,
           .view_layers = WORLD | MAP_MARKERS);
    jn_add(scene, above, jn_viewport, .texture = image);
    jn_add(scene, above, Minimap, .image = image);
}

JN_GAME(split, .setup = setup,
        .actions = JN_ACTIONS({"blue_x", {JN_KEY_D, JN_PAD_LEFT_X}, {JN_KEY_A}},
                              {"blue_y", {JN_KEY_W, JN_PAD_LEFT_Y}, {JN_KEY_S}},
                              {"orange_x", {JN_KEY_RIGHT, JN_PAD_RIGHT_X}, {JN_KEY_LEFT}},
                              {"orange_y", {JN_KEY_UP, JN_PAD_RIGHT_Y}, {JN_KEY_DOWN}}));
