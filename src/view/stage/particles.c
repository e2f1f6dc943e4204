/// The Particles component, and bursts.
///
/// A particle's place follows from its age on the scene's clock. So it needs no stepping, is the
/// same at any frame rate, and stands still during a pause.
#include "base/mix.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

#include <math.h>
#include <stdlib.h>

JN_DESCRIBE_BUILT_IN(jn_particles, "Particles", (float, rate), (float, radius), (jn_vec3, velocity),
                     (float, spread), (float, gravity_scale), (float, damping), (float, lifetime),
                     (float, size), (float, growth), (float, spin), (jn_color, color),
                     (jn_color, tint), (float, tint_amount), (float, opacity), (float, glow),
                     (float, softness), (jn_asset, image), (bool, additive));

typedef struct Emitter {
    jn_particles fields;
    float since; ///< When it last began to give off particles.
} Emitter;

typedef struct EmitterView {
    bool shown;
    float time; ///< Of the last frame, as are the next two.
    jn_vec3 position;
    uint32_t placements;
    float owed;
} EmitterView;

jn_burst_desc jn_burst_defaults(void) {
    return (jn_burst_desc){JN_BURST_DEFAULTS};
}

static jn_burst_desc look_of(const jn_particles *fields) {
    enum { SHARED_SIZE = sizeof(jn_particles) - offsetof(jn_particles, radius) };
    _Static_assert(SHARED_SIZE == sizeof(jn_burst_desc) - offsetof(jn_burst_desc, radius),
                   "both end with the same fields");
    jn_burst_desc look = {.defaults_ = 1};
    memcpy((char *)&look + offsetof(jn_burst_desc, radius),
           (const char *)fields + offsetof(jn_particles, radius), SHARED_SIZE);
    return look;
}

static bool check_look(jn_scene *scene, const jn_burst_desc *look) {
    return jn_check_range(scene, "radius", look->radius, 0, JN_MAX_SIZE) &&
           jn_check_vec3(scene, "velocity", look->velocity, JN_MAX_SPEED) &&
           jn_check_range(scene, "spread", look->spread, 0, JN_MAX_SPEED) &&
           jn_check_range(scene, "gravity_scale", look->gravity_scale, -1000, 1000) &&
           jn_check_range(scene, "damping", look->damping, 0, 1000) &&
           jn_check_range(scene, "lifetime", look->lifetime, 0.001f, 1000) &&
           jn_check_range(scene, "size", look->size, 0, JN_MAX_SIZE) &&
           jn_check_range(scene, "growth", look->growth, 0, 1000) &&
           jn_check_range(scene, "spin", look->spin, 0, 1000) &&
           jn_check_color(scene, "color", look->color) &&
           jn_check_color(scene, "tint", look->tint) &&
           jn_check_range(scene, "tint_amount", look->tint_amount, 0, 1) &&
           jn_check_range(scene, "opacity", look->opacity, 0, 1) &&
           jn_check_range(scene, "glow", look->glow, 0, 1000) &&
           jn_check_range(scene, "softness", look->softness, 0, 1) &&
           jn_check_asset(scene, "image", look->image, JN_IMAGE_ASSET);
}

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
    return (jn_render_sprite){
        .position = position_at(particle, age),
        .size = look->size * jn_lerp(1, look->growth, spent),
        .color = jn_color_lerp(look->color, look->tint, look->tint_amount * spent),
        .opacity = look->opacity * arrival * jn_min(3 * (1 - spent), 1),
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
        if (now - particle->birth >= particle->look.lifetime) continue;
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
    jn_world_stage *world = &scene->stage->world;
    jn_frame *frame = &scene->stage->frame;
    drop_dead(world, frame->time);
    if (world->particles.count == 0) return true;
    Sorted *sorted = jn_scratch(scene->stage, world->particles.count * sizeof *sorted);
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

// Giving off.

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

/// False if there is no room for it.
static bool emit(jn_scene *scene, const jn_burst_desc *look, float birth) {
    jn_world_stage *world = &scene->stage->world;
    if (world->particles.count == JN_MAX_PARTICLES) return false;
    jn_particle particle = {*look, jn_vec3_scale(scene->sim.gravity, look->gravity_scale), birth,
                            0};
    particle.look.position = jn_vec3_add(look->position, random_in_sphere(world, look->radius));
    particle.look.velocity = jn_vec3_add(look->velocity, random_in_sphere(world, look->spread));
    particle.look.lifetime *= random_between(world, 0.6f, 1);
    particle.look.size *= random_between(world, 0.7f, 1.3f);
    particle.look.spin *= random_between(world, -1, 1);
    if (look->spin > 0) particle.angle = random_between(world, -JN_PI, JN_PI);
    world->place_particles = place_particles;
    return JN_PUSH(&world->particles, particle);
}

void jn_burst_with(jn_scene *scene, const jn_burst_desc *desc) {
    jn_begin_call(scene, "jn_burst");
    if (!jn_check_defaults(scene, desc->defaults_, "jn_burst_defaults") ||
        !jn_check_vec3(scene, "position", desc->position, JN_MAX_COORDINATE) ||
        !jn_check_range(scene, "count", (float)desc->count, 0, JN_MAX_PARTICLES) ||
        !check_look(scene, desc)) {
        return;
    }
    bool presenting = scene->phase == JN_PHASE_PRESENT;
    if (!presenting && !scene->live) return;
    float now = presenting ? scene->stage->frame.time : jn_time(scene);
    jn_world_stage *world = &scene->stage->world;
    if (world->particles.count + (uint32_t)desc->count > JN_MAX_PARTICLES) drop_dead(world, now);
    for (int32_t i = 0; i < desc->count; i++) {
        if (!emit(scene, desc, now)) return;
    }
}

static void present(jn_scene *scene, jn_object self, const void *data) {
    const Emitter *emitter = data;
    const jn_object_data *object = jn_living(&scene->sim, self);
    EmitterView *view = jn_view(scene, EmitterView);
    if (!view) return;
    jn_transform transform = jn_blended_transform(scene, object);
    float now = scene->stage->frame.time;
    if (!view->shown || view->placements != object->placements) view->position = transform.position;

    // A first frame, or one after a gap, catches up with all that would still be in the air.
    float start = jn_max(view->shown ? view->time : emitter->since, now - emitter->fields.lifetime);
    view->owed += jn_max(now - start, 0) * emitter->fields.rate;
    int count = (int)jn_min(view->owed, JN_MAX_PARTICLES);
    view->owed -= floorf(view->owed);
    jn_burst_desc look = look_of(&emitter->fields);
    look.velocity = jn_quat_rotate(transform.rotation, look.velocity);
    for (int i = 1; i <= count; i++) {
        float part = (float)i / (float)count;
        look.position = jn_vec3_lerp(view->position, transform.position, part);
        if (!emit(scene, &look, jn_lerp(start, now, part))) break;
    }
    *view = (EmitterView){true, now, transform.position, object->placements, view->owed};
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_particles *fields = value;
    jn_burst_desc look = look_of(fields);
    return jn_check_range(scene, "rate", fields->rate, 0, 1e5f) && check_look(scene, &look);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)object;
    const jn_particles *old = before;
    if (!old || old->rate == 0) ((Emitter *)data)->since = jn_time(scene);
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .storage_size = sizeof(Emitter), .check = check, .changed = changed};
    desc->type = JN_TYPE(jn_particles);
    desc->built_in_ = &built_in;
    desc->present = present;
}
const jn_component jn_particles_component = {describe};
