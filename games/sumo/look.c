// All that is seen. Wobbles, faces and trembling tiles are drawn from the state, and add none.
#include "sumo.h"

static const jn_color gold = JN_RGB(0xffd84a);

jn_color color_of(int seat) {
    static const jn_color colors[JN_MAX_PLAYERS] = {
        JN_RGB(0xff3b4e), JN_RGB(0x3d8bff), JN_RGB(0xffd91f), JN_RGB(0xa855ff),
        JN_RGB(0xff8a1a), JN_RGB(0x1fe0c0), JN_RGB(0xff7ad1), JN_RGB(0x8fe01f),
        JN_RGB(0xf4f4ff), JN_RGB(0x9c5a33), JN_RGB(0x8fdcff), JN_RGB(0xc2258f),
        JN_RGB(0x1fa84f), JN_RGB(0xffb391), JN_RGB(0x5a55d6), JN_RGB(0x7d8799)};
    return colors[seat];
}

/// A spring that trails the jelly's velocity in X and Z, and its squash in Y.
typedef struct Wobble {
    jn_vec3 value, rate;
    float yaw;
} Wobble;
enum { CALM, FIERCE, ALARMED, HAPPY }; // As face.glsl numbers them.

void draw_jelly(jn_scene *scene, jn_object self, const Jelly *jelly) {
    Stance stance = jelly->stance;
    jn_vec3 here = jn_frame_position(scene, self);
    jn_vec3 velocity = jn_velocity(scene, self);
    bool cheers = director_of(scene)->winner == jelly->seat;
    float bob = jn_abs(jn_sin(jn_frame_time(scene) * 7 + (float)jelly->seat));
    float hop = bob * (cheers ? 0.8f : jn_min(jn_vec3_length(velocity), WALK_SPEED) / 20);
    jn_vec3 goal = {velocity.x, stance.charge > 0 ? -0.2f - stance.charge / 5 : hop / 2 + bob / 25,
                    velocity.z};

    Wobble *wobble = jn_view(scene, Wobble);
    float seconds = jn_min(jn_frame_seconds(scene), 0.03f);
    jn_vec3 pull = jn_vec3_along(jn_vec3_sub(goal, wobble->value), wobble->rate, -0.022f);
    wobble->rate = jn_vec3_along(wobble->rate, pull, 380 * seconds);
    wobble->value = jn_vec3_along(wobble->value, wobble->rate, seconds);
    float yaw = cheers ? 0 : jn_atan2(stance.facing.x, stance.facing.z);
    wobble->yaw += jn_approach(0, jn_wrap_angle(yaw - wobble->yaw), 20 * seconds);
    jn_vec3 lean = jn_vec3_along(jn_vec3_scale(wobble->value, 0.09f), velocity, -0.06f);
    float tall = jn_clamp(1 + wobble->value.y, 0.4f, 1.6f);
    int mood = stance.charge + stance.dash > 0 ? FIERCE : CALM;
    if (here.y < 0.5f || jn_vec3_dot(velocity, stance.facing) < -WALK_SPEED) mood = ALARMED;
    jn_restyle(scene, self, .offset.y = hop + JELLY_RADIUS * (0.6f * tall - 1),
               .scale = {1 / jn_sqrt(tall), tall, 1 / jn_sqrt(tall)},
               .rotation = jn_quat_euler(wobble->yaw + JN_PI, 0, 0),
               .glow = 0.6f * stance.charge * stance.charge,
               .custom = {lean.x, (float)(cheers ? HAPPY : mood), lean.z});
    if (here.y < 0) return;

    bool is_local = jn_seat_is_local(scene, jelly->seat);
    if (is_local) jn_draw_outline(scene, self, .width = 3);
    jn_vec3 foot = {here.x, 0.08f, here.z};
    if (stance.charge > 0) {
        jn_draw_line(scene, .from = foot,
                     .to = jn_vec3_along(foot, stance.facing, 2 + 3 * stance.charge),
                     .color = color_of(jelly->seat), .width = is_local ? 12 : 6, .opacity = 0.7f);
    }
    int star_bytes = (int)(sizeof "★" - 1) * jn_carried(scene, Match)->wins[jelly->seat];
    jn_draw_text(
        scene,
        .text = jn_format(scene, "%s%.*s", jn_seat_name(scene, jelly->seat), star_bytes, "★★★"),
        .position = jn_project(scene, .point = {here.x, here.y + 1.5f + hop, here.z}).position,
        .anchor = JN_CENTER, .size = director_of(scene)->seats > 8 ? 18 : 27,
        .color = is_local ? gold : (jn_color){1, 1, 1}, .outline = 1);
}

void draw_tile(jn_scene *scene, jn_object self, const Tile *tile) {
    float age = director_of(scene)->age;
    float alarm = jn_clamp(1 - (tile->falls_at - age) / WARNING_SECONDS, 0, 1);
    jn_restyle(scene, self, .offset.x = 0.06f * alarm * jn_sin(47 * age + 40 * tile->falls_at),
               .custom = {alarm, (float)(tile->ring % 2), tile->falls_at});
}

// A top and a side for each of six sectors, and each of those a quad.
jn_geometry create_hexagon(jn_scene *scene) {
    static const jn_vec2 profile[] = {
        {0, 0}, {0.555f * TILE_SPACING, 0}, {0.46f * TILE_SPACING, -4}};
    static const int down[] = {0, 1, 1, 0, 1, 0};
    static const int around[] = {0, 0, 1, 0, 1, 1};
    jn_vec3 points[2 * 6 * 6];
    for (int i = 0; i < 2 * 6 * 6; i++) {
        int quad = i / 6;
        jn_vec2 edge = profile[quad / 6 + down[i % 6]];
        float angle = JN_PI / 3 * (float)((quad + around[i % 6]) % 6);
        points[i] = (jn_vec3){edge.x * jn_sin(angle), edge.y, edge.x * jn_cos(angle)};
    }
    return jn_create_geometry(scene, .positions = points, .vertex_count = 2 * 6 * 6);
}

void add_scenery(jn_scene *scene) {
    jn_object sea = jn_spawn(scene, .position.y = SEA_LEVEL);
    jn_add(scene, sea, jn_mesh, .shape = JN_PLANE, .size = {600, 0, 600}, .casts_shadow = false,
           .surface = jn_load(scene, "sea.glsl"));
    jn_add(scene, sea, jn_look, .vignette = 0.25f, .saturation = 1.1f);
    jn_add(scene, sea, jn_sound, .group = JN_SOUND_MUSIC,
           .sound = jn_tone(scene, .wave = JN_TRIANGLE_WAVE, .volume = 0.2f,
                            .notes = "D3 . D4 A2 . A3 C3 . D3 . D4 F3 . C4 A3 C3"));
    jn_add(scene, jn_spawn(scene, .name = "camera", .rotation = jn_quat_euler(0, -0.8f, 0)),
           jn_camera, .fov = JN_DEGREES(32));
    jn_set_touch_label(scene, "dash", "Dash");
    jn_wait_for_loads(scene);
}

static void announce(jn_scene *scene, const char *headline, const char *detail) {
    jn_draw_text(scene, .text = headline, .anchor = JN_TOP, .position.y = 44, .size = 68,
                 .color = gold, .outline = 1);
    jn_draw_text(scene, .text = detail, .anchor = JN_TOP, .position.y = 116, .size = 30,
                 .outline = 1);
}

void draw_round(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    // The camera closes in as the island shrinks.
    float left = 1 - jn_clamp((director->age - 2 * CALM_SECONDS) / CRUMBLE_SECONDS, 0, 0.6f);
    float distance = 2.4f * TILE_SPACING * (0.9f + (float)director->rings * left);
    jn_restyle(scene, jn_find(scene, "camera"), .offset = {0, 1.03f * distance + 0.4f, distance});

    const char *dash = jn_last_device(scene) == JN_TOUCH ? "Dash" : jn_action_label(scene, "dash");
    const char *winner = director->winner < 0 ? "No one" : jn_seat_name(scene, director->winner);
    if (!winner[0]) winner = "A bot";
    if (director->phase == WAITING) {
        announce(scene, "SUMO", jn_format(scene, "Be the last jelly standing. Press %s", dash));
        if (jn_last_device(scene) != JN_TOUCH) {
            jn_draw_text(scene, .text = "Friends join with Enter,\nor with a gamepad's button",
                         .anchor = JN_BOTTOM_LEFT, .position = {20, -20}, .size = 26, .outline = 1);
        }
    } else if (director->phase == COUNTDOWN) {
        announce(scene, jn_format(scene, "Round %d", jn_carried(scene, Match)->rounds + 1),
                 jn_format(scene, "Hold %s to charge, and let go to shove", dash));
    } else if (director->phase == DECIDED) {
        announce(scene, winner, "wins the round");
    } else if (director->phase == CROWNED) {
        announce(scene, winner, "is the champion!");
        jn_burst(scene, .position = {0, 7, 0}, .count = 2, .radius = 5, .gravity_scale = 0.15f,
                 .lifetime = 2.5f, .color = color_of((int)(jn_tick(scene) % 8)), .glow = 0.5f);
    }
    if (jn_paused(scene))
        jn_button(scene, .label = "Resume", .action = "pause", .anchor = JN_CENTER, .back = true);
}
