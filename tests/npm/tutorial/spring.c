#include <jounce.h>

JN_STRUCT(Spring, (float, kick), (int32_t, launches));

static void spring_on_contact(jn_scene *scene, jn_object self, Spring *spring,
                              const jn_contact *contact) {
    if (!contact->began) return;
    jn_apply_impulse(scene, contact->other, (jn_vec3){0, spring->kick, 0});
    jn_burst(scene, .position = jn_position(scene, self), .velocity = {0, 4, 0});
    jn_play_sound(scene, .sound = jn_tone(scene, .frequency = 220, .sweep = 2));
    spring->launches++;
}
JN_COMPONENT(Spring, .on_contact = spring_on_contact);

void spawn_spring(jn_scene *scene, jn_vec3 position) {
    jn_object pad = jn_spawn(scene, .name = "spring", .position = position);
    jn_add_cylinder(scene, pad, .height = 0.2f, .sensor = true, .color = JN_RGB(0x4a8dff));
    jn_add(scene, pad, Spring, .kick = 8);
}
