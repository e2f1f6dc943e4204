// A height field that changes in play: Space drops a heavy ball, which dents the ground it hits.
#include <jounce.h>

enum { SIDE = 41, COUNT = SIDE * SIDE };
static const float spacing = 0.4f;

JN_STRUCT(Ground, (jn_geometry, geometry), (jn_buffer, heights));

static jn_vec3 point_at(int index) {
    int row = index / SIDE - SIDE / 2;
    int column = index % SIDE - SIDE / 2;
    return (jn_vec3){(float)column * spacing, 0, (float)row * spacing};
}

static void reshape(jn_scene *scene, const Ground *ground) {
    const float *heights = jn_buffer_items(scene, ground->heights, float);
    jn_color colors[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float high = jn_clamp(heights[i] / 2 + 0.4f, 0, 1);
        colors[i] = (jn_color){0.75f - 0.4f * high, 0.5f + 0.3f * high, 0.3f};
    }
    jn_set_geometry(scene, ground->geometry, .heights = heights, .columns = SIDE, .rows = SIDE,
                    .spacing = spacing, .colors = colors);
}

static void ground_on_contact(jn_scene *scene, jn_object self, Ground *ground,
                              const jn_contact *contact) {
    (void)self;
    if (contact->impulse < 60) return;
    float *heights = jn_buffer_items(scene, ground->heights, float);
    for (int i = 0; i < COUNT; i++) {
        jn_vec3 away = jn_vec3_sub(point_at(i), (jn_vec3){contact->point.x, 0, contact->point.z});
        heights[i] -= contact->impulse / 200 * jn_max(1 - jn_vec3_dot(away, away) / 3, 0);
    }
    reshape(scene, ground);
}

static void ground_update(jn_scene *scene, jn_object self, Ground *ground) {
    (void)self;
    (void)ground;
    if (jn_tick(scene) != 1 && !jn_pressed(scene, "jump")) return;
    float x = jn_random_range(scene, -4, 4);
    float z = jn_random_range(scene, -4, 4);
    jn_object ball = jn_spawn(scene, .position = {x, 7, z});
    jn_add_sphere(scene, ball, .dynamic = true, .mass = 10, .color = JN_RGB(0xff5a4f));
}

static void ground_present(jn_scene *scene, jn_object self, const Ground *ground) {
    (void)self;
    (void)ground;
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Drop a ball: %s", jn_action_label(scene, "jump"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Ground, .on_contact = ground_on_contact, .update = ground_update,
             .present = ground_present);

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "jump", "Drop");
    Ground ground = {.heights = jn_create_buffer(scene, float)};
    jn_resize_buffer(scene, ground.heights, COUNT);
    float *heights = jn_buffer_items(scene, ground.heights, float);
    for (int i = 0; i < COUNT; i++) {
        jn_vec3 at = point_at(i);
        heights[i] = jn_vec3_dot(at, at) / 70 + jn_sin(at.x) * jn_cos(0.8f * at.z) / 3;
    }
    ground.geometry = jn_create_geometry(scene, .heights = heights, .columns = SIDE, .rows = SIDE,
                                         .spacing = spacing);
    reshape(scene, &ground);

    jn_object object = jn_spawn(scene, .name = "ground");
    jn_add_solid(scene, object, .shape = JN_TRIANGLES, .geometry = ground.geometry,
                 .color = {1, 1, 1});
    jn_add(scene, object, Ground, ground.geometry, ground.heights);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = object, .distance = 22, .pitch = -0.7f,
           .blockers = 0);
}

JN_GAME(terrain, .setup = setup);
