// A rear-view mirror, a monitor, a held weapon that never enters a wall, and its picture as an
// icon.
#include <jounce.h>

enum { WORLD = 1, HELD = 2, BODY = 4, ICON = 8 };

JN_STRUCT(Player, (jn_object, head), (float, yaw), (jn_asset, mirror), (jn_asset, icon));

static void player_update(jn_scene *scene, jn_object self, Player *player) {
    player->yaw -= 0.04f * jn_axis(scene, "look_x");
    jn_set_rotation(scene, player->head, jn_quat_euler(player->yaw, 0, 0));
    jn_vec3 direction = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    jn_walk(scene, self, jn_vec3_scale(direction, 4));
}

static void player_present(jn_scene *scene, jn_object self, const Player *player) {
    (void)self;
    jn_draw_panel(scene, .anchor = JN_TOP, .position = {0, 14}, .size = {396, 132}, .opacity = 1);
    // Swapping the image's left and right makes it a mirror.
    jn_draw_image(scene, .image = player->mirror, .anchor = JN_TOP, .position = {0, 20},
                  .rounding = 12, .from = {1, 0}, .to = {0, 1});
    jn_draw_panel(scene, .anchor = JN_BOTTOM_LEFT, .position = {24, -70}, .size = {128, 128},
                  .color = {1, 1, 1}, .opacity = 0.5f);
    jn_draw_image(scene, .image = player->icon, .anchor = JN_BOTTOM_LEFT, .position = {24, -70},
                  .size = {128, 128});
    const char *help =
        jn_format(scene, "Walk: %s. Turn: %s.",
                  jn_last_device(scene) == JN_KEYBOARD ? "WASD" : jn_action_label(scene, "move_x"),
                  jn_action_label(scene, "look_x"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM_LEFT, .position = {24, -20}, .size = 26);
}
JN_COMPONENT(Player, .update = player_update, .present = player_present);

static void add_blaster(jn_scene *scene, jn_object at, uint32_t layers) {
    jn_add(scene, at, jn_mesh, .size = {0.14f, 0.16f, 0.5f}, .rounding = 0.04f,
           .color = JN_RGB(0xff8a3d), .view_layers = layers);
    jn_add(scene, jn_spawn(scene, .parent = at, .position = {0, -0.16f, 0.15f}), jn_mesh,
           .size = {0.09f, 0.24f, 0.12f}, .rounding = 0.03f, .color = JN_RGB(0x3d4560),
           .view_layers = layers);
    jn_add(scene,
           jn_spawn(scene, .parent = at, .position = {0, 0.02f, -0.35f},
                    .rotation = jn_quat_euler(0, JN_PI / 2, 0)),
           jn_mesh, .shape = JN_CYLINDER, .radius = 0.045f, .height = 0.3f,
           .color = JN_RGB(0xdde3f0), .view_layers = layers);
}

static jn_asset add_icon(jn_scene *scene) {
    jn_asset icon = jn_render_texture(scene, "icon", 256, 256);
    jn_object camera = jn_spawn(scene, .position = {0, -0.04f, 1.1f});
    jn_add(scene, camera, jn_camera, .view_layers = ICON);
    jn_add(scene, camera, jn_viewport, .texture = icon, .transparent = true);
    add_blaster(scene, jn_spawn(scene, .rotation = jn_quat_euler(-1.2f, 0.4f, 0)), ICON);
    return icon;
}

static void add_player(jn_scene *scene) {
    jn_object player = jn_spawn(scene, .position = {0, 1, 3});
    jn_add_capsule(scene, player, .color = JN_RGB(0x4a8dff), .view_layers = BODY);
    jn_add(scene, player, jn_character);
    jn_object head = jn_spawn(scene, .parent = player, .position = {0, 0.7f, 0});
    jn_add(scene, head, jn_camera, .fov = JN_DEGREES(70));

    jn_object hands = jn_spawn(scene, .parent = head);
    jn_add(scene, hands, jn_camera, .fov = JN_DEGREES(45), .view_layers = HELD);
    jn_add(scene, hands, jn_viewport, .transparent = true);
    add_blaster(scene, jn_spawn(scene, .parent = head, .position = {0.33f, -0.24f, -1}), HELD);

    jn_asset mirror = jn_render_texture(scene, "mirror", 384, 120);
    jn_object behind = jn_spawn(scene, .parent = head, .rotation = jn_quat_euler(JN_PI, 0, 0));
    jn_add(scene, behind, jn_camera, .fov = JN_DEGREES(35));
    jn_add(scene, behind, jn_viewport, .texture = mirror);
    jn_add(scene, player, Player, .head = head, .mirror = mirror, .icon = add_icon(scene));
}

static void add_monitor(jn_scene *scene) {
    jn_asset feed = jn_render_texture(scene, "feed", 480, 270);
    jn_object camera = jn_spawn(scene, .position = {6, 6, -4},
                                .rotation = jn_quat_facing((jn_vec3){-6, -5.5f, 7}));
    jn_add(scene, camera, jn_camera, .view_layers = WORLD | BODY);
    jn_add(scene, camera, jn_viewport, .texture = feed);
    jn_add_box(scene, jn_spawn(scene, .position = {-1, 1.8f, -3.1f}), .size = {5.1f, 3.6f, 0.3f},
               .rounding = 0.1f, .color = JN_RGB(0x2c3148));
    jn_add(scene, jn_spawn(scene, .position = {-1, 2.1f, -2.94f}), jn_mesh,
           .size = {4.8f, 2.7f, 0.02f}, .texture = feed, .unlit = true);
}

static void setup(jn_scene *scene) {
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {20, 1, 20},
               .color = JN_RGB(0x8fd18a));
    const jn_color paints[] = {JN_RGB(0xf3e3c3), JN_RGB(0xffd166), JN_RGB(0xef7c8e),
                               JN_RGB(0xb8a1f0)};
    for (int i = 0; i < 4; i++) {
        jn_quat turn = jn_quat_euler((float)i * JN_PI / 2, 0, 0);
        jn_add_box(scene,
                   jn_spawn(scene, .position = jn_quat_rotate(turn, (jn_vec3){0, 1, -10}),
                            .rotation = turn),
                   .size = {19.4f, 2, 0.6f}, .color = paints[i]);
        jn_add_sphere(scene, jn_spawn(scene, .position = {2.4f * (float)i - 3, 0.7f, 7}),
                      .radius = 0.7f, .color = paints[3 - i], .dynamic = true);
    }
    add_player(scene);
    add_monitor(scene);
}

JN_GAME(views, .setup = setup);
