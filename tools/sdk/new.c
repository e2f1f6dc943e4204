/// `jounce new`: copies a template, under a new name.
#include "../commands.h"
#include "arguments.h"
#include "rename.h"
#include "toolbox.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static void refuse_control_characters(const char *what, const char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') give_up("the %s may not have control characters", what);
    }
}

/// Makes the folder, unless it is there and empty.
static void claim_folder(const char *folder) {
    if (is_folder(folder)) {
        Strings names = list_names(folder);
        bool is_empty = names.count == 0;
        JN_FREE(&names);
        if (is_empty) return;
    }
    if (exists(folder)) give_up("\"%s\" already exists, and nothing is ever overwritten", folder);
    make_folders(parent_of(folder));
    if (mkdir(folder, 0777) != 0) give_up("%s: %s", folder, strerror(errno));
}

static void copy_template(const char *template, const char *folder, const Renaming *renaming) {
    copy_file(sdk_path("share/jounce/new/AGENTS.md"), format("%s/AGENTS.md", folder));
    copy_file(sdk_path("share/jounce/new/gitignore"), format("%s/.gitignore", folder));
    make_folders(format("%s/assets", folder));
    Strings files = list_files(template);
    for (uint32_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        const char *from = format("%s/%s", template, path);
        const char *to = format("%s/%s", folder, path);
        if (!is_renamed(path)) {
            copy_file(from, to);
            continue;
        }
        const char *text = renamed_text(renaming, path, read_text(from));
        if (equals(path, format("%s.c", renaming->old_name))) {
            to = format("%s/%s.c", folder, renaming->new_name);
        } else if (equals(path, "CMakeLists.txt")) {
            text = format("%s%s", read_text(sdk_path("share/jounce/new/preamble.cmake")), text);
        } else if (equals(path, "AGENTS.md")) {
            text = format("%s\n%s", read_text(to), text);
        }
        write_text(to, text);
    }
    JN_FREE(&files);
}

int new_game(int count, char **arguments) {
    const char *folder = NULL;
    const char *template_name = NULL;
    const char *title = NULL;
    read_arguments(count, arguments,
                   OPTIONS({"--template", .value = &template_name}, {"--title", .value = &title}),
                   &folder);
    if (!folder || !folder[0]) give_up("new needs a name: jounce new NAME");
    while (strlen(folder) > 1 && ends_with(folder, "/"))
        folder = parent_of(folder);
    refuse_control_characters("name", folder);
    if (title) refuse_control_characters("title", title);
    const char *reserved = strpbrk(folder, RESERVED_IN_PATHS);
    if (reserved) {
        give_up(
            "CMake cannot build in a folder with %c in its name. Choose a plainer one, and give "
            "this as the --title",
            *reserved);
    }

    const char *template = template_path(template_name);
    claim_folder(folder);
    const char *name = last_part_of(real_path(folder));
    Renaming renaming = {.old_name = last_part_of(template),
                         .new_name = choose_game_name(name, template),
                         .title = title ? title : name};
    copy_template(template, folder, &renaming);
    printf("Made %s/%s.c. In that folder, try: jounce run --watch\n", folder, renaming.new_name);
    return 0;
}
