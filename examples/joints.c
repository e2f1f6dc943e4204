// Joints: a chain, a sprung flap, and a paddle whose motor Space reverses.
#include <jounce.h>

JN_STRUCT(Reverser, (int32_t, reversals));

static void reverser_update(jn_scene *scene, jn_object self, Reverser *reverser) {
    if (!jn_pressed(scene, "jump")) return;
    jn_joint joint = *jn_get(scene, self, jn_joint);
    joint.motor_speed = -joint.motor_speed;
    jn_set(scene, self, jn_joint, &joint);
    reverser->reversals++;
}

static void reverser_present(jn_scene *scene, jn_object self, const Reverser *reverser) {
    (void)self, (void)reverser;
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Reverse the paddle: %s", jn_action_label(scene, "jump"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Reverser, .update = reverser_update, .present = reverser_present);

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "jump", "Reverse");
    jn_object ground = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add_box(scene, ground, .size = {14, 1, 8}, .color = JN_RGB(0x8fd18a));

    jn_object paddle = jn_spawn(scene, .name = "paddle", .position = {0, 0.7f, 0});
    jn_add_box(scene, paddle, .size = {5, 1, 0.3f}, .dynamic = true, .color = JN_RGB(0xff5a4f));
    jn_add(scene, paddle, jn_joint, .kind = JN_HINGE_JOINT, .motor_speed = 1.5f, .motor_force = 80);
    jn_add(scene, paddle, Reverser);

    jn_object flap = jn_spawn(scene, .name = "flap", .position = {3, 0.7f, 0});
    jn_add_box(scene, flap, .size = {1.8f, 1, 0.2f}, .dynamic = true, .color = JN_RGB(0x4a8dff));
    jn_add(scene, flap, jn_joint, .kind = JN_HINGE_JOINT, .anchor = {0.9f, 0, 0},
           .min = JN_DEGREES(-100), .max = JN_DEGREES(100), .stiffness = 12, .damping = 1);

    jn_object above = {0}; // The first bead hangs from the world.
    for (int i = 0; i < 6; i++) {
        jn_object bead = jn_spawn(scene, .position = {-2, 4.3f - 0.7f * (float)i, 0.6f});
        jn_add_sphere(scene, bead, .radius = 0.3f, .dynamic = true, .color = JN_RGB(0xffc933));
        jn_add(scene, bead, jn_joint, .kind = JN_BALL_JOINT, .other = above,
               .anchor = {0, 0.35f, 0});
        above = bead;
    }
}

JN_GAME(joints, .setup = setup);
