/// `jounce export`: the game as players get it, in the project's export/ folder.
#include "../commands.h"
#include "arguments.h"
#include "project.h"
#include "single_file.h"
#include "toolbox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *gather_notices(void) {
    jn_string notices = {0};
    jn_append(&notices, "This game is made with Jounce.\n\n");
    append_file(&notices, sdk_path("share/jounce/LICENSE"));
    jn_append(&notices, "\n");
    append_file(&notices, sdk_path("share/jounce/NOTICES.md"));
    const char *folder = sdk_path("share/jounce/licences");
    Strings names = list_names(folder);
    for (uint32_t i = 0; i < names.count; i++) {
        jn_append(&notices, "\n==== %s\n\n", names.items[i]);
        append_file(&notices, format("%s/%s", folder, names.items[i]));
    }
    JN_FREE(&names);
    return keep(&notices);
}

/// An export is made in `draft`, and takes the place of the last one only once it is whole.
typedef struct Export {
    const char *folder;
    const char *target; ///< The folder, or where it leads if it is a link.
    const char *draft;
    const char *zip_draft;
} Export;

/// For the handler that runs when the command gives up.
static Export unfinished;

static void remove_drafts(void) {
    if (!unfinished.draft) return;
    remove_tree(unfinished.draft);
    remove_tree(unfinished.zip_draft);
}

static Export begin_export(const Project *project, const char *kind) {
    Export export = {.folder = format("%s/export/%s-%s", project->folder, project->game, kind)};
    export.target = is_folder(export.folder) ? real_path(export.folder) : export.folder;
    export.draft = format("%s.new", export.target);
    export.zip_draft = format("%s.zip", export.draft);
    unfinished = export;
    remove_drafts();
    atexit(remove_drafts);
    write_text(format("%s/NOTICES.txt", export.draft), gather_notices());
    return export;
}

/// The folder's contents lie at the top of the zip, where itch.io looks for index.html.
static void zip_folder(const char *folder, const char *zip) {
    if (chdir(folder) != 0) give_up("%s: %s", folder, strerror(errno));
    Strings command = {0};
    const char *const *words =
        COMMAND(need_tool("cmake"), "-E", "tar", "cf", zip, "--format=zip", "--");
    for (; *words; words++)
        add_string(&command, *words);
    Strings names = list_names(folder);
    for (uint32_t i = 0; i < names.count; i++)
        add_string(&command, names.items[i]);
    add_string(&command, NULL);
    int status = run_program(command.items, NULL);
    JN_FREE(&names);
    JN_FREE(&command);
    if (status != 0) give_up("%s could not be written", zip);
}

static void swap_folders(const char *draft, const char *target) {
    const char *old = format("%s.old", target);
    struct stat status;
    if (stat(target, &status) == 0 && S_ISDIR(status.st_mode)) chmod(draft, status.st_mode & 07777);
    if (exists(target)) {
        remove_tree(old);
        if (rename(target, old) != 0) give_up("%s: %s", target, strerror(errno));
    }
    if (rename(draft, target) != 0) {
        const char *cause = strerror(errno);
        rename(old, target);
        give_up("%s: %s", target, cause);
    }
    remove_tree(old);
}

static void finish_export(const Export *export) {
    const char *zip = format("%s.zip", export->folder);
    zip_folder(export->draft, export->zip_draft);
    jn_string bytes = {0};
    append_file(&bytes, export->zip_draft);
    remove_tree(export->zip_draft);
    write_file(zip, jn_string_text(&bytes), bytes.bytes.count);
    jn_string_free(&bytes);
    swap_folders(export->draft, export->target);
    printf("%s/\n%s\n", export->folder, zip);
}

static void export_page(bool single_file) {
    Project project = open_project(WEB);
    fputs("Optimising the page, which can take half a minute.\n", stderr);
    build(&project, format("%s_web", project.game));
    const char *page = format("%s/web/%s", project.output, project.game);
    if (single_file) {
        const char *path = format("%s/export/%s.html", project.folder, project.game);
        write_single_file(path, page, gather_notices());
        puts(path);
        return;
    }
    Export export = begin_export(&project, "web");
    copy_folder(page, export.draft);
    finish_export(&export);
}

static void export_desktop(void) {
    Project project = open_project(NATIVE);
    build(&project, format("%s_desktop", project.game));
    Export export = begin_export(&project, "linux");
    copy_file(format("%s/desktop/%s", project.output, project.game),
              format("%s/%s", export.draft, project.game));
    copy_folder(sdk_path("lib/jounce/native/runtime"), format("%s/lib", export.draft));
    finish_export(&export);
}

int export_game(int count, char **arguments) {
    bool single_file = false;
    bool desktop = false;
    read_arguments(
        count, arguments,
        OPTIONS({"--single-file", .given = &single_file}, {"--desktop", .given = &desktop}), NULL);
    if (desktop && single_file) give_up("choose one of --single-file and --desktop");
    if (desktop) {
        export_desktop();
    } else {
        export_page(single_file);
    }
    return 0;
}
