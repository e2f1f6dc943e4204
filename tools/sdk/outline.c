/// This reads headers line by line, and so counts on their being as clang-format leaves them.
#include "outline.h"

#include "support.h"

/// Returns the next line, with those that backslashes join to it, and moves past it.
static const char *take_line(const char **text) {
    const char *start = *text;
    const char *end = start + strcspn(start, "\n");
    while (*end && end > start && end[-1] == '\\')
        end += 1 + strcspn(end + 1, "\n");
    *text = end + (*end == '\n');
    return format("%.*s", (int)(end - start), start);
}

/// Whether a macro lists the options of a call or a component, or their defaults.
static bool lists_options(const char *name) {
    return strstr(name, "_FIELDS_") || equals(name, "JN_COMPONENT_OPTIONS_") ||
           (strstr(name, "DEFAULTS") && !equals(name, "JN_DEFAULTS_"));
}

static const char *without_backslashes(const char *macro) {
    jn_string out = {0};
    for (const char *end = strstr(macro, "\\\n"); end; end = strstr(macro, "\\\n")) {
        int size = (int)(end - macro);
        while (size > 0 && macro[size - 1] == ' ')
            size--;
        jn_append(&out, "%.*s\n", size, macro);
        macro = end + 2;
    }
    jn_append(&out, "%s", macro);
    return keep(&out);
}

static const char *outline_macro(const char *line) {
    const char *start = line + strlen("#define ");
    const char *name = format("%.*s", (int)strcspn(start, " ("), start);
    if (lists_options(name)) return without_backslashes(line);
    if (ends_with(name, "_") || ends_with(name, "_H")) return NULL;
    if (start[strlen(name)] != '(') return without_backslashes(line);
    return format("%.*s", (int)strcspn(line, ")") + 1, line);
}

/// Moves past the function's body.
static const char *outline_inline(const char *line, const char **text) {
    const char *head = line + strlen("static inline ");
    while (**text && !ends_with(head, "{"))
        head = format("%s\n%s", head, take_line(text));
    while (**text && !equals(line, "}"))
        line = take_line(text);
    return format("%.*s;", (int)strlen(head) - 2, head);
}

/// NULL for a line that is left out.
static const char *outline_line(const char *line, const char **text) {
    if (starts_with(line, "#define ")) return outline_macro(line);
    if (starts_with(line, "static inline ")) return outline_inline(line, text);
    bool is_plumbing =
        line[0] == '#' || starts_with(line, "JN_BUILT_IN_(") || equals(line, "    int defaults_;");
    return is_plumbing ? NULL : line;
}

Outline outline_header(const char *text) {
    jn_string summary = {0};
    while (starts_with(text, "///")) {
        const char *words = take_line(&text) + strlen("///");
        jn_append(&summary, "%s\n", words + (words[0] == ' '));
    }

    jn_string out = {0};
    const char *comment = ""; // Kept only if the next declaration is.
    bool gap = false;
    while (*text) {
        const char *line = take_line(&text);
        if (starts_with(line + strspn(line, " "), "// clang-format")) continue;
        if (starts_with(line, "//")) {
            comment = format("%s%s\n", comment, line);
            continue;
        }
        const char *kept = outline_line(line, &text);
        if (kept && (kept[0] || comment[0])) {
            if (gap && out.bytes.count) jn_append(&out, "\n");
            jn_append(&out, "%s%s%s", comment, kept, kept[0] ? "\n" : "");
            gap = false;
        }
        gap |= !line[0];
        comment = "";
    }
    return (Outline){keep(&summary), keep(&out)};
}
