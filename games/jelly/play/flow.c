#include "play/flow.h"

#include "play/play.h"

#include <string.h>

const LevelName level_names[LEVEL_COUNT] = {
    {"level-1", "Sunny Steps"},   {"level-2", "Crate Orchard"}, {"level-3", "Door Dunes"},
    {"level-4", "Featherweight"}, {"level-5", "Thin Ice"},      {"level-6", "Tipping Point"},
};

Flow *flow_of(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Flow), Flow);
}

const Settings *settings_of(jn_scene *scene) {
    return &jn_saved(scene, Profile)->settings;
}

static void leave_footprint(jn_scene *scene, Flow *flow) {
    const Director *director = director_of(scene);
    extend_trail(&flow->trail,
                 (Footprint){jn_position(scene, director->cube), director->drops.mass});
}

void add_flow(jn_scene *scene, jn_object director, MedalTimes medal_times) {
    Flow *flow = jn_add(scene, director, Flow, .level = NO_LEVEL, .medal_times = medal_times);
    for (int i = 0; i < LEVEL_COUNT; i++) {
        if (strcmp(level_names[i].scene, jn_scene_name(scene)) == 0) flow->level = i;
    }
    leave_footprint(scene, flow);
}

void open_title_menu(jn_scene *scene) {
    flow_of(scene)->menus = (Menus){PAGE_TITLE, PAGE_TITLE};
    jn_object camera = jn_find(scene, "camera");
    jn_remove(scene, camera, Orbit);
    jn_camera view = *jn_get(scene, camera, jn_camera);
    view.distance = TITLE_CAMERA_DISTANCE;
    view.pitch = TITLE_CAMERA_PITCH;
    view.offset = (jn_vec3){TITLE_CAMERA_ASIDE, CAMERA_AIM_HEIGHT, 0};
    jn_set(scene, camera, jn_camera, &view);
}

void finish_level(jn_scene *scene) {
    const Director *director = director_of(scene);
    Flow *flow = flow_of(scene);
    flow->results = (Results){.ticks = director->progress.ticks,
                              .drops = director->drops.mass - BASE_MASS,
                              .drops_in_level = director->drops.drop_count,
                              .has_bonus = director->progress.has_bonus,
                              .medal = medal_rule(flow->medal_times, director->progress)};
    if (flow->level == NO_LEVEL) return;
    Profile *profile = jn_saved(scene, Profile);
    RecordResult result = record_rule(profile->records[flow->level], flow->results);
    profile->records[flow->level] = result.state;
    flow->fastest = result.fastest;
    if (result.fastest) profile->ghosts[flow->level] = flow->trail;
    jn_write_save(scene);
}

static void go_to(jn_scene *scene, const char *name) {
    jn_switch_scene(scene, name, jn_scene_seed(scene));
}

static void go_onwards(jn_scene *scene, const Flow *flow) {
    int32_t next = flow->level + 1;
    if (flow->menus.page == PAGE_TITLE) {
        next = furthest_level(jn_saved(scene, Profile)->records, LEVEL_COUNT);
    } else if (flow->level == NO_LEVEL) {
        next = LEVEL_COUNT;
    }
    go_to(scene, next < LEVEL_COUNT ? level_names[next].scene : "title");
}

static void apply_menu_rule(jn_scene *scene, Flow *flow, MenuEvent event) {
    MenuResult result = menu_rule(flow->menus, event);
    flow->menus = result.state;
    jn_set_paused(scene, menus_pause_play(flow->menus));
    if (result.effect == GO_ONWARDS) go_onwards(scene, flow);
    if (result.effect == GO_AGAIN) go_to(scene, jn_scene_name(scene));
    if (result.effect == GO_TO_TITLE) go_to(scene, "title");
}

static void choose_level(jn_scene *scene) {
    int32_t level = (int32_t)jn_axis(scene, "level") - 1;
    int32_t furthest = furthest_level(jn_saved(scene, Profile)->records, LEVEL_COUNT);
    if (level >= 0 && level <= furthest) go_to(scene, level_names[level].scene);
}

/// Widgets send changes; a monkey or a replay may send anything, so each is clamped.
static bool change_settings(jn_scene *scene, Settings *settings) {
    float music = jn_axis(scene, "music");
    float effects = jn_axis(scene, "effects");
    float quality = jn_axis(scene, "quality");
    float motion = jn_axis(scene, "reduced_motion");
    float ghost = jn_axis(scene, "ghost");
    settings->music = jn_clamp(settings->music + music, 0, 1);
    settings->effects = jn_clamp(settings->effects + effects, 0, 1);
    settings->quality =
        (int32_t)jn_clamp((float)settings->quality + quality, JN_QUALITY_AUTO, JN_QUALITY_HIGH);
    if (motion != 0) settings->reduced_motion = motion > 0;
    if (ghost != 0) settings->ghost = ghost > 0;
    return music != 0 || effects != 0 || quality != 0 || motion != 0 || ghost != 0;
}

static void keep_settings(jn_scene *scene, const Flow *flow) {
    Settings *settings = &jn_saved(scene, Profile)->settings;
    bool changed = jn_keep_bindings(scene, "bindings", settings->bindings, KEPT_BINDINGS);
    if (flow->menus.page == PAGE_SETTINGS) changed |= change_settings(scene, settings);
    if (changed) jn_write_save(scene);
}

static void flow_update(jn_scene *scene, jn_object self, Flow *flow) {
    const Progress *progress = &jn_get(scene, self, Director)->progress;
    keep_settings(scene, flow);
    if (flow->menus.page == PAGE_LEVELS && jn_pressed(scene, "level")) choose_level(scene);
    if (jn_pressed(scene, "menu"))
        apply_menu_rule(scene, flow, (MenuEvent)(int)jn_abs(jn_axis(scene, "menu")));
    if (progress->ticks_since_finish >= RESULTS_DELAY_TICKS)
        apply_menu_rule(scene, flow, RESULTS_DUE);
    if (progress->finished) return;
    if (jn_pressed(scene, "pause")) apply_menu_rule(scene, flow, PAUSE_PRESSED);
    if (jn_pressed(scene, "away")) apply_menu_rule(scene, flow, PLAYER_AWAY);
}

static void flow_late_update(jn_scene *scene, jn_object self, Flow *flow) {
    const Progress *progress = &jn_get(scene, self, Director)->progress;
    bool due = progress->ticks == flow->trail.step_count * TRAIL_STEP_TICKS;
    if (due && flow->level != NO_LEVEL) leave_footprint(scene, flow);
}

JN_COMPONENT(Flow, .update = flow_update, .late_update = flow_late_update, .while_paused = true,
             .needs = {&Director_component});
