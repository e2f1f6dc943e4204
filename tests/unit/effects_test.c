// Particles, lines and materials, as a frame's packet carries them.
#include "shelf.h"

#include "view/present.h"

static const jn_frame *show(jn_scene *scene) {
    jn_load_all_files(scene);
    return jn_present(scene, &(jn_frame_request){.width = 1280, .height = 720, .blend = 1});
}

TEST(a_burst_flies_as_a_body_would_and_never_touches_the_hash) {
    jn_scene *scene = start_fake(&empty_game);
    jn_scene *control = start_fake(&empty_game);
    jn_burst(scene, .count = 5, .velocity = {2, 4, 0}, .spread = 0, .gravity_scale = 1,
             .lifetime = 2);
    run_ticks(scene, 30);
    run_ticks(control, 30);
    const jn_frame *frame = show(scene);
    assert_int_equal(frame->sprite_count, 5);
    assert_at(frame->sprites[0].position, 1, 2 - 9.81f / 8, 0, 1e-4);
    assert_int_equal(jn_hash(scene), jn_hash(control));

    jn_set_paused(scene, true);
    run_ticks(scene, 600);
    assert_at(show(scene)->sprites[0].position, 1, 2 - 9.81f / 8, 0, 1e-4);
    jn_set_paused(scene, false);
    run_ticks(scene, 91);
    assert_int_equal(show(scene)->sprite_count, 0);
    finish(scene);
    finish(control);
}

TEST(bursts_are_dropped_while_seeking_and_bounded_always) {
    jn_scene *scene = start_fake(&empty_game);
    jn_presentation_of(scene)->live = false;
    jn_burst(scene, .count = 5);
    assert_int_equal(show(scene)->sprite_count, 0);
    jn_presentation_of(scene)->live = true;
    for (int i = 0; i < 3; i++)
        jn_burst(scene, .count = 10000);
    assert_int_equal(show(scene)->sprite_count, JN_MAX_PARTICLES);
    jn_burst(scene, .lifetime = NAN);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_NOT_FINITE);
    finish(scene);
}

TEST(an_emitter_keeps_its_rate_however_frames_fall_and_sprites_are_sorted) {
    const int ticks_between_frames[] = {1, 4, 120};
    for (size_t i = 0; i < JN_LENGTH(ticks_between_frames); i++) {
        jn_scene *scene = start_fake(&empty_game);
        jn_add(scene, jn_spawn(scene), jn_particles, .rate = 45, .lifetime = 10, .spread = 1);
        const jn_frame *frame = show(scene);
        while (jn_tick(scene) < 120) {
            run_ticks(scene, ticks_between_frames[i]);
            frame = show(scene);
        }
        assert_int_in_range(frame->sprite_count, 89, 90);
        for (uint32_t j = 1; j < frame->sprite_count; j++) {
            assert_true(
                jn_vec3_distance(frame->sprites[j].position, frame->views->camera.position) <=
                jn_vec3_distance(frame->sprites[j - 1].position, frame->views->camera.position));
        }
        finish(scene);
    }
}

JN_STRUCT(Ruler, (float, width));

static void ruler_present(jn_scene *scene, jn_object self, const Ruler *ruler) {
    (void)self;
    jn_draw_line(scene, .to = {1, 2, 3}, .width = ruler->width);
    jn_set_quality(scene, JN_QUALITY_HIGH);
}
JN_COMPONENT(Ruler, .present = ruler_present);

TEST(lines_and_quality_are_for_present_alone) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), Ruler, .width = 5);
    run_ticks(scene, 1);
    const jn_frame *frame = jn_present(scene, &(jn_frame_request){.width = 2000, .height = 1440});
    assert_int_equal(frame->line_count, 1);
    assert_near(frame->lines[0].width, 10, 0);
    assert_int_equal(frame->quality, JN_QUALITY_HIGH);
    jn_draw_line(scene, .to = {1, 0, 0});
    assert_int_equal(jn_take_error(scene).code, JN_ERR_WRONG_PHASE);
    finish(scene);
}

TEST(meshes_are_batched_by_their_images_and_sorted_if_those_have_alpha) {
    Shelf shelf = {0};
    shelve_example(&shelf, "bricks.png", "materials/bricks.png");
    shelve_example(&shelf, "lattice.png", "materials/lattice.png");
    jn_scene *scene = start_fake(&empty_game);
    scene->host.files = shelf_port(&shelf);
    for (int i = 0; i < 20; i++) {
        jn_add(scene, jn_spawn(scene), jn_mesh, .texture = jn_load(scene, "bricks.png"),
               .tiling = {(float)i, 1});
        jn_add(scene, jn_spawn(scene), jn_mesh, .texture = jn_load(scene, "lattice.png"),
               .cut_out = true);
        jn_add(scene, jn_spawn(scene), jn_mesh, .texture = jn_load(scene, "lattice.png"));
    }
    jn_add(scene, jn_spawn(scene), jn_mesh, .texture = jn_load(scene, "absent.png"));
    run_ticks(scene, 1);
    const jn_frame *frame = show(scene);
    assert_int_equal(frame->views->opaque.count, 3);
    assert_int_equal(frame->views->opaque.items[0].count, 20);
    assert_int_equal(frame->views->opaque.items[1].material->alpha, JN_ALPHA_CUTS);
    assert_int_equal(frame->views->opaque.items[2].material->maps[JN_COLOR_MAP].image->id,
                     jn_placeholder_image()->id);
    assert_int_equal(frame->views->transparent.count, 1);
    assert_int_equal(frame->views->transparent.items[0].count, 20);
    assert_contains(jn_take_error(scene).message, "absent.png: there is no such file");
    finish(scene);
    clear_shelf(&shelf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_flies_as_a_body_would_and_never_touches_the_hash),
        cmocka_unit_test(bursts_are_dropped_while_seeking_and_bounded_always),
        cmocka_unit_test(an_emitter_keeps_its_rate_however_frames_fall_and_sprites_are_sorted),
        cmocka_unit_test(lines_and_quality_are_for_present_alone),
        cmocka_unit_test(meshes_are_batched_by_their_images_and_sorted_if_those_have_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
