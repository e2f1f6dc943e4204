/// Plays the linked game three times side by side: straight; going back 8 ticks on every tick; and
/// doing so with input that arrives that late, and is guessed until then.
///
///     test [REPLAY...]
///
/// A monkey plays for a minute, and then each replay; but none for more than JOUNCE_TICKS ticks.
#include "../unit/support.h"

#include "adapters/files/files.h"
#include "run/rollback.h"
#include "run/run.h"
#include "sim/input/seats.h"
#include "view/audio/mixer.h"
#include "view/present.h"

#include <stdlib.h>

enum { DEPTH = 8, MONKEY_TICKS = 3600 };

static char **replay_paths;

typedef struct Copy {
    jn_run run;
    jn_rollback rollback;
} Copy;

typedef struct Tally {
    uint32_t ticks;
    uint32_t switches;
    uint32_t sounds;
    uint32_t particles;
    uint32_t wrong_guesses;
} Tally;

static void start_run(jn_run *run, const jn_run_desc *desc) {
    if (!jn_start_run(run, desc)) fail_msg("%s", jn_string_text(&run->first_failure));
    jn_presentation_of(run->scene)->live = true;
}

static void stop_run(jn_run *run) {
    assert_string_equal(jn_string_text(&run->first_failure), "");
    jn_stop_run(run);
}

static const jn_frame *draw(jn_scene *scene) {
    jn_load_all_files(scene);
    return jn_present(scene, &(jn_frame_request){1280, 720, JN_DT, .blend = 0.5f});
}

/// Takes the sounds that are about to start, and adds each to `digest`, in any order.
static uint32_t take_sounds(jn_scene *scene, uint64_t *digest) {
    jn_mixer *mixer = jn_mixer_of(scene);
    uint32_t count = mixer ? mixer->waiting_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        *digest += mixer->waiting[i].asset->handle.id;
        jn_release_asset(mixer->waiting[i].asset);
    }
    if (mixer) mixer->waiting_count = 0;
    return count;
}

static void assert_same_bytes(const void *a, const void *b, size_t size, const char *what,
                              uint32_t tick) {
    if (size > 0 && memcmp(a, b, size) != 0) fail_msg("the %s differ at tick %u", what, tick);
}

/// Views, particles and camera smoothing all show in the frame.
static void assert_same_frames(const jn_frame *a, const jn_frame *b, uint32_t tick) {
    assert_same_bytes(&a->views->camera.position, &b->views->camera.position, sizeof(jn_vec3),
                      "cameras", tick);
    assert_same_bytes(&a->views->camera.rotation, &b->views->camera.rotation, sizeof(jn_quat),
                      "cameras", tick);
    assert_int_equal(a->sprite_count, b->sprite_count);
    assert_same_bytes(a->sprites, b->sprites, a->sprite_count * sizeof *a->sprites, "particles",
                      tick);
    assert_string_equal(a->hud.text, b->hud.text);
    assert_int_equal(a->instance_count, b->instance_count);
    for (uint32_t i = 0; i < a->instance_count; i++) {
        const jn_render_instance *first = &a->instances[i];
        const jn_render_instance *second = &b->instances[i];
        assert_int_equal(first->object_id, second->object_id);
        assert_at(first->position, second->position.x, second->position.y, second->position.z,
                  1e-4);
        assert_at(first->scale, second->scale.x, second->scale.y, second->scale.z, 1e-4);
        assert_near(first->opacity + first->glow, second->opacity + second->glow, 1e-4);
    }
}

static void advance_and_go_back(jn_rollback *rollback, const jn_input *input) {
    assert_true(jn_advance_unconfirmed(rollback, input));
    uint32_t tick = jn_tick(rollback->scene);
    assert_true(jn_roll_back(rollback, tick + 1 - rollback->count));
    if (rollback->count == DEPTH) jn_confirm_ticks(rollback, tick + 1 - DEPTH);
}

/// `oldest` is the true input of the oldest unconfirmed tick, and the guess for all the later ones.
static void correct_and_confirm(jn_rollback *rollback, const jn_input *oldest, Tally *tally) {
    uint32_t latest = jn_tick(rollback->scene);
    uint32_t first = latest + 1 - rollback->count;
    jn_input guess[JN_MAX_PLAYERS];
    jn_copy_inputs(rollback->scene, guess);
    for (uint32_t seat = 0; seat < rollback->scene->seat_count; seat++)
        tally->wrong_guesses += !jn_same_input(&oldest[seat], &guess[seat]);
    for (uint32_t tick = first; tick <= latest; tick++)
        jn_correct_input(rollback, tick, oldest);
    assert_true(jn_roll_back_and_confirm(rollback, first));
}

static void play(const jn_run_desc *desc, uint32_t ticks, Tally *tally) {
    jn_run straight;
    Copy *rolled = test_calloc(2, sizeof *rolled);
    Copy *guessing = rolled + 1;
    start_run(&straight, desc);
    for (Copy *copy = rolled; copy <= guessing; copy++) {
        start_run(&copy->run, desc);
        copy->rollback.scene = copy->run.scene;
    }
    if (desc->replay_text && straight.replay.last_tick < ticks) ticks = straight.replay.last_tick;

    jn_input inputs[DEPTH][JN_MAX_PLAYERS];
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        jn_advance_run(&straight);
        jn_copy_inputs(straight.scene, inputs[tick % DEPTH]);
        advance_and_go_back(&rolled->rollback, inputs[tick % DEPTH]);
        if (jn_hash(rolled->run.scene) != jn_hash(straight.scene))
            fail_msg("the hashes differ at tick %u", tick);
        const jn_frame *frame = draw(straight.scene);
        assert_same_frames(frame, draw(rolled->run.scene), tick);
        uint64_t sounds[2] = {0};
        uint32_t count = take_sounds(straight.scene, &sounds[0]);
        assert_int_equal(take_sounds(rolled->run.scene, &sounds[1]), count);
        assert_int_equal(sounds[0], sounds[1]);
        tally->sounds += count;
        tally->particles += frame->sprite_count > 0;

        jn_input guess[JN_MAX_PLAYERS];
        jn_copy_inputs(guessing->run.scene, guess);
        assert_true(jn_advance_unconfirmed(&guessing->rollback, guess));
        if (tick >= DEPTH)
            correct_and_confirm(&guessing->rollback, inputs[(tick + 1) % DEPTH], tally);
        draw(guessing->run.scene);
    }
    while (guessing->rollback.count > 0)
        correct_and_confirm(&guessing->rollback,
                            inputs[(ticks + 1 - guessing->rollback.count) % DEPTH], tally);
    assert_int_equal(jn_hash(guessing->run.scene), jn_hash(straight.scene));

    tally->ticks += ticks;
    tally->switches += straight.scene->sim.switches - 1;
    for (Copy *copy = rolled; copy <= guessing; copy++) {
        jn_free_rollback(&copy->rollback);
        stop_run(&copy->run);
    }
    test_free(rolled);
    stop_run(&straight);
}

TEST(going_back_on_every_tick_changes_nothing_that_is_seen_or_heard) {
    const char *setting = getenv("JOUNCE_TICKS");
    uint32_t ticks = setting ? (uint32_t)strtoul(setting, NULL, 10) : 240;
    jn_run_desc desc = {.game = jn_main_game,
                        .physics = jn_real_physics(),
                        .files = jn_disk_files(&jn_game_bundle),
                        .seed = 1,
                        .players = (uint32_t)jn_main_game->players,
                        .monkey = true,
                        .monkey_seed = 1};
    Tally tally = {0};
    play(&desc, ticks < MONKEY_TICKS ? ticks : MONKEY_TICKS, &tally);
    desc.monkey = false;
    desc.players = 0;
    for (char **path = replay_paths; *path; path++) {
        jn_file_contents file =
            desc.files.read(desc.files.context, JN_ON_DISK, *path, JN_MAX_REPLAY_BYTES);
        assert_non_null(file.bytes);
        desc.replay_path = *path;
        desc.replay_text = file.bytes;
        desc.replay_size = file.size;
        play(&desc, ticks, &tally);
        free(file.bytes);
    }
    print_message("%u ticks, %u switches, %u sounds, %u frames with particles, %u wrong guesses\n",
                  tally.ticks, tally.switches, tally.sounds, tally.particles, tally.wrong_guesses);
    assert_true(tally.wrong_guesses > 0);
}

int main(int count, char **arguments) {
    (void)count;
    replay_paths = arguments + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_on_every_tick_changes_nothing_that_is_seen_or_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
