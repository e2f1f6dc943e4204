/// A game with views and effects, as written for 0.2. Never edit this to make a change pass.
#include <jounce/test.h>

#include <cmocka.h>

JN_STRUCT(Kart, (jn_object, camera));

static void kart_update(jn_scene *scene, jn_object self, Kart *kart) {
    (void)kart;
    jn_leave_trail(scene, self, .width = 0.3f, .flat = true);
    jn_leave_decal(scene, .position = jn_position(scene, self), .object = self);
    jn_trail_desc trail = jn_trail_defaults();
    jn_leave_trail_with(scene, self, &trail);
    jn_decal_desc decal = jn_decal_defaults();
    jn_leave_decal_with(scene, &decal);
}

static void kart_present(jn_scene *scene, jn_object self, const Kart *kart) {
    jn_projection tag = jn_project(scene, .point = {0, 0, -5}, .camera = kart->camera);
    jn_transform pose = jn_camera_pose(scene, kart->camera);
    const char *text = jn_format(scene, "%d at %.0f, %.0f m, from %.0f", tag.in_view && !tag.hidden,
                                 tag.position.x, tag.depth, pose.position.z);
    jn_draw_world_text(scene, .text = text, .facing = JN_FACE_UPRIGHT);
    jn_draw_sprite(scene, .facing = JN_FACE_FIXED, .columns = 4, .cell = 9);
    jn_draw_outline(scene, self, .on_top = true);

    jn_project_desc point = jn_project_defaults();
    jn_project_with(scene, &point);
    jn_world_text_desc words = jn_world_text_defaults();
    jn_draw_world_text_with(scene, &words);
    jn_sprite_desc sprite = jn_sprite_defaults();
    jn_draw_sprite_with(scene, &sprite);
    jn_outline_desc outline = jn_outline_defaults();
    jn_draw_outline_with(scene, self, &outline);
}
JN_COMPONENT(Kart, .update = kart_update, .present = kart_present);

static const jn_game game = {.name = "karts", .scenes = JN_SCENES({.name = "empty"})};

static void the_right_half_shows_its_own_layer(void **state) {
    (void)state;
    jn_scene *scene = jn_test_start(&game);
    jn_object camera = jn_spawn(scene, .position = {0, 0, 2});
    jn_add(scene, camera, jn_camera, .view_layers = 2);
    jn_add(scene, camera, jn_viewport, .from = {0.5f, 0});
    jn_add(scene, camera, jn_look, .exposure = 1, .vignette = 0.5f);
    jn_add(scene, camera, jn_panorama, .light_boost = 1);
    jn_add(scene, camera, jn_light, .kind = JN_SPOT_LIGHT, .casts_shadow = true);
    jn_object kart = jn_spawn(scene, .position = {0, 0, -8});
    jn_add_box(scene, kart, .view_layers = 2, .texture = jn_render_texture(scene, "map", 64, 64));
    jn_add(scene, kart, Kart, .camera = camera);
    jn_object unseen = jn_spawn(scene, .position = {0, 2, -8});
    jn_add(scene, unseen, jn_mesh, .vertex_reach = 2);

    jn_test_advance(scene, 0.1f);
    jn_test_draw(scene);
    assert_true(jn_test_drew_object(scene, kart));
    assert_false(jn_test_drew_object(scene, unseen));
    assert_true(jn_test_drew_text(scene, "1 at 320, 7 m, from 2"));
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_right_half_shows_its_own_layer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
