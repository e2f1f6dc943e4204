/// Finding objects by name and by tag.
#include "sim/world/check.h"

#include <string.h>

const char *jn_name(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_name", object);
    return data ? data->name : "";
}

jn_object jn_find(const jn_scene *scene, const char *name) {
    const jn_sim *sim = &scene->sim;
    for (jn_slot slot = name ? sim->oldest : 0; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (object->alive && strcmp(object->name, name) == 0) return object->handle;
    }
    return (jn_object){0};
}

/// 0 if the scene has never used the tag.
static uint64_t bit_of(const jn_sim *sim, const char *tag, size_t size) {
    for (uint32_t i = 0; i < sim->tag_count; i++) {
        const char *known = sim->tags[i].text;
        if (strncmp(known, tag, size) == 0 && known[size] == 0) return 1ULL << i;
    }
    return 0;
}

static uint64_t bit_of_tag(const jn_sim *sim, const char *tag) {
    return tag ? bit_of(sim, tag, strlen(tag)) : 0;
}

static bool intern_tag(jn_scene *scene, const char *tag, size_t size, uint64_t *bits) {
    jn_sim *sim = &scene->sim;
    if (size >= JN_NAME_SIZE) {
        return jn_fail(scene, JN_ERR_LIMIT, "a tag may be %d bytes long", JN_NAME_SIZE - 1);
    }
    if (!bit_of(sim, tag, size)) {
        if (sim->tag_count == JN_MAX_TAGS) {
            return jn_fail(scene, JN_ERR_LIMIT, "a scene may use %d different tags", JN_MAX_TAGS);
        }
        char *text = sim->tags[sim->tag_count++].text;
        memcpy(text, tag, size);
        text[size] = 0;
    }
    *bits |= bit_of(sim, tag, size);
    return true;
}

bool jn_intern_tags(jn_scene *scene, const char *list, uint64_t *bits) {
    uint32_t known_count = scene->sim.tag_count;
    while (list && *list) {
        size_t size = strcspn(list, " ");
        if (size > 0 && !intern_tag(scene, list, size, bits)) {
            scene->sim.tag_count = known_count;
            return false;
        }
        list += size + (list[size] == ' ');
    }
    return true;
}

void jn_add_tag(jn_scene *scene, jn_object object, const char *tag) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_add_tag", object);
    if (!data) return;
    if (!tag || !tag[0] || strchr(tag, ' ')) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "a tag is one word");
        return;
    }
    intern_tag(scene, tag, strlen(tag), &data->tags);
}

void jn_remove_tag(jn_scene *scene, jn_object object, const char *tag) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_remove_tag", object);
    if (data) data->tags &= ~bit_of_tag(&scene->sim, tag);
}

bool jn_has_tag(const jn_scene *scene, jn_object object, const char *tag) {
    const jn_object_data *data = jn_readable(&scene->sim, object);
    return data && (data->tags & bit_of_tag(&scene->sim, tag));
}

static jn_object first_tagged_from(const jn_sim *sim, const char *tag, jn_slot slot) {
    uint64_t bit = bit_of_tag(sim, tag);
    for (; bit && slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (object->alive && (object->tags & bit)) return object->handle;
    }
    return (jn_object){0};
}

jn_object jn_find_tagged(const jn_scene *scene, const char *tag) {
    return first_tagged_from(&scene->sim, tag, scene->sim.oldest);
}

jn_object jn_next_tagged(const jn_scene *scene, const char *tag, jn_object after) {
    const jn_object_data *last = jn_readable(&scene->sim, after);
    return first_tagged_from(&scene->sim, tag, last ? last->newer : 0);
}
