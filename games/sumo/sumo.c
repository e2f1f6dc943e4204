// Jellies shove each other off a crumbling island: up to 16, at one screen or online.
#include "sumo.h"

#include <stdlib.h>

static void play_slide(jn_scene *scene, jn_wave wave, float frequency, float sweep, float volume) {
    jn_asset slide = jn_tone(scene, .wave = wave, .sweep = sweep, .seconds = 0.3f);
    jn_play_sound(scene, .sound = slide, .pitch = frequency / 440, .volume = volume);
}

static Controls controls_of(jn_scene *scene, jn_object self, const Jelly *jelly) {
    const Director *director = director_of(scene);
    int seat = jelly->seat;
    if (director->phase != FIGHTING) return (Controls){0};
    if (jn_seat_taken(scene, seat)) {
        jn_vec3 move = jn_steer_by(scene, seat, jn_axis_of(scene, seat, "move_x"),
                                   jn_axis_of(scene, seat, "move_y"));
        return (Controls){move, jn_held_of(scene, seat, "dash")};
    }
    jn_vec3 here = jn_position(scene, self);
    jn_vec3 rival = {0, 1000, 0};
    JN_EACH (scene, Jelly, other) {
        jn_vec3 there = jn_position(scene, other);
        if (jn_same(other, self) || there.y < 0) continue;
        if (jn_vec3_distance(here, there) < jn_vec3_distance(here, rival)) rival = there;
    }
    float left = jn_max(1 - director->age / CRUMBLE_SECONDS, 0);
    float room = 0.9f + 0.7f * TILE_SPACING * (float)director->rings * left;
    // Each bot attacks to a rhythm of its own, and all grow bolder as the island shrinks.
    float beat = (float)(jn_tick(scene) + 97 * (jn_scene_seed(scene) % 100)) * JN_DT;
    float temper = jn_sin(beat * (1.1f + 0.09f * (float)seat)) + 0.7f - left;
    return bot_controls(jelly->stance, here, rival, room, temper);
}

static void jelly_update(jn_scene *scene, jn_object self, Jelly *jelly) {
    jn_vec3 here = jn_position(scene, self);
    if (here.y > 0.3f) { // Any lower, it is past saving.
        Step step =
            take_step(jelly->stance, jn_velocity(scene, self), controls_of(scene, self, jelly));
        jelly->stance = step.stance;
        jn_set_velocity(scene, self, step.velocity);
        if (step.dashed) play_slide(scene, JN_NOISE_WAVE, 700, 2, 0.25f);
    } else if (here.y < SEA_LEVEL) {
        play_slide(scene, JN_NOISE_WAVE, 1800, -2, 0.7f);
        jn_burst(scene, .position = here, .count = 50, .spread = 4, .velocity.y = 10, .size = 0.4f,
                 .gravity_scale = 1, .tint = color_of(jelly->seat), .tint_amount = 1, .glow = 0.3f);
        jn_destroy(scene, self);
    }
}

// Physics has shared out the two jellies' speed. This adds the spring of their bodies.
static void jelly_on_contact(jn_scene *scene, jn_object self, Jelly *jelly,
                             const jn_contact *contact) {
    if (!contact->began || !jn_has(scene, contact->other, Jelly)) return;
    float spring = 1.5f + contact->speed * (jelly->stance.dash > 0 ? 0.15f : 0.42f);
    jn_apply_impulse(scene, self,
                     (jn_vec3){contact->normal.x * spring, 0, contact->normal.z * spring});
    if (spring < 3) return;
    play_slide(scene, JN_SINE_WAVE, 110 + 4 * (float)jelly->seat, 1.5f, jn_min(spring / 12, 1));
    jn_burst(scene, .position = contact->point, .count = (int)spring * 2, .spread = 7,
             .size = 0.28f, .lifetime = 0.5f, .growth = 0.3f, .color = color_of(jelly->seat),
             .glow = 0.4f);
}
JN_COMPONENT(Jelly, .update = jelly_update, .on_contact = jelly_on_contact, .present = draw_jelly);

static void spawn_jelly(jn_scene *scene, int seat, jn_vec3 place) {
    jn_object jelly = jn_spawn(scene, .name = seat == 0 ? "player" : "rival", .position = place);
    jn_add(scene, jelly, jn_mesh, .shape = JN_SPHERE, .radius = JELLY_RADIUS, .roughness = 0.15f,
           .color = color_of(seat), .surface = jn_load(scene, "face.glsl"),
           .vertex = jn_load(scene, "wobble.glsl"));
    jn_add(scene, jelly, jn_rigid_body, .locks = JN_LOCK_TURNING);
    jn_add_collider(scene, jelly, .shape = JN_SPHERE, .radius = JELLY_RADIUS, .friction = 0);
    jn_add(scene, jelly, Jelly, .seat = seat, .stance.facing = {0, 0, 1});
}

static void tile_update(jn_scene *scene, jn_object self, Tile *tile) {
    float fallen = director_of(scene)->age - tile->falls_at;
    if (fallen > 0)
        jn_set_position(scene, self,
                        jn_vec3_add(jn_position(scene, self), (jn_vec3){0, -0.1f - fallen / 4, 0}));
    if (fallen > 0.6f) jn_destroy(scene, self);
}
JN_COMPONENT(Tile, .update = tile_update, .present = draw_tile);

// The coast goes first, ring by ring. The middle lasts long enough for a last fight.
static void build_island(jn_scene *scene, int rings) {
    jn_geometry hexagon = create_hexagon(scene);
    for (int row = -rings; row <= rings; row++) {
        for (int column = -rings; column <= rings; column++) {
            int ring = (abs(column) + abs(row) + abs(column + row)) / 2;
            if (ring > rings) continue;
            jn_vec3 place = {(float)column + (float)row / 2, 0, 0.866f * (float)row};
            jn_object tile = jn_spawn(scene, .position = jn_vec3_scale(place, TILE_SPACING));
            jn_add_solid(scene, tile, .shape = JN_HULL, .geometry = hexagon,
                         .surface = jn_load(scene, "tile.glsl"));
            float turn =
                ring == 0 ? 1.5f : ((float)(rings - ring) + jn_random(scene)) / (float)rings;
            jn_add(scene, tile, Tile, .falls_at = CALM_SECONDS + CRUMBLE_SECONDS * turn,
                   .ring = ring);
        }
    }
}

static void enter(jn_scene *scene, Phase phase, float seconds, const char *jingle) {
    director_of(scene)->phase = phase;
    director_of(scene)->timer = jn_after(scene, seconds);
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = jingle,
                                          .seconds = 0.09f, .volume = 0.13f));
}

static void referee(jn_scene *scene, Director *director, Match *match) {
    int standing = 0;
    jn_object last = {0};
    bool only_bots = true;
    JN_EACH (scene, Jelly, jelly) {
        if (jn_position(scene, jelly).y < 0) continue;
        standing++;
        last = jelly;
        only_bots &= !jn_seat_taken(scene, jn_get(scene, jelly, Jelly)->seat);
    }
    director->age += only_bots ? 2 * JN_DT : JN_DT; // So that no one has to watch for long.
    if (standing > 1) return;
    match->rounds++;
    if (standing == 1) {
        director->winner = jn_get(scene, last, Jelly)->seat;
        jn_get(scene, last, Jelly)->stance = (Stance){.facing = {0, 0, 1}};
        jn_teleport(scene, last, (jn_vec3){0, 3, 0});
        jn_set_velocity(scene, last, (jn_vec3){0, 0, 0});
    }
    if (standing == 1 && ++match->wins[director->winner] >= (director->seats > 8 ? 2 : 3)) {
        enter(scene, CROWNED, 2 * CHEER_SECONDS, "C5 E5 G5 C6 - G5 C6 - - -");
    } else {
        enter(scene, DECIDED, CHEER_SECONDS, standing ? "G4 C5 E5 G5 - -" : "E4 - C4 -");
    }
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    for (int seat = 0; seat < JN_MAX_PLAYERS; seat++) {
        if (jn_pressed_of(scene, seat, "pause")) jn_set_paused(scene, !jn_paused(scene));
        if (director->phase == WAITING && jn_pressed_of(scene, seat, "dash"))
            enter(scene, COUNTDOWN, COUNTDOWN_SECONDS, "C5 . . . C5");
        // A player who joins has a bot's jelly at once; or, if the seat had no bot, drops in.
        while (jn_seat_taken(scene, seat) && director->seats <= seat && director->phase <= FIGHTING)
            spawn_jelly(scene, director->seats++, (jn_vec3){jn_random(scene), 6, 0});
    }
    Match *match = jn_carried(scene, Match);
    if (director->phase == FIGHTING && !jn_paused(scene)) referee(scene, director, match);
    if (director->phase == FIGHTING || !jn_timer_fired(scene, director->timer)) return;
    if (director->phase == CROWNED) *match = (Match){0};
    if (director->phase == COUNTDOWN) enter(scene, FIGHTING, 0, "C5 G5 - -");
    // Each round is a scene, so whoever joins online has only this round to catch up with.
    if (director->phase > FIGHTING) jn_switch_scene(scene, "round", jn_scene_seed(scene) + 1);
}
JN_COMPONENT(Director, .update = director_update, .present = draw_round, .while_paused = true);

// Bots make up four jellies, and two more than there are players, so that whoever joins finds one.
static void set_up_round(jn_scene *scene) {
    int seats = 4;
    for (int seat = 2; seat < JN_MAX_PLAYERS; seat++) {
        if (jn_seat_taken(scene, seat))
            seats = seat + 3 < JN_MAX_PLAYERS ? seat + 3 : JN_MAX_PLAYERS;
    }
    int rings = 3 + (seats > 5) + (seats > 10);
    jn_add(scene, jn_spawn(scene, .name = "director"), Director, .seats = seats, .rings = rings,
           .winner = -1);
    build_island(scene, rings);
    jn_vec3 start = {0, JELLY_RADIUS, 0.62f * TILE_SPACING * (float)rings};
    for (int seat = 0; seat < seats; seat++)
        spawn_jelly(
            scene, seat,
            jn_quat_rotate(jn_quat_euler(2 * JN_PI * (float)seat / (float)seats, 0, 0), start));
    jn_set_gravity(scene, (jn_vec3){0, -26, 0});
    add_scenery(scene);
    if (jn_tick(scene) > 0 || jn_online(scene))
        enter(scene, COUNTDOWN, COUNTDOWN_SECONDS, "C5 . . . C5");
}

static const jn_action actions[] = {
    {"move_x", {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X}, {JN_KEY_A, JN_KEY_LEFT}},
    {"move_y", {JN_KEY_W, JN_KEY_UP, JN_PAD_LEFT_Y}, {JN_KEY_S, JN_KEY_DOWN}},
    {.name = "dash", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_PAD_START}},
    {.name = NULL},
};

JN_GAME(sumo, .title = "Sumo", .players = JN_MAX_PLAYERS, .actions = actions,
        .scenes = JN_SCENES({.name = "round", .setup = set_up_round}));
