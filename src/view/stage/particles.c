/// Emits and draws particles.
///
/// A particle's place follows from its age on the scene's clock. So it needs no stepping, is the
/// same at any frame rate, and stands still during a pause.
#include "sim/effects/particles.h"
#include "base/mix.h"
#include "view/stage/stage.h"

#include <math.h>
#include <stdlib.h>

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

static jn_render_sprite sprite_of(const jn_particle *particle, float age) {
    const jn_burst_desc *look = &particle->look;
    float spent = age / look->lifetime;
    // A puff swells into view; a crisp dot is there at once.
    float arrival = jn_min(spent * 10 + 1 - look->softness, 1);
    float cancelled = jn_clamp((age - particle->cancelled_age) / cancel_fade_seconds, 0, 1);
    return (jn_render_sprite){
        .position = position_at(particle, age),
        .size = look->size * jn_lerp(1, look->growth, spent),
        .color = jn_color_lerp(look->color, look->tint, look->tint_amount * spent),
        .opacity = look->opacity * arrival * jn_min(3 * (1 - spent), 1) * (1 - cancelled),
        .angle = particle->angle + look->spin * age,
        .glow = look->glow,
        .softness = look->softness,
        .additive = look->additive ? 1.0f : 0.0f,
    };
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

typedef struct Sorted {
    float depth;
    uint32_t index;
    jn_render_sprite sprite;
} Sorted;

static int compare_depths(const void *first, const void *second) {
    const Sorted *a = first;
    const Sorted *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static bool add_sprite(jn_world_stage *world, const jn_image *image, jn_render_sprite sprite) {
    uint32_t runs = world->sprite_runs.count;
    bool goes_on = runs > 0 && world->sprite_runs.items[runs - 1].image == image;
    if (!goes_on && !JN_PUSH(&world->sprite_runs, (jn_render_sprite_run){image, 0})) return false;
    world->sprite_runs.items[world->sprite_runs.count - 1].count++;
    return JN_PUSH(&world->sprites, sprite);
}

static bool place_particles(jn_scene *scene) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_frame *frame = &jn_stage_of(scene)->frame;
    drop_dead(world, frame->time);
    if (world->particles.count == 0) return true;
    Sorted *sorted = jn_scratch(jn_stage_of(scene), world->particles.count * sizeof *sorted);
    if (!sorted) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->particles.count; i++) {
        const jn_particle *particle = &world->particles.items[i];
        jn_render_sprite sprite = sprite_of(particle, jn_max(frame->time - particle->birth, 0));
        jn_visibility visibility = jn_visibility_of(world, sprite.position, sprite.size, false);
        if (visibility.seen) sorted[count++] = (Sorted){visibility.depth, i, sprite};
    }
    qsort(sorted, count, sizeof *sorted, compare_depths);
    for (uint32_t i = 0; i < count; i++) {
        jn_asset asset = world->particles.items[sorted[i].index].look.image;
        const jn_image *image = jn_image_of(&scene->sim, asset);
        if ((image || !asset.id) && !add_sprite(world, image, sorted[i].sprite)) return false;
    }
    frame->sprites = world->sprites.items;
    frame->sprite_count = world->sprites.count;
    frame->sprite_runs = world->sprite_runs.items;
    frame->sprite_run_count = world->sprite_runs.count;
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
    world->place_particles = place_particles;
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
