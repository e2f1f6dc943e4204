#include "base/utf8.h"
#include "sim/state/dump.h"

#include <inttypes.h>
#include <math.h>

void jn_append_json_string(jn_string *out, const char *text, size_t size) {
    jn_append_bytes(out, "\"", 1);
    for (size_t at = 0; at < size;) {
        jn_rune rune = jn_decode_utf8(text + at, size - at);
        if (rune.code == '"' || rune.code == '\\') {
            jn_append(out, "\\%c", (char)rune.code);
        } else if (rune.code < ' ' || rune.code == JN_BAD_UTF8) {
            jn_append(out, "\\u%04x", rune.code == JN_BAD_UTF8 ? 0xfffd : rune.code);
        } else {
            jn_append_bytes(out, text + at, rune.size);
        }
        at += rune.size;
    }
    jn_append_bytes(out, "\"", 1);
}

static void append_real(jn_string *out, const jn_scalar *value) {
    if (isnan(value->real)) {
        jn_append(out, "\"NaN\"");
    } else if (isinf(value->real)) {
        jn_append(out, value->real < 0 ? "\"-Infinity\"" : "\"Infinity\"");
    } else {
        jn_append(out, "%.*g", value->is_double ? 17 : 9, value->real == 0 ? 0 : value->real);
    }
}

void jn_append_scalar(jn_string *out, const jn_scalar *value) {
    if (value->text) {
        jn_append_json_string(out, value->text, value->size);
    } else if (value->kind == JN_KIND_REAL) {
        append_real(out, value);
    } else if (value->kind == JN_KIND_BOOL) {
        jn_append(out, value->whole ? "true" : "false");
    } else if (value->kind == JN_KIND_SIGNED || value->kind == JN_KIND_ENUM) {
        jn_append(out, "%" PRId64, (int64_t)value->whole);
    } else {
        jn_append(out, "%" PRIu64, value->whole);
    }
}

typedef struct Writer {
    jn_visitor visitor;
    jn_string *out;
    jn_string closers; ///< The bracket that ends each open group.
    bool needs_comma;
} Writer;

static void begin_member(Writer *writer, const char *name) {
    uint32_t depth = writer->closers.bytes.count;
    bool in_list = depth > 0 && writer->closers.bytes.items[depth - 1] == ']';
    if (writer->needs_comma) jn_append(writer->out, ",");
    // Each member of the scene, and each object, gets a line.
    if (depth == 0 || (depth == 1 && !name)) {
        jn_append(writer->out, "\n%*s", (int)depth * 2 + 2, "");
    } else if (writer->needs_comma) {
        jn_append(writer->out, " ");
    }
    if (!in_list) jn_append(writer->out, "\"%s\": ", name);
}

static void begin(jn_visitor *visitor, const char *name, jn_group group) {
    Writer *writer = (Writer *)visitor;
    begin_member(writer, name);
    jn_append(writer->out, group == JN_GROUP_STRUCT ? "{" : "[");
    jn_append(&writer->closers, group == JN_GROUP_STRUCT ? "}" : "]");
    writer->needs_comma = false;
}

static void end(jn_visitor *visitor) {
    Writer *writer = (Writer *)visitor;
    if (writer->closers.failed) {
        writer->out->failed = true;
        return;
    }
    uint32_t last = writer->closers.bytes.count - 1;
    jn_append_bytes(writer->out, &writer->closers.bytes.items[last], 1);
    jn_string_truncate(&writer->closers, last);
    writer->needs_comma = true;
}

static void scalar(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    Writer *writer = (Writer *)visitor;
    begin_member(writer, name);
    jn_append_scalar(writer->out, value);
    writer->needs_comma = true;
}

void jn_append_state_json(jn_string *out, const jn_scene *scene) {
    Writer writer = {
        .visitor = {.begin = begin, .end = end, .scalar = scalar}, .out = out, .needs_comma = true};
    jn_append(out, "{\n  \"tick\": %u,\n  \"hash\": \"%016" PRIx64 "\"", scene->sim.tick,
              jn_hash(scene));
    jn_visit_scene(&writer.visitor, scene);
    jn_append(out, "\n}\n");
    jn_string_free(&writer.closers);
}
