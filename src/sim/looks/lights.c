/// The Light and Sky components.
#include "sim/world/check.h"
#include "sim/world/pools.h"

JN_DESCRIBE_ENUM_(jn_light_kind, JN_DIRECTIONAL_LIGHT, JN_POINT_LIGHT, JN_SPOT_LIGHT,
                  JN_AMBIENT_LIGHT);
JN_DESCRIBE_BUILT_IN(jn_light, "Light", (jn_light_kind, kind), (jn_color, color),
                     (float, intensity), (float, range), (float, angle), (float, softness),
                     (bool, casts_shadow));
JN_DESCRIBE_BUILT_IN(jn_sky, "Sky", (jn_color, zenith), (jn_color, horizon), (jn_color, nadir),
                     (float, clouds), (float, fog_distance), (float, light_boost));

static bool check_light(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_light *light = value;
    return jn_check_choice(scene, "kind", (int)light->kind, JN_TYPE(jn_light_kind)) &&
           jn_check_color(scene, "color", light->color) &&
           jn_check_range(scene, "intensity", light->intensity, 0, 1e6f) &&
           jn_check_range(scene, "range", light->range, JN_MIN_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "angle", light->angle, 0, JN_PI) &&
           jn_check_range(scene, "softness", light->softness, 0, 1);
}

static void describe_light(jn_component_desc *desc) {
    static const jn_built_in built_in = {.looks = "*", .check = check_light};
    desc->type = JN_TYPE(jn_light);
    desc->built_in_ = &built_in;
}
const jn_component jn_light_component = {describe_light};

static bool check_sky(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_sky *sky = value;
    return jn_check_color(scene, "zenith", sky->zenith) &&
           jn_check_color(scene, "horizon", sky->horizon) &&
           jn_check_color(scene, "nadir", sky->nadir) &&
           jn_check_range(scene, "clouds", sky->clouds, 0, 1) &&
           jn_check_range(scene, "fog_distance", sky->fog_distance, 0, JN_MAX_COORDINATE) &&
           jn_check_range(scene, "light_boost", sky->light_boost, -1, 100);
}

static void describe_sky(jn_component_desc *desc) {
    static const jn_built_in built_in = {.looks = "*", .check = check_sky};
    desc->type = JN_TYPE(jn_sky);
    desc->built_in_ = &built_in;
}
const jn_component jn_sky_component = {describe_sky};
