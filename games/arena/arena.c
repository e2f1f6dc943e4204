// A knight against waves of slimes. Run, and spin to strike them with the sword.
#include "rules/match.h"
#include <jounce.h>

JN_STRUCT(Record, (int32_t, best));
JN_STRUCT(Session, (bool, has_started));
JN_STRUCT(Director, (Match, match), (jn_timer, menu_delay));
JN_STRUCT(Knight, (jn_object, body), (jn_object, sword), (jn_timer, rest), (bool, spinning));
JN_STRUCT(Slime, (float, size), (jn_timer, daze));
JN_DECLARE_COMPONENT(Director);
JN_DECLARE_COMPONENT(Slime);

static const jn_color gold = JN_RGB(0xffd24a);
static const jn_color red = JN_RGB(0xff4d5e);

static Director *director_of(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Director), Director);
}

static void play_jingle(jn_scene *scene, const char *notes) {
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = notes,
                                          .seconds = 0.08f, .volume = 0.15f));
}

/// Spreads slimes evenly around a ring.
static void spawn_slimes(jn_scene *scene, int count, jn_vec3 middle, float radius) {
    float turn = jn_random_range(scene, 0, 2 * JN_PI);
    for (int i = 1; i <= count; i++) {
        float angle = turn + 2 * JN_PI * (float)i / (float)count;
        float size = i % GIANT_EVERY == 0 ? GIANT_SIZE : 1;
        jn_vec3 place = jn_vec3_along(middle, (jn_vec3){jn_sin(angle), 0, jn_cos(angle)}, radius);
        jn_object slime =
            jn_spawn(scene, .name = "slime", .position = place, .scale = {size, size, size});
        jn_add(scene, slime, jn_model, .asset = jn_load(scene, "slime.glb"),
               .color = size > 1 ? (jn_color)JN_RGB(0xd36bff) : (jn_color)JN_RGB(0x7dee4f));
        jn_play_clip(scene, slime, .clip = "Hop", .speed = jn_random_range(scene, 1, 1.3f) / size);
        jn_add(scene, slime, jn_rigid_body, .locks = JN_LOCK_TURNING);
        jn_add_collider(scene, slime, .shape = JN_SPHERE, .radius = SLIME_RADIUS, .friction = 0);
        jn_add(scene, slime, Slime, .size = size, .daze = jn_after(scene, DAZE_SECONDS));
    }
}

/// Tells the rules what happened, and carries out their effects.
static void report(jn_scene *scene, Event event) {
    Director *director = director_of(scene);
    Outcome outcome = match_step(director->match, event);
    director->match = outcome.match;
    if (outcome.hurt) play_jingle(scene, "A3 Eb3 -");
    if (outcome.slimes > 0) {
        play_jingle(scene, "D4 . D4 A4 - -");
        spawn_slimes(scene, outcome.slimes, (jn_vec3){0, 7, 0}, SPAWN_RADIUS);
    }
    if (!outcome.finish) return;
    play_jingle(scene, outcome.match.phase == WON ? "D5 F#5 A5 D6 - -" : ". . . F4 D4 A3 -");
    director->menu_delay = jn_after(scene, 1.5f); // So that a late Space does not restart.
    Record *record = jn_saved(scene, Record);
    if (outcome.match.score > record->best) record->best = outcome.match.score;
    jn_write_save(scene);
}

/// Level, and around the braziers.
static jn_vec3 way_to(jn_scene *scene, jn_vec3 from, jn_vec3 to) {
    jn_route route = jn_find_route(scene, jn_find_with(scene, jn_navigation), from, to);
    jn_vec3 gap = jn_vec3_sub(route.count > 1 ? route.corners[0] : to, from);
    return jn_vec3_normalize((jn_vec3){gap.x, 0, gap.z});
}

static void slime_update(jn_scene *scene, jn_object self, Slime *slime) {
    if (jn_timer_left(scene, slime->daze) > 0) return;
    jn_vec3 knight = jn_position(scene, jn_find(scene, "knight"));
    jn_vec3 gap = jn_vec3_sub(knight, jn_position(scene, self));
    jn_vec3 way = way_to(scene, jn_position(scene, self), knight);
    float speed = SLIME_SPEED / jn_sqrt(slime->size);
    jn_vec3 velocity = jn_velocity(scene, self);
    jn_vec3 wanted = {way.x * speed, velocity.y, way.z * speed};
    velocity = jn_vec3_approach(velocity, wanted, SLIME_ACCELERATION * JN_DT);
    if (jn_vec3_length(gap) < BITE_REACH + SLIME_RADIUS * slime->size) {
        report(scene, BITTEN);
        velocity = jn_vec3_scale(way, -KNOCKBACK_SPEED);
    }
    jn_set_velocity(scene, self, velocity);
    jn_set_rotation(scene, self, jn_quat_facing(way));
}
JN_COMPONENT(Slime, .update = slime_update);

/// The sword is wherever the animation has put the hand, so the clip decides what is struck.
static void strike(jn_scene *scene, jn_vec3 blade) {
    jn_burst(scene, .position = blade, .count = 5, .radius = 0.4f, .spread = 0.5f, .lifetime = 0.3f,
             .color = JN_RGB(0x8fe6ff), .glow = 3, .growth = 0.2f);
    JN_EACH (scene, Slime, object) {
        Slime slime = *jn_get(scene, object, Slime);
        jn_vec3 place = jn_position(scene, object);
        bool in_reach = jn_vec3_distance(place, blade) < BLADE_REACH + SLIME_RADIUS * slime.size;
        if (!in_reach || jn_timer_left(scene, slime.daze) > 0) continue;
        report(scene, STRUCK_SLIME);
        jn_burst(scene, .position = place, .count = 35, .spread = 5, .velocity.y = 3,
                 .gravity_scale = 1.5f, .size = 0.3f, .growth = 0.3f,
                 .color = jn_get(scene, object, jn_model)->color, .glow = 0.6f);
        float pitch = jn_min(0.6f + (float)director_of(scene)->match.combo / 10, 2);
        jn_play_sound(scene, .sound = jn_tone(scene, .sweep = 2, .seconds = 0.1f), .pitch = pitch);
        jn_destroy(scene, object);
        if (slime.size > 1) spawn_slimes(scene, GIANT_PIECES, place, SLIME_RADIUS);
    }
}

static void knight_update(jn_scene *scene, jn_object self, Knight *knight) {
    Phase phase = director_of(scene)->match.phase;
    jn_vec3 way = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    jn_walk(scene, self, jn_vec3_scale(way, phase == PLAYING ? RUN_SPEED : 0));
    if (phase == TITLE) return;
    if (phase != PLAYING) {
        jn_play_clip(scene, knight->body, .clip = phase == WON ? "Cheer" : "Fallen");
        return;
    }
    bool moving = jn_vec3_length(way) > 0;
    jn_quat facing = jn_quat_slerp(jn_rotation(scene, knight->body), jn_quat_facing(way), 0.25f);
    if (moving) jn_set_rotation(scene, knight->body, facing);

    if (jn_get(scene, knight->body, jn_animator)->finished) knight->spinning = false;
    if (jn_pressed(scene, "spin") && jn_timer_left(scene, knight->rest) == 0) {
        knight->spinning = true;
        knight->rest = jn_after(scene, SPIN_INTERVAL);
        jn_play_clip(scene, knight->body, .clip = "Spin", .loop = false, .fade = 0.04f);
        jn_asset swish = jn_tone(scene, .wave = JN_NOISE_WAVE, .sweep = 3, .volume = 0.2f);
        jn_play_sound(scene, .sound = swish);
        report(scene, SPUN);
    }
    if (knight->spinning) strike(scene, jn_position(scene, knight->sword));
    if (!knight->spinning) jn_play_clip(scene, knight->body, .clip = moving ? "Run" : "Idle");
}

static void knight_present(jn_scene *scene, jn_object self, const Knight *knight) {
    (void)self;
    float hurt = (float)director_of(scene)->match.safe_ticks / SAFE_TICKS;
    jn_restyle(scene, knight->body, .tint = red, .tint_amount = hurt, .glow = 2 * hurt);
    if (jn_timer_left(scene, knight->rest) == 0) jn_restyle(scene, knight->sword, .glow = 1.5f);
}
JN_COMPONENT(Knight, .update = knight_update, .present = knight_present);

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    if (jn_pressed(scene, "start")) {
        jn_carried(scene, Session)->has_started = true;
        report(scene, STARTED);
    }
    bool is_playing = director->match.phase == PLAYING;
    if (!is_playing && jn_pressed(scene, "again")) jn_switch_scene(scene, "main", jn_tick(scene));
    if (is_playing && jn_pressed(scene, "pause")) jn_set_paused(scene, !jn_paused(scene));
    if (is_playing && jn_pressed(scene, "away")) jn_set_paused(scene, true);
    if (jn_paused(scene)) return;
    report(scene, TICKED);
    if (!jn_alive(scene, jn_find_with(scene, Slime))) report(scene, CLEARED);
}

static const char *describe_controls(jn_scene *scene) {
    if (jn_last_device(scene) == JN_TOUCH) return "Run with the stick, and tap Spin to strike";
    const char *run = jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick";
    return jn_format(scene, "%s to run, %s to spin, %s to pause", run,
                     jn_action_label(scene, "spin"), jn_action_label(scene, "pause"));
}

static void draw_title(jn_scene *scene) {
    jn_draw_text(scene, .text = jn_main_game->title, .anchor = JN_TOP, .position.y = 40,
                 .size = 150, .color = gold, .outline = 1);
    jn_begin_menu(scene, .anchor = JN_BOTTOM, .position.y = -24, .width = 600, .opacity = 0.8f);
    jn_draw_text(scene, .anchor = JN_TOP, .size = 28,
                 .text = jn_format(scene, "Clear %d waves of slimes on %d hearts.\n%s.", WAVES,
                                   HEARTS, describe_controls(scene)));
    jn_button(scene, .label = "Play", .action = "start");
    jn_end_menu(scene);
}

static void director_present(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    const Match *match = &director->match;
    if (match->phase == TITLE) {
        draw_title(scene);
        return;
    }
    for (int i = 0; i < HEARTS; i++) {
        jn_draw_text(scene, .text = "♥", .position = {28 + 50 * (float)i, 16}, .size = 64,
                     .color = red, .opacity = i < match->hearts ? 1 : 0.25f);
    }
    const char *tally = jn_format(scene, "Wave %d/%d\nScore %d", match->wave, WAVES, match->score);
    jn_draw_text(scene, .text = tally, .position = {28, 80}, .size = 40, .color = gold);
    if (jn_paused(scene)) {
        jn_begin_menu(scene, .title = "Paused");
        jn_button(scene, .label = "Resume", .action = "pause", .back = true);
        jn_end_menu(scene);
    }
    if (match->score == 0 && jn_last_device(scene) != JN_TOUCH) {
        jn_draw_text(scene, .text = describe_controls(scene), .anchor = JN_BOTTOM,
                     .position.y = -24);
    }
    if (match->phase == PLAYING || jn_timer_left(scene, director->menu_delay) > 0) return;
    jn_begin_menu(scene, .title = match->phase == WON ? "Champion!" : "Slimed");
    int32_t best = jn_saved(scene, Record)->best;
    jn_draw_text(scene, .anchor = JN_TOP, .size = 40,
                 .text = jn_format(scene, "Score %d   Best %d", match->score, best));
    jn_button(scene, .label = "Play again", .action = "again");
    jn_end_menu(scene);
}
JN_COMPONENT(Director, .update = director_update, .present = director_present,
             .while_paused = true);

static void spawn_knight(jn_scene *scene) {
    jn_object knight = jn_spawn(scene, .name = "knight", .position.y = 0.72f);
    jn_add_collider(scene, knight, .shape = JN_CAPSULE, .radius = 0.4f, .height = 1.4f);
    jn_add(scene, knight, jn_character);
    jn_object body = jn_spawn(scene, .parent = knight, .position.y = -0.71f,
                              .rotation = jn_quat_euler(JN_PI, 0, 0));
    jn_add(scene, body, jn_model, .asset = jn_load(scene, "knight.glb"));
    jn_play_clip(scene, body, .clip = "Idle");
    jn_object sword = jn_spawn(scene, .name = "sword", .parent = body);
    jn_add(scene, sword, jn_model, .asset = jn_load(scene, "sword.glb"));
    jn_add(scene, sword, jn_attachment, .bone = "hand.R", .offset.z = -0.75f);
    jn_add(scene, knight, Knight, .body = body, .sword = sword);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = knight, .distance = 17,
           .fov = JN_DEGREES(42), .pitch = JN_DEGREES(-50), .blockers = 0);
}

static void build_arena(jn_scene *scene) {
    jn_asset walls = jn_load(scene, "walls.glb");
    jn_object arena = jn_spawn(scene, .name = "walls");
    jn_add(scene, arena, jn_model, .asset = walls);
    jn_geometry triangles = jn_model_geometry(scene, walls);
    jn_add_collider(scene, arena, .shape = JN_TRIANGLES, .geometry = triangles);
    jn_add(scene, arena, jn_navigation, .size = {24, 1, 24}, .radius = 0.8f);
    jn_add_box(scene, jn_spawn(scene, .position.y = -0.5f), .size = {300, 1, 300},
               .surface = jn_load(scene, "ground.glsl"));
    for (int i = 0; i < 4; i++) {
        jn_vec3 brazier = {i % 2 ? -3.8f : 3.8f, 1.9f, i < 2 ? -3.8f : 3.8f};
        jn_object fire = jn_spawn(scene, .position = brazier);
        jn_add(scene, fire, jn_light, .color = JN_RGB(0xff9a40), .intensity = 3.5f, .range = 8);
        jn_add(scene, fire, jn_particles, .rate = 50, .radius = 0.25f, .spread = 0.3f,
               .gravity_scale = -0.4f, .lifetime = 0.7f, .size = 0.6f, .growth = 0.1f,
               .softness = 0.6f, .color = gold, .tint = red, .tint_amount = 1, .glow = 2);
    }
    jn_add(scene, jn_spawn(scene, .rotation = jn_quat_facing((jn_vec3){0.7f, -1, -0.4f})), jn_light,
           .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0xc4d0ff), .intensity = 0.6f);
    jn_add(scene, arena, jn_sky, .zenith = JN_RGB(0x39448f), .horizon = JN_RGB(0x6a62a8));
}

static void add_music(jn_scene *scene, jn_wave wave, float volume, const char *notes) {
    jn_asset part = jn_tone(scene, .wave = wave, .notes = notes, .volume = volume);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = part, .group = JN_SOUND_MUSIC);
}

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "director"), Director, .match.hearts = HEARTS);
    if (jn_carried(scene, Session)->has_started) report(scene, STARTED); // Skips the title.
    build_arena(scene);
    spawn_knight(scene);
    jn_load(scene, "slime.glb"); // Preloaded, so that the first wave does not wait.
    add_music(scene, JN_TRIANGLE_WAVE, 0.2f, "D2 D3 D2 D3 D2 D3 F2 F3 Bb2 Bb3 Bb2 Bb3 C3 C4 A2 A3");
    add_music(scene, JN_SQUARE_WAVE, 0.04f, "D4 - F4 A4 - G4 F4 E4 D4 - F4 - E4 - C#4 -");
}

static const jn_action actions[] = {
    {"move_x", {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X}, {JN_KEY_A, JN_KEY_LEFT}},
    {"move_y", {JN_KEY_W, JN_KEY_UP, JN_PAD_LEFT_Y}, {JN_KEY_S, JN_KEY_DOWN}},
    {.name = "spin", .controls = {JN_KEY_SPACE, JN_MOUSE_LEFT, JN_PAD_SOUTH}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_PAD_START}},
    {.name = "away", .controls = {JN_FOCUS_LOST}},
    {.name = "start"},
    {.name = "again"},
    {.name = NULL},
};

/// Of two tabs that have both set a record, the higher stands.
static void merge_records(void *merged, const void *base, const void *ours, const void *theirs) {
    (void)base;
    const Record *our = ours;
    const Record *their = theirs;
    *(Record *)merged = our->best > their->best ? *our : *their;
}

JN_GAME(arena, .title = "Arena", .setup = setup, .actions = actions,
        .save = JN_SAVE(Record, .merge = merge_records));
