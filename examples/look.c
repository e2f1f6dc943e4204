// One scene under several looks, with an outline around the chosen shape. The last look is the
// game's own full-screen effect, assets/look/ripple.glsl.
#include <jounce.h>

enum { LOOK_COUNT = 4, SHAPE_COUNT = 3 };
static const char *const look_names[LOOK_COUNT] = {"Vivid", "Plain", "Moonlight", "Under water"};

JN_STRUCT(Picker, (int32_t, look), (int32_t, shape));

static jn_look look_numbered(jn_scene *scene, int number) {
    jn_look look = {JN_DEFAULTS(jn_look)};
    if (number == 0) {
        look.exposure = 0.2f;
        look.saturation = 1.25f;
        look.vignette = 0.3f;
        look.bloom = 2;
    }
    if (number == 2) look.grading = jn_load(scene, "moonlight.png");
    if (number == 3) look.effect = jn_load(scene, "ripple.glsl");
    return look;
}

static void picker_update(jn_scene *scene, jn_object self, Picker *picker) {
    if (jn_pressed(scene, "move_x")) {
        int step = jn_axis(scene, "move_x") > 0 ? 1 : SHAPE_COUNT - 1;
        picker->shape = (picker->shape + step) % SHAPE_COUNT;
    }
    if (jn_pressed(scene, "jump")) picker->look = (picker->look + 1) % LOOK_COUNT;
    jn_look look = look_numbered(scene, picker->look);
    jn_set(scene, self, jn_look, &look);
}

static void picker_present(jn_scene *scene, jn_object self, const Picker *picker) {
    (void)self;
    jn_object chosen = jn_find(scene, jn_format(scene, "shape %d", picker->shape));
    jn_draw_outline(scene, chosen, .color = JN_RGB(0xffffff), .width = 6);
    jn_draw_text(scene, .text = look_names[picker->look], .position = {24, 20});
    const char *help = jn_format(scene, "Next look: %s. Choose a shape: %s.",
                                 jn_action_label(scene, "jump"), jn_action_label(scene, "move_x"));
    if (jn_last_device(scene) == JN_TOUCH) help = "Choose a shape with the stick";
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Picker, .update = picker_update, .present = picker_present);

static void setup(jn_scene *scene) {
    jn_object ground = jn_spawn(scene, .position = {0, -0.3f, 0});
    jn_add(scene, ground, jn_mesh, .shape = JN_CYLINDER, .radius = 5, .height = 0.6f,
           .color = JN_RGB(0x7cbf78));
    jn_add(scene, jn_spawn(scene, .name = "shape 0", .position = {-2.6f, 0.9f, 0}), jn_mesh,
           .shape = JN_SPHERE, .radius = 0.9f, .color = JN_RGB(0xffb347), .glow = 1);
    jn_add(scene,
           jn_spawn(scene, .name = "shape 1", .position = {0, 0.9f, 0.5f},
                    .rotation = jn_quat_euler(0.6f, 0, 0)),
           jn_mesh, .size = {1.8f, 1.8f, 1.8f}, .color = JN_RGB(0xe85d75));
    jn_add(scene, jn_spawn(scene, .name = "shape 2", .position = {2.6f, 1.2f, 0}), jn_mesh,
           .shape = JN_CONE, .radius = 1, .height = 2.4f, .color = JN_RGB(0x5a8dff));

    jn_object camera =
        jn_spawn(scene, .position = {0, 3.9f, 8.8f}, .rotation = jn_quat_euler(0, -0.33f, 0));
    jn_add(scene, camera, jn_camera);
    jn_add(scene, camera, jn_look);
    jn_add(scene, camera, Picker, .shape = 1);
    jn_set_touch_label(scene, "jump", "Look");
}

JN_GAME(look, .setup = setup);
