// Meshes that at most move are kept ready to draw. Whatever happens, frames must not show it.
#include "support.h"

#include "base/mix.h"
#include "view/present.h"

enum { OBJECTS = 300 };

JN_STRUCT(Painter, (jn_object, styled));

static void painter_present(jn_scene *scene, jn_object self, const Painter *painter) {
    (void)self;
    if (jn_alive(scene, painter->styled)) jn_restyle(scene, painter->styled, .offset = {0, 1, 0});
}
JN_COMPONENT(Painter, .present = painter_present);

/// The instances, as a renderer has them that reads only each frame's changes.
typedef struct Copy {
    jn_render_instance instances[4 * OBJECTS];
    uint32_t spared;
} Copy;

static uint64_t digest_of_frame(jn_scene *scene, float blend, Copy *copy) {
    const jn_frame *frame =
        jn_present(scene, &(jn_frame_request){.width = 160, .height = 90, .blend = blend});
    const size_t size = sizeof *frame->instances;
    assert_true(frame->instance_count <= JN_LENGTH(copy->instances));
    copy->spared += frame->instance_count;
    for (uint32_t i = 0; i < frame->change_count; i++) {
        jn_render_range change = frame->changes[i];
        memcpy(copy->instances + change.first, frame->instances + change.first,
               change.count * size);
        copy->spared -= change.count;
    }
    return jn_mix_bytes(frame->views->opaque.count * 1000 + frame->views->cascades->casters.count,
                        copy->instances, frame->instance_count * size);
}

/// In a `crowd` they look alike, and are all in view.
static void meddle(jn_scene *scene, jn_object *objects, uint64_t *dice, bool crowd) {
    jn_object *chosen = &objects[jn_next_random(dice) % OBJECTS];
    jn_object other = objects[jn_next_random(dice) % OBJECTS];
    jn_vec3 place = {0};
    place.x = (crowd ? 4.0f : 400.0f) * (jn_next_fraction(dice) - 0.5f);
    place.z = (crowd ? -3.0f : -20.0f) * jn_next_fraction(dice);
    uint32_t kind = jn_alive(scene, *chosen) ? jn_next_random(dice) % 11 : 0;
    if (kind == 0) *chosen = jn_spawn(scene, .position = place);
    if (kind <= 1 && !jn_has(scene, *chosen, jn_mesh))
        jn_add(scene, *chosen, jn_mesh, .unlit = place.z < -15);
    if (kind == 2) jn_set_position(scene, *chosen, place);
    if (kind == 3) jn_teleport(scene, *chosen, place);
    if (kind == 4) jn_set_rotation(scene, *chosen, jn_quat_euler(place.z, 0, 0));
    if (kind == 5) jn_set_color(scene, *chosen, (jn_color){jn_next_fraction(dice), 0, 0});
    if (kind == 6) jn_destroy(scene, *chosen);
    if (kind == 7) jn_remove(scene, *chosen, jn_mesh);
    if (kind == 8) jn_set_parent(scene, *chosen, other);
    if (kind == 9)
        jn_get(scene, jn_find_with(scene, Painter), Painter)->styled =
            jn_parent(scene, *chosen).id ? jn_parent(scene, *chosen) : *chosen;
    if (kind == 10) jn_set_scale(scene, *chosen, (jn_vec3){1, 1 + jn_next_fraction(dice) / 8, 1});
    jn_take_error(scene);
}

static void compare_kept_with_fresh(bool crowd) {
    jn_scene *scenes[2] = {start_fake(&empty_game), start_fake(&empty_game)};
    jn_object objects[2][OBJECTS] = {0};
    uint64_t dice[2] = {7, 7};
    Copy copies[2] = {0};
    uint32_t kept = 0;
    for (int i = 0; i < 2; i++)
        jn_add(scenes[i], jn_spawn(scenes[i]), Painter);
    for (int round = 0; round < 4000; round++) {
        for (int i = 0; i < 2; i++) {
            if (round < 500 || round % 3 == 0) meddle(scenes[i], objects[i], &dice[i], crowd);
            if (round % 2) run_ticks(scenes[i], 1);
        }
        jn_mark_all_dirty(&jn_stage_of(scenes[1])->world);
        float blend = round % 2 ? 0.25f : 0.75f;
        assert_int_equal(digest_of_frame(scenes[0], blend, &copies[0]),
                         digest_of_frame(scenes[1], blend, &copies[1]));
        const jn_world_stage *world = &jn_stage_of(scenes[0])->world;
        for (uint32_t i = 0; i < world->regions.count; i++)
            kept += world->regions.items[i].state == JN_REGION_CACHED &&
                    (world->regions.items[i].alike || !crowd);
    }
    assert_true(kept > 4000);
    assert_true(copies[0].spared > 10000 || !crowd);
    assert_int_equal(copies[1].spared, 0);
    finish(scenes[0]);
    finish(scenes[1]);
}

TEST(scattered_meshes_match_ones_made_afresh) {
    compare_kept_with_fresh(false);
}

TEST(so_does_a_crowd) {
    compare_kept_with_fresh(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_meshes_match_ones_made_afresh),
        cmocka_unit_test(so_does_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
