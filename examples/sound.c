// Music from a file, a hum that circles the listener, and effects made of tones.
#include <jounce.h>

JN_STRUCT(Bee, (float, radius));

static void bee_update(jn_scene *scene, jn_object self, Bee *bee) {
    float angle = jn_time(scene);
    jn_vec3 way = {jn_sin(angle), 0, -jn_cos(angle)};
    jn_set_position(scene, self, jn_vec3_along((jn_vec3){0, 2, 4}, way, bee->radius));
}
JN_COMPONENT(Bee, .update = bee_update);

static const jn_vec3 drum_position = {-2.4f, 0.6f, 3};

JN_STRUCT(Desk, (float, music_volume), (jn_timer, coin), (jn_timer, drum));

static jn_asset coin(jn_scene *scene) {
    return jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = "B5 E6 - - -", .seconds = 0.07f,
                   .volume = 0.2f);
}

static void desk_update(jn_scene *scene, jn_object self, Desk *desk) {
    (void)self;
    if (jn_pressed(scene, "jump")) {
        jn_play_sound(scene, .sound = coin(scene), .pitch = jn_random_range(scene, 0.95f, 1.05f));
        desk->coin = jn_after(scene, 0.4f);
    }
    if (jn_pressed(scene, "fire")) {
        jn_asset thud = jn_tone(scene, .wave = JN_NOISE_WAVE, .frequency = 900, .sweep = -3);
        jn_play_sound(scene, .sound = thud, .position = drum_position, .range = 60);
        desk->drum = jn_after(scene, 0.3f);
    }
    float turn = jn_axis(scene, "move_y") * JN_DT;
    desk->music_volume = jn_clamp(desk->music_volume + turn, 0, 1);
}

static void desk_present(jn_scene *scene, jn_object self, const Desk *desk) {
    (void)self;
    jn_set_volume(scene, JN_SOUND_MUSIC, desk->music_volume);
    const char *help = jn_format(scene, "Music %.0f%%: %s", 100 * desk->music_volume,
                                 jn_action_label(scene, "move_y"));
    if (jn_last_device(scene) != JN_TOUCH) {
        help = jn_format(scene, "%s. Coin: %s. Drum: %s.", help, jn_action_label(scene, "jump"),
                         jn_action_label(scene, "fire"));
    }
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);

    float beat = 1 + 0.12f * desk->music_volume * jn_abs(jn_sin(2 * JN_PI * jn_frame_time(scene)));
    JN_EACH_TAGGED (scene, "woofer", woofer)
        jn_restyle(scene, woofer, .scale = {beat, beat, beat});
    float hop = jn_abs(jn_sin(JN_PI * jn_timer_left(scene, desk->coin) / 0.4f));
    jn_restyle(scene, jn_find(scene, "coin"), .offset.y = 1.5f * hop, .glow = hop,
               .rotation = jn_quat_euler(2 * jn_frame_time(scene), JN_PI / 2, 0));
    jn_restyle(scene, jn_find(scene, "drum"), .scale.y = 1 - jn_timer_left(scene, desk->drum));
}
JN_COMPONENT(Desk, .update = desk_update, .present = desk_present);

static void add_instruments(jn_scene *scene) {
    const jn_color gold = JN_RGB(0xffc933);
    for (int side = -1; side <= 1; side += 2) {
        jn_object speaker = jn_spawn(scene, .position = {2.6f * (float)side, 1.8f, -2});
        jn_add(scene, speaker, jn_mesh, .size = {2.2f, 3.6f, 1.8f}, .rounding = 0.15f,
               .color = JN_RGB(0x2c3148));
        for (int high = 0; high < 2; high++) {
            jn_object woofer = jn_spawn(scene, .parent = speaker, .tags = "woofer",
                                        .position = {0, high ? 1 : -0.6f, 0.9f},
                                        .rotation = jn_quat_euler(0, JN_PI / 2, 0));
            jn_add(scene, woofer, jn_mesh, .shape = JN_TORUS, .radius = high ? 0.3f : 0.65f,
                   .rounding = 0.15f, .color = JN_RGB(0x4cc9f0), .glow = 0.4f);
        }
    }
    jn_object drum = jn_spawn(scene, .name = "drum", .position = drum_position);
    jn_add(scene, drum, jn_mesh, .shape = JN_CYLINDER, .radius = 1, .height = 1.1f,
           .color = JN_RGB(0xe85d75));
    jn_add(scene, jn_spawn(scene, .parent = drum, .position.y = 0.55f), jn_mesh,
           .shape = JN_CYLINDER, .radius = 1.06f, .height = 0.12f, .color = JN_RGB(0xfff6e0));
    jn_add(scene, jn_spawn(scene, .name = "coin", .position = {2.4f, 1, 3}), jn_mesh,
           .shape = JN_CYLINDER, .radius = 0.7f, .height = 0.18f, .color = gold, .glow = 0.2f);
}

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "jump", "Coin");
    jn_set_touch_label(scene, "fire", "Drum");
    jn_object desk = jn_spawn(scene, .name = "desk");
    jn_add(scene, desk, Desk, .music_volume = 0.7f);
    jn_add(scene, desk, jn_mesh, .shape = JN_CYLINDER, .radius = 6, .height = 0.1f,
           .color = JN_RGB(0x5b4a8f));
    add_instruments(scene);
    jn_add(scene, desk, jn_sound, .sound = jn_load(scene, "music.ogg"), .group = JN_SOUND_MUSIC,
           .fade = 1);

    jn_object bee = jn_spawn(scene, .name = "bee");
    jn_add(scene, bee, Bee, .radius = 5);
    jn_add(scene, bee, jn_mesh, .shape = JN_SPHERE, .radius = 0.3f, .color = JN_RGB(0xffd94a));
    // A whole number of cycles, with no attack or release, loops without a seam.
    jn_asset hum = jn_tone(scene, .wave = JN_SAW_WAVE, .frequency = 110, .seconds = 1, .attack = 0,
                           .release = 0, .volume = 0.1f);
    jn_add(scene, bee, jn_sound, .sound = hum, .range = 25);
}

JN_GAME(sound, .setup = setup);
