/// How frames show a pose that a rollback has corrected.
#include "screen.h"

#include "run/rollback.h"
#include "sim/input/seats.h"
#include "view/controls/players.h"
#include "view/present.h"

JN_STRUCT(Mover, (int32_t, unused));

static void mover_update(jn_scene *scene, jn_object self, Mover *mover) {
    (void)mover;
    float step = jn_axis_of(scene, 1, "move_x");
    float turn = jn_axis_of(scene, 1, "look_x");
    if (step != 0) jn_set_position(scene, self, (jn_vec3){jn_position(scene, self).x + step, 0, 0});
    if (turn != 0) jn_set_rotation(scene, self, jn_quat_euler(turn, 0, 0));
    if (jn_pressed_of(scene, 1, "jump")) jn_teleport(scene, self, (jn_vec3){1, 0, 0});
}
JN_COMPONENT(Mover, .update = mover_update);

static void setup(jn_scene *scene) {
    jn_object mover = jn_spawn(scene, .name = "mover");
    jn_add(scene, mover, Mover);
    jn_add(scene, mover, jn_mesh);
    jn_add(scene, jn_spawn(scene, .name = "child", .parent = mover, .position = {0, 0, 1}),
           jn_mesh);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = mover, .lag = {0, 0, 0}, .distance = 20);
}

JN_GAME(duel, .setup = setup, .players = 2);

typedef struct Shown {
    jn_vec3 mover;
    jn_vec3 child;
    jn_vec3 eye;
} Shown;

static Shown show(jn_scene *scene, int frames) {
    jn_fake_renderer renderer = {0};
    jn_render_port port = jn_fake_render_port(&renderer);
    jn_frame_request request = {.width = 1280, .height = 720, .seconds = JN_DT, .blend = 1};
    for (int i = 0; i < frames; i++)
        port.draw(port.context, jn_present(scene, &request));
    Shown shown = {jn_fake_seen(&renderer, jn_find(scene, "mover"))->position,
                   jn_fake_seen(&renderer, jn_find(scene, "child"))->position,
                   jn_stage_of(scene)->listener.position};
    port.destroy(port.context);
    return shown;
}

/// Runs two ticks with no input, and then learns that seat 1 had this action in the first.
static void mispredict(jn_scene *scene, const char *action, float value) {
    jn_rollback rollback = {.scene = scene};
    jn_input inputs[2];
    jn_latch_inputs(scene, inputs);
    uint32_t tick = jn_tick(scene) + 1;
    jn_advance_unconfirmed(&rollback, inputs);
    jn_advance_unconfirmed(&rollback, inputs);
    inputs[1].actions[jn_find_action(scene, action)] = jn_quantize_action(value);
    assert_true(jn_correct_input(&rollback, tick, inputs));
    const jn_players *players = jn_presentation_of(scene)->players;
    players->before_rollback(scene);
    assert_true(jn_roll_back(&rollback, tick));
    players->after_rollback(scene);
    jn_free_rollback(&rollback);
}

static jn_scene *start_settled(void) {
    jn_scene *scene = start_fake(&duel, .players = 2);
    run_ticks(scene, 2);
    show(scene, 5);
    return scene;
}

TEST(a_corrected_object_slides_to_its_place_with_its_child_and_camera) {
    jn_scene *scene = start_settled();
    mispredict(scene, "move_x", 1);
    assert_near(jn_position(scene, jn_find(scene, "mover")).x, 1, 0);
    float last = 0;
    for (int frame = 0; frame < 10; frame++) {
        Shown shown = show(scene, 1);
        assert_true(shown.mover.x > last && shown.mover.x < last + 0.3f);
        assert_near(shown.child.x, shown.mover.x, 1e-5);
        assert_near(shown.eye.x, shown.mover.x, 1e-5);
        last = shown.mover.x;
    }
    assert_near(last, 1, 0.05);
    assert_near(show(scene, 20).child.x, 1, 0);
    assert_true(jn_stage_of(scene)->ease == NULL);
    finish(scene);
}

TEST(a_second_correction_starts_from_where_the_first_has_got_to) {
    jn_scene *scene = start_settled();
    mispredict(scene, "move_x", 1);
    float first = show(scene, 1).mover.x;
    mispredict(scene, "move_x", 1);
    assert_near(show(scene, 1).mover.x, first + (2 - first) * first, 1e-4);
    finish(scene);
}

TEST(a_child_swings_round_with_its_parent) {
    jn_scene *scene = start_settled();
    mispredict(scene, "look_x", JN_PI / 2);
    jn_vec3 child = show(scene, 2).child;
    assert_near(jn_vec3_length(child), 1, 1e-4);
    assert_near(child.x, 0.7, 0.1);
    finish(scene);
}

TEST(a_teleport_or_a_great_error_snaps) {
    jn_scene *scene = start_settled();
    mispredict(scene, "jump", 1);
    assert_near(show(scene, 1).mover.x, 1, 0);
    mispredict(scene, "move_x", 5);
    assert_near(show(scene, 1).child.x, 6, 0);

    mispredict(scene, "move_x", 1);
    jn_teleport(scene, jn_find(scene, "mover"), (jn_vec3){-2, 0, 0});
    assert_near(show(scene, 1).mover.x, -2, 0);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corrected_object_slides_to_its_place_with_its_child_and_camera),
        cmocka_unit_test(a_second_correction_starts_from_where_the_first_has_got_to),
        cmocka_unit_test(a_child_swings_round_with_its_parent),
        cmocka_unit_test(a_teleport_or_a_great_error_snaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
