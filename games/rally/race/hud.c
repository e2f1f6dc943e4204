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

static void draw_minimap(jn_scene *scene, const Racer *viewer) {
    jn_object track = viewer->track;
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
        float size = racer == viewer ? 20 : 14;
        draw_map_line(scene, at, at, size + 6, racer == viewer ? white : navy);
        draw_map_line(scene, at, at, size, racer->color);
    }
}

static void draw_name_tags(jn_scene *scene, const Racer *viewer) {
    JN_EACH (scene, Racer, kart) {
        const Racer *racer = jn_get(scene, kart, Racer);
        jn_vec3 above = jn_vec3_add(jn_frame_position(scene, kart), (jn_vec3){0, 1.8f, 0});
        jn_projection tag = jn_project(scene, .point = above);
        if (racer == viewer || !tag.in_view || tag.hidden) continue;
        jn_draw_text(scene, .text = racer->name, .anchor = JN_CENTER, .position = tag.position,
                     .size = racer->is_player ? 36 : 26, .outline = 1,
                     .color = jn_color_lerp(racer->color, white, 0.25f),
                     .opacity = jn_clamp((60 - tag.depth) / 15, 0, 1));
    }
}

static const char *announcement(jn_scene *scene, Match match, const Racer *racer) {
    static const char *const warnings[] = {"", "Off course!", "Whoops!", "Wrong way!", "Stuck!"};
    if (match.phase == COUNTDOWN) {
        return jn_format(scene, "%d", 1 + (-match.clock - 1) / JN_TICKS_PER_SECOND);
    }
    if (racer->progress.time > 0) return "Finish!";
    if (match.phase != RACING) return "Time up";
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
    bool is_touch = jn_last_device(scene) == JN_TOUCH;
    float low = is_touch && is_upright(scene) ? -340 : -84; // Clear of the thumbs.
    if (match.phase == RACING && match.end > 0) {
        int seconds = 1 + (match.end - match.clock) / JN_TICKS_PER_SECOND;
        jn_draw_text(scene, .text = jn_format(scene, "Ends in %d", seconds), .position = {32, 196},
                     .size = 38, .color = gold, .outline = 1);
    }
    if (racer->turbo.side != 0) {
        const jn_color colors[] = {white, JN_RGB(0x45c8ff), JN_RGB(0xff9a2e)};
        float half = 110 * jn_min(racer->turbo.charge / (CHARGE_SECONDS * TURBO_LEVELS), 1);
        jn_draw_hud_line(scene, .anchor = JN_BOTTOM, .from = {-110, low}, .to = {110, low},
                         .width = 24, .color = navy, .opacity = 0.8f);
        jn_draw_hud_line(scene, .anchor = JN_BOTTOM, .from = {-half, low}, .to = {half, low},
                         .width = 16, .color = colors[turbo_level(racer->turbo)]);
    }
    if (match.clock > 2 * JN_TICKS_PER_SECOND) return;
    if (is_touch) {
        jn_draw_text(scene, .anchor = JN_BOTTOM, .position.y = low - 20, .size = 32, .outline = 1,
                     .text = "Hold Drift in a bend, and let go to boost");
        return;
    }
    // On a split screen these are the outer corners, clear of the engine's notices.
    bool is_right = racer->seat % 2;
    jn_draw_text(scene, .anchor = is_right ? JN_BOTTOM_RIGHT : JN_BOTTOM_LEFT,
                 .position = {is_right ? -32 : 32, -24}, .size = 36, .outline = 1,
                 .text =
                     jn_format(scene, "%s steers.\nHold %s in a bend,\nand let go to boost",
                               jn_action_label(scene, "steer"), jn_action_label(scene, "drift")));
}

static void draw_row(jn_scene *scene, const char *name, const char *time, jn_color color) {
    jn_draw_text(scene, .text = jn_format(scene, "%s    %s", time, name), .position.x = 20,
                 .size = 30, .color = color);
}

static bool is_new_record(jn_scene *scene, const Record *race) {
    JN_EACH (scene, Racer, kart) {
        const Racer *racer = jn_get(scene, kart, Racer);
        if (racer->set_record && racer->progress.time == race->time) return true;
    }
    return false;
}

static void draw_records(jn_scene *scene, const char *button) {
    Records records = *jn_saved(scene, Records);
    for (int i = 0; i < RECORD_ROWS && records.races[i].time > 0; i++) {
        const Record *race = &records.races[i];
        if (i == 0) jn_draw_text(scene, .text = "★ Records", .position = {20, 10}, .color = gold);
        draw_row(scene, race->name, format_time(scene, race->time),
                 is_new_record(scene, race) ? gold : white);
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

/// Online, each player's own record stands in for this machine's table.
static void draw_careers(jn_scene *scene, Match match) {
    jn_draw_text(scene, .text = "★ Best races and wins", .position = {20, 10}, .color = gold);
    for (int seat = 0; seat < RACERS; seat++) {
        if (!jn_seat_taken(scene, seat)) continue;
        const Career *career = jn_shared_save(scene, seat, Career);
        draw_row(scene, jn_format(scene, "%s  ★%d", jn_seat_name(scene, seat), career->wins),
                 format_time(scene, career->best), jn_seat_is_local(scene, seat) ? gold : white);
    }
    int seconds = RESULTS_SECONDS - (match.clock - match.end) / JN_TICKS_PER_SECOND;
    jn_draw_text(scene, .text = jn_format(scene, "Next race in %d", seconds), .anchor = JN_TOP,
                 .position.y = 12);
}

static int local_players(jn_scene *scene) {
    int count = 0;
    for (int seat = 0; seat < RACERS; seat++)
        count += jn_seat_is_local(scene, seat);
    return count;
}

/// Beside the kart, or below it on an upright screen, or in the middle of a split one.
static void begin_side_menu(jn_scene *scene, const char *title, bool is_split) {
    bool upright = is_upright(scene);
    jn_anchor anchor = upright ? JN_BOTTOM : JN_LEFT;
    jn_vec2 position = {upright ? 0 : 40, upright ? -40 : 0};
    jn_begin_menu(scene, .title = title, .width = 380, .anchor = is_split ? JN_CENTER : anchor,
                  .position = is_split ? (jn_vec2){0, 0} : position);
}

static const char *verdict(jn_scene *scene) {
    JN_EACH (scene, Racer, kart) {
        const Racer *racer = jn_get(scene, kart, Racer);
        if (racer->place != 1) continue;
        if (local_players(scene) != 1) return jn_format(scene, "%s wins!", racer->name);
        if (racer->is_player && jn_seat_is_local(scene, racer->seat)) return "You win!";
    }
    return "Beaten";
}

static bool shows_results(Match match) {
    return match.phase >= WON && match.clock > match.end + JN_TICKS_PER_SECOND;
}

void draw_seat(jn_scene *scene, int seat) {
    const Director *director = jn_get(scene, jn_find_with(scene, Director), Director);
    if (director->match.phase == TITLE || shows_results(director->match) || jn_paused(scene))
        return;
    const Racer *racer = jn_get(scene, director->karts[seat], Racer);
    draw_name_tags(scene, racer);
    draw_minimap(scene, racer);
    draw_dashboard(scene, director->match, racer);
}

void draw_hud(jn_scene *scene, jn_object self, const Director *director) {
    (void)self;
    Match match = director->match;
    if (match.phase == TITLE) {
        begin_side_menu(scene, NULL, false);
        jn_draw_text(scene, .text = "RALLY", .anchor = JN_TOP, .size = 120, .color = gold);
        jn_draw_text(scene, .text = "Three laps. Drift to win.", .anchor = JN_TOP, .size = 28);
        const char *company = "For up to four players";
        if (local_players(scene) > 1)
            company = jn_format(scene, "%d players", local_players(scene));
        jn_draw_text(scene, .text = company, .anchor = JN_TOP, .size = 28, .color = gold);
        draw_records(scene, "Race");
        jn_end_menu(scene);
    } else if (shows_results(match)) {
        begin_side_menu(scene, verdict(scene), local_players(scene) > 1);
        draw_standings(scene);
        if (jn_online(scene)) {
            draw_careers(scene, match);
        } else {
            draw_records(scene, "Play again");
        }
        jn_end_menu(scene);
    } else if (jn_paused(scene)) {
        jn_begin_menu(scene, .title = "Paused", .width = 380);
        jn_button(scene, .label = "Resume", .action = "pause", .back = true);
        jn_button(scene, .label = "Restart", .action = "again",
                  .disabled = match.phase == COUNTDOWN);
        jn_end_menu(scene);
    }
}
