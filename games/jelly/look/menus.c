/// The title, the pause, the results and the settings. Each button sends an action, for Flow.
#include "look/look.h"
#include "play/play.h"

static const jn_color faint = JN_RGB(0xcfd6ff);

static const struct {
    const char *name;
    const char *heading;
    jn_color color;
} medals[] = {
    [NO_MEDAL] = {"", "You made it!", JN_RGB(0xffffff)},
    [BRONZE_MEDAL] = {"Bronze", "Bronze medal!", JN_RGB(0xf0975a)},
    [SILVER_MEDAL] = {"Silver", "Silver medal!", JN_RGB(0xd5dded)},
    [GOLD_MEDAL] = {"Gold", "Gold medal!", JN_RGB(0xffc933)},
};

#define offer(scene, text, event, ...) \
    jn_button(scene, .label = (text), .action = "menu", .value = (event), __VA_ARGS__)

static void offer_way_back(jn_scene *scene) {
    offer(scene, "Back", CHOOSE_BACK, .back = true, .position.y = 8);
}

static void say(jn_scene *scene, const char *text, float size, jn_color color) {
    jn_draw_text(scene, .text = text, .anchor = JN_TOP, .size = size, .color = color, .outline = 0);
}

static bool is_upright(jn_scene *scene) {
    jn_vec2 size = jn_hud_size(scene);
    return size.x < size.y;
}

/// Each letter bobs a little after the one before it.
static void draw_logo(jn_scene *scene, jn_anchor anchor, jn_vec2 position) {
    static const char name[] = "Jelly Cube";
    const float size = 132;
    float sway = is_calm(scene) ? 0 : 7;
    float x =
        anchor == JN_TOP
            ? (jn_hud_size(scene).x - jn_measure_text(scene, .text = name, .size = size).x) / 2
            : position.x;
    for (int i = 0; name[i]; i++) {
        const char *letter = jn_format(scene, "%c", name[i]);
        float bob = sway * jn_sin(jn_frame_time(scene) * 3 - (float)i * 0.6f);
        jn_draw_text(scene, .text = letter, .position = {x, position.y + bob}, .size = size,
                     .color = jn_color_lerp(cube_color(BASE_MASS + i * FULL_MASS / 9),
                                            (jn_color){1, 1, 1}, 0.2f),
                     .outline = 1);
        x += jn_measure_text(scene, .text = letter, .size = size).x;
    }
}

static void draw_title(jn_scene *scene, const Profile *profile) {
    bool upright = is_upright(scene);
    int32_t furthest = furthest_level(profile->records, LEVEL_COUNT);
    draw_logo(scene, upright ? JN_TOP : JN_TOP_LEFT, (jn_vec2){56, upright ? 190 : 70});
    jn_begin_menu(scene, .anchor = upright ? JN_BOTTOM : JN_BOTTOM_LEFT,
                  .position = {upright ? 0 : 56, -80}, .width = upright ? 520 : 380,
                  .opacity = 0.8f);
    offer(scene, furthest ? "Continue" : "Play", CHOOSE_ONWARDS, .focused = true);
    offer(scene, "Levels", CHOOSE_LEVELS, .columns = 1);
    offer(scene, "Settings", CHOOSE_SETTINGS, .columns = 1);
    jn_end_menu(scene);
}

static const char *describe_record(jn_scene *scene, const Record *record) {
    if (record->ticks <= 0) return "Not finished yet";
    return jn_format(scene, "%s  %s  %s", clock_text(scene, record->ticks),
                     medals[record->medal].name, record->has_bonus ? "★" : "☆");
}

static void draw_levels(jn_scene *scene, const Profile *profile) {
    int32_t furthest = furthest_level(profile->records, LEVEL_COUNT);
    int columns = is_upright(scene) ? 1 : 2;
    jn_begin_menu(scene, .title = "Levels", .width = is_upright(scene) ? 560 : 780);
    for (int32_t i = 0; i < LEVEL_COUNT; i++) {
        jn_button(scene, .label = jn_format(scene, "%d. %s", i + 1, level_names[i].title),
                  .detail = i > furthest ? "Locked" : describe_record(scene, &profile->records[i]),
                  .action = "level", .value = (float)i + 1, .disabled = i > furthest,
                  .focused = i == furthest, .columns = columns, .size.y = 104);
    }
    offer_way_back(scene);
    jn_end_menu(scene);
}

static void draw_pause(jn_scene *scene, const Flow *flow) {
    jn_begin_menu(scene, .title = "Paused");
    say(scene, director_of(scene)->title, 30, faint);
    if (flow->medal_times.gold > 0) {
        int32_t ticks = nearest_ticks(flow->medal_times.gold);
        say(scene, jn_format(scene, "Gold within %s", clock_text(scene, ticks)), 26, gold_color);
    }
    offer(scene, "Resume", CHOOSE_BACK, .back = true, .position.y = 8);
    offer(scene, "Restart", CHOOSE_RESTART, .columns = 1);
    offer(scene, "Settings", CHOOSE_SETTINGS, .columns = 1);
    offer(scene, "Quit to title", CHOOSE_QUIT, .columns = 1);
    jn_end_menu(scene);
}

static const char *describe_star(const Flow *flow, const Profile *profile) {
    if (flow->results.has_bonus) return "★ You found the star";
    bool is_held = flow->level != NO_LEVEL && profile->records[flow->level].has_bonus;
    return is_held ? "★ Star found earlier" : "☆ No star yet";
}

static void draw_results(jn_scene *scene, const Flow *flow, const Profile *profile) {
    const Results *results = &flow->results;
    bool is_last = flow->level == LEVEL_COUNT - 1;
    jn_begin_menu(scene, .width = 560);
    say(scene, medals[results->medal].heading, 64, medals[results->medal].color);
    say(scene, jn_format(scene, "Time %s", clock_text(scene, results->ticks)), 44,
        (jn_color){1, 1, 1});
    if (flow->fastest) {
        say(scene, has_ghost(scene) ? "Your best yet. Race its ghost!" : "Your best yet!", 28,
            gold_color);
    } else if (flow->level != NO_LEVEL) {
        say(scene,
            jn_format(scene, "Best %s", clock_text(scene, profile->records[flow->level].ticks)), 28,
            faint);
    }
    say(scene,
        jn_format(scene, "Drops %d / %d      %s", results->drops, results->drops_in_level,
                  describe_star(flow, profile)),
        28, faint);
    if (is_last) say(scene, "That was the last level. Thanks for playing!", 28, flag_color);
    offer(scene, is_last || flow->level == NO_LEVEL ? "To the title" : "Next level", CHOOSE_ONWARDS,
          .position.y = 12);
    offer(scene, "Try again", CHOOSE_RESTART, .columns = 2);
    offer(scene, "Levels", CHOOSE_LEVELS, .columns = 2);
    jn_end_menu(scene);
}

static void draw_settings(jn_scene *scene, Settings shown) {
    int quality = (int)jn_clamp((float)shown.quality, JN_QUALITY_AUTO, JN_QUALITY_HIGH);
    bool fullscreen = jn_fullscreen(scene);
    jn_begin_menu(scene, .title = "Settings", .width = 580);
    jn_slider(scene, &shown.music, .label = "Music", .action = "music", .step = 0.1f);
    jn_slider(scene, &shown.effects, .label = "Effects", .action = "effects", .step = 0.1f);
    jn_choice(scene, &quality, .label = "Quality", .action = "quality",
              .options = "Automatic|Low|High");
    bool calm = is_calm(scene);
    bool by_system = jn_prefers_reduced_motion(scene);
    jn_toggle(scene, &calm, .label = by_system ? "Reduced motion (system)" : "Reduced motion",
              .action = "reduced_motion", .disabled = by_system);
    jn_toggle(scene, &shown.ghost, .label = "Ghost of your best run", .action = "ghost");
    if (jn_toggle(scene, &fullscreen, .label = "Fullscreen",
                  .disabled = !jn_fullscreen_allowed(scene))) {
        jn_set_fullscreen(scene, fullscreen);
    }
    offer(scene, "Controls", CHOOSE_CONTROLS, .columns = 2, .position.y = 8);
    offer(scene, "Back", CHOOSE_BACK, .back = true, .columns = 2, .position.y = 8);
    jn_end_menu(scene);
}

static void draw_controls(jn_scene *scene) {
    static const struct {
        const char *label;
        const char *action;
        bool negative;
    } rows[] = {
        {"Forward", "move_y", false},  {"Backward", "move_y", true},    {"Left", "move_x", true},
        {"Right", "move_x", false},    {"Jump", "jump", false},         {"Shed", "shed", false},
        {"Look left", "look_x", true}, {"Look right", "look_x", false},
    };
    int columns = is_upright(scene) ? 1 : 2;
    jn_begin_menu(scene, .title = "Controls", .width = is_upright(scene) ? 560 : 820);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        jn_rebinder(scene, .label = rows[i].label, .action = rows[i].action,
                    .negative = rows[i].negative, .columns = columns);
    }
    if (jn_button(scene, .label = "Reset", .columns = 2, .position.y = 8)) jn_reset_bindings(scene);
    offer(scene, "Back", CHOOSE_BACK, .back = true, .columns = 2, .position.y = 8);
    jn_end_menu(scene);
}

void draw_menu(jn_scene *scene) {
    const Flow *flow = flow_of(scene);
    const Profile *profile = jn_saved(scene, Profile);
    switch (flow->menus.page) {
    case PAGE_TITLE:
        draw_title(scene, profile);
        break;
    case PAGE_LEVELS:
        draw_levels(scene, profile);
        break;
    case PAGE_PAUSE:
        draw_pause(scene, flow);
        break;
    case PAGE_SETTINGS:
        draw_settings(scene, profile->settings);
        break;
    case PAGE_CONTROLS:
        draw_controls(scene);
        break;
    case PAGE_RESULTS:
        draw_results(scene, flow, profile);
        break;
    case PAGE_NONE:
        break;
    }
}
