/// The cube's body, the sensors that it sets off, and moving platforms.
#include "play/machines.h"

jn_object spawn_cube(jn_scene *scene, jn_vec3 ground) {
    jn_object cube = jn_spawn(scene, .name = "player");
    jn_add_collider(scene, cube, .size = {BODY_WIDTH, 1, BODY_WIDTH}, .layer = LAYER_CUBE,
                    .mask = LAYER_WORLD | LAYER_PROP | LAYER_TRIGGER);
    jn_add(scene, cube, jn_character, .step_height = STEP_HEIGHT, .push_force = PUSH_FORCE);
    set_cube_mass(scene, cube, BASE_MASS);
    put_cube_at(scene, cube, ground);
    return cube;
}

void set_cube_mass(jn_scene *scene, jn_object cube, int32_t mass) {
    // The cube is scaled about its base.
    float size = cube_size(mass);
    jn_vec3 position = jn_position(scene, cube);
    position.y += (size - jn_scale(scene, cube).y) / 2;
    jn_set_position(scene, cube, position);
    jn_set_scale(scene, cube, (jn_vec3){size, size, size});
    jn_set_mass(scene, cube, (float)mass);
}

void put_cube_at(jn_scene *scene, jn_object cube, jn_vec3 ground) {
    ground.y += jn_scale(scene, cube).y / 2 + SPAWN_HEIGHT;
    jn_teleport(scene, cube, ground);
    jn_set_velocity(scene, cube, (jn_vec3){0, 0, 0});
}

jn_vec3 feet_of(jn_scene *scene, jn_object cube) {
    jn_vec3 position = jn_position(scene, cube);
    position.y -= jn_scale(scene, cube).y / 2;
    return position;
}

bool cube_stands_on(jn_scene *scene, jn_object object) {
    const jn_character *character = jn_get(scene, director_of(scene)->cube, jn_character);
    return character->grounded && jn_same(character->ground, object);
}

float horizontal_distance(jn_vec3 a, jn_vec3 b) {
    return jn_vec3_length((jn_vec3){a.x - b.x, 0, a.z - b.z});
}

static void trigger_on_contact(jn_scene *scene, jn_object self, Trigger *trigger,
                               const jn_contact *contact) {
    (void)scene, (void)self;
    if (contact->sensor) trigger->touching = contact->began;
}
JN_COMPONENT(Trigger, .on_contact = trigger_on_contact, .needs = {&jn_rigid_body_component});

jn_collider sensor_sphere(float radius) {
    jn_collider sensor = jn_collider_defaults();
    sensor.shape = JN_SPHERE;
    sensor.radius = radius;
    return sensor;
}

void add_trigger(jn_scene *scene, jn_object object, Trigger trigger, jn_collider sensor) {
    sensor.sensor = true;
    sensor.layer = LAYER_TRIGGER;
    sensor.mask = LAYER_CUBE;
    jn_add_collider_with(scene, object, &sensor);
    jn_add_component(scene, object, &Trigger_component, &trigger);
}

JN_COMPONENT(Pad);
JN_COMPONENT(Fan);

static void shuttle_update(jn_scene *scene, jn_object self, Shuttle *shuttle) {
    // Easing twice makes the platform linger at each end, where the player gets on and off.
    float part = 0.5f - 0.5f * jn_cos(2 * JN_PI * jn_time(scene) / shuttle->every);
    part = jn_lerp(part, part * part * (3 - 2 * part), SHUTTLE_LINGER);
    jn_set_position(scene, self, jn_vec3_lerp(shuttle->from, shuttle->to, part));
}
JN_COMPONENT(Shuttle, .update = shuttle_update);
