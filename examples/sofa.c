// Up to 16 players on a split screen. Press a button on any gamepad, or Enter, to join.
#include <jounce.h>

static jn_color color_of(int seat) {
    static const jn_color colors[] = {JN_RGB(0x4a8dff), JN_RGB(0xff8a3d), JN_RGB(0xe2589c),
                                      JN_RGB(0x9a6bff), JN_RGB(0x21c7c0), JN_RGB(0xf04e45),
                                      JN_RGB(0xf5e04a), JN_RGB(0x53617d)};
    return jn_color_lerp(colors[seat % 8], (jn_color){1, 1, 1}, seat < 8 ? 0 : 0.5f);
}

static jn_vec3 start_of(int seat) {
    return jn_quat_rotate(jn_quat_euler((float)seat * 2.4f, 0, 0), (jn_vec3){0, 1, 7});
}

JN_STRUCT(Runner, (int32_t, seat), (int32_t, coins));

static void runner_update(jn_scene *scene, jn_object self, Runner *runner) {
    int seat = runner->seat;
    jn_vec3 way = jn_steer_by(scene, seat, jn_axis_of(scene, seat, "move_x"),
                              jn_axis_of(scene, seat, "move_y"));
    jn_walk(scene, self, jn_vec3_scale(way, 6));
    if (jn_pressed_of(scene, seat, "jump") && jn_grounded(scene, self)) jn_jump(scene, self, 1.5f);
    if (jn_position(scene, self).y < -20) jn_teleport(scene, self, start_of(seat));

    jn_object coin = jn_find(scene, "coin");
    if (jn_vec3_distance(jn_position(scene, self), jn_position(scene, coin)) > 1.3f) return;
    runner->coins++;
    jn_quat turn = jn_quat_euler(jn_random(scene) * 2 * JN_PI, 0, 0);
    jn_teleport(scene, coin, jn_quat_rotate(turn, (jn_vec3){0, 1, 5}));
}
JN_COMPONENT(Runner, .update = runner_update);

static jn_object add_runner(jn_scene *scene, int seat) {
    jn_object runner = jn_spawn(scene, .position = start_of(seat));
    jn_add_capsule(scene, runner, .color = color_of(seat));
    jn_add(scene, runner, jn_character);
    jn_object camera = jn_spawn(scene, .parent = runner);
    jn_add(scene, camera, jn_camera, .target = runner, .yaw = (float)seat * 2.4f, .distance = 9);
    jn_set_camera_of(scene, seat, camera);
    jn_add(scene, runner, Runner, .seat = seat);
    return runner;
}

JN_STRUCT(Roster, (jn_object, runners, JN_MAX_PLAYERS));

static void roster_update(jn_scene *scene, jn_object self, Roster *roster) {
    (void)self;
    for (int seat = 0; seat < JN_MAX_PLAYERS; seat++) {
        bool is_playing = jn_alive(scene, roster->runners[seat]);
        if (jn_seat_taken(scene, seat) == is_playing) continue;
        if (is_playing) {
            jn_destroy(scene, roster->runners[seat]);
        } else {
            roster->runners[seat] = add_runner(scene, seat);
        }
    }
}
JN_COMPONENT(Roster, .update = roster_update);

static void draw_name_tag(jn_scene *scene, jn_object runner, int seat) {
    jn_vec3 head = jn_vec3_add(jn_frame_position(scene, runner), (jn_vec3){0, 1.5f, 0});
    jn_projection tag = jn_project(scene, .point = head);
    if (!tag.in_view || tag.hidden || tag.depth > 15) return;
    jn_draw_text(scene, .text = jn_seat_name(scene, seat), .anchor = JN_CENTER,
                 .position = tag.position, .outline = 1);
}

/// In `draw_seat`, the device and the labels are those of the seat's player.
static void draw_help(jn_scene *scene) {
    const char *move = jn_action_label(scene, "move_x");
    if (jn_last_device(scene) == JN_KEYBOARD) {
        move = jn_format(scene, "%s and %s", move, jn_action_label(scene, "move_y"));
    }
    const char *keys =
        jn_format(scene, "%s to move\n%s to jump", move, jn_action_label(scene, "jump"));
    if (jn_last_device(scene) == JN_TOUCH) keys = "";
    jn_draw_text(scene, .text = jn_format(scene, "Fetch the ball\n%s", keys), .position = {28, 88},
                 .outline = 1);
}

static void draw_seat(jn_scene *scene, int seat) {
    JN_EACH (scene, Runner, object) {
        const Runner *runner = jn_get(scene, object, Runner);
        if (runner->seat != seat) {
            draw_name_tag(scene, object, runner->seat);
            continue;
        }
        const char *score = jn_format(scene, "%s: %d", jn_seat_name(scene, seat), runner->coins);
        jn_draw_text(scene, .text = score, .position = {28, 20}, .size = 56, .outline = 1);
        if (runner->coins == 0) draw_help(scene);
    }
}

static void setup(jn_scene *scene) {
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {36, 1, 36},
               .color = JN_RGB(0x8fd18a));
    for (int i = 0; i < 9; i++) {
        jn_quat turn = jn_quat_euler((float)i * 0.7f + 0.3f, 0, 0);
        jn_object block = jn_spawn(scene, .position = jn_quat_rotate(turn, (jn_vec3){0, 0.5f, 11}));
        jn_add_box(scene, block, .size = {2, 1, 2}, .rounding = 0.15f, .color = JN_RGB(0xf3e3c3));
    }
    jn_add(scene, jn_spawn(scene, .name = "coin", .position = {0, 1, 0}), jn_mesh,
           .shape = JN_SPHERE, .color = JN_RGB(0xffc933), .glow = 0.6f);
    jn_add(scene, jn_spawn(scene), Roster);
}

JN_GAME(sofa, .setup = setup, .players = JN_MAX_PLAYERS, .draw_seat = draw_seat);
