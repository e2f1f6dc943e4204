/// Nothing passes through a solid, whichever of the two is fast.
#include "sweeps.h"

typedef enum Wall { FIXED, DRIVEN, GUIDED, DYNAMIC, MESH, WALL_COUNT } Wall;

static const char *const wall_names[] = {"fixed", "kinematic", "guided", "dynamic", "mesh"};

/// A thin wall and a small body close in on each other along the frame's X axis.
typedef struct Case {
    Wall wall;
    Piece piece;
    jn_quat frame;
    jn_quat attitude;
    float radius;
    float thickness;
    float gap;
    float wall_speed;
    float speed;
    bool wall_is_continuous;
    bool is_asleep;
} Case;

static Case pick_case(uint32_t seed) {
    uint64_t random = seed;
    Case c = {.wall = seed % WALL_COUNT, .piece = seed / WALL_COUNT % PIECE_COUNT};
    c.frame = pick_rotation(&random);
    c.attitude = pick_rotation(&random);
    c.radius = pick_magnitude(&random, 0.01f, 0.2f);
    c.thickness = pick_magnitude(&random, 0.005f, 0.2f);
    c.gap = pick_between(&random, 0.6f, 3);
    uint32_t movers = c.wall == FIXED ? 1 : 1 + jn_next_random(&random) % 3;
    if (movers & 1) c.speed = pick_magnitude(&random, 15, 390);
    if (movers & 2) c.wall_speed = pick_magnitude(&random, 15, 100);
    c.wall_is_continuous = jn_next_random(&random) % 2;
    c.is_asleep = c.speed == 0 && jn_next_random(&random) % 2;
    return c;
}

static jn_object add_wall(jn_scene *scene, const Case *c) {
    jn_object wall = jn_spawn(scene, .rotation = c->frame);
    jn_motion motion = c->wall == DYNAMIC ? JN_DYNAMIC : JN_KINEMATIC;
    jn_add(scene, wall, jn_rigid_body, .motion = c->wall == FIXED ? JN_FIXED : motion, .mass = 50,
           .continuous = c->wall_is_continuous);
    jn_vec3 size = {c->thickness, 3, 3};
    if (c->wall == MESH) {
        jn_add_collider(scene, wall, .shape = JN_TRIANGLES,
                        .geometry = make_box_geometry(scene, size));
    } else {
        jn_add_collider(scene, wall, .size = size);
    }
    return wall;
}

/// Whether the body's middle stays before the wall, for as long as it is level with it.
static bool holds(const Case *c) {
    jn_scene *scene = start_real(&empty_game);
    jn_set_gravity(scene, (jn_vec3){0, 0, 0});
    jn_vec3 axis = jn_quat_rotate(c->frame, (jn_vec3){1, 0, 0});
    jn_object wall = add_wall(scene, c);
    jn_object body =
        jn_spawn(scene, .position = jn_vec3_scale(axis, c->gap), .rotation = c->attitude);
    jn_add(scene, body, jn_rigid_body, .mass = 0.02f, .continuous = !c->wall_is_continuous);
    jn_collider collider = make_piece(scene, c->piece, c->radius);
    jn_add_collider_with(scene, body, &collider);
    run_ticks(scene, c->is_asleep ? 60 : 1);
    assert_int_equal(jn_get(scene, body, jn_rigid_body)->sleeping, c->is_asleep);

    if (c->speed > 0) jn_set_velocity(scene, body, jn_vec3_scale(axis, -c->speed));
    if (c->wall_speed > 0 && c->wall != GUIDED)
        jn_set_velocity(scene, wall, jn_vec3_scale(axis, c->wall_speed));
    bool held = true;
    for (int tick = 0; tick < 30 && held; tick++) {
        if (c->wall == GUIDED) {
            jn_set_position(scene, wall,
                            jn_vec3_along(jn_position(scene, wall), axis, c->wall_speed * JN_DT));
        }
        run_ticks(scene, 1);
        jn_vec3 away = jn_vec3_sub(jn_position(scene, body), jn_position(scene, wall));
        jn_vec3 local = jn_quat_rotate(jn_quat_inverse(jn_rotation(scene, wall)), away);
        if (jn_max(jn_abs(local.y), jn_abs(local.z)) > 1.3f) break;
        held = local.x > 0;
    }
    finish(scene);
    return held;
}

TEST(a_body_and_a_thin_wall_never_pass_through_each_other) {
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < sweep_count(15 * WALL_COUNT * PIECE_COUNT); seed++) {
        Case c = pick_case(seed);
        if (holds(&c)) continue;
        failures++;
        printf("seed %u: a %s of radius %.3f at %.0f m/s passes a %s wall of %.3f at %.0f m/s\n",
               seed, piece_names[c.piece], c.radius, c.speed, wall_names[c.wall], c.thickness,
               c.wall_speed);
    }
    assert_int_equal(failures, 0);
}

TEST(a_fast_body_still_passes_what_it_is_joined_to_or_masked_from) {
    for (int is_joined = 0; is_joined < 2; is_joined++) {
        jn_scene *scene = start_real(&empty_game);
        jn_set_gravity(scene, (jn_vec3){0, 0, 0});
        jn_object wall = jn_spawn(scene);
        jn_add_box(scene, wall);
        jn_object bolt = jn_spawn(scene, .position = {-3, 0, 0});
        jn_add_box(scene, bolt, .dynamic = true, .mask = is_joined ? JN_ALL_LAYERS : 2);
        if (is_joined)
            jn_add(scene, bolt, jn_joint, .kind = JN_SLIDER_JOINT, .other = wall,
                   .axis = {1, 0, 0});
        jn_set_velocity(scene, bolt, (jn_vec3){36, 0, 0});
        run_ticks(scene, 10);
        assert_at(jn_position(scene, bolt), 3, 0, 0, 0.01);
        finish(scene);
    }
}

TEST(a_swung_bat_gives_a_ball_at_least_its_own_speed) {
    for (int spin = 10; spin <= 40; spin += 3) {
        jn_scene *scene = start_real(&empty_game);
        jn_set_gravity(scene, (jn_vec3){0, 0, 0});
        jn_object bat = jn_spawn(scene);
        jn_add(scene, bat, jn_rigid_body, .motion = JN_KINEMATIC,
               .angular_velocity = {0, (float)spin, 0});
        jn_add_collider(scene, bat, .size = {1.5f, 0.2f, 0.05f}, .offset = {0.75f, 0, 0});
        jn_object ball = jn_spawn(scene, .position = {0, 0, -1});
        jn_add_sphere(scene, ball, .radius = 0.04f, .dynamic = true);
        run_ticks(scene, 15);
        // The ball is flung outwards too, and leaves from the tip.
        assert_near(jn_vec3_length(jn_velocity(scene, ball)) / (float)spin, 1.6, 0.7);
        finish(scene);
    }
}

TEST(a_bat_that_turns_and_then_snaps_round_does_not_pass_a_ball) {
    for (uint32_t seed = 0; seed < sweep_count(24); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        jn_set_gravity(scene, (jn_vec3){0, 0, 0});
        jn_quat frame = pick_rotation(&random);
        float snap = pick_between(&random, 0.4f, 1);
        jn_object bat = jn_spawn(scene, .rotation = frame);
        jn_add(scene, bat, jn_rigid_body, .motion = JN_KINEMATIC);
        jn_add_collider(scene, bat, .size = {1.5f, 0.2f, 0.05f}, .offset = {0.75f, 0, 0});
        jn_vec3 place = {jn_cos(snap / 2), 0, -jn_sin(snap / 2)};
        jn_object ball = jn_spawn(scene, .position = jn_quat_rotate(frame, place));
        jn_add_sphere(scene, ball, .radius = 0.04f, .dynamic = true);
        run_ticks(scene, 1);
        for (int tick = 1; tick <= 5; tick++) {
            float angle = tick < 5 ? 0.005f * (float)tick : snap;
            jn_quat turn = jn_quat_axis_angle((jn_vec3){0, 1, 0}, angle);
            jn_set_rotation(scene, bat, jn_quat_mul(frame, turn));
            run_ticks(scene, 1);
        }
        jn_quat to_bat = jn_quat_inverse(jn_rotation(scene, bat));
        assert_true(jn_quat_rotate(to_bat, jn_position(scene, ball)).z < 0);
        finish(scene);
    }
}

/// Its top is at y = 0.
static void add_thin_floor(jn_scene *scene, float size, float thickness) {
    jn_add_box(scene, jn_spawn(scene, .position = {0, -thickness / 2, 0}),
               .size = {size, thickness, size});
}

static jn_object add_press(jn_scene *scene, float height) {
    jn_object press = jn_spawn(scene, .position = {0, height, 0});
    jn_add_box(scene, press, .size = {6, 2, 6}, .kinematic = true);
    return press;
}

TEST(a_press_leaves_a_character_on_the_floor_and_stuck) {
    for (uint32_t seed = 0; seed < sweep_count(4 * PIECE_COUNT); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        add_thin_floor(scene, 20, pick_magnitude(&random, 0.01f, 1));
        float radius = pick_between(&random, 0.2f, 0.9f);
        jn_object walker = jn_spawn(scene, .position = {0, radius + 0.01f, 0});
        jn_collider collider = make_piece(scene, seed % PIECE_COUNT, radius);
        jn_add_collider_with(scene, walker, &collider);
        jn_add(scene, walker, jn_character);
        jn_object press = add_press(scene, 3);
        float step = pick_magnitude(&random, 1, 20) * JN_DT;
        for (int tick = 0; tick < 130; tick++) {
            float height = jn_max(jn_position(scene, press).y - step, 1.05f);
            jn_set_position(scene, press, (jn_vec3){0, height, 0});
            run_ticks(scene, 1);
        }
        assert_at(jn_position(scene, walker), 0, radius, 0, 0.03);
        assert_true(jn_get(scene, walker, jn_character)->stuck);
        finish(scene);
    }
}

TEST(a_press_does_not_push_a_body_through_the_floor) {
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < sweep_count(6 * PIECE_COUNT); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        add_thin_floor(scene, 200, pick_magnitude(&random, 0.02f, 1));
        float radius = pick_between(&random, 0.1f, 0.5f);
        jn_object body = jn_spawn(scene, .position = {0, radius, 0});
        jn_add(scene, body, jn_rigid_body);
        jn_collider collider = make_piece(scene, seed % PIECE_COUNT, radius);
        jn_add_collider_with(scene, body, &collider);
        jn_object press = add_press(scene, 2.1f);
        float step = pick_magnitude(&random, 1, 20) * JN_DT;
        for (int tick = 0; tick < 180; tick++) {
            float height = jn_position(scene, press).y + (tick < 90 ? -step : step);
            jn_set_position(scene, press, (jn_vec3){0, jn_clamp(height, 1.05f, 3), 0});
            run_ticks(scene, 1);
        }
        float height = jn_position(scene, body).y;
        if (height <= 0) {
            printf("seed %u: a %s ends at %.2f\n", seed, piece_names[seed % PIECE_COUNT], height);
            failures++;
        }
        finish(scene);
    }
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_and_a_thin_wall_never_pass_through_each_other),
        cmocka_unit_test(a_fast_body_still_passes_what_it_is_joined_to_or_masked_from),
        cmocka_unit_test(a_swung_bat_gives_a_ball_at_least_its_own_speed),
        cmocka_unit_test(a_bat_that_turns_and_then_snaps_round_does_not_pass_a_ball),
        cmocka_unit_test(a_press_leaves_a_character_on_the_floor_and_stuck),
        cmocka_unit_test(a_press_does_not_push_a_body_through_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
