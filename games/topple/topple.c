// Demolition. Pick where each charge goes, and send the towers into the sea.
#include "rules/match.h"
#include <jounce.h>

JN_STRUCT(Record, (int32_t, best));
JN_STRUCT(Session, (bool, has_started));
JN_STRUCT(Director, (Match, match), (jn_object, picked), (jn_timer, shake));
JN_STRUCT(Loupe, (bool, in_use));
JN_STRUCT(Fuse, (jn_timer, timer));
JN_DECLARE_COMPONENT(Director);
JN_DECLARE_COMPONENT(Fuse);

static const jn_color gold = JN_RGB(0xffd24a);
static const jn_color red = JN_RGB(0xe8281e);

static void light_fuse(jn_scene *scene, jn_object object, float seconds) {
    if (jn_has(scene, object, Fuse)) return;
    jn_add(scene, object, Fuse, .timer = jn_after(scene, seconds));
    jn_add(scene, object, jn_particles, .rate = 150, .spread = 5, .lifetime = 0.4f, .color = gold,
           .glow = 4);
    jn_play_sound(scene, .sound = jn_tone(scene, .frequency = 700, .sweep = 1, .volume = 0.2f));
}

static void fuse_update(jn_scene *scene, jn_object self, Fuse *fuse) {
    if (!jn_timer_fired(scene, fuse->timer)) return;
    jn_vec3 middle = jn_position(scene, self);
    jn_destroy(scene, self); // This also breaks any joint that holds on to it.
    jn_object nearby[256];
    int count = jn_overlap(scene, nearby, 256, .shape = JN_SPHERE, .origin = middle,
                           .radius = BLAST_RADIUS);
    for (int i = 0; i < count; i++) {
        jn_vec3 offset = jn_vec3_sub(jn_position(scene, nearby[i]), middle);
        jn_apply_impulse(scene, nearby[i], blast_impulse(offset));
        if (jn_has_tag(scene, nearby[i], "keg")) light_fuse(scene, nearby[i], KEG_FUSE_SECONDS);
    }
    jn_burst(scene, .position = middle, .count = 25, .spread = 5, .damping = 2, .lifetime = 2,
             .size = 1.4f, .growth = 3, .softness = 1, .opacity = 0.35f, .gravity_scale = -0.1f);
    jn_burst(scene, .position = middle, .count = 70, .spread = 11, .damping = 4, .lifetime = 0.6f,
             .size = 1.3f, .growth = 0.3f, .softness = 0.6f, .color = gold, .tint = red,
             .tint_amount = 1, .glow = 2);
    jn_asset boom = jn_tone(scene, .wave = JN_NOISE_WAVE, .sweep = -3, .seconds = 1);
    jn_play_sound(scene, .sound = boom, .volume = 1.6f);
    jn_get(scene, jn_find_with(scene, Director), Director)->shake = jn_after(scene, 0.4f);
}

static void fuse_present(jn_scene *scene, jn_object self, const Fuse *fuse) {
    float flash = 1 + jn_sin(40 * jn_timer_left(scene, fuse->timer));
    if (jn_prefers_reduced_motion(scene)) flash = 1;
    jn_restyle(scene, self, .tint = red, .tint_amount = 1, .glow = 2 * flash);
}
JN_COMPONENT(Fuse, .update = fuse_update, .present = fuse_present);

/// Tells the rules what happened, and carries out their effects.
static void report(jn_scene *scene, Director *director, Event event) {
    Outcome outcome = match_step(director->match, event);
    director->match = outcome.match;
    if (outcome.plant) light_fuse(scene, director->picked, FUSE_SECONDS);
    if (!outcome.finish) return;
    const char *tune = outcome.match.phase == WON ? "G4 B4 D5 G5 - D5 G5 - -" : "D4 - Bb3 - G3 -";
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = tune,
                                          .seconds = 0.1f, .volume = 0.15f));
    Record *record = jn_saved(scene, Record);
    if (outcome.match.score > record->best) record->best = outcome.match.score;
    jn_write_save(scene);
}

static void sink(jn_scene *scene, jn_object brick) {
    jn_burst(scene, .position = jn_position(scene, brick), .count = 12, .radius = 0.4f,
             .velocity.y = 5, .gravity_scale = 1, .size = 0.25f, .glow = 0.3f);
    jn_asset plop =
        jn_tone(scene, .frequency = 250, .sweep = 1.5f, .seconds = 0.1f, .volume = 0.12f);
    jn_play_sound(scene, .sound = plop, .pitch = jn_random_range(scene, 0.7f, 1.5f));
    jn_destroy(scene, brick);
}

static bool has_started(jn_scene *scene) {
    return jn_carried(scene, Session)->has_started;
}

static jn_object under_pointer(jn_scene *scene) {
    jn_ray ray = jn_pointer_ray(scene);
    jn_hit hit = jn_cast_ray(scene, .origin = ray.origin, .direction = ray.direction);
    if (hit.object.id) return hit.object;
    hit = jn_cast_shape(scene, .origin = ray.origin, .direction = ray.direction, .shape = JN_SPHERE,
                        .radius = PICK_SLACK);
    return hit.object;
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    // The moment of the press seeds the scene, and so decides where the kegs are.
    if ((!has_started(scene) || director->match.phase != PLAYING) && jn_pressed(scene, "again")) {
        jn_carried(scene, Session)->has_started = true;
        jn_switch_scene(scene, "main", jn_tick(scene));
        return;
    }
    if (!has_started(scene)) return;

    JN_EACH_TAGGED (scene, "breakable", object) {
        if (jn_position(scene, object).y > SEA_LEVEL) continue;
        if (!jn_has_tag(scene, object, "keg")) report(scene, director, BRICK_SANK);
        sink(scene, object);
    }

    jn_object seen = under_pointer(scene);
    bool can_pick = jn_has_tag(scene, seen, "breakable") && !jn_has(scene, seen, Fuse);
    director->picked = can_pick ? seen : (jn_object){0};
    bool let_go = jn_released(scene, "plant") && !jn_cancelled(scene, "plant");
    if (can_pick && let_go) report(scene, director, PICKED);

    report(scene, director, TICKED);
}

static void draw_title(jn_scene *scene) {
    bool is_wide = jn_hud_size(scene).x > 1000; // Either way, the towers stay in sight.
    jn_begin_menu(
        scene, .title = jn_main_game->title, .anchor = is_wide ? JN_BOTTOM_LEFT : JN_BOTTOM,
        .position = {is_wide ? 24 : 0, -24}, .width = is_wide ? 360 : 520, .opacity = 0.85f);
    const char *goal = jn_format(
        scene, "Sink %d%% of the bricks in the sea, with %d charges. A red keg blows up too.",
        WINNING_PERCENT, CHARGES);
    jn_draw_text(scene, .text = goal, .anchor = JN_TOP, .size = 30);
    jn_button(scene, .label = "Play", .action = "again");
    jn_end_menu(scene);
}

static void director_present(jn_scene *scene, jn_object self, const Director *director) {
    const Match *match = &director->match;
    if (!has_started(scene)) {
        draw_title(scene);
        return;
    }
    float shake = jn_timer_left(scene, director->shake) * jn_sin(70 * jn_frame_time(scene));
    if (jn_prefers_reduced_motion(scene)) shake = 0;
    jn_restyle(scene, self, .offset.y = shake / 2); // The director carries the camera.
    if (jn_alive(scene, director->picked) && match->charges > 0) {
        jn_restyle(scene, director->picked, .tint = gold, .tint_amount = 0.8f, .glow = 1.5f);
    }
    jn_draw_text(scene, .position = {28, 20}, .size = 48, .color = gold,
                 .text =
                     jn_format(scene, "Sunk %d%% / %d%%", percent_sunk(*match), WINNING_PERCENT));
    jn_draw_text(scene, .text = jn_format(scene, "Charges %d", match->charges),
                 .anchor = JN_TOP_RIGHT, .position = {-28, 23}, .size = 44);
    if (match->charges == CHARGES) {
        const char *hint = jn_last_device(scene) == JN_TOUCH
                               ? "Slide to a brick or a red keg, and lift"
                               : "Pick a brick or a red keg to blow up";
        jn_draw_text(scene, .text = hint, .anchor = JN_BOTTOM, .position.y = -24, .size = 40);
    }
    if (match->phase == PLAYING) return;
    jn_begin_menu(scene, .title = match->phase == WON ? "Demolished!" : "Still standing");
    int32_t best = jn_saved(scene, Record)->best;
    jn_draw_text(scene, .anchor = JN_TOP, .size = 40,
                 .text = jn_format(scene, "Score %d   Best %d", match->score, best));
    jn_button(scene, .label = "Play again", .action = "again");
    jn_end_menu(scene);
}
JN_COMPONENT(Director, .update = director_update, .present = director_present);

static void loupe_update(jn_scene *scene, jn_object self, Loupe *loupe) {
    const Match *match = &jn_get(scene, jn_find_with(scene, Director), Director)->match;
    loupe->in_use = jn_held(scene, "plant") && match->phase == PLAYING && match->charges > 0;
    jn_set_rotation(scene, self, jn_quat_facing(jn_pointer_ray(scene).direction));
}

/// A brick is smaller than a fingertip, so what the finger hides is shown enlarged, clear of it.
static void loupe_present(jn_scene *scene, jn_object self, const Loupe *loupe) {
    if (!loupe->in_use || jn_last_device(scene) != JN_TOUCH) return;
    const float side = 280;
    jn_vec2 size = jn_hud_size(scene);
    jn_vec2 finger = jn_pointer_position(scene);
    jn_vec2 corner = {finger.x - side / 2, finger.y - side - 90};
    if (corner.y < 8) corner = (jn_vec2){finger.x + (finger.x > size.x / 2 ? -side - 90 : 90), 8};
    corner.x = jn_clamp(corner.x, 8, size.x - side - 8);
    jn_draw_panel(scene, .position = {corner.x - 6, corner.y - 6}, .size = {side + 12, side + 12},
                  .rounding = side / 2 + 6, .color = gold);
    jn_draw_image(scene, .image = jn_get(scene, self, jn_viewport)->texture, .position = corner,
                  .size = {side, side}, .rounding = side / 2);
}
JN_COMPONENT(Loupe, .update = loupe_update, .present = loupe_present);

static void spawn_loupe(jn_scene *scene, jn_vec3 eye) {
    jn_object loupe = jn_spawn(scene, .name = "loupe", .position = eye);
    jn_add(scene, loupe, jn_camera, .fov = JN_DEGREES(6));
    jn_add(scene, loupe, jn_viewport, .texture = jn_render_texture(scene, "loupe", 384, 384));
    jn_add(scene, loupe, Loupe);
}

/// Builds staggered rings of bricks on a rock, with a few kegs among them. Returns how many bricks.
static int32_t build_tower(jn_scene *scene, float x, int rings, jn_color paint) {
    jn_add_cylinder(scene, jn_spawn(scene, .position = {x, -0.2f, 0}),
                    .radius = TOWER_RADIUS + 0.5f, .height = 0.4f, .color = JN_RGB(0x6fbf4a));
    jn_add_cylinder(scene, jn_spawn(scene, .position = {x, -2.4f, 0}),
                    .radius = TOWER_RADIUS + 0.25f, .height = 4, .color = JN_RGB(0x8a7466));
    const jn_vec3 size = {0.96f, BRICK_HEIGHT, 0.55f};
    int32_t bricks = 0;
    for (int ring = 0; ring < rings; ring++) {
        for (int i = 0; i < BRICKS_PER_RING; i++) {
            float angle = ((float)i + (float)ring / 2) * 2 * JN_PI / BRICKS_PER_RING;
            jn_vec3 place = {x + TOWER_RADIUS * jn_sin(angle), ((float)ring + 0.5f) * BRICK_HEIGHT,
                             TOWER_RADIUS * jn_cos(angle)};
            bool is_keg = jn_random(scene) < KEG_CHANCE && has_started(scene);
            jn_color stone = ring % 4 == 3 ? paint : (jn_color)JN_RGB(0xfff0d6);
            stone = jn_color_lerp(stone, (jn_color)JN_RGB(0xb08a62), jn_random(scene) / 3);
            jn_object brick = jn_spawn(scene, .tags = is_keg ? "breakable keg" : "breakable",
                                       .position = place, .rotation = jn_quat_euler(angle, 0, 0));
            jn_add_box(scene, brick, .size = size, .dynamic = true, .color = is_keg ? red : stone,
                       .glow = is_keg ? 0.5f : 0, .surface = jn_load(scene, "brick.glsl"),
                       .custom = size);
            bricks += !is_keg;
        }
    }
    return bricks;
}

/// A wrecking ball on a chain of ball joints, hoisted aside by its joint to a keg.
static void build_crane(jn_scene *scene) {
    const jn_vec3 pivot = {0, 13.4f, 0};
    const jn_vec3 hoisted = {-9, 11.6f, 0};
    const jn_color iron = JN_RGB(0x39404f);
    jn_asset lattice = jn_load(scene, "lattice.glsl");
    jn_add(scene, jn_spawn(scene, .position = {1.5f, 14, 0}), jn_mesh, .size = {24, 1, 1},
           .color = gold, .surface = lattice, .cut_out = true, .two_sided = true);
    jn_add(scene, jn_spawn(scene, .position = {10, 6, -1}), jn_mesh, .size = {1, 19, 1},
           .color = gold, .surface = lattice, .cut_out = true, .two_sided = true);

    jn_vec3 along = jn_vec3_sub(hoisted, pivot);
    float length = jn_vec3_length(along) / CHAIN_LINKS;
    jn_quat slant = jn_quat_euler(0, 0, jn_atan2(along.x, -along.y));
    jn_object above = {0}; // The first link hangs from the world.
    for (int i = 0; i < CHAIN_LINKS; i++) {
        jn_vec3 place = jn_vec3_along(pivot, along, ((float)i + 0.5f) / CHAIN_LINKS);
        jn_object link = jn_spawn(scene, .position = place, .rotation = slant);
        jn_add_capsule(scene, link, .radius = 0.13f, .height = length, .dynamic = true,
                       .mass = LINK_MASS, .color = iron);
        jn_add(scene, link, jn_joint, .kind = JN_BALL_JOINT, .other = above,
               .anchor.y = length / 2);
        above = link;
    }
    jn_object wrecker = jn_spawn(scene, .name = "wrecker", .position = hoisted);
    jn_add_sphere(scene, wrecker, .radius = 1.1f, .dynamic = true, .mass = WRECKER_MASS,
                  .color = iron, .metallic = 0.7f, .roughness = 0.3f);
    jn_add(scene, wrecker, jn_joint, .kind = JN_FIXED_JOINT, .other = above);

    jn_object latch =
        jn_spawn(scene, .name = "latch", .tags = "breakable keg", .position = {-9, 13.1f, 0});
    jn_add_box(scene, latch, .size = {1.3f, 0.9f, 1.3f}, .rounding = 0.12f, .color = red,
               .glow = 0.5f);
    jn_add(scene, latch, jn_joint, .kind = JN_BALL_JOINT, .other = wrecker);
}

static void add_music(jn_scene *scene, jn_wave wave, float volume, const char *notes) {
    jn_asset part = jn_tone(scene, .wave = wave, .notes = notes, .seconds = 0.3f, .volume = volume);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = part, .group = JN_SOUND_MUSIC);
}

static void setup(jn_scene *scene) {
    int32_t bricks = build_tower(scene, -5.5f, 9, (jn_color)JN_RGB(0x2fa8a0));
    bricks += build_tower(scene, 0, 12, (jn_color)JN_RGB(0x4a6fe0));
    bricks += build_tower(scene, 5.5f, 18, (jn_color)JN_RGB(0x9a5fd0));
    build_crane(scene);

    jn_object sea = jn_spawn(scene, .position.y = SEA_LEVEL);
    jn_add(scene, sea, jn_mesh, .shape = JN_PLANE, .size = {900, 0, 900},
           .surface = jn_load(scene, "sea.glsl"));
    for (int i = -5; i <= 5; i++) {
        jn_object island = jn_spawn(scene, .position = {29 * (float)i, -7, i % 2 ? -85 : -130},
                                    .scale = {2.4f, 1, 1});
        jn_add(scene, island, jn_mesh, .shape = JN_SPHERE, .radius = jn_random_range(scene, 6, 13),
               .color = JN_RGB(0x3f9a4a));
    }
    jn_add(scene, sea, jn_sky, .clouds = 0.45f, .fog_distance = 320);
    jn_object director = jn_spawn(scene, .name = "director", .position = {-5, 10, 28},
                                  .rotation = jn_quat_facing((jn_vec3){5, -4.2f, -28}));
    jn_add(scene, director, jn_camera, .fov = JN_DEGREES(44));
    jn_add(scene, director, Director, .match = {.bricks = bricks, .charges = CHARGES});
    spawn_loupe(scene, jn_position(scene, director));
    add_music(scene, JN_TRIANGLE_WAVE, 0.18f, "G2 . D3 G2 . D3 C3 . G3 D3 . A2");
    add_music(scene, JN_SINE_WAVE, 0.08f,
              "G4 - B4 D5 - B4 E5 - C5 A4 - - B4 - D5 G5 - D5 E5 D5 C5 A4 - F#4");
}

/// Of two tabs that have both set a record, the higher stands.
static void merge_records(void *merged, const void *base, const void *ours, const void *theirs) {
    (void)base;
    const Record *our = ours;
    const Record *their = theirs;
    *(Record *)merged = our->best > their->best ? *our : *their;
}

JN_GAME(topple, .title = "Topple", .setup = setup, .uses_pointer = true,
        .save = JN_SAVE(Record, .merge = merge_records),
        .actions = JN_ACTIONS({.name = "plant", .controls = {JN_MOUSE_LEFT, JN_KEY_SPACE}},
                              {.name = "again"}));
