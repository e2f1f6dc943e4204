// A kart race over the hills, for up to four. Drift through the bends, and let go for a boost.
#include "race/race.h"

#include <string.h>

static const Records no_records = {.name = "Player"};

void play_jingle(jn_scene *scene, const char *notes) {
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = notes,
                                          .seconds = 0.1f, .volume = 0.15f));
}

/// Tells the rules what happened, and carries out their effects.
static void report(jn_scene *scene, Director *director, Event event) {
    Outcome outcome = match_step(director->match, event);
    director->match = outcome.match;
    if (outcome.beep) play_jingle(scene, "A4 - -");
    if (outcome.go) play_jingle(scene, "A5 - - - - -");
}

static void rank_racers(jn_scene *scene) {
    JN_EACH (scene, Racer, kart) {
        Racer *racer = jn_get(scene, kart, Racer);
        racer->place = 1;
        JN_EACH (scene, Racer, other) {
            if (is_ahead(jn_get(scene, other, Racer)->progress, racer->progress)) racer->place++;
        }
    }
}

static void finish(jn_scene *scene, jn_object kart, Director *director) {
    rank_racers(scene);
    Racer *racer = jn_get(scene, kart, Racer);
    report(scene, director, racer->place == 1 ? FINISHED_FIRST : FINISHED_BEHIND);
    JN_EACH (scene, Racer, other) {
        jn_burst(scene, .position = jn_position(scene, kart), .count = 60, .spread = 8,
                 .velocity = jn_vec3_add(jn_velocity(scene, kart), (jn_vec3){0, 6, 0}),
                 .gravity_scale = 0.3f, .lifetime = 2, .color = jn_get(scene, other, Racer)->color);
    }
    if (racer->assisted) return;

    Record race = {.time = racer->progress.time};
    memcpy(race.name, racer->name, NAME_SIZE);
    Records *records = jn_saved(scene, Records);
    Records after = with_race(*records, race);
    for (int i = 0; i < RECORD_ROWS; i++) {
        if (after.races[i].time != records->races[i].time) racer->set_record = true;
    }
    *records = after;
    Career *career = jn_shared_save(scene, racer->seat, Career);
    *career = with_result(*career, race.time, racer->place == 1);
}

void report_stride(jn_scene *scene, jn_object kart, Stride stride) {
    const Racer *racer = jn_get(scene, kart, Racer);
    Director *director = jn_get(scene, jn_find_with(scene, Director), Director);
    if (!racer->is_player || director->match.phase != RACING) return;
    if (stride.finished) finish(scene, kart, director);
    if (racer->assisted || !(stride.lapped || stride.finished)) return;
    Records *records = jn_saved(scene, Records);
    *records = with_lap(*records, racer->progress.best_lap);
    jn_write_save(scene);
}

/// A name that is typed after the finish also goes on the record that the race set.
static void take_name(jn_scene *scene, Racer *racer) {
    Records *records = jn_saved(scene, Records);
    if (!jn_typed(scene, "name", records->name, NAME_SIZE)) return;
    if (!records->name[0]) memcpy(records->name, no_records.name, NAME_SIZE);
    memcpy(racer->name, records->name, NAME_SIZE);
    for (int i = 0; i < RECORD_ROWS && racer->set_record; i++) {
        Record *race = &records->races[i];
        if (race->time == racer->progress.time) memcpy(race->name, records->name, NAME_SIZE);
    }
    jn_write_save(scene);
}

static bool anyone_pressed(jn_scene *scene, const char *action) {
    for (int seat = 0; seat < RACERS; seat++) {
        if (jn_pressed_of(scene, seat, action)) return true;
    }
    return false;
}

/// Whether a kart has finished, and those that have not are all the computer's.
static bool are_players_done(jn_scene *scene) {
    bool any_finished = false;
    JN_EACH (scene, Racer, kart) {
        const Racer *racer = jn_get(scene, kart, Racer);
        if (racer->is_player && racer->progress.time == 0) return false;
        if (racer->progress.time > 0) any_finished = true;
    }
    return any_finished;
}

static bool should_restart(jn_scene *scene, Match match) {
    // Online the next race comes by itself, so that no player holds it up or cuts the results
    // short.
    if (jn_online(scene)) {
        return match.phase >= WON &&
               match.clock >= match.end + RESULTS_SECONDS * JN_TICKS_PER_SECOND;
    }
    bool is_racing = match.phase == RACING && !jn_paused(scene);
    return match.phase != COUNTDOWN && !is_racing && anyone_pressed(scene, "again");
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    bool is_on = director->match.phase == COUNTDOWN || director->match.phase == RACING;
    if (!jn_online(scene)) take_name(scene, jn_get(scene, director->karts[0], Racer));
    if (should_restart(scene, director->match))
        jn_switch_scene(scene, "race", jn_scene_seed(scene));
    if (are_players_done(scene)) report(scene, director, NO_PLAYER_RACING);
    if (!jn_paused(scene)) report(scene, director, TICKED);
    if (anyone_pressed(scene, "pause")) jn_set_paused(scene, is_on && !jn_paused(scene));
    rank_racers(scene);
}
JN_COMPONENT(Director, .update = director_update, .present = draw_hud, .while_paused = true);

static void add_music(jn_scene *scene, jn_wave wave, float volume, const char *notes) {
    jn_asset part =
        jn_tone(scene, .wave = wave, .notes = notes, .seconds = 0.17f, .volume = volume);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = part, .group = JN_SOUND_MUSIC);
}

static void set_up(jn_scene *scene, Match match) {
    jn_object track = build_course(scene);
    Director director = {.match = match};
    for (int seat = RACERS - 1; seat >= 0; seat--) {
        jn_object kart = spawn_kart(scene, track, seat);
        director.karts[seat] = kart;
        choose_driver(scene, jn_get(scene, kart, Racer), match.phase);
        if (match.phase != TITLE) jn_set_camera_of(scene, seat, follow_with_camera(scene, kart));
    }
    follow_with_camera(scene, director.karts[0]); // For the title, and for spectators.
    *jn_add(scene, jn_spawn(scene, .name = "director"), Director) = director;
    rank_racers(scene);

    add_music(scene, JN_TRIANGLE_WAVE, 0.18f,
              "C3 . C3 G2 C3 . E3 G3 A2 . A2 E2 A2 . C3 E3 F2 . F2 C3 F2 . A2 C3 G2 . G2 D3 G2 A2 "
              "B2 D3");
    add_music(scene, JN_SQUARE_WAVE, 0.035f,
              "E5 - G5 . C6 - G5 E5 A5 - . E5 C5 - E5 . F5 - A5 . C6 - A5 F5 G5 - - . D5 E5 F5 . "
              "E5 - G5 . C6 - D6 E6 C6 - . A5 E5 - A5 . F5 A5 C6 . A5 C6 D6 . B5 - G5 - D5 - . .");
    jn_set_theme(scene, .accent = JN_RGB(0xffc933));
    jn_set_touch_label(scene, "drift", "Drift");
    jn_wait_for_loads(scene);
}

/// Behind the title, the computer drives all four karts. An online match has no title.
static void set_up_title(jn_scene *scene) {
    set_up(scene, jn_online(scene) ? match_start() : (Match){.phase = TITLE});
}

static void set_up_race(jn_scene *scene) {
    set_up(scene, match_start());
}

static const jn_action actions[] = {
    {"steer", {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X}, {JN_KEY_A, JN_KEY_LEFT}},
    {.name = "drift", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH, JN_PAD_RIGHT_BUMPER}},
    {.name = "brake", .controls = {JN_KEY_S, JN_KEY_DOWN, JN_PAD_LEFT_TRIGGER, JN_PAD_WEST}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_PAD_START}},
    {.name = "again"},
    {.name = "name"},
    {.name = NULL},
};

/// Of two tabs that have both set records, the fastest of each stand, and their wins add up.
static void merge_records(void *merged, const void *base, const void *ours, const void *theirs) {
    const Records *before = base;
    const Records *their = theirs;
    Records both = with_records(*(const Records *)ours, *their);
    both.career.wins += their->career.wins - before->career.wins;
    *(Records *)merged = both;
}

JN_GAME(rally, .title = "Rally", .players = RACERS, .actions = actions, .draw_seat = draw_seat,
        .scenes = JN_SCENES({.name = "title", .setup = set_up_title},
                            {.name = "race", .setup = set_up_race}),
        .progress = "player Racer.progress.travelled",
        .save = JN_SAVE(Records, .defaults = &no_records, .merge = merge_records,
                        .shared = "career"));
