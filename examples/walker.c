// A character that walks, jumps and collects coins, with a camera behind it.
#include <jounce.h>

JN_STRUCT(Player, (float, speed), (int32_t, coins));

static void player_update(jn_scene *scene, jn_object self, Player *player) {
    jn_vec3 direction = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    jn_walk(scene, self, jn_vec3_scale(direction, player->speed));
    if (jn_pressed(scene, "jump") && jn_grounded(scene, self)) jn_jump(scene, self, 1.5f);
    if (jn_position(scene, self).y < -20) jn_switch_scene(scene, "main", jn_tick(scene));
}

static void player_on_contact(jn_scene *scene, jn_object self, Player *player,
                              const jn_contact *contact) {
    (void)self;
    if (!jn_has_tag(scene, contact->other, "coin")) return;
    jn_destroy(scene, contact->other);
    player->coins++;
}

static void player_present(jn_scene *scene, jn_object self, const Player *player) {
    (void)self;
    jn_draw_text(scene, .text = jn_format(scene, "Coins %d", player->coins), .position = {24, 20});
    jn_quat spin = jn_quat_euler(jn_frame_time(scene) * 3, JN_PI / 2, 0);
    JN_EACH_TAGGED (scene, "coin", coin)
        jn_restyle(scene, coin, .rotation = spin);
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Walk: %s. Jump: %s.",
                                 jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick",
                                 jn_action_label(scene, "jump"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Player, .update = player_update, .on_contact = player_on_contact,
             .present = player_present);

static void setup(jn_scene *scene) {
    jn_object ground = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add_box(scene, ground, .size = {20, 1, 20}, .rounding = 0.3f, .color = JN_RGB(0x8fd18a));

    jn_object player = jn_spawn(scene, .name = "player", .position = {0, 1, 8});
    jn_add_capsule(scene, player, .color = JN_RGB(0x4a8dff));
    jn_add(scene, player, jn_character);
    jn_add(scene, player, Player, .speed = 6);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = player);

    for (int i = 0; i < 8; i++) {
        float x = jn_random_range(scene, -8, 8);
        jn_object coin = jn_spawn(scene, .tags = "coin", .position = {x, 1, 5 - 2 * (float)i});
        jn_add_cylinder(scene, coin, .height = 0.15f, .sensor = true, .color = JN_RGB(0xffc933));
    }
}

JN_GAME(walker, .setup = setup);
