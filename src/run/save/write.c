/// A struct as the text of a save.
#include "run/save/format.h"

#include <stdio.h>

/// A line gets no more values once it is this long.
enum { LINE_WIDTH = 88, SHORTEST_REPEAT = 4 };

typedef struct Writer {
    jn_string *out;
    const char *prefix;
} Writer;

/// One field of each item of an array, whose path is `head[index]tail`. Outside any array, there is
/// no head.
typedef struct Column {
    char head[JN_SAVED_PATH_SIZE];
    char tail[JN_SAVED_PATH_SIZE];
    const char *first;
    uint32_t count;
    size_t stride;
} Column;

static void name_item(char path[JN_SAVED_PATH_SIZE], const Column *column, uint32_t index) {
    int size = 0;
    if (column->head[0]) size = snprintf(path, JN_SAVED_PATH_SIZE, "%s[%u]", column->head, index);
    snprintf(path + size, JN_SAVED_PATH_SIZE - (size_t)size, "%s", column->tail);
}

static void add_name(char path[JN_SAVED_PATH_SIZE], bool is_outermost, const char *name) {
    size_t size = strlen(path);
    snprintf(path + size, JN_SAVED_PATH_SIZE - size, "%s%s", is_outermost ? "" : ".", name);
}

static const char *item_of(const Column *column, uint32_t index) {
    return column->first + index * column->stride;
}

/// Writes the value at `index`, with any that repeat it, and returns how many that was.
static uint32_t write_values(jn_string *out, const Column *column, uint32_t index,
                             const jn_type *type) {
    const char *value = item_of(column, index);
    uint32_t count = 1;
    while (index + count < column->count &&
           memcmp(value, item_of(column, index + count), type->size) == 0) {
        count++;
    }
    jn_write_saved_value(out, type, value);
    if (count < SHORTEST_REPEAT) return 1;
    jn_append(out, "*%u", count);
    return count;
}

static void write_lines(const Writer *writer, const Column *column, const jn_field *field) {
    jn_string *out = writer->out;
    for (uint32_t index = 0; index < column->count;) {
        char path[JN_SAVED_PATH_SIZE];
        size_t start = out->bytes.count;
        name_item(path, column, index);
        jn_append(out, "%s%s", writer->prefix, path);
        do {
            jn_append_bytes(out, " ", 1);
            if (jn_is_string(field)) {
                jn_write_saved_string(out, item_of(column, index++), field->count);
                break;
            }
            index += write_values(out, column, index, field->type);
        } while (index < column->count && out->bytes.count - start < LINE_WIDTH);
        jn_append_bytes(out, "\n", 1);
    }
}

static void write_struct(const Writer *writer, const Column *column, const jn_type *type);

static void write_column(const Writer *writer, const Column *column, const jn_field *field) {
    if (field->type->fields) {
        write_struct(writer, column, field->type);
    } else {
        write_lines(writer, column, field);
    }
}

static void write_struct(const Writer *writer, const Column *column, const jn_type *type) {
    bool is_outermost = !column->head[0] && !column->tail[0];
    for (const jn_field *field = type->fields; field < type->fields + type->count; field++) {
        Column inner = *column;
        inner.first += field->offset;
        add_name(inner.tail, is_outermost, field->name);
        if (field->count == 0 || jn_is_string(field)) {
            write_column(writer, &inner, field);
            continue;
        }
        for (uint32_t index = 0; index < inner.count; index++) {
            Column array = {.first = item_of(&inner, index),
                            .count = field->count,
                            .stride = field->type->size};
            name_item(array.head, &inner, index);
            write_column(writer, &array, field);
        }
    }
}

void jn_format_save(jn_string *out, const jn_game *game, const void *data, const char *prefix,
                    const char *kept) {
    jn_append(out, "%sjounce-save %d\n", prefix, JN_SAVE_FORMAT);
    jn_append(out, "%sgame %s\n", prefix, game->name);
    jn_append(out, "%sversion %u\n", prefix, game->save->version);
    write_struct(&(Writer){out, prefix}, &(Column){.first = data, .count = 1}, game->save->type);
    jn_append(out, "%s%send\n", kept, prefix);
}
