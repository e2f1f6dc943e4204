// Roll the ball, and take every gem before the time is up.
#include "rules/round.h"
#include "rules/tuning.h"

#include <jounce.h>

// The director: it tells the rules what happened, and carries out what they decide.

JN_STRUCT(Director, (Round, round));
JN_DECLARE_COMPONENT(Director);

static void take_gem(jn_scene *scene, jn_object gem, int32_t taken) {
    jn_burst(scene, .position = jn_position(scene, gem), .color = JN_RGB(0xffd34d), .spread = 4,
             .glow = 1, .gravity_scale = 0.6f, .lifetime = 0.7f);
    jn_play_sound(scene, .sound = jn_tone(scene, .notes = "E5 B5", .seconds = 0.07f),
                  .pitch = 1 + 0.06f * (float)taken);
    jn_destroy(scene, gem);
}

static void tell_rules(jn_scene *scene, RoundEvent event, jn_object subject) {
    Director *director = jn_get(scene, jn_find_with(scene, Director), Director);
    RoundResult result = round_rule(director->round, event);
    director->round = result.state;
    if (result.take_gem) take_gem(scene, subject, result.state.gems);
    if (result.restart) jn_switch_scene(scene, "main", jn_tick(scene));
    if (result.ended) {
        const char *tune = result.state.phase == WON ? "C5 E5 G5 C6 -" : "E4 Eb4 D4 - -";
        jn_play_sound(scene, .sound = jn_tone(scene, .notes = tune, .seconds = 0.12f));
    }
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)director;
    if (jn_pressed(scene, "jump")) tell_rules(scene, CONFIRMED, self);
    tell_rules(scene, TICK_PASSED, self);
}

static void director_present(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    const Round *round = &director->round;
    jn_draw_text(scene, .text = jn_format(scene, "Gems %d / %d", round->gems, GEM_COUNT),
                 .position = {28, 22}, .size = 44);
    jn_draw_text(scene, .text = jn_format(scene, "%.1f", (float)round->ticks_left * JN_DT),
                 .anchor = JN_TOP_RIGHT, .position = {-28, 22}, .size = 44);
    if (round->phase != PLAYING) {
        jn_begin_menu(scene, .title = round->phase == WON ? "You win!" : "You lose", .width = 400);
        jn_button(scene, .label = "Play again", .action = "jump");
        jn_end_menu(scene);
    } else if (jn_last_device(scene) != JN_TOUCH) {
        const char *hint = jn_last_device(scene) == JN_KEYBOARD ? "WASD to roll, Space to hop"
                                                                : "Left stick to roll, A to hop";
        jn_draw_text(scene, .text = hint, .anchor = JN_BOTTOM, .position = {0, -24});
    }

    float time = jn_frame_time(scene);
    JN_EACH_TAGGED (scene, "gem", gem) {
        jn_restyle(scene, gem, .rotation = jn_quat_euler(2 * time, 0.6f, 0.8f),
                   .offset = {0, 0.12f * jn_sin(3 * time), 0});
    }
}
JN_COMPONENT(Director, .update = director_update, .present = director_present);

// The ball.

JN_STRUCT(Ball, (int32_t, touching));

static void ball_update(jn_scene *scene, jn_object self, Ball *ball) {
    jn_vec3 direction = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    jn_apply_force(scene, self, jn_vec3_scale(direction, ROLL_FORCE));
    if (jn_pressed(scene, "jump") && ball->touching > 0) {
        jn_apply_impulse(scene, self, (jn_vec3){0, HOP_IMPULSE, 0});
    }
    if (jn_position(scene, self).y < -FALL_DEPTH) tell_rules(scene, BALL_FELL, self);
}

static void ball_on_contact(jn_scene *scene, jn_object self, Ball *ball,
                            const jn_contact *contact) {
    (void)self;
    if (!contact->sensor) ball->touching += contact->began ? 1 : -1;
    if (contact->began && jn_has_tag(scene, contact->other, "gem")) {
        tell_rules(scene, GEM_TOUCHED, contact->other);
    }
}
JN_COMPONENT(Ball, .update = ball_update, .on_contact = ball_on_contact);

// The scene.

static jn_vec3 on_ring(float radius, float turns, float height) {
    return (jn_vec3){radius * jn_sin(2 * JN_PI * turns), height,
                     -radius * jn_cos(2 * JN_PI * turns)};
}

static void spawn_ball(jn_scene *scene) {
    jn_object ball = jn_spawn(scene, .name = "ball", .position = {0, 1, 0});
    jn_add(scene, ball, jn_mesh, .shape = JN_SPHERE, .color = JN_RGB(0xff5a4f), .roughness = 0.25f);
    jn_add(scene, ball, jn_rigid_body, .angular_damping = 3 * ROLL_DAMPING);
    jn_add_collider(scene, ball, .shape = JN_SPHERE, .friction = 2, .bounce = 0.3f);
    jn_add(scene, ball, Ball);
    jn_add(scene, jn_spawn(scene, .parent = ball), jn_mesh, .shape = JN_TORUS, .radius = 0.44f,
           .rounding = 0.09f);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = ball, .distance = 15, .blockers = 0,
           .pitch = JN_DEGREES(-33), .lag = {0.4f, 1, 0.4f});
}

static void spawn_tree(jn_scene *scene, jn_vec3 position) {
    jn_object trunk = jn_spawn(scene, .position = position);
    jn_add_cylinder(scene, trunk, .radius = 0.18f, .height = 1.2f, .color = JN_RGB(0x8a5a3c));
    for (int tier = 0; tier < 2; tier++) {
        jn_object crown =
            jn_spawn(scene, .parent = trunk, .position = {0, 1 + 0.6f * (float)tier, 0});
        jn_add(scene, crown, jn_mesh, .shape = JN_CONE, .radius = 0.8f - 0.2f * (float)tier,
               .height = 1.2f, .color = JN_RGB(0x2f9e62));
    }
}

static void spawn_island(jn_scene *scene) {
    jn_object grass = jn_spawn(scene, .position = {0, -0.25f, 0});
    jn_add_cylinder(scene, grass, .radius = ISLAND_RADIUS, .height = 0.5f,
                    .color = JN_RGB(0x7fcf6a));
    jn_object rock =
        jn_spawn(scene, .position = {0, -4, 0}, .rotation = jn_quat_euler(0, JN_PI, 0));
    jn_add(scene, rock, jn_mesh, .shape = JN_CONE, .radius = ISLAND_RADIUS - 0.2f, .height = 7,
           .color = JN_RGB(0xa9805f));
    jn_add(scene, jn_spawn(scene, .scale = {1, 0.03f, 1}), jn_mesh, .shape = JN_TORUS,
           .radius = GEM_RING_RADIUS, .rounding = 0.8f, .color = JN_RGB(0xead9a6));
    for (int i = 0; i < 6; i++)
        spawn_tree(scene, on_ring(ISLAND_RADIUS - 1, ((float)i + 0.5f) / 6, 0.6f));
}

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "director"), Director, .round = round_start());
    spawn_island(scene);
    spawn_ball(scene);
    for (int i = 0; i < GEM_COUNT; i++) {
        jn_vec3 position = on_ring(GEM_RING_RADIUS, (float)i / GEM_COUNT, 0.7f);
        jn_object gem = jn_spawn(scene, .tags = "gem", .position = position);
        jn_add(scene, gem, jn_mesh, .size = {0.6f, 0.6f, 0.6f}, .rounding = 0.08f,
               .color = JN_RGB(0xffb820), .roughness = 0.2f, .glow = 0.35f);
        jn_add_collider(scene, gem, .shape = JN_SPHERE, .radius = 0.6f, .sensor = true);
    }
}

JN_GAME(starter, .title = "Gem Roller", .setup = setup);
