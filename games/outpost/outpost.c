// A first-person shooter: hold a desert outpost against five waves of robots. Dodge the bolts, and
// aim for heads and barrels.
#include "game.h"

JN_STRUCT(Record, (int32_t, best));
JN_STRUCT(Session, (bool, has_started));
JN_STRUCT(Director, (Match, match), (jn_timer, banner), (jn_timer, menu_delay));
JN_DECLARE_COMPONENT(Director);

static Director *director_of(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Director), Director);
}

const Match *current_match(jn_scene *scene) {
    return &director_of(scene)->match;
}

static void play_jingle(jn_scene *scene, const char *notes) {
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_SQUARE_WAVE, .notes = notes,
                                          .seconds = 0.08f, .volume = 0.15f));
}

/// A random gate, of those that are not right beside the player if there are any.
static jn_vec3 choose_gate(jn_scene *scene) {
    jn_vec3 player = jn_position(scene, jn_find(scene, "player"));
    jn_vec3 chosen = {0, 0, 0};
    float best = -1;
    JN_EACH_TAGGED (scene, "gate", gate) {
        jn_vec3 place = jn_position(scene, gate);
        float merit = jn_random(scene) + (jn_vec3_distance(place, player) > 10 ? 1.0f : 0.0f);
        if (merit > best) chosen = place;
        best = jn_max(best, merit);
    }
    return chosen;
}

Outcome report(jn_scene *scene, Event event) {
    Director *director = director_of(scene);
    Outcome outcome = match_step(director->match, event);
    director->match = outcome.match;
    if (outcome.hurt) play_jingle(scene, "A2 Eb2");
    if (outcome.heal) play_jingle(scene, "E5 G5 B5 E6");
    if (outcome.overheat) play_jingle(scene, "B5 . B5 . B5");
    if (outcome.spawn) spawn_trooper(scene, choose_gate(scene), outcome.rank);
    if (outcome.new_wave) {
        play_jingle(scene, "E4 . E4 B4 - -");
        director->banner = jn_after(scene, 2);
    }
    if (outcome.finish) {
        play_jingle(scene, outcome.match.phase == WON ? "E5 G#5 B5 E6 - -" : ". . G4 E4 B3 - -");
        director->menu_delay = jn_after(scene, 1.5f); // So that a late click does not restart.
        Record *record = jn_saved(scene, Record);
        if (outcome.match.score > record->best) record->best = outcome.match.score;
        jn_write_save(scene);
    }
    return outcome;
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    if (jn_pressed(scene, "start")) {
        jn_carried(scene, Session)->has_started = true;
        report(scene, STARTED);
    }
    bool is_playing = director->match.phase == PLAYING;
    if (jn_pressed(scene, "again") && (!is_playing || jn_paused(scene))) {
        jn_switch_scene(scene, "main", jn_tick(scene));
    }
    if (is_playing && jn_pressed(scene, "pause")) jn_set_paused(scene, !jn_paused(scene));
    if (is_playing && jn_pressed(scene, "away")) jn_set_paused(scene, true);
    if (!jn_paused(scene)) report(scene, TICKED);
}

static void draw_title(jn_scene *scene) {
    jn_draw_text(scene, .text = jn_main_game->title, .anchor = JN_TOP, .position.y = 40,
                 .size = 150, .color = gold, .outline = 1);
    jn_begin_menu(scene, .anchor = JN_BOTTOM, .position.y = -24, .opacity = 0.8f);
    const char *help = "Hold out for five waves. Dodge the bolts, and aim for heads and barrels.";
    jn_draw_text(scene, .text = help, .anchor = JN_TOP, .size = 28);
    jn_button(scene, .label = "Play", .action = "start");
    jn_end_menu(scene);
}

static void draw_status(jn_scene *scene, const Director *director) {
    const Match *match = &director->match;
    float health = (float)match->health / FULL_HEALTH;
    jn_draw_panel(scene, .position = {24, 24}, .size = {288, 34}, .opacity = 0.55f);
    jn_draw_panel(scene, .position = {28, 28}, .size = {280 * health, 26}, .rounding = 9,
                  .color = health > 0.3f ? (jn_color)JN_RGB(0x52e07f) : red);
    const char *tally = jn_format(scene, "Wave %d/%d   Robots %d\nScore %d", match->wave, WAVES,
                                  match->alive + match->waiting, match->score);
    jn_draw_text(scene, .text = tally, .position = {26, 66});
    jn_draw_text(scene, .text = jn_format(scene, "WAVE %d", match->wave), .anchor = JN_CENTER,
                 .position.y = -170, .size = 90, .color = gold,
                 .opacity = jn_min(2 * jn_timer_left(scene, director->banner), 1));
    if (match->phase != PLAYING || match->score > 0 || jn_paused(scene)) return;
    const char *hint = "Drag to aim. The blaster fires by itself.";
    if (jn_last_device(scene) != JN_TOUCH) {
        hint = jn_format(scene, "Move: %s   Fire: %s   Jump: %s   Pause: %s",
                         jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick",
                         jn_action_label(scene, "fire"), jn_action_label(scene, "jump"),
                         jn_action_label(scene, "pause"));
    }
    jn_draw_text(scene, .text = hint, .anchor = JN_CENTER, .position.y = 200);
}

static void director_present(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    const Match *match = &director->match;
    float fade_in = jn_paused(scene) ? 0 : jn_max(1 - 4 * jn_time(scene), 0);
    jn_draw_panel(scene, .size = jn_hud_size(scene), .rounding = 0, .opacity = fade_in);
    if (match->phase == TITLE) {
        draw_title(scene);
        return;
    }
    draw_status(scene, director);
    if (jn_paused(scene)) {
        jn_begin_menu(scene, .title = "Paused");
        jn_button(scene, .label = "Resume", .action = "pause", .back = true);
        jn_button(scene, .label = "Restart", .action = "again");
        jn_end_menu(scene);
    } else if (match->phase == PLAYING || jn_timer_left(scene, director->menu_delay) > 0) {
        jn_lock_pointer(scene);
    } else {
        jn_begin_menu(scene, .title = match->phase == WON ? "Outpost held!" : "Overrun");
        int32_t best = jn_saved(scene, Record)->best;
        jn_draw_text(scene, .anchor = JN_TOP, .size = 40,
                     .text = jn_format(scene, "Score %d   Best %d", match->score, best));
        jn_button(scene, .label = "Play again", .action = "again");
        jn_end_menu(scene);
    }
}
JN_COMPONENT(Director, .update = director_update, .present = director_present,
             .while_paused = true);

static void add_music(jn_scene *scene, jn_wave wave, float volume, const char *notes) {
    jn_asset part = jn_tone(scene, .wave = wave, .notes = notes, .volume = volume);
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = part, .group = JN_SOUND_MUSIC);
}

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "director"), Director, .match.health = FULL_HEALTH);
    if (jn_carried(scene, Session)->has_started) report(scene, STARTED); // Skips the title.
    load_level(scene);
    jn_load(scene, models.weapon); // So that these download along with the level.
    jn_load(scene, models.trooper);
    jn_set_gravity(scene, (jn_vec3){0, -GRAVITY, 0});
    jn_set_theme(scene, .panel = JN_RGB(0x1c2233), .accent = gold);
    jn_set_touch_label(scene, "fire", "Fire");
    jn_set_touch_label(scene, "jump", "Jump");
    add_music(scene, JN_SAW_WAVE, 0.07f, "E2 E2 E3 E2 E2 E3 D3 E2 C2 C2 C3 C2 D2 D2 D3 B2");
    add_music(scene, JN_TRIANGLE_WAVE, 0.09f,
              "E4 - - G4 B4 - A4 G4 E4 - - - F#4 - D4 - E4 - - G4 B4 - D5 B4 C5 - - - A4 - F#4 -");
}

static const jn_action actions[] = {
    {"move_x", {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X}, {JN_KEY_A, JN_KEY_LEFT}},
    {"move_y", {JN_KEY_W, JN_KEY_UP, JN_PAD_LEFT_Y}, {JN_KEY_S, JN_KEY_DOWN}},
    {.name = "look_x", .controls = {JN_MOUSE_DRAG_X, JN_PAD_RIGHT_X}},
    {.name = "look_y", .controls = {JN_MOUSE_DRAG_Y, JN_PAD_RIGHT_Y}},
    {.name = "fire", .controls = {JN_MOUSE_LEFT, JN_PAD_RIGHT_TRIGGER, JN_PAD_RIGHT_BUMPER}},
    {.name = "jump", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH, JN_PAD_LEFT_TRIGGER}},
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

JN_GAME(outpost, .title = "Outpost", .setup = setup, .actions = actions,
        .save = JN_SAVE(Record, .merge = merge_records));
