/// Emits and places particles.
///
/// A particle's place follows from its age on the scene's clock. So it needs no stepping, is the
/// same at any frame rate, and stands still during a pause.
#include "sim/effects/particles.h"
#include "base/mix.h"
#include "view/stage/stage.h"

#include <math.h>

typedef struct EmitterView {
    bool shown;
    float time; ///< This and the next two are from the last frame.
    jn_vec3 position;
    uint32_t placements;
    float owed;
} EmitterView;

static const float cancel_fade_seconds = 0.1f;

// Drawing.

static jn_vec3 position_at(const jn_particle *particle, float age) {
    float damping = particle->look.damping;
    bool damped = damping * age > 0.01f;
    float coasted = damped ? (1 - jn_exp(-damping * age)) / damping : age;
    float fallen = damped ? (age - coasted) / damping : age * age / 2;
    jn_vec3 position = jn_vec3_along(particle->look.position, particle->look.velocity, coasted);
    return jn_vec3_along(position, particle->acceleration, fallen);
}

static jn_billboard billboard_of(const jn_particle *particle, const jn_image *image, float age) {
    const jn_burst_desc *look = &particle->look;
    float spent = age / look->lifetime;
    // A puff swells into view; a crisp dot is there at once.
    float arrival = jn_min(spent * 10 + 1 - look->softness, 1);
    float cancelled = jn_clamp((age - particle->cancelled_age) / cancel_fade_seconds, 0, 1);
    float opacity = look->opacity * arrival * jn_min(3 * (1 - spent), 1) * (1 - cancelled);
    float half = look->size * jn_lerp(1, look->growth, spent) / 2;
    float angle = particle->angle + look->spin * age;
    jn_vec3 right = {half, 0, 0};
    if (angle != 0) right = (jn_vec3){half * jn_cos(angle), half * jn_sin(angle), 0};
    jn_render_sprite sprite = {
        .opacity = opacity,
        .bottom_opacity = opacity,
        .up = {-right.y, right.x, 0},
        .top_right = right,
        .bottom_right = right,
        .color = jn_color_lerp(look->color, look->tint, look->tint_amount * spent),
        .glow = look->glow,
        .softness = look->softness,
        .additive = look->additive ? 1.0f : 0.0f,
        .fade_depth = half * (image ? 1 : look->softness),
    };
    float cells = jn_max((float)look->columns, 1) * jn_max((float)look->rows, 1);
    jn_show_cell(&sprite, look->columns, look->rows, (int32_t)(spent * cells));
    return (jn_billboard){sprite, position_at(particle, age), JN_FACE_CAMERA, look->view_layers,
                          .paint.image = image};
}

static void drop_dead(jn_world_stage *world, float now) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->particles.count; i++) {
        const jn_particle *particle = &world->particles.items[i];
        float longest =
            jn_min(particle->look.lifetime, particle->cancelled_age + cancel_fade_seconds);
        if (now - particle->birth >= longest) continue;
        if (kept < i) world->particles.items[kept] = *particle;
        kept++;
    }
    world->particles.count = kept;
}

static bool place_particles(jn_scene *scene) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    float now = jn_stage_of(scene)->frame.time;
    drop_dead(world, now);
    for (uint32_t i = 0; i < world->particles.count; i++) {
        const jn_particle *particle = &world->particles.items[i];
        const jn_image *image = jn_image_of(&scene->sim, particle->look.image);
        if (particle->look.image.id && !image) continue;
        jn_billboard billboard = billboard_of(particle, image, jn_max(now - particle->birth, 0));
        if (!jn_add_billboard(scene, &billboard)) return false;
    }
    return true;
}

// Emitting.

static float random_between(jn_world_stage *world, float low, float high) {
    uint64_t bits = jn_scramble(++world->particle_random * 0x9e3779b97f4a7c15U);
    return jn_lerp(low, high, (float)(bits >> 40) / (float)(1 << 24));
}

static jn_vec3 random_in_sphere(jn_world_stage *world, float radius) {
    jn_vec3 point;
    do {
        point.x = random_between(world, -1, 1);
        point.y = random_between(world, -1, 1);
        point.z = random_between(world, -1, 1);
    } while (jn_vec3_dot(point, point) > 1);
    return jn_vec3_scale(point, radius);
}

/// False if there is no room for another particle.
static bool emit(jn_scene *scene, const jn_burst_desc *look, jn_vec3 gravity, float birth,
                 uint64_t key) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    if (world->particles.count == JN_MAX_PARTICLES) return false;
    jn_particle particle = {.look = *look,
                            .acceleration = jn_vec3_scale(gravity, look->gravity_scale),
                            .birth = birth,
                            .cancelled_age = INFINITY,
                            .key = key};
    particle.look.position = jn_vec3_add(look->position, random_in_sphere(world, look->radius));
    particle.look.velocity = jn_vec3_add(look->velocity, random_in_sphere(world, look->spread));
    particle.look.lifetime *= random_between(world, 0.6f, 1);
    particle.look.size *= random_between(world, 0.7f, 1.3f);
    particle.look.spin *= random_between(world, -1, 1);
    if (look->spin > 0) particle.angle = random_between(world, -JN_PI, JN_PI);
    world->steps.particles = place_particles;
    return JN_PUSH(&world->particles, particle);
}

static void burst(jn_scene *scene, const jn_effect *effect, const void *data) {
    const jn_burst_request *request = data;
    if (request->switches != scene->sim.switches) return;
    jn_stage *stage = jn_stage_of(scene);
    float birth = scene->phase == JN_PHASE_PRESENT ? stage->frame.time : request->time;
    if (stage->world.particles.count + (uint32_t)request->desc.count > JN_MAX_PARTICLES)
        drop_dead(&stage->world, birth);
    for (int32_t i = 0; i < request->desc.count; i++) {
        if (!emit(scene, &request->desc, request->gravity, birth, effect->key)) return;
    }
}

static void cancel_burst(jn_scene *scene, uint64_t key) {
    jn_stage *stage = jn_stage_of(scene);
    for (uint32_t i = 0; i < stage->world.particles.count; i++) {
        jn_particle *particle = &stage->world.particles.items[i];
        if (particle->key == key) particle->cancelled_age = stage->frame.time - particle->birth;
    }
}

const jn_performer jn_burst_effect = {.call = "jn_burst", .perform = burst, .cancel = cancel_burst};

static void present(jn_scene *scene, jn_object self, const void *data) {
    const jn_emitter *emitter = data;
    const jn_object_data *object = jn_living(&scene->sim, self);
    EmitterView *view = jn_view(scene, EmitterView);
    if (!view) return;
    jn_transform transform = jn_blended_transform(scene, object);
    float now = jn_stage_of(scene)->frame.time;
    if (!view->shown || view->placements != object->placements) view->position = transform.position;

    // A first frame, or one after a gap, catches up with all that would still be in the air.
    float start = jn_max(view->shown ? view->time : emitter->since, now - emitter->fields.lifetime);
    view->owed += jn_max(now - start, 0) * emitter->fields.rate;
    int count = (int)jn_min(view->owed, JN_MAX_PARTICLES);
    view->owed -= floorf(view->owed);
    jn_burst_desc look = jn_particle_look(&emitter->fields);
    look.velocity = jn_quat_rotate(transform.rotation, look.velocity);
    for (int i = 1; i <= count; i++) {
        float part = (float)i / (float)count;
        look.position = jn_vec3_lerp(view->position, transform.position, part);
        if (!emit(scene, &look, scene->sim.gravity, jn_lerp(start, now, part), 0)) break;
    }
    *view = (EmitterView){true, now, transform.position, object->placements, view->owed};
}

const jn_presenter jn_particles_presenter = {.present = present};
