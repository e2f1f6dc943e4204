#include "project.h"

#include "toolbox.h"

#include <stdio.h>
#include <stdlib.h>

static const char *find_game_folder(void) {
    for (const char *folder = real_path("."); !equals(folder, "/"); folder = parent_of(folder)) {
        const char *list = format("%s/CMakeLists.txt", folder);
        if (exists(list) && strcasestr(read_text(list), "find_package(Jounce")) return folder;
    }
    give_up("there is no game here: no CMakeLists.txt in or above this folder has "
            "find_package(Jounce). Make one with `jounce new NAME`");
}

static Strings configure_command(const Project *project, Platform platform) {
    const char *const *common =
        COMMAND(need_tool("cmake"), "-S", project->folder, "-B", project->build, "-G", "Ninja",
                format("-DCMAKE_MAKE_PROGRAM=%s", project->ninja),
                format("-DJounce_DIR=%s", sdk_path("lib/cmake/Jounce")),
                format("-DJOUNCE_OUTPUT_DIR=%s", project->output));
    Strings command = {0};
    for (; *common; common++)
        add_string(&command, *common);
    if (platform == NATIVE) {
        need_c_compiler();
        add_string(&command, "-DCMAKE_BUILD_TYPE=RelWithDebInfo");
        return command;
    }
    const char *toolchain = sdk_path("share/jounce/cmake/toolchains/Web.cmake");
    add_string(&command, format("-DCMAKE_TOOLCHAIN_FILE=%s", toolchain));
    add_string(&command, format("-DJOUNCE_EMCC=%s", need_tool("emcc")));
    add_string(&command, format("-DCMAKE_CROSSCOMPILING_EMULATOR=%s", need_tool("node")));
    add_string(&command, "-DCMAKE_BUILD_TYPE=Release");
    add_string(&command, "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG");
    return command;
}

/// CMake's folder holds the paths of the game, the SDK and the tools. If any of them has changed,
/// or the SDK has been replaced by one with older file times, it is made again.
static void configure(const Project *project, Platform platform) {
    Strings command = configure_command(project, platform);
    jn_string settings = {0};
    for (uint32_t i = 0; i < command.count; i++)
        jn_append(&settings, "%s\n", command.items[i]);
    append_file(&settings, sdk_path("share/jounce/engine.digest"));
    const char *wanted = keep(&settings);

    const char *stamp = format("%s/jounce-settings.txt", project->build);
    if (!exists(stamp) || !equals(read_text(stamp), wanted)) {
        remove_tree(project->build);
        make_folders(project->build);
        add_string(&command, NULL);
        if (run_program(command.items, project->log) != 0) {
            fprintf(stderr, "%sjounce: CMake could not set the game up\n", read_text(project->log));
            exit(EXIT_FAILED);
        }
        write_text(stamp, wanted);
    }
    JN_FREE(&command);
}

Project open_project(Platform platform) {
    Project project = {.folder = find_game_folder(), .ninja = need_tool("ninja")};
    const char *reserved = strpbrk(project.folder, RESERVED_IN_PATHS);
    if (reserved)
        give_up("CMake cannot build in %s, which has %c in it", project.folder, *reserved);
    project.output = format("%s/build", project.folder);
    project.build = format("%s/cmake-%s", project.output, platform == WEB ? "web" : "native");
    project.log = format("%s/jounce.log", project.build);
    configure(&project, platform);

    // The game may have been renamed since. A mistake here is left for the build to report.
    try_to_build(&project, "build.ninja");
    jn_string_free(&project.messages);
    const char *note = format("%s/jounce-game.txt", project.build);
    if (!exists(note)) give_up("%s/CMakeLists.txt has no jounce_add_game", project.folder);
    project.game = read_text(note);
    return project;
}

/// Leaves out the progress of Ninja and CMake, and the long command that follows each "FAILED:".
static void append_messages(jn_string *out, const char *log) {
    bool is_command = false;
    while (*log) {
        size_t size = strcspn(log, "\n");
        bool is_failure = starts_with(log, "FAILED:");
        bool is_progress = log[0] == '[' || starts_with(log, "-- ") ||
                           (starts_with(log, "ninja: ") && !starts_with(log, "ninja: error"));
        if (!is_failure && !is_command && !is_progress) jn_append(out, "%.*s\n", (int)size, log);
        is_command = is_failure;
        log += size + (log[size] == '\n');
    }
}

bool try_to_build(Project *project, const char *target) {
    setenv("NINJA_STATUS", "[%f/%t] ", true);
    int status = run_program(COMMAND(project->ninja, "-C", project->build, target), project->log);
    jn_string log = {0};
    append_file(&log, project->log);
    jn_string_free(&project->messages);
    append_messages(&project->messages, jn_string_text(&log));
    jn_string_free(&log);
    return status == 0;
}

void build(Project *project, const char *target) {
    bool built = try_to_build(project, target);
    fputs(jn_string_text(&project->messages), stderr);
    jn_string_free(&project->messages);
    if (built) return;
    fprintf(stderr, "jounce: the build failed; all its output is in %s\n", project->log);
    exit(EXIT_FAILED);
}
