#include "sim/state/visit.h"

#include "sim/shapes/shapes.h"
#include "sim/world/pools.h"

#include <string.h>

static uint64_t read_whole(const void *data, uint32_t size, bool is_signed) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value = {0};
    memcpy(&value, data, size);
    switch (size) {
    case 1:
        return is_signed ? (uint64_t)(int64_t)(int8_t)value.u8 : value.u8;
    case 2:
        return is_signed ? (uint64_t)(int64_t)(int16_t)value.u16 : value.u16;
    case 4:
        return is_signed ? (uint64_t)(int64_t)(int32_t)value.u32 : value.u32;
    default:
        return value.u64;
    }
}

jn_scalar jn_read_scalar(const jn_type *type, const void *data) {
    jn_scalar value = {.kind = type->kind};
    switch (type->kind) {
    case JN_KIND_REAL:
        value.is_double = type->size == sizeof(double);
        value.real = value.is_double ? *(const double *)data : *(const float *)data;
        break;
    case JN_KIND_OBJECT:
    case JN_KIND_HANDLE:
        value.kind = JN_KIND_OBJECT;
        value.whole = *(const uint32_t *)data;
        break;
    case JN_KIND_CHAR:
        // A lone `char` is a small number, whose sign would differ between processors.
        value.kind = JN_KIND_UNSIGNED;
        value.whole = read_whole(data, 1, false);
        break;
    case JN_KIND_ENUM:
        value.whole = read_whole(data, type->size, true);
        if (value.whole < type->count) value.text = type->names[value.whole];
        if (value.text) value.size = strlen(value.text);
        break;
    default:
        value.whole = read_whole(data, type->size, type->kind == JN_KIND_SIGNED);
    }
    return value;
}

static void visit_bytes(jn_visitor *visitor, const char *name, const char *text, size_t size) {
    visitor->scalar(visitor, name, &(jn_scalar){.kind = JN_KIND_CHAR, .text = text, .size = size});
}

void jn_visit_text(jn_visitor *visitor, const char *name, const char *text) {
    visit_bytes(visitor, name, text, strlen(text));
}

void jn_visit_list(jn_visitor *visitor, const char *name, const jn_type *type, const void *items,
                   uint32_t count) {
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (size_t i = 0; i < count; i++) {
        jn_visit(visitor, NULL, type, (const char *)items + i * type->size);
    }
    visitor->end(visitor);
}

void jn_visit_fields(jn_visitor *visitor, const jn_type *type, const void *data) {
    for (uint32_t i = 0; i < type->count; i++) {
        const jn_field *field = &type->fields[i];
        const char *value = (const char *)data + field->offset;
        if (field->count == 0) {
            jn_visit(visitor, field->name, field->type, value);
        } else if (field->type->kind == JN_KIND_CHAR) {
            const char *end = memchr(value, 0, field->count);
            visit_bytes(visitor, field->name, value, end ? (size_t)(end - value) : field->count);
        } else {
            jn_visit_list(visitor, field->name, field->type, value, field->count);
        }
    }
}

void jn_visit(jn_visitor *visitor, const char *name, const jn_type *type, const void *data) {
    if (type->fields) {
        visitor->begin(visitor, name,
                       type->kind == JN_KIND_VECTOR ? JN_GROUP_VECTOR : JN_GROUP_STRUCT);
        jn_visit_fields(visitor, type, data);
        visitor->end(visitor);
        return;
    }
    jn_scalar value = jn_read_scalar(type, data);
    visitor->scalar(visitor, name, &value);
}

static void visit_components(jn_visitor *visitor, const jn_sim *sim, const jn_object_data *object) {
    jn_component_desc transform = {0};
    jn_transform_component.describe(&transform);
    visitor->begin(visitor, "components", JN_GROUP_STRUCT);
    jn_visit(visitor, transform.type->name, transform.type, &object->local);
    for (uint32_t i = 0; i < sim->pool_count; i++) {
        const jn_component_desc *desc = &sim->pools[i]->desc;
        const jn_row *row = jn_row_of(sim->pools[i], jn_slot_of(object));
        if (!row) continue;
        visitor->begin(visitor, desc->type->name, JN_GROUP_STRUCT);
        jn_visit_fields(visitor, desc->type, jn_row_data(row));
        if (desc->built_in_ && desc->built_in_->visit) {
            desc->built_in_->visit(visitor, jn_row_data(row));
        }
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

void jn_visit_object(jn_visitor *visitor, const jn_sim *sim, const jn_object_data *object) {
    jn_object parent = object->parent ? jn_object_at(sim, object->parent)->handle : (jn_object){0};
    jn_visit(visitor, "id", JN_TYPE(jn_object), &object->handle);
    jn_visit_text(visitor, "name", object->name);
    jn_visit(visitor, "parent", JN_TYPE(jn_object), &parent);
    visitor->begin(visitor, "tags", JN_GROUP_LIST);
    for (uint32_t i = 0; i < sim->tag_count; i++) {
        if (object->tags & (1ULL << i)) jn_visit_text(visitor, NULL, sim->tags[i].text);
    }
    visitor->end(visitor);
    jn_visit(visitor, "position", JN_TYPE(jn_vec3), &object->world.position);
    jn_visit(visitor, "rotation", JN_TYPE(jn_quat), &object->world.rotation);
    visit_components(visitor, sim, object);
}

static void visit_input(jn_visitor *visitor, const jn_scene *scene) {
    const jn_input *input = &scene->sim.input;
    visitor->begin(visitor, "input", JN_GROUP_STRUCT);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        float value = (float)input->actions[i] / 1000;
        jn_visit(visitor, scene->actions[i].name, JN_TYPE(float), &value);
    }
    visitor->end(visitor);
    if (!scene->game->uses_pointer) return;
    jn_visit_list(visitor, "pointer", JN_TYPE(int32_t), input->pointer, JN_LENGTH(input->pointer));
}

static void visit_storage(jn_visitor *visitor, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    if (scene->game->save) {
        jn_visit(visitor, "saved", sim->carried.items[0].type, sim->carried.items[0].items.items);
    }
    visitor->begin(visitor, "carried", JN_GROUP_STRUCT);
    for (uint32_t i = scene->game->save ? 1 : 0; i < sim->carried.count; i++) {
        const jn_typed_array *carried = &sim->carried.items[i];
        jn_visit(visitor, carried->type->name, carried->type, carried->items.items);
    }
    visitor->end(visitor);

    visitor->begin(visitor, "buffers", JN_GROUP_LIST);
    for (uint32_t i = 0; i < sim->buffers.count; i++) {
        const jn_typed_array *buffer = &sim->buffers.items[i];
        if (!buffer->id) continue;
        visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
        jn_visit(visitor, "id", JN_TYPE(uint32_t), &buffer->id);
        jn_visit_list(visitor, "items", buffer->type, buffer->items.items, buffer->items.count);
        visitor->end(visitor);
    }
    visitor->end(visitor);

    visitor->begin(visitor, "geometries", JN_GROUP_LIST);
    for (uint32_t i = 0; i < sim->geometries.count; i++) {
        jn_visit(visitor, NULL, JN_TYPE(uint64_t), &sim->geometries.items[i]->mesh.id);
    }
    visitor->end(visitor);
}

void jn_visit_scene_state(jn_visitor *visitor, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    jn_visit_text(visitor, "scene", sim->address.name);
    jn_visit(visitor, "seed", JN_TYPE(uint32_t), &sim->address.seed);
    jn_visit(visitor, "clock", JN_TYPE(uint32_t), &sim->clock);
    jn_visit(visitor, "paused", JN_TYPE(bool), &sim->pause_wanted);
    jn_visit(visitor, "random", JN_TYPE(uint64_t), &sim->random);
    jn_visit(visitor, "spawned", JN_TYPE(uint32_t), &sim->last_id);
    jn_visit(visitor, "gravity", JN_TYPE(jn_vec3), &sim->gravity);
    visit_input(visitor, scene);
    visit_storage(visitor, scene);
}

void jn_visit_scene(jn_visitor *visitor, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    jn_visit_scene_state(visitor, scene);
    visitor->begin(visitor, "objects", JN_GROUP_LIST);
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        if (!jn_object_at(sim, slot)->alive) continue;
        visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
        jn_visit_object(visitor, sim, jn_object_at(sim, slot));
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

bool jn_is_handle(const jn_type *type) {
    if (type->kind == JN_KIND_STRUCT) return strcmp(type->name, "jn_timer") == 0;
    return type->kind == JN_KIND_OBJECT || type->kind == JN_KIND_HANDLE;
}

void jn_clear_handles(const jn_type *type, void *data) {
    if (jn_is_handle(type)) {
        memset(data, 0, type->size);
        return;
    }
    for (uint32_t i = 0; type->kind == JN_KIND_STRUCT && i < type->count; i++) {
        const jn_field *field = &type->fields[i];
        for (size_t item = 0; item == 0 || item < field->count; item++) {
            jn_clear_handles(field->type, (char *)data + field->offset + item * field->type->size);
        }
    }
}
