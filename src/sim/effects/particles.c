/// What a game asks of particles: bursts, and the Particles component.
#include "sim/effects/particles.h"

#include "sim/world/check.h"
#include "sim/world/pools.h"

JN_DESCRIBE_BUILT_IN(jn_particles, "Particles", (float, rate), (float, radius), (jn_vec3, velocity),
                     (float, spread), (float, gravity_scale), (float, damping), (float, lifetime),
                     (float, size), (float, growth), (float, spin), (jn_color, color),
                     (jn_color, tint), (float, tint_amount), (float, opacity), (float, glow),
                     (float, softness), (jn_asset, image), (bool, additive), (int32_t, columns),
                     (int32_t, rows), (uint32_t, view_layers));

jn_burst_desc jn_burst_defaults(void) {
    return (jn_burst_desc){JN_BURST_DEFAULTS};
}

jn_burst_desc jn_particle_look(const jn_particles *fields) {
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
           jn_check_asset(scene, "image", look->image, JN_IMAGE_ASSET) &&
           jn_check_range(scene, "columns", (float)look->columns, 0, JN_MAX_SHEET_SIDE) &&
           jn_check_range(scene, "rows", (float)look->rows, 0, JN_MAX_SHEET_SIDE);
}

void jn_burst_with(jn_scene *scene, const jn_burst_desc *desc) {
    jn_begin_call(scene, "jn_burst");
    if (!jn_check_defaults(scene, desc->defaults_, "jn_burst_defaults") ||
        !jn_check_vec3(scene, "position", desc->position, JN_MAX_COORDINATE) ||
        !jn_check_range(scene, "count", (float)desc->count, 0, JN_MAX_PARTICLES) ||
        !check_look(scene, desc)) {
        return;
    }
    jn_burst_request request = {*desc, scene->sim.gravity, jn_time(scene), scene->sim.switches};
    jn_log_effect(scene, &jn_burst_effect, NULL, &request, sizeof request);
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_particles *fields = value;
    jn_burst_desc look = jn_particle_look(fields);
    return jn_check_range(scene, "rate", fields->rate, 0, 1e5f) && check_look(scene, &look);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)object;
    const jn_particles *old = before;
    if (!old || old->rate == 0) ((jn_emitter *)data)->since = jn_time(scene);
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(jn_emitter),
        .looks = "*",
        .check = check,
        .changed = changed,
        .presenter = &jn_particles_presenter,
    };
    desc->type = JN_TYPE(jn_particles);
    desc->built_in_ = &built_in;
}

const jn_component jn_particles_component = {describe};
