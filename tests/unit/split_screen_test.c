/// What a machine shows and sounds of a game of several players.
#include "frame.h"
#include "listening.h"

#include "view/players/sofa.h"

typedef struct Drawn {
    int times;
    jn_vec2 size;
    jn_vec3 eye;
    jn_projection ahead;
} Drawn;

static Drawn drawn[JN_MAX_PLAYERS];

static void draw_seat(jn_scene *scene, int seat) {
    jn_vec3 eye = jn_camera_pose(scene, (jn_object){0}).position;
    jn_projection ahead = jn_project(scene, .point = jn_vec3_add(eye, (jn_vec3){0, 0, -5}));
    drawn[seat] = (Drawn){drawn[seat].times + 1, jn_hud_size(scene), eye, ahead};
    jn_draw_panel(scene, .anchor = JN_BOTTOM_RIGHT, .position = {50, 0}, .size = {200, 100});
    jn_button(scene, .label = jn_format(scene, "Seat %d", seat), .action = "fire",
              .pointer_only = true);
}

JN_GAME(arena, .scenes = JN_SCENES({.name = "empty"}), .players = JN_MAX_PLAYERS,
        .draw_seat = draw_seat, .uses_pointer = true);

static jn_object add_camera(jn_scene *scene, float x) {
    jn_object camera = jn_spawn(scene, .position = {x, 0, 0});
    jn_add(scene, camera, jn_camera);
    return camera;
}

/// Each seat's camera stands at 100 times one more than its number.
static void give_cameras(jn_scene *scene, int count) {
    for (int seat = 0; seat < count; seat++)
        jn_set_camera_of(scene, seat, add_camera(scene, 100 * (float)(seat + 1)));
    memset(drawn, 0, sizeof drawn);
}

TEST(panes_cover_the_picture_and_none_is_a_sliver) {
    const float aspects[] = {21.0f / 9, 16.0f / 9, 4.0f / 3, 1, 9.0f / 16, 9.0f / 20};
    for (size_t shape = 0; shape < JN_LENGTH(aspects); shape++) {
        for (uint32_t count = 2; count <= JN_MAX_PLAYERS; count++) {
            jn_pane panes[JN_MAX_PLAYERS] = {0};
            jn_lay_out_panes(panes, count, aspects[shape]);
            float covered = 0;
            for (uint32_t i = 0; i < count; i++) {
                jn_viewport a = panes[i].viewport;
                jn_vec2 size = {a.to.x - a.from.x, a.to.y - a.from.y};
                covered += size.x * size.y;
                // The widest are two, one above the other, on a 4:3 screen.
                float aspect = size.x / size.y * aspects[shape];
                assert_true(aspect > 0.59f && aspect < 8.01f / 3);
                for (uint32_t j = 0; j < i; j++) {
                    jn_viewport b = panes[j].viewport;
                    assert_true(a.from.x >= b.to.x || b.from.x >= a.to.x || a.from.y >= b.to.y);
                }
            }
            assert_near(covered, 1, 1e-5);
        }
    }
}

TEST(each_seat_has_a_view_and_a_hud_of_its_own) {
    jn_scene *scene = start_fake(&arena, .players = 4);
    give_cameras(scene, 5);
    const jn_frame *frame = next_frame(scene);
    assert_int_equal(frame->view_count, 4);
    assert_int_equal(drawn[4].times, 0);
    for (int seat = 0; seat < 4; seat++) {
        assert_near(frame->views[seat].camera.position.x, 100 * (seat + 1), 0);
        assert_int_equal(drawn[seat].times, 1);
        assert_near(drawn[seat].eye.x, 100 * (seat + 1), 0);
        assert_near(drawn[seat].size.x, 1280, 1e-3);
        assert_near(drawn[seat].ahead.position.x, 0, 1e-3);
        assert_near(drawn[seat].ahead.position.y, 0, 1e-3);
    }
    jn_render_quad panel = frame->hud.quads[0];
    assert_near(panel.position.x, 640 - 75, 1e-3);
    assert_near(panel.size.x, 100, 1e-3);
    assert_near(panel.clip_size.x, 640, 1e-3);

    // The mouse is player 0's, wherever it is.
    assert_true(jn_test_click(scene, "Seat 3"));
    run_ticks(scene, 1);
    assert_true(jn_pressed_of(scene, 0, "fire"));
    jn_ray ray = jn_ray_through(scene, (jn_vec2){0.25f, 0.25f});
    assert_at(ray.direction, 0, 0, -1, 1e-5);
    assert_near(jn_ray_through(scene, (jn_vec2){0.75f, 0.75f}).origin.x, 100, 0);
    finish(scene);
}

TEST(sixteen_pads_each_steer_by_their_own_camera) {
    jn_scene *scene = start_fake(&arena);
    for (int seat = 0; seat < JN_MAX_PLAYERS; seat++) {
        jn_object camera = add_camera(scene, 0);
        jn_set_rotation(scene, camera, jn_quat_euler(0.3f * (float)seat, 0, 0));
        jn_set_camera_of(scene, seat, camera);
        jn_feed_pad(scene, (uint32_t)seat + 1, JN_PAD_SOUTH, 1);
        jn_feed_pad(scene, (uint32_t)seat + 1, JN_PAD_LEFT_Y, seat % 2 ? -1 : 1);
    }
    run_ticks(scene, 1);
    for (int seat = 0; seat < JN_MAX_PLAYERS; seat++) {
        jn_vec3 way = jn_steer_by(scene, seat, 0, jn_axis_of(scene, seat, "move_y"));
        float sign = seat % 2 ? 1 : -1;
        float yaw = 0.3f * (float)seat;
        assert_at(way, sign * jn_sin(yaw), 0, sign * jn_cos(yaw), 1e-3);
    }
    assert_int_equal(next_frame(scene)->view_count, JN_MAX_PLAYERS);
    finish(scene);
}

static void assert_shows_only(jn_scene *scene, float x) {
    memset(drawn, 0, sizeof drawn);
    const jn_frame *frame = next_frame(scene);
    assert_int_equal(frame->view_count, 1);
    assert_near(frame->views[0].camera.position.x, x, 0);
    assert_near(frame->views[0].to.x - frame->views[0].from.x, 1, 0);
}

TEST(a_machine_shows_its_own_seat_or_the_main_camera_or_the_first_seat) {
    jn_scene *scene = start_fake(&arena, .players = 3);
    give_cameras(scene, 3);
    int8_t *local_seats = jn_presentation_of(scene)->local_seats;
    memset(local_seats, -1, JN_MAX_PLAYERS);
    local_seats[0] = 2;
    assert_shows_only(scene, 300);
    assert_int_equal(drawn[2].times, 1);
    assert_int_equal(drawn[0].times, 0);

    local_seats[0] = -1;
    assert_shows_only(scene, 100);
    assert_int_equal(drawn[0].times, 1);
    add_camera(scene, 7);
    assert_shows_only(scene, 7);
    assert_int_equal(drawn[0].times, 0);
    finish(scene);
}

TEST(seats_that_share_a_camera_share_the_screen) {
    jn_scene *scene = start_fake(&arena, .players = 2);
    add_camera(scene, 7);
    assert_shows_only(scene, 7);
    assert_int_equal(drawn[0].times + drawn[1].times, 2);
    give_cameras(scene, 1);
    const jn_frame *frame = next_frame(scene);
    assert_int_equal(frame->view_count, 2);
    assert_near(frame->views[1].camera.position.x, 7, 0);
    finish(scene);
}

static double level_of_sound_at(float x) {
    Room *room = open_room(&arena);
    jn_test_set_seat(room->scene, 1, true);
    give_cameras(room->scene, 2);
    jn_add(room->scene, jn_spawn(room->scene, .position = {x, 0, -2}), jn_sound,
           .sound = jn_load(room->scene, "long.ogg"), .range = 20);
    wait_for(room, 1);
    double level = level_of(listen(room, 0.2));
    close_room(room);
    return level;
}

TEST(a_sound_is_heard_from_the_nearest_camera) {
    double by_the_first = level_of_sound_at(100);
    assert_true(by_the_first > 0.1);
    assert_near(level_of_sound_at(200), by_the_first, 1e-3);
    assert_near(level_of_sound_at(150), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panes_cover_the_picture_and_none_is_a_sliver),
        cmocka_unit_test(each_seat_has_a_view_and_a_hud_of_its_own),
        cmocka_unit_test(sixteen_pads_each_steer_by_their_own_camera),
        cmocka_unit_test(a_machine_shows_its_own_seat_or_the_main_camera_or_the_first_seat),
        cmocka_unit_test(seats_that_share_a_camera_share_the_screen),
        cmocka_unit_test(a_sound_is_heard_from_the_nearest_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
