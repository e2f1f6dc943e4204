/// Argument checks and errors. A public function starts with a `jn_begin_` call, which records its
/// name for any error that follows; a function that is documented as "within a public call" relies
/// on that. Each check reports its own failure, and returns false or NULL.
#ifndef JN_SIM_CHECK_H
#define JN_SIM_CHECK_H

#include "sim/world/objects.h"

#include <math.h>

/// Reports an error of the current call, and returns false.
bool jn_fail(jn_scene *scene, jn_error_code code, const char *format, ...) JN_PRINTF_(3);
bool jn_fail_memory(jn_scene *scene);
/// Reports `JN_ERR_UNKNOWN_NAME` as "CAUSE: KNOWN", and frees `known`, a list with ", " between its
/// names. A list that is too long ends with how many more there are, and which is nearest to
/// `name`.
void jn_fail_unknown_name(jn_scene *scene, const char *name, jn_string *known, const char *format,
                          ...) JN_PRINTF_(4);
/// As `jn_reject_file`, but the game goes on.
void jn_reject_asset(jn_scene *scene, const char *path, int line, const char *format, ...)
    JN_PRINTF_(4);

static inline void jn_begin_call(jn_scene *scene, const char *call) {
    scene->errors.call = call;
    scene->errors.subject = NULL;
}

/// For a call that changes the simulation.
bool jn_begin_change(jn_scene *scene, const char *call);
/// For a call that only `present` may make.
bool jn_begin_presenting(jn_scene *scene, const char *call);
/// These report why the inline checks below have failed, and return NULL or false.
jn_object_data *jn_refuse_object_change(jn_scene *scene, const char *call, jn_object object);
bool jn_refuse_vec3(jn_scene *scene, const char *name, jn_vec3 value, float limit);

/// For a call that changes a living object.
static inline jn_object_data *jn_begin_object_change(jn_scene *scene, const char *call,
                                                     jn_object object) {
    jn_object_data *data = jn_living(&scene->sim, object);
    if (!data || scene->phase == JN_PHASE_PRESENT)
        return jn_refuse_object_change(scene, call, object);
    scene->errors.call = call;
    scene->errors.subject = data;
    return data;
}
/// For a call that reads an object, which may have been destroyed in this tick.
jn_object_data *jn_begin_object_read(jn_scene *scene, const char *call, jn_object object);

/// The object, if it is alive. `role` says what it is to the call.
jn_object_data *jn_check_alive(jn_scene *scene, const char *role, jn_object object);
bool jn_check_range(jn_scene *scene, const char *name, float value, float low, float high);
/// Each axis may be up to `limit` from zero.
static inline bool jn_check_vec3(jn_scene *scene, const char *name, jn_vec3 value, float limit) {
    bool fits = fabsf(value.x) <= limit && fabsf(value.y) <= limit && fabsf(value.z) <= limit;
    if (fits) return true;
    return jn_refuse_vec3(scene, name, value, limit);
}
/// Whether `jn_quat_normalize` would leave the quaternion unchanged.
static inline bool jn_is_unit_quat(jn_quat q) {
    return fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 5e-7f;
}
bool jn_check_odd_rotation(jn_scene *scene, jn_quat rotation);
static inline bool jn_check_rotation(jn_scene *scene, jn_quat rotation) {
    return jn_is_unit_quat(rotation) || jn_check_odd_rotation(scene, rotation);
}
bool jn_check_color(jn_scene *scene, const char *name, jn_color color);
/// An enumerated value, of those that `type` names.
bool jn_check_choice(jn_scene *scene, const char *name, int value, const jn_type *type);
/// A descriptor's `defaults_` marker.
bool jn_check_defaults(jn_scene *scene, int marker, const char *defaults_function);

#endif
