// Rooftop basketball. Point at where the hoop will be, and let go to throw.
#include "rules/match.h"
#include <jounce.h>

JN_STRUCT(Record, (int32_t, best));
JN_STRUCT(Director, (Match, match), (jn_object, ball), (jn_vec3, aim), (jn_timer, shot_clock));
JN_STRUCT(Ball, (jn_object, director));
JN_STRUCT(Hoop, (jn_object, director), (float, sway));
JN_DECLARE_COMPONENT(Director);
JN_DECLARE_COMPONENT(Ball);

static const jn_color gold = JN_RGB(0xffd24a);

/// A ball is only a mesh until it is thrown.
static jn_object serve_ball(jn_scene *scene, bool on_fire) {
    float x = jn_random_range(scene, -THROW_SPREAD, THROW_SPREAD);
    jn_object ball = jn_spawn(scene, .name = "ball", .position = {x, 1.4f, THROW_DISTANCE});
    jn_add(scene, ball, jn_mesh, .shape = JN_SPHERE, .radius = BALL_RADIUS,
           .color = JN_RGB(0xf2701d), .surface = jn_load(scene, "ball.glsl"), .glow = 0.25f);
    jn_add(scene, ball, jn_particles, .rate = on_fire ? 120 : 0, .radius = 0.15f, .spread = 0.3f,
           .gravity_scale = -0.25f, .lifetime = 0.5f, .size = 0.4f, .growth = 0.2f, .softness = 1,
           .color = JN_RGB(0xff7a1e), .glow = 1, .additive = true);
    jn_add(scene, ball, Ball, .director = jn_find_with(scene, Director));
    return ball;
}

static void play_jingle(jn_scene *scene, const char *notes) {
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = notes,
                                          .seconds = 0.08f, .volume = 0.15f));
}

/// Tells the rules what happened, and carries out their effects.
static void report(jn_scene *scene, Director *director, Event event) {
    Outcome outcome = match_step(director->match, event);
    director->match = outcome.match;
    if (outcome.cheer) {
        play_jingle(scene, outcome.match.touched ? "E5 A5 -" : "E5 A5 C6 E6 -");
        jn_burst(scene, .position = jn_position(scene, director->ball), .count = 90, .spread = 5,
                 .gravity_scale = 0.5f, .damping = 2, .size = 0.09f, .color = gold, .glow = 3);
    }
    if (outcome.serve || outcome.finish) jn_remove(scene, director->ball, jn_particles);
    if (outcome.serve) director->ball = serve_ball(scene, outcome.match.streak >= FIRE_STREAK);
    if (outcome.finish) {
        play_jingle(scene,
                    outcome.match.phase == WON ? "C5 E5 G5 C6 - G5 C6 - -" : "E4 - C4 - A3 -");
        Record *record = jn_saved(scene, Record);
        if (outcome.match.score > record->best) record->best = outcome.match.score;
        jn_write_save(scene);
    }
}

static void ball_on_contact(jn_scene *scene, jn_object self, Ball *ball,
                            const jn_contact *contact) {
    if (!contact->began) return;
    bool on_hoop = jn_has_tag(scene, contact->other, "hoop");
    jn_asset thud = jn_tone(scene, .wave = JN_TRIANGLE_WAVE, .frequency = 150, .sweep = -1);
    jn_play_sound(scene, .sound = thud, .pitch = on_hoop ? 3 : 1,
                  .volume = jn_min(contact->speed / 5, 1));

    Director *director = jn_get(scene, ball->director, Director);
    if (!jn_same(self, director->ball)) return; // Earlier balls are only scenery.
    if (on_hoop) report(scene, director, HIT_HOOP);
    if (contact->sensor) report(scene, director, PASSED_NET);
    if (jn_has_tag(scene, contact->other, "court")) report(scene, director, LANDED);
}

static void ball_update(jn_scene *scene, jn_object self, Ball *ball) {
    bool in_play = jn_same(self, jn_get(scene, ball->director, Director)->ball);
    if (!in_play && jn_position(scene, self).y < -20) jn_destroy(scene, self); // Off the roof.
}
JN_COMPONENT(Ball, .on_contact = ball_on_contact, .update = ball_update);

static void hoop_update(jn_scene *scene, jn_object self, Hoop *hoop) {
    int32_t baskets = jn_get(scene, hoop->director, Director)->match.baskets;
    hoop->sway = jn_approach(hoop->sway, (float)baskets * SWAY_PER_BASKET, JN_DT / 4);
    float x = hoop->sway * jn_sin(jn_time(scene) * SWAY_SPEED);
    jn_set_position(scene, self, (jn_vec3){x, RIM_HEIGHT, 0});
}
JN_COMPONENT(Hoop, .update = hoop_update);

static jn_vec3 throw_velocity(jn_scene *scene, const Director *director) {
    return lob_velocity(jn_position(scene, director->ball), director->aim, jn_gravity(scene));
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    if (jn_timer_fired(scene, director->shot_clock)) report(scene, director, LANDED);
    if (director->match.phase >= WON && jn_pressed(scene, "again")) {
        jn_switch_scene(scene, "main", jn_tick(scene));
    }
    if (director->match.phase != AIMING) return;

    // The pointer aims on the upright plane through the rim, whatever the window's shape.
    jn_vec3 *aim = &director->aim;
    jn_ray_meets_plane(jn_pointer_ray(scene), (jn_vec3){0, 0, 0}, (jn_vec3){0, 0, 1}, aim);
    *aim = (jn_vec3){jn_clamp(aim->x, -6, 6), jn_clamp(aim->y, 0, 6), 0};
    if (!jn_released(scene, "throw") || jn_cancelled(scene, "throw")) return;

    jn_add(scene, director->ball, jn_rigid_body, .velocity = throw_velocity(scene, director),
           .angular_velocity = {7, 0, 0}, .angular_damping = 0.6f);
    jn_add_collider(scene, director->ball, .shape = JN_SPHERE, .radius = BALL_RADIUS);
    jn_play_sound(scene,
                  .sound = jn_tone(scene, .wave = JN_NOISE_WAVE, .sweep = 2, .volume = 0.2f));
    director->shot_clock = jn_after(scene, SHOT_SECONDS);
    report(scene, director, THREW);
}

static void draw_arc(jn_scene *scene, const Director *director) {
    const int steps = 48;
    const float seconds = FLIGHT_SECONDS / (float)steps;
    jn_vec3 from = jn_position(scene, director->ball);
    jn_vec3 velocity =
        jn_vec3_along(throw_velocity(scene, director), jn_gravity(scene), seconds / 2);
    for (int i = 0; i < steps; i++) {
        jn_vec3 to = jn_vec3_along(from, velocity, seconds);
        if (i % 2) jn_draw_line(scene, .from = from, .to = to, .color = gold, .width = 5);
        velocity = jn_vec3_along(velocity, jn_gravity(scene), seconds);
        from = to;
    }
}

static void director_present(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    const Match *match = &director->match;
    jn_draw_text(scene, .text = jn_format(scene, "%d / %d", match->score, WINNING_SCORE),
                 .position = {28, 20}, .size = 64, .color = gold);
    jn_draw_text(scene, .text = jn_format(scene, "Balls %d", BALLS - match->thrown),
                 .anchor = JN_TOP_RIGHT, .position = {-28, 28}, .size = 44);
    if (match->phase == AIMING) draw_arc(scene, director);

    const char *call = "";
    if (match->thrown == 0) {
        call = jn_format(scene, "Score %d points with %d balls\n%s", WINNING_SCORE, BALLS,
                         jn_last_device(scene) == JN_TOUCH ? "Slide to the hoop, and lift"
                                                           : "Point at the hoop, press and let go");
    }
    if (match->points > 0) {
        call = jn_format(scene, "%s +%d", match->touched ? "Basket" : "Swish!", match->points);
    }
    if (match->phase == AIMING && match->streak >= FIRE_STREAK) call = "On fire! Double points";
    jn_draw_text(scene, .text = call, .anchor = JN_BOTTOM, .position.y = -30, .size = 44);
    if (match->phase < WON) return;
    jn_begin_menu(scene, .title = match->phase == WON ? "You win!" : "Out of balls");
    int32_t best = jn_saved(scene, Record)->best;
    jn_draw_text(scene, .anchor = JN_TOP, .size = 40,
                 .text = jn_format(scene, "Score %d   Best %d", match->score, best));
    jn_button(scene, .label = "Play again", .action = "again");
    jn_end_menu(scene);
}
JN_COMPONENT(Director, .update = director_update, .present = director_present);

/// The parts are kinematic children, so that they move with the hoop and still push balls.
static void build_hoop(jn_scene *scene, jn_object director) {
    jn_object hoop = jn_spawn(scene, .name = "hoop", .tags = "hoop", .position.y = RIM_HEIGHT);
    jn_add_solid(scene, hoop, .shape = JN_TORUS, .radius = RIM_RADIUS, .rounding = 0.035f,
                 .kinematic = true, .bounce = 0.4f, .color = JN_RGB(0xff4a1c), .glow = 0.8f);
    jn_add(scene, hoop, Hoop, .director = director);
    jn_object board =
        jn_spawn(scene, .parent = hoop, .tags = "hoop", .position = {0, 0.55f, -0.56f});
    jn_add_box(scene, board, .size = {2.3f, 1.5f, 0.1f}, .rounding = 0.04f, .kinematic = true,
               .bounce = 0.4f, .surface = jn_load(scene, "board.glsl"));
    jn_add_cylinder(scene, jn_spawn(scene, .parent = hoop, .position = {0, -1.2f, -0.7f}),
                    .radius = 0.09f, .height = 4, .kinematic = true, .color = JN_RGB(0x2b2f4a));

    // Two unseen rings funnel the ball past the sensor, and keep it out from the side.
    jn_object net = jn_spawn(scene, .parent = hoop, .position.y = -0.9f,
                             .rotation = jn_quat_euler(0, JN_PI, 0));
    jn_add(scene, net, jn_mesh, .shape = JN_CONE, .radius = RIM_RADIUS, .height = 1.8f,
           .surface = jn_load(scene, "net.glsl"), .cut_out = true, .two_sided = true,
           .casts_shadow = false);
    jn_add(scene, net, jn_rigid_body, .motion = JN_KINEMATIC);
    for (int ring = 1; ring <= 2; ring++) {
        jn_add_collider(scene, net, .shape = JN_TORUS, .radius = RIM_RADIUS - 0.07f * (float)ring,
                        .rounding = 0.03f, .offset.y = 0.28f * (float)ring - 0.9f, .friction = 0);
    }
    jn_add_sphere(scene, jn_spawn(scene, .parent = hoop, .position.y = -0.45f), .radius = 0.12f,
                  .kinematic = true, .sensor = true, .opacity = 0, .casts_shadow = false);
}

static void build_rooftop(jn_scene *scene) {
    jn_object court = jn_spawn(scene, .tags = "court", .position = {0, -0.5f, 8});
    jn_add_box(scene, court, .size = {40, 1, 24}, .bounce = BALL_BOUNCE,
               .surface = jn_load(scene, "court.glsl"));
    jn_add_box(scene, jn_spawn(scene, .position = {0, 0.3f, -4}), .size = {40, 0.8f, 0.5f},
               .rounding = 0.08f, .color = JN_RGB(0xa8586a));
    for (int i = -14; i <= 14; i++) {
        float height = jn_random_range(scene, 14, 34);
        jn_object tower = jn_spawn(scene, .position = {5.5f * (float)i, -5, i % 2 ? -48 : -64});
        jn_add(scene, tower, jn_mesh, .size = {7, height, 7}, .color = JN_RGB(0x2e2858),
               .surface = jn_load(scene, "windows.glsl"), .casts_shadow = false);
    }
    jn_add(scene, court, jn_sky, .zenith = JN_RGB(0x3a3a9c), .horizon = JN_RGB(0xff9d76),
           .nadir = JN_RGB(0x6b4a80), .fog_distance = 190);
    jn_add(scene, jn_spawn(scene, .rotation = jn_quat_facing((jn_vec3){1, -0.8f, -0.7f})), jn_light,
           .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0xffd9b0), .intensity = 1.1f);
    jn_add(scene, jn_spawn(scene, .position = {0, 2.4f, 9.5f}), jn_camera, .fov = JN_DEGREES(40));
}

static void add_music(jn_scene *scene, jn_wave wave, float volume, const char *notes) {
    jn_asset part = jn_tone(scene, .wave = wave, .notes = notes, .volume = volume);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = part, .group = JN_SOUND_MUSIC);
}

static void setup(jn_scene *scene) {
    jn_object self = jn_spawn(scene, .name = "director");
    jn_add(scene, self, Director, .aim.y = RIM_HEIGHT);
    jn_object ball = serve_ball(scene, false);
    jn_get(scene, self, Director)->ball = ball;
    build_hoop(scene, self);
    build_rooftop(scene);
    add_music(scene, JN_TRIANGLE_WAVE, 0.2f, "A2 - . A2 . . C3 D3 F2 - . F2 . . G2 G#2");
    add_music(scene, JN_SINE_WAVE, 0.08f,
              ". . E5 . C5 - A4 . . . C5 D5 C5 - . . . . E5 . G5 - E5 . . D5 C5 . A4 - - .");
}

/// Of two tabs that have both set a record, the higher stands.
static void merge_records(void *merged, const void *base, const void *ours, const void *theirs) {
    (void)base;
    const Record *our = ours;
    const Record *their = theirs;
    *(Record *)merged = our->best > their->best ? *our : *their;
}

JN_GAME(hoops, .title = "Hoops", .setup = setup, .uses_pointer = true,
        .save = JN_SAVE(Record, .merge = merge_records),
        .actions = JN_ACTIONS({.name = "throw", .controls = {JN_MOUSE_LEFT, JN_KEY_SPACE}},
                              {.name = "again"}));
