/// What a game asks to be heard: effects, volumes and the Sound component.
#include "sim/effects/kinds.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"

JN_DESCRIBE_ENUM_(jn_sound_group, JN_SOUND_MASTER, JN_SOUND_EFFECTS, JN_SOUND_MUSIC,
                  JN_SOUND_AMBIENCE, JN_SOUND_SPEECH, JN_SOUND_INTERFACE);
JN_DESCRIBE_BUILT_IN(jn_sound, "Sound", (jn_asset, sound), (jn_sound_group, group), (float, volume),
                     (float, pitch), (float, range), (float, fade));

static bool check_volume(jn_scene *scene, jn_sound_group group, float volume) {
    return jn_check_choice(scene, "group", (int)group, JN_TYPE(jn_sound_group)) &&
           jn_check_range(scene, "volume", volume, 0, 4);
}

static bool check_sound(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_sound *sound = value;
    return jn_check_asset(scene, "sound", sound->sound, JN_SOUND_ASSET) &&
           check_volume(scene, sound->group, sound->volume) &&
           jn_check_range(scene, "pitch", sound->pitch, 0.125f, 8) &&
           jn_check_range(scene, "range", sound->range, 0, JN_MAX_SIZE) &&
           jn_check_range(scene, "fade", sound->fade, 0, 60);
}

extern const struct jn_presenter jn_sound_presenter;

static void describe_sound(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .looks = "*", .check = check_sound, .presenter = &jn_sound_presenter};
    desc->type = JN_TYPE(jn_sound);
    desc->built_in_ = &built_in;
}
const jn_component jn_sound_component = {describe_sound};

void jn_set_volume(jn_scene *scene, jn_sound_group group, float volume) {
    jn_begin_call(scene, "jn_set_volume");
    if (!check_volume(scene, group, volume)) return;
    jn_volume_request request = {group, volume};
    jn_log_effect(scene, &jn_volume_effect, NULL, &request, sizeof request);
}

jn_play_desc jn_play_defaults(void) {
    return (jn_play_desc){JN_PLAY_DEFAULTS};
}

static bool check_effect(jn_scene *scene, const jn_play_desc *desc) {
    if (!jn_check_defaults(scene, desc ? desc->defaults_ : 0, "jn_play_defaults") || !desc) {
        return false;
    }
    jn_sound sound = {desc->sound, desc->group, desc->volume, desc->pitch, desc->range, 0};
    if (!check_sound(scene, NULL, &sound) ||
        !jn_check_vec3(scene, "position", desc->position, JN_MAX_COORDINATE)) {
        return false;
    }
    if (!desc->sound.id) {
        return jn_fail(scene, JN_ERR_STALE_HANDLE, "the sound is none; use jn_load or jn_tone");
    }
    bool has_place = desc->object.id || !jn_vec3_equal(desc->position, (jn_vec3){0, 0, 0});
    if (has_place && desc->range == 0) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "a sound with a position or an object needs a range, such as .range = 40");
    }
    // An object that was destroyed in this tick may still make its last sound.
    return !desc->object.id || jn_readable(&scene->sim, desc->object) ||
           jn_check_alive(scene, "object", desc->object);
}

void jn_play_sound_with(jn_scene *scene, const jn_play_desc *desc) {
    jn_begin_call(scene, "jn_play_sound");
    if (!check_effect(scene, desc)) return;
    jn_play_desc placed = *desc;
    const jn_object_data *object = jn_readable(&scene->sim, desc->object);
    if (object) placed.position = object->world.position;
    jn_log_effect(scene, &jn_sound_effect, jn_find_asset(&scene->sim, desc->sound), &placed,
                  sizeof placed);
}
