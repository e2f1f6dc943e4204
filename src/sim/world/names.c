/// Finding objects by name.
#include "base/mix.h"
#include "sim/world/check.h"

#include <string.h>

const char *jn_name(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_name", object);
    return data ? data->name.text : "";
}

static uint64_t digest_of(const char *name) {
    return jn_mix_bytes(0, name, strlen(name));
}

void jn_index_name(jn_sim *sim, jn_object_data *object) {
    if (!object->name.text[0]) return;
    jn_slot slot = jn_slot_of(object);
    uint64_t digest = digest_of(object->name.text);
    jn_slot oldest = jn_map_get(&sim->names, digest);
    if (!oldest) {
        object->older_namesake = object->newer_namesake = slot;
        jn_map_set(&sim->names, digest, slot);
        return;
    }
    jn_slot newest = jn_object_at(sim, oldest)->older_namesake;
    object->older_namesake = newest;
    object->newer_namesake = oldest;
    jn_object_at(sim, newest)->newer_namesake = slot;
    jn_object_at(sim, oldest)->older_namesake = slot;
}

void jn_unindex_name(jn_sim *sim, const jn_object_data *object) {
    if (!object->name.text[0]) return;
    jn_slot slot = jn_slot_of(object);
    jn_slot newer = object->newer_namesake;
    jn_object_at(sim, object->older_namesake)->newer_namesake = newer;
    jn_object_at(sim, newer)->older_namesake = object->older_namesake;
    uint64_t digest = digest_of(object->name.text);
    if (jn_map_get(&sim->names, digest) == slot)
        jn_map_set(&sim->names, digest, newer == slot ? 0 : newer);
}

static jn_object oldest_unnamed(const jn_sim *sim) {
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (object->alive && !object->name.text[0]) return object->handle;
    }
    return (jn_object){0};
}

jn_object jn_find(const jn_scene *scene, const char *name) {
    const jn_sim *sim = &scene->sim;
    if (!name) return (jn_object){0};
    if (!name[0]) return oldest_unnamed(sim);
    jn_slot oldest = jn_map_get(&sim->names, digest_of(name));
    // Only names that share a digest make this go past the first.
    for (jn_slot slot = oldest; slot;) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (strcmp(object->name.text, name) == 0) return object->handle;
        slot = object->newer_namesake == oldest ? 0 : object->newer_namesake;
    }
    return (jn_object){0};
}
