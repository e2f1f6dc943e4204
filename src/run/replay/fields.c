#include "run/replay/fields.h"

#include "sim/state/visit.h"
#include "sim/world/objects.h"

#include <stdio.h>

enum { MAX_NESTING = 32 };

/// Finds one field by its path. Unlike `jn_each_field` it builds no text, and enters only the lists
/// that are on the path.
typedef struct Finder {
    jn_visitor visitor;
    struct Level {
        const char *rest; ///< What is left of the path, or NULL in a group that is not on it.
        uint32_t next_index;
    } levels[MAX_NESTING];
    int depth;
    bool found;
    bool is_exact; ///< The case of its last name matches too.
    jn_scalar value;
} Finder;

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/// What is left of the path after the next member's name or index; NULL if it does not match.
static const char *match_member(Finder *finder, const char *name) {
    if (finder->depth >= MAX_NESTING) return NULL;
    struct Level *level = &finder->levels[finder->depth];
    const char *rest = level->rest;
    if (!rest) return NULL;
    char index[16];
    if (!name) {
        snprintf(index, sizeof index, "[%u]", level->next_index++);
        name = index;
    } else if (*rest == '.') {
        rest++;
    }
    for (; *name; name++, rest++) {
        if (lower(*name) != lower(*rest)) return NULL;
    }
    return !*rest || *rest == '.' || *rest == '[' ? rest : NULL;
}

static void begin(jn_visitor *visitor, const char *name, jn_group group) {
    (void)group;
    Finder *finder = (Finder *)visitor;
    bool unspoken = finder->depth == 0 && strcmp(name, "components") == 0;
    const char *rest = unspoken ? finder->levels[0].rest : match_member(finder, name);
    if (++finder->depth < MAX_NESTING) finder->levels[finder->depth] = (struct Level){rest, 0};
}

static void end(jn_visitor *visitor) {
    ((Finder *)visitor)->depth--;
}

static void scalar(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    Finder *finder = (Finder *)visitor;
    const char *rest = match_member(finder, name);
    if (!rest || *rest || finder->is_exact) return;
    finder->is_exact = !name || strcmp(rest - strlen(name), name) == 0;
    if (finder->is_exact || !finder->found) finder->value = *value;
    finder->found = true;
}

static void items(jn_visitor *visitor, const jn_type *type, const void *first, uint32_t count) {
    const Finder *finder = (const Finder *)visitor;
    if (finder->depth >= MAX_NESTING || !finder->levels[finder->depth].rest) return;
    for (size_t i = 0; i < count && !finder->found; i++)
        jn_visit(visitor, NULL, type, (const char *)first + i * type->size);
}

bool jn_read_field(const jn_scene *scene, const jn_expectation *name, jn_scalar *value) {
    Finder finder = {.visitor = {.begin = begin, .end = end, .scalar = scalar, .items = items},
                     .levels = {{.rest = name->field}}};
    if (name->object) {
        const jn_object_data *object = jn_living(&scene->sim, jn_find(scene, name->object));
        if (object) jn_visit_object(&finder.visitor, scene, object);
    } else {
        jn_visit_scene_state(&finder.visitor, scene);
    }
    *value = finder.value;
    return finder.found;
}

bool jn_holds(const jn_scene *scene, const jn_expectation *expectation) {
    if (!expectation->field)
        return (jn_find(scene, expectation->object).id != 0) == expectation->should_exist;
    jn_scalar value;
    if (!jn_read_field(scene, expectation, &value)) return false;
    jn_string unused = {0};
    bool met = jn_value_meets_expectation(scene, expectation, &value, &unused);
    jn_string_free(&unused);
    return met;
}
