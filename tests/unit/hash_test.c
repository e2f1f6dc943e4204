/// What the hash holds, and what it leaves out.
#include "support.h"

#include "sim/state/dump.h"
#include "sim/world/pools.h"

#include <stdio.h>

JN_STRUCT(First, (int, unused));
JN_COMPONENT(First);
JN_STRUCT(Second, (jn_asset, asset));
JN_COMPONENT(Second);

typedef void Builder(jn_scene *scene, bool variant);

static bool hash_alike(Builder *build) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        jn_scene *scene = start_real(&empty_game);
        build(scene, i == 1);
        hashes[i] = jn_hash(scene);
        finish(scene);
    }
    return hashes[0] == hashes[1];
}

static void order_types(jn_scene *scene, bool variant) {
    jn_object object = jn_spawn(scene);
    if (variant) jn_add(scene, object, Second);
    jn_add(scene, object, First);
    if (!variant) jn_add(scene, object, Second);
    run_ticks(scene, 1);
}

static void order_components(jn_scene *scene, bool variant) {
    jn_object objects[2];
    for (int i = 0; i < 2; i++)
        objects[i] = jn_spawn(scene);
    jn_add(scene, objects[variant], First);
    jn_add(scene, objects[!variant], First);
    run_ticks(scene, 1);
}

static void order_children(jn_scene *scene, bool variant) {
    jn_object objects[3];
    for (int i = 0; i < 3; i++)
        objects[i] = jn_spawn(scene);
    jn_set_parent(scene, objects[variant], objects[2]);
    jn_set_parent(scene, objects[!variant], objects[2]);
}

static void guide_a_platform(jn_scene *scene, bool variant) {
    jn_object platform = jn_spawn(scene, .position = {variant ? 1 : -1, 0, 0});
    jn_add_box(scene, platform, .kinematic = true);
    run_ticks(scene, 1);
    jn_set_position(scene, platform, (jn_vec3){0, 0, 0});
}

static void wake_a_crate(jn_scene *scene, bool variant) {
    add_floor(scene, 10);
    jn_object crate = jn_spawn(scene, .position = {0, 0.5f, 0});
    jn_add_box(scene, crate, .dynamic = true);
    run_ticks(scene, 20);
    if (variant) jn_set_collider(scene, crate, 0, jn_get_collider(scene, crate, 0));
}

static void ask_for_a_switch(jn_scene *scene, bool variant) {
    jn_switch_scene(scene, variant ? "one" : "two", 1);
}

static void make_a_buffer(jn_scene *scene, bool variant) {
    jn_create_buffer_of(scene, variant ? JN_TYPE(int32_t) : JN_TYPE(float));
}

static void hold_a_model(jn_scene *scene, bool variant) {
    jn_add(scene, jn_spawn(scene), Second,
           .asset = jn_load(scene, variant ? "fox.glb" : "wolf.glb"));
}

static void shape_a_geometry(jn_scene *scene, bool variant) {
    const jn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, variant ? 1 : 2, 0}};
    jn_create_geometry(scene, .positions = corners, .vertex_count = 3);
}

TEST(it_holds_what_later_ticks_depend_on) {
    assert_false(hash_alike(order_types));
    assert_false(hash_alike(order_components));
    assert_false(hash_alike(order_children));
    assert_false(hash_alike(guide_a_platform));
    assert_false(hash_alike(wake_a_crate));
    assert_false(hash_alike(ask_for_a_switch));
    assert_false(hash_alike(make_a_buffer));
    assert_false(hash_alike(hold_a_model));
    assert_false(hash_alike(shape_a_geometry));
}

static void move_a_model(jn_scene *scene, bool variant) {
    jn_asset fox = jn_load(scene, variant ? "fox.glb" : "animals/fox.glb");
    jn_add(scene, jn_spawn(scene), jn_model, .asset = fox);
}

static void hold_a_sound(jn_scene *scene, bool variant) {
    jn_add(scene, jn_spawn(scene), Second,
           .asset = jn_tone(scene, .frequency = variant ? 220 : 440));
}

static void paint_a_geometry(jn_scene *scene, bool variant) {
    const jn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const jn_color colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    jn_create_geometry(scene, .positions = corners, .vertex_count = 3,
                       .colors = variant ? colors : NULL);
}

static void load_a_picture(jn_scene *scene, bool variant) {
    if (variant) jn_load(scene, "unused.png");
}

TEST(it_leaves_out_looks_and_where_files_lie) {
    assert_true(hash_alike(move_a_model));
    assert_true(hash_alike(hold_a_sound));
    assert_true(hash_alike(paint_a_geometry));
    assert_true(hash_alike(load_a_picture));
}

/// Flips a bit of each public field in turn, and lists the fields that the hash notices.
static const char *hashed_fields(jn_scene *scene, jn_object object, const jn_component *component) {
    static char names[512];
    jn_component_desc desc = {0};
    component->describe(&desc);
    unsigned char *data = jn_get_component(scene, object, component);
    uint64_t hash = jn_hash(scene);
    size_t used = 0;
    names[0] = 0;
    for (const jn_field *field = desc.type->fields; field < desc.type->fields + desc.type->count;
         field++) {
        data[field->offset] ^= 1;
        if (jn_hash(scene) != hash)
            used += (size_t)snprintf(names + used, sizeof names - used, " %s", field->name);
        data[field->offset] ^= 1;
    }
    return names;
}

TEST(each_built_in_field_is_on_its_side) {
    jn_scene *scene = start_real(&empty_game);
    jn_object object = jn_spawn(scene);
    jn_add(scene, object, jn_mesh);
    jn_add(scene, object, jn_light);
    jn_add(scene, object, jn_sky);
    jn_add(scene, object, jn_particles);
    jn_add(scene, object, jn_sound);
    jn_add(scene, object, jn_camera);
    jn_add(scene, object, jn_model, .asset = jn_load(scene, "fox.glb"));
    jn_add(scene, object, jn_animator);
    jn_add(scene, object, jn_rigid_body);
    assert_string_equal(hashed_fields(scene, object, &jn_mesh_component), "");
    assert_string_equal(hashed_fields(scene, object, &jn_light_component), "");
    assert_string_equal(hashed_fields(scene, object, &jn_sky_component), "");
    assert_string_equal(hashed_fields(scene, object, &jn_particles_component), "");
    assert_string_equal(hashed_fields(scene, object, &jn_sound_component), "");
    assert_string_equal(hashed_fields(scene, object, &jn_camera_component),
                        " priority target yaw pitch");
    assert_string_equal(hashed_fields(scene, object, &jn_model_component), " asset");
    assert_string_equal(hashed_fields(scene, object, &jn_animator_component),
                        " clip time speed loop duration finished");
    assert_contains(hashed_fields(scene, object, &jn_rigid_body_component),
                    " motion mass velocity angular_velocity gravity_scale damping");

    // Looks are still there for dumps and expectations.
    jn_string fields = {0};
    jn_append_fields(&fields, scene);
    assert_contains(jn_string_text(&fields), "\tParticles.color.r\t1\n");
    jn_string_free(&fields);
    finish(scene);
}

JN_STRUCT(Packed, (uint8_t, kind), (uint8_t, light), (int16_t, height));
JN_STRUCT(Padded, (bool, on), (double, weight), (Packed, cells, 3), (jn_vec2, at),
          (jn_object, owner), (char, name, 4));

/// Whether the byte is part of a value, and is not padding, a handle's slot, or after a string's
/// end.
static bool counts(const jn_type *type, size_t offset) {
    if (type->kind == JN_KIND_OBJECT) return offset < sizeof(uint32_t);
    for (uint32_t i = 0; type->fields && i < type->count; i++) {
        const jn_field *field = &type->fields[i];
        size_t within = offset - field->offset;
        if (offset < field->offset ||
            within >= (size_t)field->type->size * (field->count ? field->count : 1))
            continue;
        return field->type->kind == JN_KIND_CHAR ? within == 0
                                                 : counts(field->type, within % field->type->size);
    }
    return !type->fields;
}

TEST(every_value_in_a_buffer_counts_and_no_padding_does) {
    const jn_type *const types[] = {JN_TYPE(uint8_t), JN_TYPE(float), JN_TYPE(Packed),
                                    JN_TYPE(Padded)};
    jn_scene *scene = start_fake(&empty_game);
    for (size_t i = 0; i < JN_LENGTH(types); i++) {
        enum { COUNT = 11 };
        jn_buffer buffer = jn_create_buffer_of(scene, types[i]);
        jn_resize_buffer(scene, buffer, COUNT);
        unsigned char *bytes = jn_buffer_data(scene, buffer, types[i]);
        uint64_t hash = jn_hash(scene);
        for (size_t at = 0; at < (size_t)COUNT * types[i]->size; at++) {
            bytes[at] = 1;
            if ((jn_hash(scene) != hash) != counts(types[i], at % types[i]->size))
                fail_msg("byte %zu of a buffer of %s", at, types[i]->name);
            bytes[at] = 0;
        }
    }
    finish(scene);
}

TEST(the_sign_of_a_zero_in_a_buffer_does_not_count) {
    jn_scene *scene = start_fake(&empty_game);
    jn_buffer buffer = jn_create_buffer(scene, jn_vec3);
    jn_resize_buffer(scene, buffer, 3);
    uint64_t hash = jn_hash(scene);
    jn_buffer_items(scene, buffer, jn_vec3)[1].y = -0.0f;
    assert_int_equal(jn_hash(scene), hash);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_what_later_ticks_depend_on),
        cmocka_unit_test(it_leaves_out_looks_and_where_files_lie),
        cmocka_unit_test(each_built_in_field_is_on_its_side),
        cmocka_unit_test(every_value_in_a_buffer_counts_and_no_padding_does),
        cmocka_unit_test(the_sign_of_a_zero_in_a_buffer_does_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
