// Robots that are knocked down the stairs as ragdolls, and get up again.
#include <jounce.h>

JN_STRUCT(Robot, (jn_timer, push), (jn_timer, recovery), (jn_vec3, home));

static void robot_update(jn_scene *scene, jn_object self, Robot *robot) {
    bool is_pushed = jn_timer_fired(scene, robot->push) || jn_pressed(scene, "jump");
    if (is_pushed && !jn_has(scene, self, jn_ragdoll)) {
        if (jn_position(scene, self).z > 4) jn_teleport(scene, self, robot->home);
        jn_start_ragdoll(scene, self, .velocity = {0, 2.5f, 3.5f});
        jn_object head = jn_get(scene, self, jn_ragdoll)->parts[1].body;
        jn_apply_impulse(scene, head, (jn_vec3){jn_random_range(scene, -30, 30), 0, 40});
        robot->recovery = jn_after(scene, 3);
    }
    if (jn_timer_fired(scene, robot->recovery)) jn_stop_ragdoll(scene, self, 0.6f);
}

static void robot_present(jn_scene *scene, jn_object self, const Robot *robot) {
    (void)robot;
    if (!jn_same(self, jn_find(scene, "robot")) || jn_last_device(scene) == JN_TOUCH) return;
    jn_draw_text(scene, .text = jn_format(scene, "Push: %s", jn_action_label(scene, "jump")),
                 .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Robot, .update = robot_update, .present = robot_present);

static void setup(jn_scene *scene) {
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 3}), .size = {30, 1, 30},
               .color = JN_RGB(0x8fd18a));
    for (int i = 1; i <= 5; i++) {
        float top = 0.4f * (float)i;
        jn_add_box(scene, jn_spawn(scene, .position = {0, top / 2, -0.7f * (float)i}),
                   .size = {9, top, 3}, .color = JN_RGB(0xdfe4f0));
    }
    for (int i = 0; i < 4; i++) {
        jn_vec3 home = {2 * (float)i - 3, 2, -2.6f};
        jn_object robot = jn_spawn(scene, .name = "robot", .position = home,
                                   .rotation = jn_quat_euler(JN_PI, 0, 0));
        jn_add(scene, robot, jn_model, .asset = jn_load(scene, "robot.glb"));
        jn_play_clip(scene, robot, .clip = "Wave");
        jn_add(scene, robot, Robot, .push = jn_after(scene, 0.1f + 0.5f * (float)i), .home = home);
    }
    jn_add(scene,
           jn_spawn(scene, .position = {4, 4.5f, 9}, .rotation = jn_quat_euler(0.4f, -0.3f, 0)),
           jn_camera);
    jn_set_touch_label(scene, "jump", "Push");
}

JN_GAME(ragdoll, .setup = setup);
