#include "sim/world/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *code_name(jn_error_code code) {
#define NAME(code) [code] = #code
    static const char *const names[] = {
        NAME(JN_OK),
        NAME(JN_ERR_STALE_OBJECT),
        NAME(JN_ERR_STALE_HANDLE),
        NAME(JN_ERR_MISSING_COMPONENT),
        NAME(JN_ERR_DUPLICATE_COMPONENT),
        NAME(JN_ERR_NOT_FINITE),
        NAME(JN_ERR_BAD_VALUE),
        NAME(JN_ERR_PARENT_CYCLE),
        NAME(JN_ERR_READ_ONLY),
        NAME(JN_ERR_WRONG_PHASE),
        NAME(JN_ERR_UNKNOWN_NAME),
        NAME(JN_ERR_LIMIT),
        NAME(JN_ERR_OUT_OF_MEMORY),
        NAME(JN_ERR_NO_PHYSICS),
        NAME(JN_ERR_BAD_FILE),
        NAME(JN_ERR_BAD_ASSET),
    };
#undef NAME
    return names[code];
}

/// Ends a message that has filled its buffer at a whole word, or at least at a whole character.
static void end_with_ellipsis(char message[JN_MESSAGE_SIZE]) {
    enum { LONGEST_WORD = 100 };
    size_t last = JN_MESSAGE_SIZE - sizeof " ...";
    size_t end = last;
    while (end > last - LONGEST_WORD && message[end] != ' ')
        end--;
    while (end > 0 && (message[end] & 0xc0) == 0x80)
        end--;
    memcpy(message + end, " ...", sizeof " ...");
}

static void report(jn_scene *scene, jn_error_code code, const char *place, const char *format,
                   va_list arguments) {
    char message[JN_MESSAGE_SIZE];
    int used = snprintf(message, sizeof message, "%s: %.700s: ", code_name(code), place);
    used += vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
    if (used >= JN_MESSAGE_SIZE) end_with_ellipsis(message);

    jn_errors *errors = &scene->errors;
    errors->count++;
    if (errors->untaken == JN_OK) {
        errors->untaken = code;
        memcpy(errors->message, message, sizeof message);
    }
    if (scene->host.on_error) scene->host.on_error(scene->host.context, (jn_error){code, message});
}

bool jn_fail(jn_scene *scene, jn_error_code code, const char *format, ...) {
    const jn_object_data *subject = scene->errors.subject;
    const char *call = scene->errors.call;
    char place[160];
    if (!subject) {
        snprintf(place, sizeof place, "%s", call);
    } else if (subject->name.text[0]) {
        snprintf(place, sizeof place, "%s: object %u \"%s\"", call, subject->handle.id,
                 subject->name.text);
    } else {
        snprintf(place, sizeof place, "%s: object %u", call, subject->handle.id);
    }
    va_list arguments;
    va_start(arguments, format);
    report(scene, code, place, format, arguments);
    va_end(arguments);
    return false;
}

bool jn_refuse(jn_scene *scene, jn_error_code code, const char *call, const char *format, ...) {
    if (code <= JN_OK || code > JN_ERR_BAD_ASSET) code = JN_ERR_BAD_VALUE;
    va_list arguments;
    va_start(arguments, format);
    report(scene, code, call ? call : "jn_refuse", format, arguments);
    va_end(arguments);
    return false;
}

bool jn_fail_memory(jn_scene *scene) {
    return jn_fail(scene, JN_ERR_OUT_OF_MEMORY, "there is not enough memory");
}

static void shorten_list(jn_string *list, const char *wanted) {
    enum { MOST_BYTES = 400 };
    if (list->bytes.count <= MOST_BYTES) return;
    size_t kept_size = 0;
    uint32_t left_out = 0;
    char each[JN_SCENE_NAME_SIZE];
    char nearest[sizeof each] = "";
    for (const char *next = list->bytes.items; next;) {
        const char *comma = strstr(next, ", ");
        size_t size = comma ? (size_t)(comma - next) : strlen(next);
        size_t end = (size_t)(next - list->bytes.items) + size;
        if (end <= MOST_BYTES) {
            kept_size = end;
        } else {
            left_out++;
        }
        snprintf(each, sizeof each, "%.*s", (int)size, next);
        const char *const rivals[] = {each, nearest};
        if (jn_nearest_word(wanted, rivals, nearest[0] ? 2 : 1) == each)
            memcpy(nearest, each, sizeof each);
        next = comma ? comma + 2 : NULL;
    }
    jn_string_truncate(list, kept_size);
    jn_append(list, " and %u more", left_out);
    if (nearest[0]) jn_append(list, "; did you mean \"%s\"?", nearest);
}

void jn_fail_unknown_name(jn_scene *scene, const char *name, jn_string *known, const char *format,
                          ...) {
    jn_string cause = {0};
    va_list arguments;
    va_start(arguments, format);
    jn_append_list(&cause, format, arguments);
    va_end(arguments);
    shorten_list(known, name);
    jn_fail(scene, JN_ERR_UNKNOWN_NAME, "%s: %s", jn_string_text(&cause),
            known->bytes.count ? jn_string_text(known) : "none");
    jn_string_free(&cause);
    jn_string_free(known);
}

static void report_at(jn_scene *scene, jn_error_code code, const char *path, int line,
                      const char *format, va_list arguments) {
    char place[JN_SCENE_NAME_SIZE + 16];
    if (line > 0) {
        snprintf(place, sizeof place, "%.*s:%d", JN_SCENE_NAME_SIZE, path, line);
    } else {
        snprintf(place, sizeof place, "%.*s", JN_SCENE_NAME_SIZE, path);
    }
    report(scene, code, place, format, arguments);
}

void jn_reject_file(jn_scene *scene, const char *path, int line, const char *format, ...) {
    if (scene->phase == JN_PHASE_SETUP) scene->broken = true;
    va_list arguments;
    va_start(arguments, format);
    report_at(scene, JN_ERR_BAD_FILE, path, line, format, arguments);
    va_end(arguments);
}

void jn_reject_asset(jn_scene *scene, const char *path, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(scene, JN_ERR_BAD_ASSET, path, line, format, arguments);
    va_end(arguments);
}

jn_error jn_take_error(jn_scene *scene) {
    jn_error_code code = scene->errors.untaken;
    scene->errors.untaken = JN_OK;
    return (jn_error){code, code == JN_OK ? "" : scene->errors.message};
}

bool jn_begin_change(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase != JN_PHASE_PRESENT) return true;
    return jn_fail(scene, JN_ERR_READ_ONLY,
                   "present cannot change the simulation; do this in update, or use jn_restyle");
}

bool jn_begin_presenting(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase == JN_PHASE_PRESENT) return true;
    return jn_fail(scene, JN_ERR_WRONG_PHASE,
                   "only present may call this, since ticks must not depend on frames");
}

static void fail_stale(jn_scene *scene, const char *role, jn_object object) {
    if (object.id == 0) {
        jn_fail(scene, JN_ERR_STALE_OBJECT, "the %s is none; check jn_alive() first", role);
    } else {
        jn_fail(scene, JN_ERR_STALE_OBJECT, "%s %u was destroyed; check jn_alive() first", role,
                object.id);
    }
}

jn_object_data *jn_check_alive(jn_scene *scene, const char *role, jn_object object) {
    jn_object_data *data = jn_living(&scene->sim, object);
    if (!data) fail_stale(scene, role, object);
    return data;
}

jn_object_data *jn_refuse_object_change(jn_scene *scene, const char *call, jn_object object) {
    if (jn_begin_change(scene, call)) fail_stale(scene, "object", object);
    return NULL;
}

jn_object_data *jn_begin_object_read(jn_scene *scene, const char *call, jn_object object) {
    jn_begin_call(scene, call);
    jn_object_data *data = jn_readable(&scene->sim, object);
    if (!data) fail_stale(scene, "object", object);
    scene->errors.subject = data;
    return data;
}

static bool fail_range(jn_scene *scene, const char *name, const char *part, float value, float low,
                       float high) {
    if (!isfinite(value)) {
        const char *what = isnan(value) ? "NaN" : "infinite";
        return jn_fail(scene, JN_ERR_NOT_FINITE, "%s%s is %s", name, part, what);
    }
    return jn_fail(scene, JN_ERR_BAD_VALUE, "%s%s is %g; it must be from %g to %g", name, part,
                   value, low, high);
}

static inline bool check_part(jn_scene *scene, const char *name, const char *part, float value,
                              float low, float high) {
    return (value >= low && value <= high) || fail_range(scene, name, part, value, low, high);
}

bool jn_check_range(jn_scene *scene, const char *name, float value, float low, float high) {
    return check_part(scene, name, "", value, low, high);
}

bool jn_refuse_vec3(jn_scene *scene, const char *name, jn_vec3 value, float limit) {
    return check_part(scene, name, ".x", value.x, -limit, limit) &&
           check_part(scene, name, ".y", value.y, -limit, limit) &&
           check_part(scene, name, ".z", value.z, -limit, limit);
}

bool jn_check_odd_rotation(jn_scene *scene, jn_quat rotation) {
    const float limit = 1e6f;
    jn_vec3 axis = {rotation.x, rotation.y, rotation.z};
    if (!jn_check_vec3(scene, "rotation", axis, limit) ||
        !check_part(scene, "rotation", ".w", rotation.w, -limit, limit)) {
        return false;
    }
    if (jn_vec3_dot(axis, axis) + rotation.w * rotation.w > 1e-12f) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "rotation is all zero; JN_IDENTITY is no rotation");
}

bool jn_check_color(jn_scene *scene, const char *name, jn_color color) {
    // A mix of two colours can round to just outside the range.
    const float slack = 1e-6f;
    const float parts[] = {color.r, color.g, color.b};
    const char *const labels[] = {".r", ".g", ".b"};
    for (int i = 0; i < 3; i++) {
        bool fits = parts[i] >= -slack && parts[i] <= 1 + slack;
        if (!fits) return fail_range(scene, name, labels[i], parts[i], 0, 1);
    }
    return true;
}

bool jn_check_choice(jn_scene *scene, const char *name, int value, const jn_type *type) {
    if (value >= 0 && (uint32_t)value < type->count) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "%s is %d, which is no %s", name, value, type->name);
}

bool jn_check_defaults(jn_scene *scene, int marker, const char *defaults_function) {
    if (marker == 1) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "the descriptor has no defaults; start from %s()",
                   defaults_function);
}
