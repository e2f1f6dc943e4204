// First person: the mouse is locked to look around, and on a phone a stick and buttons appear.
#include <jounce.h>

JN_STRUCT(Visitor, (jn_object, eyes), (float, yaw), (float, pitch));

static void throw_ball(jn_scene *scene, jn_vec3 from, jn_vec3 ahead) {
    jn_object ball = jn_spawn(scene, .tags = "ball", .position = jn_vec3_add(from, ahead));
    jn_add_sphere(scene, ball, .radius = 0.2f, .dynamic = true, .color = JN_RGB(0xf0506e));
    jn_set_velocity(scene, ball, jn_vec3_scale(ahead, 22));
}

static void visitor_update(jn_scene *scene, jn_object self, Visitor *visitor) {
    visitor->yaw = jn_wrap_angle(visitor->yaw - 0.035f * jn_axis(scene, "look_x"));
    visitor->pitch = jn_clamp(visitor->pitch + 0.035f * jn_axis(scene, "look_y"), -1.4f, 1.4f);
    jn_quat gaze = jn_quat_euler(visitor->yaw, visitor->pitch, 0);
    jn_set_rotation(scene, visitor->eyes, gaze);

    jn_vec3 way = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    jn_walk(scene, self, jn_vec3_scale(way, 5));
    if (jn_pressed(scene, "jump") && jn_grounded(scene, self)) jn_jump(scene, self, 1.2f);
    if (jn_pressed(scene, "fire")) {
        throw_ball(scene, jn_position(scene, visitor->eyes),
                   jn_quat_rotate(gaze, (jn_vec3){0, 0, -1}));
    }
    JN_EACH_TAGGED (scene, "ball", ball) {
        if (jn_position(scene, ball).y < -20) jn_destroy(scene, ball);
    }
    if (jn_position(scene, self).y < -20) jn_switch_scene(scene, "main", 1);
}

static void visitor_present(jn_scene *scene, jn_object self, const Visitor *visitor) {
    (void)self, (void)visitor;
    jn_draw_text(scene, .text = "+", .anchor = JN_CENTER, .size = 40);
    if (!jn_lock_pointer(scene) && jn_last_device(scene) == JN_KEYBOARD) {
        jn_draw_text(scene, .text = "Click or drag to look around", .anchor = JN_TOP,
                     .position.y = 24);
    }
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Walk: %s. Jump: %s. Throw: %s.",
                                 jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick",
                                 jn_action_label(scene, "jump"), jn_action_label(scene, "fire"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Visitor, .update = visitor_update, .present = visitor_present);

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "fire", "Throw");

    jn_object ground = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add_box(scene, ground, .size = {30, 1, 30}, .rounding = 0.3f, .color = JN_RGB(0x8fd18a));
    for (int row = 0; row < 4; row++) {
        for (int i = 0; i < 4 - row; i++) {
            jn_vec3 place = {1.1f * ((float)i + 0.5f * (float)(row - 3)), 0.5f + (float)row, -3};
            jn_add_box(scene, jn_spawn(scene, .position = place), .dynamic = true,
                       .rounding = 0.08f, .color = JN_RGB(0xffc933));
        }
    }

    jn_object player = jn_spawn(scene, .name = "player", .position = {0, 1, 6});
    jn_add_capsule(scene, player);
    jn_add(scene, player, jn_character);
    jn_object eyes = jn_spawn(scene, .parent = player, .position = {0, 0.7f, 0});
    jn_add(scene, eyes, jn_camera, .fov = JN_DEGREES(65));
    jn_add(scene, player, Visitor, .eyes = eyes);
}

JN_GAME(gallery, .setup = setup);
