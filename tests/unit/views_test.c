// Viewports, render textures, projection, and the camera among walls.
#include "frame.h"

#define add_viewer(scene, object, ...) \
    (jn_add(scene, object, jn_camera), jn_add(scene, object, jn_viewport, __VA_ARGS__))

TEST(each_view_has_its_own_shape_and_layers_in_order_of_priority) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object everywhere = jn_spawn(scene, .position = {0, 0, -5});
    jn_object second = jn_spawn(scene, .position = {0, 0, -5});
    jn_add(scene, everywhere, jn_mesh, .view_layers = 3);
    jn_add(scene, second, jn_mesh, .view_layers = 2);
    jn_object right = jn_spawn(scene);
    jn_add(scene, right, jn_camera, .priority = 1, .view_layers = 2);
    jn_add(scene, right, jn_viewport, .from = {0.5f, 0});
    jn_object left = jn_spawn(scene);
    add_viewer(scene, left, .to = {0.5f, 0.5f});
    // The third frame is the first from the cache of meshes.
    for (int i = 0; i < 4; i++) {
        run_ticks(scene, 1);
        const jn_frame *frame = next_frame(scene);
        assert_int_equal(frame->view_count, 2);
        const jn_render_view *views = frame->views;
        assert_near(views[0].camera.half_view.x / views[0].camera.half_view.y, 16.0 / 9, 1e-5);
        assert_near(views[1].camera.half_view.x / views[1].camera.half_view.y, 8.0 / 9, 1e-5);
        assert_true(lists(frame, views[0].opaque, everywhere) &&
                    !lists(frame, views[0].opaque, second));
        assert_true(lists(frame, views[1].opaque, everywhere) &&
                    lists(frame, views[1].opaque, second));
    }
    assert_at(jn_ray_through(scene, (jn_vec2){0.75f, 0.5f}).direction, 0, 0, -1, 1e-6);
    assert_at(jn_ray_through(scene, (jn_vec2){0.25f, 0.25f}).direction, 0, 0, -1, 1e-6);
    finish(scene);
}

TEST(a_camera_with_a_viewport_never_steers) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), jn_camera);
    jn_object mirror = jn_spawn(scene, .rotation = jn_quat_euler(JN_PI, 0, 0));
    add_viewer(scene, mirror, .to = {0.3f, 0.1f});
    assert_at(jn_steer(scene, 0, 1), 0, 0, -1, 1e-6);
    assert_int_equal(next_frame(scene)->view_count, 2);
    jn_remove(scene, mirror, jn_viewport);
    assert_at(jn_steer(scene, 0, 1), 0, 0, 1, 1e-6);
    assert_int_equal(next_frame(scene)->view_count, 1);
    finish(scene);
}

TEST(a_texture_is_drawn_before_what_shows_it_and_only_then) {
    jn_scene *scene = start_fake(&empty_game);
    jn_asset outer = jn_render_texture(scene, "outer", 64, 32);
    jn_asset inner = jn_render_texture(scene, "inner", 16, 16);
    assert_int_equal(jn_render_texture(scene, "outer", 64, 32).id, outer.id);
    jn_object first = jn_spawn(scene);
    jn_object second = jn_spawn(scene, .position = {500, 0, 0});
    add_viewer(scene, first, .texture = inner);
    add_viewer(scene, second, .texture = outer);
    jn_add(scene, jn_spawn(scene, .position = {500, 0, -5}), jn_mesh, .texture = inner);
    jn_add(scene, jn_spawn(scene, .position = {500, 1, -5}), jn_mesh, .texture = outer);
    run_ticks(scene, 1);
    assert_int_equal(next_frame(scene)->view_count, 1);

    jn_add(scene, jn_spawn(scene), jn_mesh, .texture = outer);
    run_ticks(scene, 1);
    const jn_frame *frame = next_frame(scene);
    assert_int_equal(frame->view_count, 3);
    assert_int_equal(frame->views[0].target->width, 16);
    assert_int_equal(frame->views[1].target->width, 64);
    assert_near(frame->views[1].camera.half_view.x / frame->views[1].camera.half_view.y, 2, 1e-5);
    assert_null(frame->views[2].target);
    finish(scene);
}

static void assert_refused(jn_scene *scene, const char *part) {
    assert_contains(jn_take_error(scene).message, part);
}

TEST(bad_viewports_are_named) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object object = jn_spawn(scene);
    jn_add(scene, object, jn_viewport);
    assert_refused(scene, "it has no Camera");
    add_viewer(scene, object, .from = {0.6f, 0}, .to = {0.5f, 1});
    assert_refused(scene, "to.x");
    jn_add(scene, object, jn_viewport, .texture = jn_load(scene, "wall.png"));
    assert_refused(scene, "texture must come from jn_render_texture");
    jn_render_texture(scene, "huge", 4096, 8);
    assert_refused(scene, "width");
    jn_render_texture(scene, NULL, 8, 8);
    assert_refused(scene, "needs a name");

    for (int i = 0; i <= JN_MAX_VIEWS; i++) {
        jn_object viewer = jn_spawn(scene);
        add_viewer(scene, viewer, .to = {0, 0});
    }
    assert_int_equal(next_frame(scene)->view_count, 1 + JN_MAX_VIEWS);
    assert_refused(scene, "may show 32 viewports");
    jn_test_stop(scene);
}

typedef struct Question {
    jn_vec3 point;
    jn_object camera;
    jn_projection projection;
    jn_transform pose;
} Question;

static void answer(jn_scene *scene, void *context) {
    Question *question = context;
    question->projection = jn_project(scene, .point = question->point, .camera = question->camera);
    question->pose = jn_camera_pose(scene, question->camera);
}

static jn_projection project(jn_scene *scene, jn_object camera, jn_vec3 point) {
    Question question = {point, .camera = camera};
    frame_with(scene, answer, &question);
    return question.projection;
}

TEST(a_point_is_projected_to_the_hud_and_is_hidden_by_a_wall) {
    jn_scene *scene = start_real(&empty_game);
    const jn_object none = {0};
    jn_object camera = jn_spawn(scene);
    jn_add(scene, camera, jn_camera, .fov = JN_PI / 2);
    jn_add_box(scene, jn_spawn(scene, .position = {-5, 0, -5}), .size = {6, 6, 1});
    run_ticks(scene, 1);

    jn_projection seen = project(scene, none, (jn_vec3){10, 5, -10});
    assert_true(seen.in_view && !seen.hidden);
    assert_near(seen.position.x, 360, 0.01);
    assert_near(seen.position.y, -180, 0.01);
    assert_near(seen.depth, 10, 1e-5);
    assert_true(project(scene, none, (jn_vec3){-10, 0, -10}).hidden);
    assert_false(project(scene, none, (jn_vec3){-5, 0, -4.5f}).hidden);
    assert_false(project(scene, none, (jn_vec3){20, 0, -10}).in_view);

    jn_projection behind = project(scene, none, (jn_vec3){1, 0, 10});
    assert_true(!behind.in_view && behind.depth < 0 && behind.position.x > 640);
    assert_true(project(scene, none, (jn_vec3){1, 0, -1e-9f}).position.x < JN_MAX_SIZE);

    jn_add(scene, camera, jn_viewport, .from = {0.5f, 0.5f});
    jn_projection inset = project(scene, camera, (jn_vec3){0, 0, -10});
    assert_near(inset.position.x, 320, 0.01);
    assert_near(inset.position.y, 180, 0.01);
    finish(scene);
}

TEST(the_camera_stays_in_a_closed_room_and_present_reads_where_it_is) {
    jn_scene *scene = start_real(&empty_game);
    const jn_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 6; i++) {
        jn_vec3 axis = axes[i / 2];
        jn_add_box(scene, jn_spawn(scene, .position = jn_vec3_scale(axis, i % 2 ? 3.05f : -3.05f)),
                   .size = jn_vec3_along((jn_vec3){7, 7, 7}, axis, -6.9f));
    }
    jn_object hero = jn_spawn(scene);
    jn_object camera = jn_spawn(scene);
    jn_add(scene, camera, jn_camera, .target = hero);
    for (int trial = 0; trial < 500; trial++) {
        float draws[8];
        for (size_t i = 0; i < JN_LENGTH(draws); i++)
            draws[i] = jn_random_range(scene, -1, 1);
        jn_vec3 corner =
            jn_vec3_limit(jn_vec3_scale((jn_vec3){draws[0], draws[1], draws[2]}, 9), 2.7f);
        jn_teleport(scene, hero, corner);
        jn_camera fields = *jn_get(scene, camera, jn_camera);
        fields.offset = jn_vec3_scale((jn_vec3){draws[3], draws[4], draws[5]}, trial % 2 ? 1 : 10);
        fields.yaw = 3 * draws[6];
        fields.pitch = draws[7];
        fields.distance = 2 * (float)(trial % 3);
        jn_set(scene, camera, jn_camera, &fields);
        run_ticks(scene, 2);
        Question question = {0};
        jn_vec3 eye = frame_with(scene, answer, &question)->views->camera.position;
        assert_true(jn_vec3_greatest(jn_vec3_abs(eye)) < 2.8f);
        assert_at(question.pose.position, eye.x, eye.y, eye.z, 0);
    }
    finish(scene);
}

/// Whether the cascade holds the point, short of its faded edge.
static bool holds(const jn_render_camera *cascade, jn_vec3 point) {
    jn_vec3 local =
        jn_quat_rotate(jn_quat_inverse(cascade->rotation), jn_vec3_sub(point, cascade->position));
    return jn_vec3_greatest(jn_vec3_abs(local)) <= 0.95f * cascade->half_view.x;
}

TEST(whatever_shades_the_ground_in_view_is_drawn_into_its_cascade) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), jn_mesh, .shape = JN_PLANE, .size = {9000, 0, 9000});
    jn_object caster = jn_spawn(scene);
    jn_object sun = jn_spawn(scene);
    jn_object camera = jn_spawn(scene);
    jn_add(scene, caster, jn_mesh, .size = {0.1f, 0.1f, 0.1f});
    jn_add(scene, sun, jn_light, .kind = JN_DIRECTIONAL_LIGHT);
    jn_add(scene, camera, jn_camera);
    int checked = 0;
    for (int trial = 0; trial < 600; trial++) {
        float draws[9];
        for (size_t i = 0; i < JN_LENGTH(draws); i++)
            draws[i] = jn_random(scene);
        jn_set(scene, camera, jn_camera,
               (&(jn_camera){.fov = 0.05f + 1.5f * draws[0],
                             .orthographic = trial % 4 == 0,
                             .view_size = 12,
                             .near_clip = 0.1f,
                             .far_clip = 2000}));
        jn_teleport(scene, camera, (jn_vec3){0, 8 * jn_pow(20, draws[1]), 0});
        jn_set_rotation(scene, camera, jn_quat_euler(6 * draws[2], -0.5f - draws[3], 0));
        jn_set_rotation(scene, sun, jn_quat_euler(6 * draws[4], -0.2f - draws[5], 0));
        run_ticks(scene, 1);
        next_frame(scene);
        jn_ray ray = jn_ray_through(scene, (jn_vec2){draws[6], draws[7]});
        float distance = -ray.origin.y / ray.direction.y;
        if (distance < 0 || distance > 20 * ray.origin.y) continue;
        jn_vec3 ground = jn_vec3_along(ray.origin, ray.direction, distance);
        jn_vec3 sunward = jn_quat_rotate(jn_rotation(scene, sun), (jn_vec3){0, 0, 1});
        jn_teleport(scene, caster, jn_vec3_along(ground, sunward, jn_pow(2000, draws[8])));
        run_ticks(scene, 1);

        const jn_frame *frame = next_frame(scene);
        bool is_covered = false;
        for (uint32_t i = 0; i < frame->views->cascade_count; i++) {
            const jn_render_shadow *cascade = &frame->views->cascades[i];
            if (!holds(&cascade->camera, ground)) continue;
            assert_true(lists(frame, cascade->casters, caster));
            is_covered = true;
        }
        checked += is_covered;
    }
    assert_int_in_range(checked, 540, 600);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_has_its_own_shape_and_layers_in_order_of_priority),
        cmocka_unit_test(a_camera_with_a_viewport_never_steers),
        cmocka_unit_test(a_texture_is_drawn_before_what_shows_it_and_only_then),
        cmocka_unit_test(bad_viewports_are_named),
        cmocka_unit_test(a_point_is_projected_to_the_hud_and_is_hidden_by_a_wall),
        cmocka_unit_test(the_camera_stays_in_a_closed_room_and_present_reads_where_it_is),
        cmocka_unit_test(whatever_shades_the_ground_in_view_is_drawn_into_its_cascade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
