#include "sim/world/visitor.h"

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
    jn_scalar value = {.kind = type->kind, .type = type, .data = data};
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
    if (visitor->items) {
        visitor->items(visitor, type, items, count);
    } else {
        for (size_t i = 0; i < count; i++)
            jn_visit(visitor, NULL, type, (const char *)items + i * type->size);
    }
    visitor->end(visitor);
}

void jn_begin_named_group(jn_visitor *visitor, const char *name, jn_group group) {
    if (visitor->hashing) jn_visit_text(visitor, NULL, name);
    visitor->begin(visitor, name, group);
}

void jn_visit_fields(jn_visitor *visitor, const jn_type *type, const void *data, uint32_t skipped) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (i < 32 && (skipped >> i & 1)) continue;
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
        jn_visit_fields(visitor, type, data, 0);
        visitor->end(visitor);
        return;
    }
    jn_scalar value = jn_read_scalar(type, data);
    visitor->scalar(visitor, name, &value);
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
