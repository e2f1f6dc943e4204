#include "run/search/survey.h"

#include "base/mix.h"
#include "sim/effects/log.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/looks/camera.h"
#include "sim/physics/bodies.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_WATCHES = 8192,
    MAX_WATCHED_ITEMS = 32,
    /// A field with more values than this is taken for a timer or an id,
    MAX_VALUES = 32,
    /// and one that only rises, with more than this, for a counter.
    MAX_RISING_VALUES = 6,
};

const jn_object_data *jn_find_original(const jn_sim *sim, const jn_original *original) {
    if (original->id == 0 || original->slot >= sim->objects.count) return NULL;
    const jn_object_data *object = jn_object_at(sim, original->slot);
    return object->alive && object->handle.id == original->id ? object : NULL;
}

const jn_row *jn_find_camera(const jn_sim *sim) {
    const jn_row *own = jn_seat_camera(sim, 0);
    return own ? own : jn_main_camera(sim);
}

const jn_object_data *jn_find_player(const jn_survey *survey, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    const jn_object_data *player = jn_living(sim, jn_find(scene, "player"));
    const jn_row *camera = player ? NULL : jn_find_camera(sim);
    if (camera) player = jn_living(sim, ((const jn_camera *)jn_row_data(camera))->target);
    return player ? player : jn_find_original(sim, &survey->responder);
}

uint64_t jn_kind_of(const jn_object_data *object) {
    return 1ULL << jn_mix_bytes(object->tags, object->name.text, strlen(object->name.text)) % 64;
}

/// Whether one of the game's own components is on both objects.
static bool share_component(const jn_sim *sim, const jn_object_data *a, const jn_object_data *b) {
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        if (pool->desc.built_in_) continue;
        if (jn_row_of(pool, jn_slot_of(a)) && jn_row_of(pool, jn_slot_of(b))) return true;
    }
    return false;
}

bool jn_has_own_component(const jn_sim *sim, const jn_object_data *object) {
    return share_component(sim, object, object);
}

int64_t jn_read_watch(const jn_survey *survey, const jn_watch *watch, const jn_sim *sim) {
    const jn_field_record *field = &survey->fields.items[watch->field];
    const char *data = NULL;
    if (field->component) {
        const jn_object_data *object =
            jn_find_original(sim, &survey->originals.items[watch->original]);
        if (object) data = jn_data_of(sim, object, field->component);
    }
    for (uint32_t i = 0; !field->component && i < sim->carried.count; i++) {
        const jn_typed_array *carried = &sim->carried.items[i];
        if (jn_same_type(carried->type, field->owner)) data = carried->items.items;
    }
    return data ? (int64_t)jn_read_scalar(field->type, data + field->offset).whole : watch->initial;
}

void jn_note_value(jn_survey *survey, uint32_t watch, int64_t value) {
    uint64_t key = jn_mix(jn_mix(0, watch), (uint64_t)value);
    if (jn_map_get(&survey->values, key) || !jn_map_set(&survey->values, key, 1)) return;
    uint32_t count = ++survey->watches.items[watch].value_count;
    jn_field_record *field = &survey->fields.items[survey->watches.items[watch].field];
    if (count > field->most_values) field->most_values = count;
}

bool jn_is_situation(const jn_field_record *field) {
    if (field->streaks >= 2 && 2 * field->streaks > field->changes) return false;
    if (!jn_is_amount(field)) return true;
    return field->most_values <= (field->has_fallen ? MAX_VALUES : MAX_RISING_VALUES);
}

bool jn_is_stock(const jn_survey *survey, const jn_watch *watch) {
    const jn_field_record *field = &survey->fields.items[watch->field];
    return watch->value_count > 2 && field->has_fallen && jn_is_amount(field);
}

/// Adds a record for each discrete value within `field`. Arrays of numbers are left out, as they
/// mostly hold ids and logs.
static bool list_fields(jn_survey *survey, const jn_field_record *field) {
    const jn_type *type = field->type;
    if (jn_is_handle(type)) return true;
    if (type->kind == JN_KIND_BOOL || type->kind == JN_KIND_ENUM || jn_is_amount(field))
        return JN_PUSH(&survey->fields, *field);
    for (uint32_t i = 0; type->kind == JN_KIND_STRUCT && i < type->count; i++) {
        const jn_field *member = &type->fields[i];
        bool is_flags = member->type->kind == JN_KIND_BOOL || member->type->kind == JN_KIND_ENUM;
        if (member->count > (is_flags ? MAX_WATCHED_ITEMS : 0)) continue;
        for (uint32_t item = 0; item == 0 || item < member->count; item++) {
            jn_field_record inner = *field;
            size_t size = strlen(inner.name);
            snprintf(inner.name + size, sizeof inner.name - size, member->count ? ".%s[%u]" : ".%s",
                     member->name, item);
            inner.type = member->type;
            inner.offset += member->offset + item * member->type->size;
            if (!list_fields(survey, &inner)) return false;
        }
    }
    return true;
}

static bool list_struct(jn_survey *survey, const jn_type *type, const jn_component *component) {
    jn_field_record whole = {.component = component, .owner = type, .type = type};
    snprintf(whole.name, sizeof whole.name, "%s%s", component ? "" : "carried.", type->name);
    return list_fields(survey, &whole);
}

static bool add_watch(jn_survey *survey, const jn_sim *sim, uint32_t original, uint32_t field) {
    if (survey->watches.count == MAX_WATCHES) return true;
    jn_watch watch = {.original = original, .field = field};
    watch.initial = jn_read_watch(survey, &watch, sim);
    return JN_PUSH(&survey->watches, watch);
}

static bool add_watches(jn_survey *survey, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    // The save comes first among the carried structs, and holds records and settings.
    for (uint32_t i = scene->game->save ? 1 : 0; i < sim->carried.count; i++) {
        if (!list_struct(survey, sim->carried.items[i].type, NULL)) return false;
    }
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        if (!pool->desc.built_in_ && !list_struct(survey, pool->desc.type, pool->component))
            return false;
    }
    for (uint32_t field = 0; field < survey->fields.count; field++) {
        const jn_pool *pool = jn_pool_of(sim, survey->fields.items[field].component);
        if (!pool && !add_watch(survey, sim, 0, field)) return false;
        for (uint32_t i = 0; pool && i < survey->originals.count; i++) {
            if (!jn_row_of(pool, survey->originals.items[i].slot)) continue;
            if (!add_watch(survey, sim, i, field)) return false;
        }
    }
    return true;
}

/// About how far the body's colliders reach from its middle.
static float radius_of(const jn_object_data *object, const jn_body *body) {
    float radius = 0;
    for (uint32_t i = 0; i < body->colliders.count; i++) {
        const jn_collider *collider = &jn_colliders_of(body)[i];
        float own = collider->shape == JN_BOX ? jn_vec3_greatest(collider->size) / 2
                                              : jn_max(collider->radius, collider->height / 2);
        radius = jn_max(radius, own + jn_vec3_length(collider->offset));
    }
    return radius * jn_vec3_greatest(jn_vec3_abs(object->world.scale));
}

bool jn_begin_survey(jn_survey *survey, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    *survey = (jn_survey){.jump = JN_NO_ACTION, .walk = {JN_NO_ACTION, JN_NO_ACTION}, .spacing = 2};
    memcpy(survey->scene, sim->address.name, sizeof survey->scene);
    const jn_object_data *player = jn_find_player(survey, scene);
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        const jn_body *body = jn_body_of(sim, object);
        if (!object->alive) continue;
        jn_original original = {slot, object->handle.id, jn_kind_of(object),
                                .home = object->world.position};
        if (body) {
            // Other characters, and rivals of the player's own kind, roam too widely to watch.
            bool roams = body->is_character || (player && share_component(sim, object, player));
            original.moves = body->fields.motion != JN_FIXED && !roams;
            original.is_pushable = body->fields.motion == JN_DYNAMIC;
            original.radius = radius_of(object, body);
        }
        survey->floor = jn_min(survey->floor, original.home.y - original.radius);
        if (!JN_PUSH(&survey->originals, original)) return false;
    }
    return add_watches(survey, scene);
}

void jn_free_survey(jn_survey *survey) {
    JN_FREE(&survey->originals);
    JN_FREE(&survey->fields);
    JN_FREE(&survey->watches);
    jn_map_free(&survey->values);
}

jn_input jn_held_input(const jn_scene *scene) {
    jn_input input = scene->sim.input;
    jn_hold_inputs(&input, 1);
    return input;
}

void jn_play_input(jn_run *run, const jn_input *input, bool advance) {
    jn_scene *scene = run->scene;
    jn_input inputs[JN_MAX_PLAYERS];
    jn_copy_inputs(scene, inputs);
    jn_hold_inputs(inputs, scene->seat_count);
    if (scene->seat_count == 1 || inputs[0].taken) inputs[0] = *input;
    if (run->desc.record) jn_record_input(&run->recording, scene, inputs);
    if (!advance) return;
    jn_run_tick(scene, inputs);
    jn_clear_effects(scene->effects);
    jn_load_all_files(scene);
}

bool jn_restore_run(jn_run *run, const jn_snapshot *snapshot) {
    jn_forget_failures(run);
    return jn_restore(run->scene, snapshot);
}
