/// What a frame's packet holds: shapes, lights and text.
#include "support.h"

#include "view/present.h"

static const jn_frame *frame_of(jn_scene *scene) {
    run_ticks(scene, 1);
    return jn_present(scene, &(jn_frame_request){.width = 1440, .height = 720, .blend = 1});
}

/// Negative if the triangles face inwards, and wrong if there is a hole.
static double volume_of(const jn_render_geometry *mesh, const jn_render_instance *instance) {
    double volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        jn_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            const jn_render_vertex *vertex = &mesh->vertices[mesh->indices[i + k]];
            jn_vec3 inner = jn_vec3_mul(vertex->position, instance->core);
            corners[k] = jn_vec3_mul(jn_vec3_along(inner, vertex->normal, instance->rounding),
                                     instance->scale);
        }
        volume += jn_vec3_dot(corners[0], jn_vec3_cross(corners[1], corners[2])) / 6;
    }
    return volume;
}

TEST(each_shape_is_closed_and_has_the_volume_that_its_dimensions_say) {
    const double pi = JN_PI;
    const double volumes[] = {
        [JN_BOX] = 1 * 2 * 3 + 2 * (2 + 3 + 6) * 0.5 + pi * 0.25 * (1 + 2 + 3) + pi / 6,
        [JN_SPHERE] = pi * 32 / 3,
        [JN_CAPSULE] = pi * 32 / 3 + pi * 4,
        [JN_CYLINDER] = pi * 20,
        [JN_CONE] = pi * 20 / 3,
        [JN_PLANE] = 0,
        [JN_TORUS] = pi * pi,
    };
    for (jn_shape shape = JN_BOX; shape <= JN_TORUS; shape++) {
        jn_scene *scene = start_fake(&empty_game);
        jn_add(scene, jn_spawn(scene), jn_mesh, .shape = shape, .size = {2, 3, 4}, .radius = 2,
               .height = 5, .rounding = 0.5f);
        const jn_frame *frame = frame_of(scene);
        assert_near(volume_of(frame->views->opaque.items[0].geometry, frame->instances),
                    volumes[shape], volumes[shape] * 0.035);
        finish(scene);
    }
}

TEST(what_is_out_of_view_still_casts_its_shadow) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene, .position = {18.75f, 30, 15}), jn_mesh); // Towards the sun.
    jn_add(scene, jn_spawn(scene, .position = {0, 0, 900}), jn_mesh);
    jn_add(scene, jn_spawn(scene, .scale = {-1, 1, 1}), jn_mesh, .casts_shadow = false);
    const jn_frame *frame = frame_of(scene);
    assert_int_equal(frame->instance_count, 2);
    assert_int_equal(frame->instances[frame->views->cascades->casters.items[0].first].object_id, 1);
    assert_int_equal(frame->instances[frame->views->opaque.items[0].first].object_id, 3);
    assert_true(frame->views->opaque.items[0].mirrored);
    finish(scene);
}

TEST(the_first_directional_light_is_the_sun_and_the_nearest_others_are_kept) {
    jn_scene *scene = start_fake(&empty_game);
    assert_true(frame_of(scene)->sky.lights_scene);
    jn_add(scene, jn_spawn(scene), jn_light, .kind = JN_DIRECTIONAL_LIGHT, .color = {0.5f, 0, 0},
           .intensity = 2);
    jn_add(scene, jn_spawn(scene), jn_light, .kind = JN_AMBIENT_LIGHT, .intensity = 0.25f);
    jn_add(scene, jn_spawn(scene, .position = {0, 5, 14}), jn_light, .range = 1);
    for (int i = 30; i > 0; i--)
        jn_add(scene, jn_spawn(scene, .position.z = (float)-i), jn_light);

    const jn_frame *frame = frame_of(scene);
    assert_near(frame->sun.color.r, 2 * 0.2140, 1e-3);
    assert_false(frame->sky.lights_scene);
    assert_near(frame->sky.ambient.g, 0.25, 1e-6);
    assert_int_equal(frame->views->light_count, 16);
    for (int i = 0; i < 16; i++)
        assert_near(frame->views->lights[i].position.z, -8.5, 7.5);
    finish(scene);
}

JN_STRUCT(Notice, (char, text, 200), (int, anchor));

static void notice_present(jn_scene *scene, jn_object self, const Notice *notice) {
    (void)self;
    jn_draw_text(scene, .text = notice->text, .anchor = (jn_anchor)notice->anchor, .size = 48,
                 .outline = 0);
}
JN_COMPONENT(Notice, .present = notice_present);

TEST(text_is_anchored_and_wraps_within_the_picture) {
    jn_scene *scene = start_fake(&empty_game);
    Notice *notice =
        jn_add(scene, jn_spawn(scene), Notice, .text = "H \xe5\xb3\xb6H", .anchor = JN_CENTER);
    const jn_frame *frame = frame_of(scene);
    assert_int_equal(frame->hud.quad_count, 3);
    const jn_render_quad *last = &frame->hud.quads[2];
    assert_near(frame->hud.quads[0].position.x + last->position.x + last->size.x, 1440, 0.1);
    assert_near(last->position.y, 360 - 24, 0.1);

    notice->anchor = JN_BOTTOM_LEFT;
    for (int i = 0; i < 150; i++)
        notice->text[i] = i % 5 == 4 ? ' ' : 'm';
    frame = frame_of(scene);
    for (uint32_t i = 0; i < frame->hud.quad_count; i++)
        assert_true(frame->hud.quads[i].position.x + frame->hud.quads[i].size.x <= 1440);
    assert_near(frame->hud.quads[0].position.y, 720 - 4 * 48, 0.1);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_closed_and_has_the_volume_that_its_dimensions_say),
        cmocka_unit_test(what_is_out_of_view_still_casts_its_shadow),
        cmocka_unit_test(the_first_directional_light_is_the_sun_and_the_nearest_others_are_kept),
        cmocka_unit_test(text_is_anchored_and_wraps_within_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
