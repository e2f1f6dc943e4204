// An animated glTF character who carries a lantern, and scenery that is its own collider.
// Walk with WASD, and click to wave.
#include <jounce.h>

JN_STRUCT(Robot, (jn_object, body), (bool, waving));

static void robot_update(jn_scene *scene, jn_object self, Robot *robot) {
    jn_vec3 direction = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    bool moving = jn_vec3_length(direction) > 0;
    jn_walk(scene, self, jn_vec3_scale(direction, 3.5f));
    if (jn_pressed(scene, "jump") && jn_grounded(scene, self)) jn_jump(scene, self, 1.2f);
    if (jn_position(scene, self).y < -20) jn_teleport(scene, self, (jn_vec3){0, 2, 2});

    if (moving || jn_get(scene, robot->body, jn_animator)->finished) robot->waving = false;
    if (jn_pressed(scene, "fire")) robot->waving = true;
    if (robot->waving) {
        jn_play_clip(scene, robot->body, .clip = "Wave", .loop = false);
    } else {
        jn_play_clip(scene, robot->body, .clip = moving ? "Walk" : "Idle");
    }
    if (!moving) return;
    jn_quat facing =
        jn_quat_slerp(jn_rotation(scene, robot->body), jn_quat_facing(direction), 0.2f);
    jn_set_rotation(scene, robot->body, facing);
}

static void robot_present(jn_scene *scene, jn_object self, const Robot *robot) {
    (void)self;
    float shut = jn_clamp(-jn_cos(jn_frame_time(scene) * 2) * 60 - 58, 0, 1);
    jn_morph(scene, robot->body, "blink", shut);
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Walk: %s. Jump: %s. Wave: %s.",
                                 jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick",
                                 jn_action_label(scene, "jump"), jn_action_label(scene, "fire"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}

JN_COMPONENT(Robot, .update = robot_update, .present = robot_present);

static jn_object spawn_robot(jn_scene *scene) {
    jn_object player = jn_spawn(scene, .name = "player", .position = {0, 0.85f, 2});
    jn_add_collider(scene, player, .shape = JN_CAPSULE, .radius = 0.4f, .height = 1.6f);
    jn_add(scene, player, jn_character);

    jn_object body = jn_spawn(scene, .name = "robot", .parent = player, .position = {0, -0.82f, 0},
                              .rotation = jn_quat_euler(2.7f, 0, 0));
    jn_add(scene, body, jn_model, .asset = jn_load(scene, "robot.glb"));
    jn_play_clip(scene, body, .clip = "Idle");
    jn_add(scene, player, Robot, .body = body);

    jn_object lantern = jn_spawn(scene, .name = "lantern", .parent = body);
    jn_add(scene, lantern, jn_attachment, .bone = "hand.R", .offset = {0, -0.2f, 0});
    jn_add(scene, lantern, jn_mesh, .shape = JN_SPHERE, .radius = 0.1f, .color = JN_RGB(0xffc34d),
           .glow = 5);
    jn_add(scene, lantern, jn_light, .color = JN_RGB(0xffc34d), .intensity = 0.4f, .range = 3);
    return player;
}

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "fire", "Wave");
    jn_add_cylinder(scene, jn_spawn(scene, .position = {0, -0.5f, -3}), .radius = 12, .height = 1,
                    .color = JN_RGB(0x7dbb5e), .roughness = 1);

    jn_asset arch = jn_load(scene, "arch.glb");
    for (int i = 0; i < 3; i++) {
        jn_object object = jn_spawn(scene, .position = {0, 0, -2 - 4 * (float)i});
        jn_add(scene, object, jn_model, .asset = arch);
        jn_add_collider(scene, object, .shape = JN_TRIANGLES,
                        .geometry = jn_model_geometry(scene, arch));
    }
    jn_add(scene, jn_spawn(scene), jn_camera, .target = spawn_robot(scene), .offset = {0, 0.6f, 0},
           .distance = 5, .yaw = 0.35f, .pitch = -0.15f);
}

JN_GAME(models, .setup = setup);
