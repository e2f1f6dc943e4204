#include "run/save/merge.h"

#include "run/save/format.h"
#include "sim/effects/saved_bindings.h"

#include <math.h>

/// What merges as a whole: a number, a string, or a vector such as a position or a colour.
typedef struct Value {
    const jn_type *type;
    size_t offset;
    size_t size;
    bool is_string;
} Value;

typedef struct Merger {
    const jn_save_merge *merge;
    bool theirs_changed;
    bool ours_changed;
    bool sides_differ;
    bool dropped_value;
} Merger;

static double read_real(const jn_type *type, const char *bytes) {
    float narrow;
    double wide;
    if (type->size == sizeof narrow) {
        memcpy(&narrow, bytes, sizeof narrow);
        return narrow;
    }
    memcpy(&wide, bytes, sizeof wide);
    return wide;
}

/// An unsigned number that sorts as the whole number does. Every target is little-endian.
static uint64_t read_rank(const jn_type *type, const char *bytes) {
    uint64_t rank = 0;
    memcpy(&rank, bytes, type->size);
    bool is_signed = type->kind == JN_KIND_SIGNED || type->kind == JN_KIND_ENUM;
    return is_signed ? rank ^ ((uint64_t)1 << (8 * type->size - 1)) : rank;
}

static bool is_less(const Value *value, const char *first, const char *second) {
    const jn_type *type = value->type;
    first += value->offset;
    second += value->offset;
    if (type->kind == JN_KIND_REAL) return read_real(type, first) < read_real(type, second);
    return read_rank(type, first) < read_rank(type, second);
}

/// What a save's text cannot hold makes no difference: a string's tail, and which NaN a NaN is.
static bool is_same(const Value *value, const char *first, const char *second) {
    const jn_type *type = value->type;
    first += value->offset;
    second += value->offset;
    if (value->is_string) return strncmp(first, second, value->size - 1) == 0;
    if (memcmp(first, second, value->size) == 0) return true;
    if (type->kind != JN_KIND_REAL) return false;
    return isnan(read_real(type, first)) && isnan(read_real(type, second));
}

static bool is_default(const Value *value, const jn_save_def *def, const char *save) {
    if (def->defaults) return is_same(value, save, def->defaults);
    size_t size = value->is_string ? 1 : value->size;
    for (size_t i = 0; i < size; i++) {
        if (save[value->offset + i] != 0) return false;
    }
    return true;
}

/// The default rule for a conflict. It favours progress, and never makes up a third value.
static bool ours_wins(const jn_save_merge *merge, const Value *value) {
    if (is_default(value, merge->def, merge->ours)) return false;
    if (is_default(value, merge->def, merge->theirs)) return true;
    if (value->is_string || value->type->fields) return true;

    bool ours_rose = is_less(value, merge->base, merge->ours);
    bool theirs_rose = is_less(value, merge->base, merge->theirs);
    if (ours_rose && theirs_rose) return is_less(value, merge->theirs, merge->ours);
    if (!ours_rose && !theirs_rose) return is_less(value, merge->ours, merge->theirs);
    // A whole number that goes both ways may be coins; anything else is likely to be a setting.
    bool is_whole = value->type->kind == JN_KIND_SIGNED || value->type->kind == JN_KIND_UNSIGNED;
    return ours_rose || !is_whole;
}

static void copy_value(const Value *value, char *to, const char *from) {
    memcpy(to + value->offset, from + value->offset, value->size);
}

static bool is_binding(const jn_save_merge *merge, const Value *value) {
    size_t end = merge->bindings_offset + merge->binding_count * sizeof(uint32_t);
    return value->offset >= merge->bindings_offset && value->offset < end;
}

/// `merged` starts as a copy of `ours`.
static void merge_value(Merger *merger, const Value *value) {
    const jn_save_merge *merge = merger->merge;
    bool ours_changed = !is_same(value, merge->ours, merge->base);
    bool theirs_changed = !is_same(value, merge->theirs, merge->base);
    merger->ours_changed |= ours_changed;
    merger->theirs_changed |= theirs_changed;
    if (is_same(value, merge->ours, merge->theirs)) return;
    merger->sides_differ = true;
    if (!theirs_changed) return;
    if (is_binding(merge, value)) return;

    bool keeps_ours = ours_changed && ours_wins(merge, value);
    if (!keeps_ours) copy_value(value, merge->merged, merge->theirs);
    if (!ours_changed) return;
    copy_value(value, merge->outvoted, keeps_ours ? merge->theirs : merge->ours);
    merger->dropped_value = true;
}

static void merge_struct(Merger *merger, const jn_type *type, size_t offset);

static void merge_save_slot(Merger *merger, const Value *slot) {
    const jn_save_merge *merge = merger->merge;
    Merger inside = {.merge = merge};
    merge_struct(&inside, slot->type, slot->offset);
    merger->ours_changed |= inside.ours_changed;
    merger->theirs_changed |= inside.theirs_changed;
    if (!inside.ours_changed || !inside.theirs_changed || !inside.sides_differ) return;
    copy_value(slot, merge->merged, merge->ours);
    copy_value(slot, merge->outvoted, merge->theirs);
    merger->dropped_value = true;
}

const jn_field *jn_find_save_slots(const jn_save_def *def) {
    for (uint32_t i = 0; def->slots && i < def->type->count; i++) {
        const jn_field *field = &def->type->fields[i];
        bool holds_structs = field->type->kind == JN_KIND_STRUCT && field->count > 0;
        if (holds_structs && strcmp(field->name, def->slots) == 0) return field;
    }
    return NULL;
}

static void merge_struct(Merger *merger, const jn_type *type, size_t offset) {
    const jn_field *slots = jn_find_save_slots(merger->merge->def);
    for (const jn_field *field = type->fields; field < type->fields + type->count; field++) {
        Value value = {field->type, offset + field->offset, field->type->size, jn_is_string(field)};
        if (value.is_string) value.size = field->count;
        uint32_t count = value.is_string || field->count == 0 ? 1 : field->count;
        for (uint32_t i = 0; i < count; i++, value.offset += value.size) {
            if (field == slots) {
                merge_save_slot(merger, &value);
            } else if (field->type->kind == JN_KIND_STRUCT) {
                merge_struct(merger, field->type, value.offset);
            } else {
                merge_value(merger, &value);
            }
        }
    }
}

static const uint32_t *bindings_in(const jn_save_merge *merge, const char *save) {
    return (const uint32_t *)(save + merge->bindings_offset);
}

/// The number that binds the same slot as `number`, or NULL.
static const uint32_t *find_slot(const uint32_t *numbers, uint32_t count, uint32_t number) {
    for (uint32_t i = 0; i < count; i++) {
        if (jn_saved_slot_key(numbers[i]) == jn_saved_slot_key(number)) return &numbers[i];
    }
    return NULL;
}

static void set_slot(uint32_t *numbers, uint32_t count, uint32_t slot, uint32_t number) {
    const uint32_t *place = find_slot(numbers, count, slot);
    if (!place) place = find_slot(numbers, count, 0);
    if (place) numbers[place - numbers] = number;
}

/// Bindings are an unordered set, so they merge by slot: ours are applied on top of theirs.
static void merge_bindings(const jn_save_merge *merge) {
    uint32_t count = merge->binding_count;
    const uint32_t *base = bindings_in(merge, merge->base);
    const uint32_t *ours = bindings_in(merge, merge->ours);
    uint32_t *merged = (uint32_t *)(merge->merged + merge->bindings_offset);
    memcpy(merged, bindings_in(merge, merge->theirs), count * sizeof *merged);
    for (uint32_t i = 0; i < count; i++) {
        if (base[i] != 0 && !find_slot(ours, count, base[i])) set_slot(merged, count, base[i], 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *before = find_slot(base, count, ours[i]);
        bool changed = !before || *before != ours[i];
        if (ours[i] != 0 && changed) set_slot(merged, count, ours[i], ours[i]);
    }
}

bool jn_merge_saves(const jn_save_merge *merge) {
    const jn_save_def *def = merge->def;
    Merger merger = {.merge = merge};
    memcpy(merge->merged, merge->ours, def->type->size);
    merge_struct(&merger, def->type, 0);
    if (!merger.theirs_changed) return false;
    merge_bindings(merge);
    if (!def->merge) return merger.dropped_value;
    if (merger.ours_changed) def->merge(merge->merged, merge->base, merge->ours, merge->theirs);
    return false;
}
