/// Compares two lists of fields, which may come from different programs.
#include "sim/state/dump.h"

#include <string.h>

typedef struct Span {
    const char *text;
    int size;
} Span;

typedef struct Line {
    Span owner;
    Span path;
    Span value;
} Line;

static Span take_column(const char **text) {
    Span column = {*text, (int)strcspn(*text, "\t\n")};
    *text += column.size + ((*text)[column.size] == '\t');
    return column;
}

static Line split_line(const char *text) {
    Line line;
    line.owner = take_column(&text);
    line.path = take_column(&text);
    line.value = take_column(&text);
    return line;
}

static bool same(Span a, Span b) {
    return a.size == b.size && memcmp(a.text, b.text, (size_t)a.size) == 0;
}

static void append_field(jn_string *out, Line line) {
    if (line.owner.size == 0) {
        jn_append(out, "nothing more");
        return;
    }
    jn_append(out, "%.*s: %.*s", line.owner.size, line.owner.text, line.path.size, line.path.text);
}

bool jn_append_difference(jn_string *out, const char *first, const char *second) {
    size_t line_start = 0;
    for (size_t at = 0; first[at] == second[at]; at++) {
        if (first[at] == 0) return false;
        if (first[at] == '\n') line_start = at + 1;
    }
    Line a = split_line(first + line_start);
    Line b = split_line(second + line_start);
    if (same(a.owner, b.owner) && same(a.path, b.path)) {
        append_field(out, a);
        jn_append(out, " is %.*s in the first and %.*s in the second", a.value.size, a.value.text,
                  b.value.size, b.value.text);
        return true;
    }
    jn_append(out, "where the first has ");
    append_field(out, a);
    jn_append(out, ", the second has ");
    append_field(out, b);
    return true;
}
