/// The simulation as a flat list of paths and values.
#include "sim/state/dump.h"
#include "sim/world/objects.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NESTING = 32, PATH_SIZE = 512 };

typedef struct Lister {
    jn_visitor visitor;
    jn_field_reader *read;
    void *context;
    char path[PATH_SIZE];
    struct Level {
        size_t path_size;
        uint32_t next_index;
    } levels[MAX_NESTING];
    int depth;
} Lister;

/// Groups nested past the limit share its level: their values are listed under shorter paths.
static struct Level *current_level(Lister *lister) {
    return &lister->levels[lister->depth < MAX_NESTING ? lister->depth : MAX_NESTING - 1];
}

/// Returns the size of the path to the next member.
static size_t name_member(Lister *lister, const char *name) {
    struct Level *level = current_level(lister);
    size_t size = level->path_size;
    if (!name) {
        snprintf(lister->path + size, PATH_SIZE - size, "[%u]", level->next_index++);
        return strlen(lister->path);
    }
    if (size > 0 && size < PATH_SIZE - 1) lister->path[size++] = '.';
    while (*name && size < PATH_SIZE - 1)
        lister->path[size++] = *name++;
    lister->path[size] = 0;
    return size;
}

static void begin(jn_visitor *visitor, const char *name, jn_group group) {
    (void)group;
    Lister *lister = (Lister *)visitor;
    bool unspoken = lister->depth == 0 && strcmp(name, "components") == 0;
    size_t size = unspoken ? 0 : name_member(lister, name);
    if (++lister->depth < MAX_NESTING) *current_level(lister) = (struct Level){size, 0};
}

static void end(jn_visitor *visitor) {
    ((Lister *)visitor)->depth--;
}

static void scalar(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    Lister *lister = (Lister *)visitor;
    name_member(lister, name);
    lister->read(lister->context, lister->path, value);
}

void jn_each_field(const jn_scene *scene, const jn_object_data *object, jn_field_reader *read,
                   void *context) {
    Lister lister = {.visitor = {.begin = begin, .end = end, .scalar = scalar},
                     .read = read,
                     .context = context};
    if (object) {
        jn_visit_object(&lister.visitor, scene, object);
    } else {
        jn_visit_scene_state(&lister.visitor, scene);
    }
}

void jn_append_owner(jn_string *out, const jn_object_data *object) {
    if (!object) {
        jn_append(out, "the scene");
        return;
    }
    jn_append(out, object->name.text[0] ? "object %u " : "object %u", object->handle.id);
    if (object->name.text[0])
        jn_append_json_string(out, object->name.text, strlen(object->name.text));
}

typedef struct Report {
    jn_string *out;
    const jn_object_data *owner;
    bool found;
} Report;

/// Objects come first, since a difference there says more than one in the random state.
static void report_each_field(const jn_scene *scene, jn_field_reader *read, Report *report) {
    const jn_sim *sim = &scene->sim;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        report->owner = jn_object_at(sim, slot);
        if (report->owner->alive) jn_each_field(scene, report->owner, read, report);
    }
    report->owner = NULL;
    jn_each_field(scene, NULL, read, report);
}

static void write_line(void *context, const char *path, const jn_scalar *value) {
    Report *report = context;
    jn_append_owner(report->out, report->owner);
    jn_append(report->out, "\t%s\t", path);
    jn_append_scalar(report->out, value);
    jn_append(report->out, "\n");
}

void jn_append_fields(jn_string *out, const jn_scene *scene) {
    report_each_field(scene, write_line, &(Report){.out = out});
}

static void write_if_non_finite(void *context, const char *path, const jn_scalar *value) {
    Report *report = context;
    if (report->found || isfinite(value->real)) return;
    report->found = true;
    jn_append_owner(report->out, report->owner);
    jn_append(report->out, ": %s is %s", path, isnan(value->real) ? "NaN" : "infinite");
}

bool jn_append_non_finite(jn_string *out, const jn_scene *scene) {
    Report report = {.out = out};
    report_each_field(scene, write_if_non_finite, &report);
    return report.found;
}
