// Jellies shove each other off a crumbling island: up to 16, at one screen or online.
#include "sumo.h"

static void play_jingle(jn_scene *scene, const char *notes) {
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = notes,
                                          .seconds = 0.09f, .volume = 0.13f));
}

static void play_slide(jn_scene *scene, jn_wave wave, float frequency, float sweep, float volume) {
    jn_asset slide = jn_tone(scene, .wave = wave, .sweep = sweep, .seconds = 0.3f);
    jn_play_sound(scene, .sound = slide, .pitch = frequency / 440, .volume = volume);
}

static void show_effects(jn_scene *scene, int seat, const Jelly *jelly, Effects effects) {
    float voice = 1 + 0.04f * (float)seat;
    if (effects.charged) play_slide(scene, JN_SINE_WAVE, 900 * voice, 0.5f, 0.2f);
    if (effects.dashed) play_slide(scene, JN_NOISE_WAVE, 700, 2, 0.15f + 0.2f * jelly->charge);
    if (effects.slipped) play_slide(scene, JN_TRIANGLE_WAVE, 900 * voice, -1.5f, 0.5f);
    if (effects.bump > 2) play_slide(scene, JN_SINE_WAVE, 110 * voice, 1.5f, effects.bump / 16);
    if (effects.bump >= HARD_HIT) {
        jn_burst(scene, .position = {jelly->position.x, 0.7f, jelly->position.z}, .count = 14,
                 .spread = 7, .velocity.y = 3, .gravity_scale = 2, .lifetime = 0.5f, .size = 0.28f,
                 .growth = 0.3f, .color = color_of(seat), .glow = 0.4f);
    }
    if (!effects.sank) return;
    play_slide(scene, JN_NOISE_WAVE, 1800, -2, 0.7f);
    jn_burst(scene, .position = {jelly->position.x, SEA_LEVEL, jelly->position.z}, .count = 50,
             .radius = 0.5f, .spread = 4, .velocity.y = 9, .gravity_scale = 2, .size = 0.4f,
             .growth = 0.3f, .tint = color_of(seat), .tint_amount = 1, .glow = 0.3f);
}

static Controls controls_of(jn_scene *scene, const Bout *bout, int seat) {
    if (!jn_seat_taken(scene, seat)) return bot_controls(bout, seat);
    jn_vec3 move = jn_steer_by(scene, seat, jn_axis_of(scene, seat, "move_x"),
                               jn_axis_of(scene, seat, "move_y"));
    return (Controls){move, jn_held_of(scene, seat, "dash")};
}

static void enter(jn_scene *scene, Director *director, Phase phase, float seconds) {
    director->phase = phase;
    director->timer = jn_after(scene, seconds);
}

static void fight(jn_scene *scene, Director *director, Match *match) {
    Bout *bout = &director->bout;
    Controls controls[MOST_JELLIES] = {0};
    Effects effects[MOST_JELLIES];
    bool is_on = director->phase == FIGHTING;
    bool only_bots = true;
    for (int seat = 0; seat < MOST_JELLIES && is_on; seat++) {
        controls[seat] = controls_of(scene, bout, seat);
        if (jn_seat_taken(scene, seat) && is_standing(&bout->jellies[seat])) only_bots = false;
    }
    if (is_on) bout->island.age += only_bots ? HURRY * JN_DT : JN_DT;
    bout_step(bout, controls, effects);
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        const Jelly *jelly = &bout->jellies[seat];
        show_effects(scene, seat, jelly, effects[seat]);
        if (effects[seat].slipped && jelly->shover >= 0) match->scores[jelly->shover].shoves++;
    }
    if (!is_on || bout_winner(bout) == UNDECIDED) return;
    director->winner = bout_winner(bout);
    end_round(match, director->winner);
    enter(scene, director, DECIDED, CHEER_SECONDS);
    play_jingle(scene, director->winner == DRAW ? "E4 - C4 -" : ". . G4 C5 E5 G5 - -");
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (!jn_seat_taken(scene, seat)) continue;
        if (jn_pressed_of(scene, seat, "pause")) jn_set_paused(scene, !jn_paused(scene));
        if (director->phase == WAITING && jn_pressed_of(scene, seat, "dash")) {
            enter(scene, director, COUNTDOWN, COUNTDOWN_SECONDS);
        }
        // A player who joins has a bot's jelly at once; or, if the seat had no bot, drops in.
        Jelly *jelly = &director->bout.jellies[seat];
        if (jelly->stance != ABSENT || director->phase > FIGHTING) continue;
        *jelly = late_jelly();
        spawn_body(scene, seat, jelly);
    }
    if (jn_paused(scene)) return;
    Match *match = jn_carried(scene, Match);
    if (director->phase != PODIUM) fight(scene, director, match);
    if (!jn_timer_fired(scene, director->timer)) return;
    if (director->phase == COUNTDOWN) {
        director->phase = FIGHTING;
        play_jingle(scene, "C5 G5 - -");
        return;
    }
    if (director->phase == PODIUM) *match = (Match){.crowded = match->crowded};
    // Each round is a scene, so whoever joins online has only this round to catch up with.
    uint32_t seed = (uint32_t)jn_random_int(scene, 1, 1000000);
    jn_switch_scene(scene, is_match_over(match) ? "podium" : "round", seed);
}
JN_COMPONENT(Director, .update = director_update, .present = draw_round, .while_paused = true);

static void add_music(jn_scene *scene, jn_wave wave, float volume, const char *notes) {
    jn_asset part = jn_tone(scene, .wave = wave, .notes = notes, .volume = volume);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = part, .group = JN_SOUND_MUSIC);
}

static Director *set_up(jn_scene *scene) {
    bool seats[MOST_JELLIES];
    for (int seat = 0; seat < MOST_JELLIES; seat++)
        seats[seat] = jn_seat_taken(scene, seat);
    fill_with_bots(jn_carried(scene, Match), seats);
    Bout bout = bout_start(seats, jn_scene_seed(scene));
    jn_object self = jn_spawn(scene, .name = "director");
    build_scenery(scene, self, bout.island);
    add_music(scene, JN_TRIANGLE_WAVE, 0.2f, "D3 . D3 A2 . A2 C3 . D3 . D3 F3 . C3 A2 C3");
    add_music(scene, JN_SINE_WAVE, 0.09f,
              "D5 . F5 G5 A5 - . G5 F5 . D5 . C5 D5 - . A5 . C6 A5 G5 - F5 G5 A5 . F5 . D5 - . .");
    jn_set_touch_label(scene, "dash", "Dash");
    return jn_add(scene, self, Director, .winner = UNDECIDED, .bout = bout);
}

static void spawn_bodies(jn_scene *scene, const Bout *bout) {
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (bout->jellies[seat].stance != ABSENT) spawn_body(scene, seat, &bout->jellies[seat]);
    }
}

static void set_up_round(jn_scene *scene) {
    Director *director = set_up(scene);
    spawn_bodies(scene, &director->bout);
    bool is_title = jn_tick(scene) == 0 && !jn_online(scene) && !jn_carried(scene, Match)->crowded;
    if (!is_title) enter(scene, director, COUNTDOWN, COUNTDOWN_SECONDS);
}

static void set_up_crowd(jn_scene *scene) {
    jn_carried(scene, Match)->crowded = true;
    set_up_round(scene);
}

/// The first three stand on pillars, and the rest watch from behind.
static void set_up_podium(jn_scene *scene) {
    static const jn_vec3 tops[] = {{0, 1.5f, 2}, {-2, 0.9f, 2}, {2, 0.5f, 2}};
    static const jn_color medals[] = {JN_RGB(0xffc933), JN_RGB(0xd5dde8), JN_RGB(0xd98a4e)};
    Director *director = set_up(scene);
    int seats[MOST_JELLIES];
    int count = rank_seats(jn_carried(scene, Match), &director->bout, seats);
    for (int place = 0; place < count; place++) {
        Jelly *jelly = &director->bout.jellies[seats[place]];
        float angle = (place % 2 ? -0.125f : 0.125f) * (float)(17 - place - place % 2);
        jelly->heading = JN_PI;
        jelly->position = (jn_vec3){5.2f * jn_sin(angle), 0, 0.5f - 5.2f * jn_cos(angle)};
        if (place >= 3) continue;
        jelly->position = tops[place];
        jn_add(scene, jn_spawn(scene, .position = {tops[place].x, 0, tops[place].z}), jn_mesh,
               .shape = JN_CYLINDER, .radius = 0.98f, .height = 2 * tops[place].y,
               .color = medals[place], .roughness = 0.3f);
    }
    spawn_bodies(scene, &director->bout);
    director->winner = seats[0];
    enter(scene, director, PODIUM, PODIUM_SECONDS);
    play_jingle(scene, "C5 E5 G5 C6 - G5 C6 - - -");
}

static const jn_action actions[] = {
    {"move_x", {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X}, {JN_KEY_A, JN_KEY_LEFT}},
    {"move_y", {JN_KEY_W, JN_KEY_UP, JN_PAD_LEFT_Y}, {JN_KEY_S, JN_KEY_DOWN}},
    {.name = "dash", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_PAD_START}},
    {.name = NULL},
};

JN_GAME(sumo, .title = "Sumo", .players = MOST_JELLIES, .actions = actions,
        .scenes = JN_SCENES({.name = "round", .setup = set_up_round},
                            {.name = "crowd", .setup = set_up_crowd},
                            {.name = "podium", .setup = set_up_podium}));
