/// What a rollback does with effects and presentation when its ticks turn out otherwise.
#include "listening.h"

#include "base/mix.h"
#include "run/rollback.h"
#include "view/present.h"

enum { JUMP = 4, FIRE = 5 }; // Among the default actions.

JN_STRUCT(Progress, (int, jumps));
JN_STRUCT(Hero, (int, unused));

typedef struct HeroView {
    int frames;
    jn_asset tone;
} HeroView;

static int frames_seen;

static void hero_update(jn_scene *scene, jn_object self, Hero *hero) {
    (void)self;
    (void)hero;
    if (jn_pressed(scene, "fire")) jn_switch_scene(scene, "main", 2);
    if (!jn_pressed(scene, "jump")) return;
    jn_play_sound(scene, .sound = jn_tone(scene, .seconds = 2, .release = 0));
    jn_burst(scene, .count = 7, .lifetime = 5);
    jn_set_volume(scene, JN_SOUND_MUSIC, 0.5f);
    jn_saved(scene, Progress)->jumps++;
    jn_write_save(scene);
}

static void hero_present(jn_scene *scene, jn_object self, const Hero *hero) {
    (void)self;
    (void)hero;
    HeroView *view = jn_view(scene, HeroView);
    frames_seen = ++view->frames;
    if (view->frames == 3) view->tone = jn_tone(scene, .frequency = 99, .volume = 0);
    if (view->tone.id) jn_play_sound(scene, .sound = view->tone, .volume = 0);
}
JN_COMPONENT(Hero, .update = hero_update, .present = hero_present);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Hero);
}

static const jn_game game = {.name = "hero", .setup = setup, .save = JN_SAVE(Progress)};

/// Runs a tick, and then a frame in which no other is due.
static void advance(Room *room, jn_rollback *rollback, int action) {
    jn_input input = {0};
    if (action) input.actions[action] = 1000;
    assert_true(jn_advance_unconfirmed(rollback, &input));
    room->screen->loop.paused = true;
    show_frames(room->screen, 1, 60);
}

static void wait_ticks(Room *room, jn_rollback *rollback, int count) {
    room->mark = room->audio.frames;
    for (int i = 0; i < count; i++)
        advance(room, rollback, 0);
}

static void correct(jn_rollback *rollback, uint32_t tick, int action) {
    jn_input input = {0};
    if (action) input.actions[action] = 1000;
    jn_correct_input(rollback, tick, &input);
    assert_true(jn_roll_back(rollback, tick));
}

static double level_over(Room *room, jn_rollback *rollback, int ticks) {
    wait_ticks(room, rollback, ticks);
    return level_at(heard_since(room, room->mark, LEFT), 440);
}

static uint32_t particles(const Room *room) {
    return jn_stage_of(room->scene)->frame.sprite_count;
}

static void close_both(Room *room, jn_rollback *rollback) {
    jn_free_rollback(rollback);
    close_room(room);
}

TEST(an_effect_that_both_runs_have_goes_on_undisturbed) {
    Room *room = open_room(&game);
    jn_rollback rollback = {.scene = room->scene};
    advance(room, &rollback, JUMP);
    wait_ticks(room, &rollback, 4);
    uint32_t start = room->audio.frames;
    for (int i = 0; i < 10; i++) {
        assert_true(jn_roll_back(&rollback, 1));
        advance(room, &rollback, 0);
    }
    assert_near(level_of(heard_since(room, start, LEFT)), 0.5, 0.01);
    assert_true(roughness_of(heard_since(room, start, LEFT)) < 0.003);
    assert_int_equal(particles(room), 7);
    assert_int_equal(frames_seen, 15);
    close_both(room, &rollback);
}

TEST(an_effect_that_is_new_starts_late) {
    Room *room = open_room(&game);
    jn_rollback rollback = {.scene = room->scene};
    assert_near(level_over(room, &rollback, 9), 0, 0);
    correct(&rollback, 2, JUMP);
    wait_ticks(room, &rollback, 1);
    assert_near(level_over(room, &rollback, 6), 0.5, 0.01);
    assert_int_equal(particles(room), 7);
    assert_near(jn_stage_of(room->scene)->world.particles.items[0].birth, 2 * JN_DT, 1e-6);
    close_both(room, &rollback);
}

TEST(a_sound_that_has_only_moved_is_not_started_again_and_can_still_be_cancelled) {
    Room *room = open_room(&game);
    jn_rollback rollback = {.scene = room->scene};
    wait_ticks(room, &rollback, 3);
    advance(room, &rollback, JUMP);
    wait_ticks(room, &rollback, 4);
    uint32_t start = room->audio.frames;
    const uint32_t ticks[] = {4, 5, 7, 2};
    for (size_t i = 1; i < JN_LENGTH(ticks); i++) {
        jn_correct_input(&rollback, ticks[i - 1], &(jn_input){0});
        jn_correct_input(&rollback, ticks[i], &(jn_input){.actions[JUMP] = 1000});
        assert_true(jn_roll_back(&rollback, 1));
        wait_ticks(room, &rollback, 1);
    }
    assert_near(level_at(heard_since(room, start, LEFT), 440), 0.5, 0.01);
    correct(&rollback, 2, 0);
    wait_ticks(room, &rollback, 7);
    assert_near(level_over(room, &rollback, 3), 0, 0);
    close_both(room, &rollback);
}

TEST(an_effect_that_is_gone_fades_out) {
    Room *room = open_room(&game);
    jn_rollback rollback = {.scene = room->scene};
    advance(room, &rollback, JUMP);
    assert_near(level_over(room, &rollback, 6), 0.5, 0.01);
    uint32_t start = room->audio.frames;
    correct(&rollback, 1, 0);
    wait_ticks(room, &rollback, 3);
    const jn_frame *frame = &jn_stage_of(room->scene)->frame;
    assert_int_equal(frame->sprite_count, 7);
    assert_near(frame->sprites[0].opacity, 0.5, 0.01);
    wait_ticks(room, &rollback, 4);
    assert_near(level_over(room, &rollback, 3), 0, 0);
    assert_true(roughness_of(heard_since(room, start, LEFT)) < 0.003);
    assert_int_equal(particles(room), 0);
    close_both(room, &rollback);
}

TEST(saves_and_settings_wait_for_their_tick_to_be_confirmed) {
    jn_scene *scene = start_fake(&game);
    jn_rollback rollback = {.scene = scene};
    jn_set_volume(scene, JN_SOUND_MUSIC, 1);
    jn_input jump = {.actions[JUMP] = 1000};
    jn_advance_unconfirmed(&rollback, &jump);
    assert_null(jn_test_save_text(scene));
    correct(&rollback, 1, 0);
    jn_confirm_ticks(&rollback, 1);
    assert_null(jn_test_save_text(scene));
    assert_near(jn_mixer_of(scene)->volumes[JN_SOUND_MUSIC], 1, 0);

    jn_advance_unconfirmed(&rollback, &jump);
    jn_confirm_ticks(&rollback, 2);
    assert_contains(jn_test_save_text(scene), "jumps 1\n");
    assert_near(jn_mixer_of(scene)->volumes[JN_SOUND_MUSIC], 0.5, 0);
    jn_free_rollback(&rollback);
    finish(scene);
}

TEST(a_switch_resets_views_once_however_often_it_is_run) {
    Room *room = open_room(&game);
    jn_rollback rollback = {.scene = room->scene};
    wait_ticks(room, &rollback, 4);
    advance(room, &rollback, FIRE);
    for (int i = 0; i < 6; i++) {
        assert_true(jn_roll_back(&rollback, 2));
        advance(room, &rollback, 0);
    }
    assert_int_equal(frames_seen, 7);

    correct(&rollback, 5, 0);
    advance(room, &rollback, 0);
    assert_int_equal(jn_scene_seed(room->scene), 1);
    assert_int_equal(frames_seen, 1);
    close_both(room, &rollback);
}

TEST(a_restore_still_forgets_views_and_particles) {
    Room *room = open_room(&game);
    jn_rollback rollback = {.scene = room->scene};
    advance(room, &rollback, JUMP);
    advance(room, &rollback, 0);
    jn_confirm_ticks(&rollback, 2);
    jn_snapshot *snapshot = jn_create_snapshot(room->scene);
    assert_true(jn_restore(room->scene, snapshot));
    advance(room, &rollback, 0);
    assert_int_equal(frames_seen, 1);
    assert_int_equal(particles(room), 0);
    jn_destroy_snapshot(snapshot);
    close_both(room, &rollback);
}

TEST(only_so_many_ticks_can_be_unconfirmed) {
    jn_scene *scene = start_fake(&game);
    jn_rollback rollback = {.scene = scene};
    const jn_input none = {0};
    while (jn_advance_unconfirmed(&rollback, &none))
        assert_true(jn_tick(scene) <= JN_MAX_UNCONFIRMED_TICKS);
    jn_confirm_ticks(&rollback, 1);
    assert_true(jn_advance_unconfirmed(&rollback, &none));
    assert_true(jn_roll_back(&rollback, 2));
    assert_int_equal(jn_tick(scene), JN_MAX_UNCONFIRMED_TICKS + 1);
    jn_free_rollback(&rollback);
    finish(scene);
}

JN_STRUCT(Counter, (uint32_t, digest));

static void counter_update(jn_scene *scene, jn_object self, Counter *counter) {
    (void)self;
    if (jn_pressed(scene, "jump")) counter->digest = counter->digest * 3 % 10007 + jn_tick(scene);
}
JN_COMPONENT(Counter, .update = counter_update);

static jn_scene *start_counting(void) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), Counter);
    return scene;
}

static void stop_counting(jn_rollback *rollback) {
    jn_scene *scene = rollback->scene;
    jn_free_rollback(rollback);
    finish(scene);
}

TEST(corrections_and_confirmations_in_any_order_give_a_straight_run) {
    enum { TICKS = 600 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint64_t random = seed;
        jn_input inputs[TICKS + 1] = {0};
        jn_rollback rollback = {.scene = start_counting()};
        for (uint32_t tick = 1; tick <= TICKS; tick++) {
            assert_true(jn_advance_unconfirmed(&rollback, &inputs[tick]));
            for (uint32_t left = jn_next_random(&random) % 3; left > 0 && rollback.count; left--) {
                uint32_t wrong = tick - jn_next_random(&random) % rollback.count;
                inputs[wrong].actions[JUMP] = jn_next_random(&random) % 2 ? 1000 : 0;
                jn_correct_input(&rollback, wrong, &inputs[wrong]);
                if (jn_next_random(&random) % 8 < seed % 4) {
                    assert_true(jn_roll_back_and_confirm(&rollback, wrong));
                } else {
                    assert_true(jn_roll_back(&rollback, wrong));
                }
            }
            if (rollback.count == 0) continue;
            if (rollback.count == JN_MAX_UNCONFIRMED_TICKS || jn_next_random(&random) % 40 < seed)
                jn_confirm_ticks(&rollback, tick - jn_next_random(&random) % rollback.count);
        }
        jn_rollback straight = {.scene = start_counting()};
        for (uint32_t tick = 1; tick <= TICKS; tick++) {
            jn_advance_unconfirmed(&straight, &inputs[tick]);
            jn_confirm_ticks(&straight, tick);
        }
        assert_int_equal(jn_hash(rollback.scene), jn_hash(straight.scene));
        stop_counting(&rollback);
        stop_counting(&straight);
    }
}

static int clone_count;

static jn_physics_world *count_clone(const jn_physics_world *world) {
    clone_count++;
    return jn_fake_physics()->clone(world);
}

static const jn_physics_port *counting_physics(void) {
    static jn_physics_port port;
    port = *jn_fake_physics();
    port.clone = count_clone;
    return &port;
}

TEST(a_frame_that_rolls_back_and_confirms_copies_the_scene_once) {
    enum { DEPTH = 8, FRAMES = 100 };
    const jn_input input = {0};
    jn_rollback rollback = {.scene = jn_test_start(&empty_game, .physics = counting_physics)};
    add_floor(rollback.scene, 1);
    for (int i = 0; i < DEPTH; i++)
        assert_true(jn_advance_unconfirmed(&rollback, &input));
    clone_count = 0;
    for (uint32_t tick = 1; tick <= FRAMES; tick++) {
        assert_true(jn_roll_back_and_confirm(&rollback, tick));
        assert_true(jn_advance_unconfirmed(&rollback, &input));
    }
    assert_int_equal(clone_count, FRAMES);
    assert_int_equal(rollback.count, DEPTH);
    // The latest tick has no snapshot of its own, and can be corrected all the same.
    correct(&rollback, FRAMES + DEPTH, JUMP);
    assert_true(jn_pressed(rollback.scene, "jump"));
    stop_counting(&rollback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_that_both_runs_have_goes_on_undisturbed),
        cmocka_unit_test(an_effect_that_is_new_starts_late),
        cmocka_unit_test(
            a_sound_that_has_only_moved_is_not_started_again_and_can_still_be_cancelled),
        cmocka_unit_test(an_effect_that_is_gone_fades_out),
        cmocka_unit_test(saves_and_settings_wait_for_their_tick_to_be_confirmed),
        cmocka_unit_test(a_switch_resets_views_once_however_often_it_is_run),
        cmocka_unit_test(a_restore_still_forgets_views_and_particles),
        cmocka_unit_test(only_so_many_ticks_can_be_unconfirmed),
        cmocka_unit_test(corrections_and_confirmations_in_any_order_give_a_straight_run),
        cmocka_unit_test(a_frame_that_rolls_back_and_confirms_copies_the_scene_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
