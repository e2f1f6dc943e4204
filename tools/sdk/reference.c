/// `jounce reference` and `jounce context`: texts that are made from the headers and the templates.
#include "../commands.h"
#include "arguments.h"
#include "outline.h"
#include "toolbox.h"

#include <stdio.h>

static const char reading_guide[] =
    "Include `<jounce.h>`; a test includes `<jounce/test.h>`, and rules `<jounce/value.h>`.\n"
    "A macro `jn_NAME(..., .option = value)` takes the fields of the struct that `jn_NAME_with`\n"
    "takes. Options that are left out have the values in the `DEFAULTS` macro beside that struct,\n"
    "or are zero. A name that ends in `_` is the engine's own: do not write it in a game.\n";

/// The names of the headers that declare anything for a game.
static Strings list_headers(const char *include) {
    const char *folder = format("%s/jounce", include);
    Strings names = list_names(folder);
    Strings headers = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!ends_with(name, ".h") || equals(name, "macros.h")) continue;
        Outline outline = outline_header(read_text(format("%s/%s", folder, name)));
        if (outline.declarations[0]) add_string(&headers, name);
    }
    JN_FREE(&names);
    return headers;
}

static Outline outline_of(const char *include, const char *name) {
    return outline_header(read_text(format("%s/jounce/%s", include, name)));
}

static int finish_printing(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) give_up("the output could not be written");
    return 0;
}

int print_reference(int count, char **arguments) {
    const char *include = NULL;
    read_arguments(count, arguments, &(Option){.name = NULL}, &include);
    if (!include) include = sdk_path("include");
    Strings headers = list_headers(include);
    printf("# API reference\n\n`make docs` writes this page from the headers.\n\n%s\n",
           reading_guide);
    for (uint32_t i = 0; i < headers.count; i++) {
        const char *name = headers.items[i];
        printf("[%s](#%.*sh)%s\n", name, (int)strlen(name) - 2, name,
               i + 1 < headers.count ? " ·" : "");
    }
    for (uint32_t i = 0; i < headers.count; i++) {
        Outline outline = outline_of(include, headers.items[i]);
        printf("\n## %s\n\n%s\n```c\n%s```\n", headers.items[i], outline.summary,
               outline.declarations);
    }
    JN_FREE(&headers);
    return finish_printing();
}

/// Without blank lines, indents or alignment.
static void print_compactly(const char *text) {
    char last = '\n';
    for (; *text; text++) {
        if (last == '\n' && (*text == ' ' || *text == '\n')) continue;
        if (last == ' ' && *text == ' ') continue;
        last = *text;
        putchar(last);
    }
}

static void print_game(const char *template) {
    enum { LONGEST_REPLAY = 2000 };
    printf("\n# A whole game: %s\n\n`jounce new` puts this at the top of its CMakeLists.txt:\n\n%s",
           last_part_of(template), read_text(sdk_path("share/jounce/new/preamble.cmake")));
    Strings files = list_files(template);
    for (uint32_t i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        bool is_replay = ends_with(name, ".replay");
        bool is_source =
            ends_with(name, ".c") || ends_with(name, ".h") || equals(name, "CMakeLists.txt");
        if (!is_source && !is_replay) continue;
        const char *text = read_text(format("%s/%s", template, name));
        if (is_source || strlen(text) <= LONGEST_REPLAY) printf("## %s\n```\n%s```\n", name, text);
    }
    JN_FREE(&files);
}

int print_context(int count, char **arguments) {
    const char *template_name = NULL;
    read_arguments(count, arguments, OPTIONS({"--template", .value = &template_name}), NULL);
    const char *template = template_path(template_name);
    const char *include = sdk_path("include");
    printf("%s\n# The API of Jounce " JOUNCE_VERSION "\n\n%s",
           read_text(sdk_path("share/jounce/new/AGENTS.md")), reading_guide);
    Strings headers = list_headers(include);
    for (uint32_t i = 0; i < headers.count; i++) {
        Outline outline = outline_of(include, headers.items[i]);
        printf("\n## %s\n", headers.items[i]);
        print_compactly(format("%s```\n%s```\n", outline.summary, outline.declarations));
    }
    JN_FREE(&headers);
    print_game(template);
    return finish_printing();
}
