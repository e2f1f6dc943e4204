// All that is drawn over the race: the dashboard, the minimap, name tags and menus.
#include "race/race.h"

static const jn_color gold = JN_RGB(0xffc933);
static const jn_color white = {1, 1, 1};
static const jn_color navy = JN_RGB(0x14233c);
static const char *const places[RACERS] = {"1st", "2nd", "3rd", "4th"};

static const char *format_time(jn_scene *scene, int32_t ticks) {
    if (ticks <= 0) return "–:––.––";
    int seconds = ticks / JN_TICKS_PER_SECOND;
    int hundredths = ticks % JN_TICKS_PER_SECOND * 100 / JN_TICKS_PER_SECOND;
    return jn_format(scene, "%d:%02d.%02d", seconds / 60, seconds % 60, hundredths);
}

static bool is_upright(jn_scene *scene) {
    return jn_hud_size(scene).x < jn_hud_size(scene).y;
}

static jn_vec2 on_map(jn_vec3 point) {
    return (jn_vec2){point.x * 1.05f - 125, point.z * 1.05f + 185};
}

static void draw_map_line(jn_scene *scene, jn_vec3 from, jn_vec3 to, float width, jn_color color) {
    jn_draw_hud_line(scene, .anchor = JN_TOP_RIGHT, .from = on_map(from), .to = on_map(to),
                     .width = width, .color = color);
}

static void draw_minimap(jn_scene *scene, jn_object track) {
    const int steps = 56;
    float step = jn_get(scene, track, jn_path)->length / (float)steps;
    for (int i = 0; i < 2 * steps; i++) {
        bool is_edge = i < steps; // The first time round draws the dark edge.
        draw_map_line(scene, jn_path_at(scene, track, step * (float)i).position,
                      jn_path_at(scene, track, step * (float)(i + 1)).position, is_edge ? 15 : 8,
                      is_edge ? navy : white);
    }
    jn_path_point line = jn_path_at(scene, track, 0);
    draw_map_line(scene, beside(line, -9), beside(line, 9), 5, gold);
    JN_EACH (scene, Racer, kart) {
        const Racer *racer = jn_get(scene, kart, Racer);
        jn_vec3 at = jn_frame_position(scene, kart);
        float size = racer->is_player ? 20 : 14;
        draw_map_line(scene, at, at, size + 6, racer->is_player ? white : navy);
        draw_map_line(scene, at, at, size, racer->color);
    }
}

static void draw_name_tags(jn_scene *scene, jn_object viewer) {
    JN_EACH (scene, Racer, kart) {
        const Racer *racer = jn_get(scene, kart, Racer);
        jn_vec3 above = jn_vec3_add(jn_frame_position(scene, kart), (jn_vec3){0, 1.8f, 0});
        jn_projection tag = jn_project(scene, .point = above);
        if (jn_same(kart, viewer) || !tag.in_view || tag.hidden) continue;
        jn_draw_text(scene, .text = racer->name, .anchor = JN_CENTER, .position = tag.position,
                     .size = 26, .color = racer->color, .outline = 1,
                     .opacity = jn_clamp((60 - tag.depth) / 15, 0, 1));
    }
}

static const char *announcement(jn_scene *scene, Match match, const Racer *racer) {
    static const char *const warnings[] = {"", "Off course!", "Whoops!", "Wrong way!", "Stuck!"};
    if (match.phase == COUNTDOWN) {
        return jn_format(scene, "%d", 1 + (-match.clock - 1) / JN_TICKS_PER_SECOND);
    }
    if (match.phase != RACING) return "Finish!";
    if (racer->marshal.seconds > 0.5f) return warnings[racer->marshal.trouble];
    if (match.clock - racer->progress.lap_start > JN_TICKS_PER_SECOND) return "";
    if (racer->progress.laps == 0) return "Go!";
    if (racer->progress.laps == LAPS - 1) return "Last lap!";
    return jn_format(scene, "Lap %d", racer->progress.laps + 1);
}

static void draw_dashboard(jn_scene *scene, Match match, const Racer *racer) {
    int lap = racer->progress.laps < LAPS ? racer->progress.laps + 1 : LAPS;
    int32_t time = racer->progress.time > 0 ? racer->progress.time : match.clock;
    jn_draw_text(scene, .text = places[racer->place - 1], .position = {28, 8}, .size = 110,
                 .color = racer->place == 1 ? gold : white, .outline = 1);
    jn_draw_text(scene, .position = {32, 116}, .size = 38, .outline = 1,
                 .text = jn_format(scene, "Lap %d/%d\n%s", lap, LAPS,
                                   time > 0 ? format_time(scene, time) : ""));
    jn_draw_text(scene, .text = announcement(scene, match, racer), .anchor = JN_CENTER,
                 .position.y = -235, .size = match.phase == COUNTDOWN ? 170 : 84, .color = gold,
                 .outline = 1);
    float low = is_upright(scene) ? -340 : -44; // Clear of the thumbs.
    if (racer->turbo.side != 0) {
        const jn_color colors[] = {white, JN_RGB(0x45c8ff), JN_RGB(0xff9a2e)};
        float half = 110 * jn_min(racer->turbo.charge / (CHARGE_SECONDS * TURBO_LEVELS), 1);
        jn_draw_hud_line(scene, .anchor = JN_BOTTOM, .from = {-110, low}, .to = {110, low},
                         .width = 24, .color = navy, .opacity = 0.8f);
        jn_draw_hud_line(scene, .anchor = JN_BOTTOM, .from = {-half, low}, .to = {half, low},
                         .width = 16, .color = colors[turbo_level(racer->turbo)]);
    }
    if (match.clock > 2 * JN_TICKS_PER_SECOND) return;
    const char *keys = jn_format(scene, "%s steers.\nHold %s", jn_action_label(scene, "steer"),
                                 jn_action_label(scene, "drift"));
    if (jn_last_device(scene) == JN_TOUCH) keys = "Hold Drift";
    jn_draw_text(scene, .anchor = JN_BOTTOM, .position.y = low - 20, .size = 32, .outline = 1,
                 .text = jn_format(scene, "%s in a bend, and let go to boost", keys));
}

static void draw_row(jn_scene *scene, const char *name, const char *time, jn_color color) {
    jn_draw_text(scene, .text = jn_format(scene, "%s    %s", time, name), .position.x = 20,
                 .size = 30, .color = color);
}

static void draw_records(jn_scene *scene, const Director *director, const char *button) {
    Records records = *jn_saved(scene, Records);
    for (int i = 0; i < RECORD_ROWS && records.races[i].time > 0; i++) {
        const Record *race = &records.races[i];
        if (i == 0) jn_draw_text(scene, .text = "★ Records", .position = {20, 10}, .color = gold);
        draw_row(scene, race->name, format_time(scene, race->time),
                 race->time == director->record_time ? gold : white);
    }
    if (records.best > 0) draw_row(scene, "Best lap", format_time(scene, records.best), white);
    jn_text_field(scene, records.name, NAME_SIZE, .label = "Name", .action = "name",
                  .position.y = 12);
    jn_button(scene, .label = button, .action = "again", .focused = true);
}

static void draw_standings(jn_scene *scene) {
    for (int place = 1; place <= RACERS; place++) {
        JN_EACH (scene, Racer, kart) {
            const Racer *racer = jn_get(scene, kart, Racer);
            if (racer->place != place) continue;
            draw_row(scene, jn_format(scene, "%s  %s", places[place - 1], racer->name),
                     format_time(scene, racer->progress.time), racer->color);
        }
    }
}

/// Beside the kart, or below it on an upright screen.
static void begin_side_menu(jn_scene *scene, const char *title) {
    bool upright = is_upright(scene);
    jn_begin_menu(scene, .title = title, .width = 380, .anchor = upright ? JN_BOTTOM : JN_LEFT,
                  .position = {upright ? 0 : 40, upright ? -40 : 0});
}

void draw_hud(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    const Racer *racer = jn_get(scene, director->player, Racer);
    Match match = director->match;
    bool is_over = match.phase >= WON && match.clock > racer->progress.time + JN_TICKS_PER_SECOND;
    if (match.phase == TITLE) {
        begin_side_menu(scene, NULL);
        jn_draw_text(scene, .text = "RALLY", .anchor = JN_TOP, .size = 120, .color = gold);
        jn_draw_text(scene, .text = "Three laps. Drift to win.", .anchor = JN_TOP, .size = 28);
        draw_records(scene, director, "Race");
        jn_end_menu(scene);
    } else if (is_over) {
        begin_side_menu(scene, match.phase == WON ? "You win!" : "Beaten");
        draw_standings(scene);
        draw_records(scene, director, "Play again");
        jn_end_menu(scene);
    } else if (jn_paused(scene)) {
        jn_begin_menu(scene, .title = "Paused", .width = 380);
        jn_button(scene, .label = "Resume", .action = "pause", .back = true);
        jn_button(scene, .label = "Restart", .action = "again",
                  .disabled = match.phase == COUNTDOWN);
        jn_end_menu(scene);
    } else {
        draw_name_tags(scene, director->player);
        draw_minimap(scene, racer->track);
        draw_dashboard(scene, match, racer);
    }
}
