/// The public helper for games' tests: a scene on the fake renderer.
#include <jounce/test.h>

#include "adapters/fake/fake.h"
#include "adapters/files/files.h"
#include "run/replay/recording.h"
#include "run/save/saves.h"
#include "sim/loads/assets.h"
#include "sim/physics/world.h"
#include "sim/world/check.h"
#include "view/audio/mixer.h"
#include "view/controls/controls.h"
#include "view/present.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Playing {
    jn_asset sound;
    uint32_t times;
} Playing;

/// What stands in for the machine: the host's context.
typedef struct Fakes {
    jn_fake_renderer renderer;
    jn_fake_storage storage;
    JN_ARRAY(Playing) played;
    bool records;
    jn_recording recording;
    jn_string replay;
} Fakes;

static Fakes *fakes_of(const jn_scene *scene) {
    return scene->host.context;
}

static void destroy_fakes(Fakes *fakes) {
    jn_fake_render_port(&fakes->renderer).destroy(&fakes->renderer);
    jn_empty_fake_storage(&fakes->storage);
    JN_FREE(&fakes->played);
    jn_string_free(&fakes->recording.tail);
    jn_string_free(&fakes->replay);
    free(fakes);
}

static bool same_asset(jn_asset a, jn_asset b) {
    return a.id == b.id && a.rest_ == b.rest_;
}

/// NULL if memory runs out.
static Playing *tally_of(Fakes *fakes, jn_asset sound) {
    for (uint32_t i = 0; i < fakes->played.count; i++) {
        if (same_asset(fakes->played.items[i].sound, sound)) return &fakes->played.items[i];
    }
    if (!JN_PUSH(&fakes->played, (Playing){sound, 0})) return NULL;
    return &fakes->played.items[fakes->played.count - 1];
}

/// Counts the sounds that are waiting, instead of mixing them, and stores any save.
static void carry_out_effects(jn_scene *scene) {
    while (jn_mixer_of(scene) && jn_mixer_of(scene)->waiting_count > 0) {
        jn_asset_data *asset =
            jn_mixer_of(scene)->waiting[--jn_mixer_of(scene)->waiting_count].asset;
        Playing *tally = tally_of(fakes_of(scene), asset->handle);
        if (tally) tally->times++;
        jn_release_asset(asset);
    }
    if (jn_saves_of(scene)) scene->game->save->engine_->flush(scene);
}

static void print_error(void *context, jn_error error) {
    (void)context;
    fprintf(stderr, "%s\n", error.message);
}

jn_scene *jn_test_start_with(const jn_game *game, const jn_test_desc *desc) {
    Fakes *fakes = calloc(1, sizeof *fakes);
    if (!fakes) return NULL;
    fakes->storage.text = desc->save ? strdup(desc->save) : NULL;
    jn_session_desc session = {
        .physics = desc->physics ? desc->physics() : NULL,
        .files = jn_disk_files(&jn_game_bundle),
        .context = fakes,
        .on_error = desc->quiet ? NULL : print_error,
        .storage = jn_fake_storage_port(&fakes->storage),
        .players = desc->players,
    };
    jn_scene *scene = jn_create_scene(game, &session, desc->scene, desc->seed);
    if (!scene) {
        destroy_fakes(fakes);
        return NULL;
    }
    jn_presentation_of(scene)->live = true;
    jn_load_all_files(scene);
    fakes->records = desc->record;
    if (desc->record) {
        const jn_saves *saves = jn_saves_of(scene);
        jn_begin_recording(&fakes->recording, scene, jn_game_bundle.build,
                           saves ? &saves->replay_lines : NULL, &jn_session_of(scene)->start_lines);
    }
    return scene;
}

void jn_test_stop(jn_scene *scene) {
    if (!scene) return;
    destroy_fakes(fakes_of(scene));
    jn_destroy_scene(scene);
}

void jn_test_hold(jn_scene *scene, const char *action, float value) {
    jn_begin_call(scene, "jn_test_hold");
    int index = jn_check_action(scene, action);
    if (index >= 0 &&
        jn_check_range(scene, "value", value, -JN_MAX_ACTION_VALUE, JN_MAX_ACTION_VALUE)) {
        jn_feed_action(scene, index, value);
    }
}

void jn_test_tap(jn_scene *scene, const char *action) {
    jn_begin_call(scene, "jn_test_tap");
    int index = jn_check_action(scene, action);
    if (index < 0) return;
    jn_feed_action(scene, index, 1);
    jn_feed_action(scene, index, 0);
}

void jn_test_point(jn_scene *scene, jn_ray ray) {
    jn_quantize_ray(ray, jn_controls_of(scene)->pointer);
}

static bool is_sensor(jn_scene *scene, jn_object object) {
    const jn_collider *collider = jn_get_collider(scene, object, 0);
    return collider && collider->sensor;
}

void jn_test_touch(jn_scene *scene, jn_object first, jn_object second, bool began) {
    const jn_object both[] = {first, second};
    for (int i = 0; i < 2; i++) {
        const jn_object_data *object = jn_begin_object_change(scene, "jn_test_touch", both[i]);
        if (!object || !jn_require(scene, object, &jn_rigid_body_component)) return;
    }
    if (scene->host.physics != jn_fake_physics()) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "start the scene with .physics = jn_fake_physics");
        return;
    }
    jn_physics_touch touch = {.first = first, .second = second, .began = began};
    touch.sensor = is_sensor(scene, first) || is_sensor(scene, second);
    jn_begin_call(scene, "jn_test_touch");
    if (!jn_fake_touch(jn_physics_of(&scene->sim)->solver.world, &touch)) {
        jn_fail(scene, JN_ERR_LIMIT, "too many touches are waiting for one tick");
    }
}

static bool begin_playing(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase == JN_PHASE_IDLE) return true;
    return jn_fail(scene, JN_ERR_WRONG_PHASE, "a callback cannot run ticks or frames");
}

bool jn_test_advance_until(jn_scene *scene, bool (*done)(jn_scene *scene), float seconds) {
    if (!begin_playing(scene, "jn_test_advance") ||
        !jn_check_range(scene, "seconds", seconds, 0, JN_MAX_TIMER_SECONDS)) {
        return false;
    }
    for (uint32_t left = (uint32_t)((double)seconds * JN_TICKS_PER_SECOND + 0.5);; left--) {
        if (done && done(scene)) return true;
        if (left == 0) return false;
        jn_input inputs[JN_MAX_PLAYERS];
        jn_latch_inputs(scene, inputs);
        Fakes *fakes = fakes_of(scene);
        if (fakes->records) jn_record_input(&fakes->recording, scene, inputs);
        jn_advance_scene(scene, inputs);
        if (fakes->records && scene->sim.tick % JN_TICKS_PER_SECOND == 0) {
            jn_record_hash(&fakes->recording, scene->sim.tick, jn_hash(scene));
        }
        jn_load_all_files(scene);
        carry_out_effects(scene);
    }
}

void jn_test_advance(jn_scene *scene, float seconds) {
    jn_test_advance_until(scene, NULL, seconds);
}

void jn_test_draw(jn_scene *scene) {
    if (!begin_playing(scene, "jn_test_draw")) return;
    jn_load_all_files(scene);
    jn_frame_request request = {.width = 1280, .height = 720, .seconds = JN_DT, .blend = 1};
    jn_render_port renderer = jn_fake_render_port(&fakes_of(scene)->renderer);
    renderer.draw(renderer.context, jn_present(scene, &request));
    carry_out_effects(scene);
}

bool jn_test_drew_object(const jn_scene *scene, jn_object object) {
    return jn_fake_seen(&fakes_of(scene)->renderer, object) != NULL;
}

bool jn_test_drew_text(const jn_scene *scene, const char *text) {
    const jn_fake_renderer *renderer = &fakes_of(scene)->renderer;
    return renderer->text && strstr(renderer->text, text);
}

uint32_t jn_test_heard(jn_scene *scene, jn_asset sound) {
    carry_out_effects(scene);
    Playing *tally = tally_of(fakes_of(scene), sound);
    uint32_t times = tally ? tally->times : 0;
    if (tally) tally->times = 0;
    JN_EACH (scene, jn_sound, object) {
        times += same_asset(jn_get(scene, object, jn_sound)->sound, sound);
    }
    return times;
}

const char *jn_test_save_text(jn_scene *scene) {
    carry_out_effects(scene);
    return fakes_of(scene)->storage.text;
}

const char *jn_test_replay_text(jn_scene *scene) {
    Fakes *fakes = fakes_of(scene);
    if (!begin_playing(scene, "jn_test_replay_text")) return NULL;
    const char *problem =
        fakes->records ? fakes->recording.cut_short : "start the scene with .record = true";
    if (problem) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "%s", problem);
        return NULL;
    }
    uint32_t tick = scene->sim.tick;
    jn_string_free(&fakes->replay);
    jn_append_playable_text(&fakes->replay, &fakes->recording);
    bool is_settled = !jn_loads_of(&scene->sim)->mid_way;
    if (is_settled && tick % JN_TICKS_PER_SECOND != 0) {
        jn_write_hash(&fakes->replay, tick, jn_hash(scene));
    }
    jn_append(&fakes->replay, "%u end\n", tick);
    if (!fakes->replay.failed) return jn_string_text(&fakes->replay);
    jn_fail_memory(scene);
    return NULL;
}
