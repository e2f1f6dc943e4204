// Sprites from a sheet, text in the world, and soft particles that blend into what they touch.
#include <jounce.h>

JN_STRUCT(Coins, (int32_t, count));

static void coins_update(jn_scene *scene, jn_object self, Coins *coins) {
    (void)coins;
    jn_camera camera = *jn_get(scene, self, jn_camera);
    camera.yaw += 1.5f * JN_DT * jn_axis(scene, "move_x");
    jn_set(scene, self, jn_camera, &camera);
    if (!jn_pressed(scene, "jump")) return;
    jn_burst(scene, .position = {0, 2, 0}, .velocity = {0, 6, 0}, .spread = 3, .gravity_scale = 1,
             .lifetime = 1.5f, .size = 0.5f, .image = jn_load(scene, "coin.png"), .columns = 8);
}

static void coins_present(jn_scene *scene, jn_object self, const Coins *coins) {
    (void)self;
    float time = jn_frame_time(scene);
    for (int i = 0; i < coins->count; i++) {
        jn_quat turn =
            jn_quat_euler(2 * JN_PI * (float)i / (float)coins->count + 0.3f * time, 0, 0);
        jn_draw_sprite(scene, .position = jn_quat_rotate(turn, (jn_vec3){0, 1, 3.6f}),
                       .image = jn_load(scene, "coin.png"), .columns = 8,
                       .cell = (int)(12 * time) + i);
    }
    jn_draw_world_text(scene, .text = "Treasure", .position = {0, 3, 0}, .size = 0.9f,
                       .color = JN_RGB(0xffe27a));
    jn_draw_world_text(scene, .text = "Hands\noff", .position = {0, 1.1f, 1.01f},
                       .facing = JN_FACE_FIXED, .outline = 0);
    const char *help = jn_format(scene, "Circle: %s. Spill coins: %s.",
                                 jn_action_label(scene, "move_x"), jn_action_label(scene, "jump"));
    if (jn_last_device(scene) == JN_TOUCH) help = "Circle with the stick";
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Coins, .update = coins_update, .present = coins_present);

static void setup(jn_scene *scene) {
    jn_object ground = jn_spawn(scene);
    jn_add(scene, ground, jn_mesh, .shape = JN_PLANE, .size = {300, 0, 300},
           .color = JN_RGB(0x4f7f6f));
    jn_add(scene, ground, jn_sky, .fog_distance = 70);
    jn_add(scene, ground, jn_particles, .rate = 16, .spread = 3, .damping = 0.6f, .lifetime = 4,
           .size = 3.5f, .softness = 1, .opacity = 0.35f);
    jn_object chest = jn_spawn(scene, .position = {0, 1, 0});
    jn_add(scene, chest, jn_mesh, .size = {2.4f, 2, 2}, .rounding = 0.15f,
           .color = JN_RGB(0x9a5b34));

    jn_object camera = jn_spawn(scene);
    jn_add(scene, camera, jn_camera, .target = chest, .distance = 10, .yaw = 0.4f, .pitch = -0.3f);
    jn_add(scene, camera, Coins, .count = 10);
    jn_set_touch_label(scene, "jump", "Spill");
}

JN_GAME(sprites, .setup = setup);
