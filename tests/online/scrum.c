#include "scrum.h"

#include <string.h>

const jn_scene *scene_with_static_counter;

JN_STRUCT(Pitch, (jn_object, balls, SCRUM_SEATS), (jn_object, crates, MOST_CRATES),
          (bool, was_taken, SCRUM_SEATS), (uint32_t, age), (uint32_t, luck), (int32_t, secret));

jn_asset cheer_sound(jn_scene *scene) {
    return jn_tone(scene, .frequency = 440, .seconds = 0.5f);
}

jn_asset tune_sound(jn_scene *scene, uint32_t tunes) {
    return jn_tone(scene, .frequency = 200 + 50 * (float)(tunes % 3), .seconds = 0.1f);
}

static void work_crates(jn_scene *scene, Pitch *pitch, int seat) {
    jn_object *crate = &pitch->crates[jn_tick(scene) % MOST_CRATES];
    if (!jn_alive(scene, *crate) && jn_pressed_of(scene, seat, "spawn")) {
        *crate = jn_spawn(scene, .position = {jn_random(scene), 3, (float)seat});
        jn_add_box(scene, *crate, .dynamic = true);
        jn_carried(scene, Tally)->spawns++;
    } else if (jn_alive(scene, *crate) && jn_pressed_of(scene, seat, "remove")) {
        jn_destroy(scene, *crate);
        jn_carried(scene, Tally)->removals++;
    } else if (jn_alive(scene, *crate) && jn_pressed_of(scene, seat, "tie") &&
               !jn_has(scene, *crate, jn_joint)) {
        jn_add(scene, *crate, jn_joint, .kind = JN_BALL_JOINT, .other = pitch->balls[seat]);
        jn_carried(scene, Tally)->joints++;
    }
}

static void make_noise(jn_scene *scene, jn_object self, int seat) {
    if (jn_pressed_of(scene, seat, "cheer")) {
        jn_play_sound(scene, .sound = cheer_sound(scene));
        jn_carried(scene, Tally)->cheers++;
        jn_carried(scene, Tally)->last_cheer_tick = jn_tick(scene);
        jn_shared_save(scene, seat, Badge)->cheers++;
        jn_write_save(scene);
    }
    if (jn_pressed_of(scene, seat, "tune")) {
        uint32_t tunes = ++jn_carried(scene, Tally)->tunes;
        jn_sound music = *jn_get(scene, self, jn_sound);
        music.sound = tune_sound(scene, tunes);
        jn_set(scene, self, jn_sound, &music);
    }
}

static void pitch_update(jn_scene *scene, jn_object self, Pitch *pitch) {
    static uint32_t counter;
    if (scene == scene_with_static_counter && jn_tick(scene) >= 100) pitch->luck = ++counter;
    pitch->age++;
    bool switches = false;
    for (int seat = 0; seat < SCRUM_SEATS; seat++) {
        bool is_taken = jn_seat_taken(scene, seat);
        if (pitch->was_taken[seat] && !is_taken)
            jn_carried(scene, Tally)->left_tick = jn_tick(scene);
        pitch->was_taken[seat] = is_taken;
        if (!is_taken) continue;
        jn_vec3 push = {jn_axis_of(scene, seat, "move_x"), 0, jn_axis_of(scene, seat, "move_y")};
        jn_vec3 inward = jn_vec3_scale(jn_position(scene, pitch->balls[seat]), -0.3f);
        jn_apply_impulse(scene, pitch->balls[seat],
                         jn_vec3_scale(jn_vec3_add(push, inward), 0.05f));
        work_crates(scene, pitch, seat);
        make_noise(scene, self, seat);
        jn_carried(scene, Tally)->pauses += jn_pressed_of(scene, seat, "pause");
        switches |= jn_pressed_of(scene, seat, "switch");
    }
    if (!switches || pitch->age < 3 * JN_TICKS_PER_SECOND ||
        strcmp(jn_scene_name(scene), "endless") == 0)
        return;
    jn_carried(scene, Tally)->switches++;
    jn_switch_scene(scene, "pitch", jn_tick(scene));
}
JN_COMPONENT(Pitch, .update = pitch_update);

static void setup(jn_scene *scene) {
    Pitch pitch = {.secret = jn_saved(scene, Locker)->secret};
    jn_add_box(scene, jn_spawn(scene, .position.y = -0.5f), .size = {60, 1, 60});
    for (int seat = 0; seat < SCRUM_SEATS; seat++) {
        pitch.was_taken[seat] = jn_seat_taken(scene, seat);
        pitch.balls[seat] = jn_spawn(scene, .position = {(float)seat * 1.1f, 1, jn_random(scene)});
        jn_add_sphere(scene, pitch.balls[seat], .dynamic = true);
    }
    jn_object self = jn_spawn(scene, .name = "pitch");
    *jn_add(scene, self, Pitch) = pitch;
    jn_add(scene, self, jn_sound, .sound = tune_sound(scene, jn_carried(scene, Tally)->tunes),
           .group = JN_SOUND_MUSIC);
}

JN_GAME(scrum, .players = SCRUM_SEATS, .save = JN_SAVE(Locker, .shared = "badge"),
        .scenes = JN_SCENES({.name = "pitch", .setup = setup}, {.name = "endless", .setup = setup},
                            {.name = "*.pitch", .setup = setup}),
        .actions = JN_ACTIONS(
            {"move_x", {JN_KEY_D}, {JN_KEY_A}}, {"move_y", {JN_KEY_W}, {JN_KEY_S}},
            {.name = "spawn", .controls = {JN_KEY_1}}, {.name = "remove", .controls = {JN_KEY_2}},
            {.name = "tie", .controls = {JN_KEY_3}}, {.name = "switch", .controls = {JN_KEY_4}},
            {.name = "cheer", .controls = {JN_KEY_5}}, {.name = "tune", .controls = {JN_KEY_6}},
            {.name = "pause", .controls = {JN_KEY_ESCAPE}}));
