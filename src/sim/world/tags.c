/// Tags. An object has a bit for each, and each tag keeps a list of its objects.
#include "sim/world/check.h"

enum { NO_TAG = -1 };

static int find_tag_of_size(const jn_sim *sim, const char *text, size_t size) {
    for (uint32_t i = 0; i < sim->tags.count; i++) {
        const char *known = sim->tags.items[i].text;
        if (strncmp(known, text, size) == 0 && known[size] == 0) return (int)i;
    }
    return NO_TAG;
}

static int find_tag(const jn_sim *sim, const char *text) {
    return text ? find_tag_of_size(sim, text, strlen(text)) : NO_TAG;
}

/// Finds or adds the tag, with room in its list for one more object. `NO_TAG` after an error.
static int open_tag(jn_scene *scene, const char *text, size_t size) {
    jn_tags *tags = &scene->sim.tags;
    if (size >= JN_NAME_SIZE) {
        jn_fail(scene, JN_ERR_LIMIT, "a tag may be %d bytes long", JN_NAME_SIZE - 1);
        return NO_TAG;
    }
    int index = find_tag_of_size(&scene->sim, text, size);
    if (index == NO_TAG) index = (int)tags->count;
    if (index == JN_MAX_TAGS) {
        jn_fail(scene, JN_ERR_LIMIT, "a scene may use %d different tags", JN_MAX_TAGS);
        return NO_TAG;
    }
    jn_tag *tag = &tags->items[index];
    if (!JN_MAKE_ROOM(&tag->objects)) {
        jn_fail_memory(scene);
        return NO_TAG;
    }
    if (index == (int)tags->count) {
        memcpy(tag->text, text, size);
        tag->text[size] = 0;
        tags->count++;
    }
    return index;
}

bool jn_open_tags(jn_scene *scene, const char *list, uint64_t *bits) {
    uint32_t known_count = scene->sim.tags.count;
    for (size_t size; list && *list; list += size + (list[size] == ' ')) {
        size = strcspn(list, " ");
        if (size == 0) continue;
        int index = open_tag(scene, list, size);
        if (index == NO_TAG) {
            scene->sim.tags.count = known_count;
            return false;
        }
        *bits |= 1ULL << index;
    }
    return true;
}

/// The first entry whose object's id is at least `id`.
static uint32_t lower_bound(const jn_tag *tag, uint32_t id) {
    uint32_t low = 0;
    uint32_t high = tag->objects.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tag->objects.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_current(const jn_sim *sim, int index, uint32_t entry) {
    const jn_object_data *object = jn_living(sim, sim->tags.items[index].objects.items[entry]);
    return object && (object->tags >> index & 1);
}

/// The first entry from `entry` on that is not stale, or the end of the list.
static uint32_t skip_stale(const jn_sim *sim, int index, uint32_t entry) {
    while (entry < sim->tags.items[index].objects.count && !is_current(sim, index, entry))
        entry++;
    return entry;
}

static void add_entry(jn_tag *tag, jn_object object) {
    uint32_t entry = lower_bound(tag, object.id);
    jn_object *place = &tag->objects.items[entry];
    if (entry < tag->objects.count && place->id == object.id) {
        tag->stale_count--;
    } else {
        memmove(place + 1, place, (tag->objects.count++ - entry) * sizeof *place);
        *place = object;
    }
    if (entry < tag->first_current) tag->first_current = entry;
}

static void note_stale_entry(jn_sim *sim, int index) {
    jn_tag *tag = &sim->tags.items[index];
    if (++tag->stale_count * 2 <= tag->objects.count) {
        tag->first_current = skip_stale(sim, index, tag->first_current);
        return;
    }
    uint32_t kept = 0;
    for (uint32_t entry = tag->first_current; entry < tag->objects.count; entry++) {
        if (is_current(sim, index, entry)) tag->objects.items[kept++] = tag->objects.items[entry];
    }
    tag->objects.count = kept;
    tag->stale_count = 0;
    tag->first_current = 0;
}

void jn_index_tags(jn_sim *sim, const jn_object_data *object) {
    for (int index = 0; index < JN_MAX_TAGS && object->tags >> index; index++) {
        if (object->tags >> index & 1) add_entry(&sim->tags.items[index], object->handle);
    }
}

void jn_unindex_tags(jn_sim *sim, const jn_object_data *object) {
    for (int index = 0; index < JN_MAX_TAGS && object->tags >> index; index++) {
        if (object->tags >> index & 1) note_stale_entry(sim, index);
    }
}

void jn_add_tag(jn_scene *scene, jn_object object, const char *tag) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_add_tag", object);
    if (!data) return;
    if (!tag || !tag[0] || strchr(tag, ' ')) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "a tag is one word");
        return;
    }
    int index = open_tag(scene, tag, strlen(tag));
    if (index == NO_TAG || (data->tags >> index & 1)) return;
    data->tags |= 1ULL << index;
    add_entry(&scene->sim.tags.items[index], object);
}

void jn_remove_tag(jn_scene *scene, jn_object object, const char *tag) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_remove_tag", object);
    int index = find_tag(&scene->sim, tag);
    if (!data || index == NO_TAG || !(data->tags >> index & 1)) return;
    data->tags &= ~(1ULL << index);
    note_stale_entry(&scene->sim, index);
}

bool jn_has_tag(const jn_scene *scene, jn_object object, const char *tag) {
    const jn_object_data *data = jn_readable(&scene->sim, object);
    int index = data ? find_tag(&scene->sim, tag) : NO_TAG;
    return index != NO_TAG && (data->tags >> index & 1);
}

static jn_object first_tagged_after(const jn_sim *sim, const char *text, uint32_t id) {
    int index = find_tag(sim, text);
    if (index == NO_TAG) return (jn_object){0};
    const jn_tag *tag = &sim->tags.items[index];
    uint32_t entry = skip_stale(sim, index, id ? lower_bound(tag, id + 1) : tag->first_current);
    return entry < tag->objects.count ? tag->objects.items[entry] : (jn_object){0};
}

jn_object jn_find_tagged(const jn_scene *scene, const char *tag) {
    return first_tagged_after(&scene->sim, tag, 0);
}

jn_object jn_next_tagged(const jn_scene *scene, const char *tag, jn_object after) {
    if (!jn_readable(&scene->sim, after)) return (jn_object){0};
    return first_tagged_after(&scene->sim, tag, after.id);
}

/// The lists follow from the objects. The names count, since a scene may use only so many.
static void visit(jn_visitor *visitor, const char *name, const void *member) {
    const jn_tags *tags = member;
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < tags->count; i++)
        jn_visit_text(visitor, NULL, tags->items[i].text);
    visitor->end(visitor);
}

// These go past `count`, since a refused call can leave room in the list of a tag that it did not
// add.

static bool unshare(void *member) {
    jn_tags *tags = member;
    bool whole = true;
    for (int i = 0; i < JN_MAX_TAGS; i++)
        whole &= jn_unshare_list(&tags->items[i].objects.any, sizeof(jn_object));
    return whole;
}

static void release(void *member) {
    jn_tags *tags = member;
    for (int i = 0; i < JN_MAX_TAGS; i++)
        JN_FREE(&tags->items[i].objects);
}

static size_t heap_bytes(const void *member) {
    const jn_tags *tags = member;
    size_t bytes = 0;
    for (int i = 0; i < JN_MAX_TAGS; i++)
        bytes += tags->items[i].objects.any.capacity * sizeof(jn_object);
    return bytes;
}

const jn_member_ops jn_tags_ops = {visit, unshare, release, heap_bytes};
