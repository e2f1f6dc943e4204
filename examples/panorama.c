// A sky from an HDR picture, which lights the scene and shows in its metal.
#include <jounce.h>

JN_STRUCT(Turntable, (jn_object, sun));

static void turntable_update(jn_scene *scene, jn_object self, Turntable *turntable) {
    jn_panorama sky = *jn_get(scene, self, jn_panorama);
    sky.yaw -= 1.5f * JN_DT * jn_axis(scene, "move_x");
    jn_set(scene, self, jn_panorama, &sky);
    jn_set_rotation(scene, turntable->sun, jn_quat_euler(sky.yaw + 2.72f, -0.25f, 0));
}

static void turntable_present(jn_scene *scene, jn_object self, const Turntable *turntable) {
    (void)self, (void)turntable;
    jn_draw_text(scene,
                 .text = jn_format(scene, "Turn the sky: %s", jn_action_label(scene, "move_x")),
                 .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Turntable, .update = turntable_update, .present = turntable_present);

static void setup(jn_scene *scene) {
    jn_object sky = jn_spawn(scene);
    jn_add(scene, sky, jn_panorama, .image = jn_load(scene, "sunset.hdr"));
    jn_object sun = jn_spawn(scene, .rotation = jn_quat_euler(2.72f, -0.25f, 0));
    jn_add(scene, sun, jn_light, .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0xffb070));
    jn_add(scene, sky, Turntable, .sun = sun);

    jn_add(scene, jn_spawn(scene, .position = {0, -0.2f, 0}), jn_mesh, .shape = JN_CYLINDER,
           .radius = 5.5f, .height = 0.4f, .color = JN_RGB(0xe8e4f0), .roughness = 0.9f);
    for (int i = 0; i < 4; i++) {
        jn_add(scene, jn_spawn(scene, .position = {2.2f * (float)i - 3.3f, 0.95f, 0}), jn_mesh,
               .shape = JN_SPHERE, .radius = 0.95f, .metallic = i < 3 ? 1 : 0,
               .roughness = 0.03f + 0.22f * (float)i);
    }
    jn_add(scene,
           jn_spawn(scene, .position = {0, 2.3f, 10.5f}, .rotation = jn_quat_euler(0, -0.08f, 0)),
           jn_camera);
    jn_wait_for_loads(scene);
}

JN_GAME(panorama, .setup = setup);
