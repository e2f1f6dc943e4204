/// `jounce run`: builds the game and plays it, in a window or as a page.
#include "../commands.h"
#include "arguments.h"
#include "serve.h"
#include "toolbox.h"
#include "watch.h"

#include "sim/state/dump.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PORT = 65535, PATIENCE_MS = 5000 };

/// The game's program, and then the flags that were given for it. It has no closing NULL yet.
static Strings game_command(const Project *project, char **flags) {
    Strings command = {0};
    add_string(&command, format("%s/bin/%s", project->output, project->game));
    for (; *flags; flags++)
        add_string(&command, *flags);
    return command;
}

static _Noreturn void play_in_window(char **flags) {
    Project project = open_project(NATIVE);
    build(&project, project.game);
    Strings command = game_command(&project, flags);
    add_string(&command, NULL);
    execv(command.items[0], (char *const *)command.items);
    give_up("%s: %s", command.items[0], strerror(errno));
}

/// Asked to end, a game writes its recording. One that is stuck in a loop is aborted, and then
/// writes it as after any crash. Returns its exit status.
static int stop_game(pid_t game) {
    const int signals[] = {SIGTERM, SIGABRT};
    for (size_t i = 0; i < JN_LENGTH(signals); i++) {
        kill(game, signals[i]);
        for (int waited = 0; waited < PATIENCE_MS; waited++) {
            int status;
            if (has_ended(game, &status)) return status;
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
    }
    kill(game, SIGKILL);
    return wait_for_program(game);
}

typedef struct Recordings {
    const char *kept;   ///< The recording that the next build resumes.
    const char *latest; ///< The recording that the running build writes on exit.
    bool has_kept;      ///< False while `kept` is left over from an earlier command.
} Recordings;

static long last_tick_of(const char *replay) {
    jn_string text = {0};
    append_file(&text, replay);
    const char *start = jn_string_text(&text);
    const char *line = text.bytes.count ? memrchr(start, '\n', text.bytes.count - 1) : NULL;
    long tick = line ? strtol(line + 1, NULL, 10) : -1;
    jn_string_free(&text);
    return tick;
}

/// A build that failed before it had caught up does not shorten the run.
static void keep_recording(Recordings *recordings, int status) {
    if (!exists(recordings->latest)) return;
    bool is_suspect = status != 0 && recordings->has_kept;
    if (is_suspect && last_tick_of(recordings->latest) < last_tick_of(recordings->kept)) return;
    recordings->has_kept = true;
    if (rename(recordings->latest, recordings->kept) != 0)
        give_up("%s: %s", recordings->kept, strerror(errno));
}

static pid_t start_recorded_game(const Project *project, char **flags,
                                 const Recordings *recordings) {
    remove_tree(recordings->latest);
    Strings command = game_command(project, flags);
    add_string(&command, "--record");
    add_string(&command, recordings->latest);
    if (recordings->has_kept) {
        add_string(&command, "--resume");
        add_string(&command, recordings->kept);
    }
    add_string(&command, NULL);
    pid_t game = start_program(command.items, NULL);
    JN_FREE(&command);
    return game;
}

/// Ends when the player closes the window of a game that has met no error.
static int watch_in_window(char **flags) {
    for (char **flag = flags; *flag; flag++) {
        if (!starts_with(*flag, "--record")) continue;
        give_up("--watch makes its own recording, in build/watch.replay; leave out --record");
    }
    Project project = open_project(NATIVE);
    Recordings recordings = {.kept = format("%s/watch.replay", project.output),
                             .latest = format("%s/watch-latest.replay", project.output)};
    Watch watch = {.project = &project,
                   .target = project.game,
                   .product = format("%s/bin/%s", project.output, project.game)};
    for (pid_t game = 0;;) {
        if (poll_watch(&watch) == NEW_GAME) {
            if (game) keep_recording(&recordings, stop_game(game));
            game = start_recorded_game(&project, flags, &recordings);
        }
        int status;
        if (!game || !has_ended(game, &status)) continue;
        keep_recording(&recordings, status);
        if (status == 0) return 0;
        fprintf(stderr, "The game ended with status %d. Save to resume, or press Ctrl+C.\n",
                status);
        game = 0;
    }
}

/// The page, with watch.js ahead of its other scripts.
static void write_watching_page(const char *folder) {
    const char *page = read_text(format("%s/index.html", folder));
    const char *scripts = strstr(page, "<script");
    if (!scripts) give_up("%s/index.html has no scripts", folder);
    copy_file(sdk_path("share/jounce/src/adapters/web/watch.js"), format("%s/watch.js", folder));
    write_text(format("%s/watch.html", folder), format("%.*s<script src=\"watch.js\"></script>\n%s",
                                                       (int)(scripts - page), page, scripts));
}

/// Writes the build's id and errors, which watch.js polls.
static void write_build_status(const Watch *watch, const char *folder) {
    const char *errors = watch->failing ? jn_string_text(&watch->project->messages) : "";
    jn_string result = {0};
    jn_append(&result, "{\"build\": \"%llx\", \"errors\": ", (unsigned long long)watch->built);
    jn_append_json_string(&result, errors, strlen(errors));
    jn_append(&result, "}\n");
    write_text(format("%s/watch.json", folder), keep(&result));
}

static _Noreturn void play_as_page(bool watching, int port) {
    Project project = open_project(WEB);
    const char *target = format("%s_web_dev", project.game);
    const char *folder = format("%s/web-dev/%s", project.output, project.game);
    if (!watching) {
        build(&project, target);
        start_serving(folder, "index.html", port);
        for (;;)
            pause();
    }
    Watch watch = {
        .project = &project, .target = target, .product = format("%s/game.wasm", folder)};
    for (bool serving = false;;) {
        if (poll_watch(&watch) == NO_NEWS) continue;
        write_watching_page(folder);
        write_build_status(&watch, folder);
        if (!serving) start_serving(folder, "watch.html", port);
        serving = true;
    }
}

static int read_port(const char *text) {
    if (!text) return USUAL_PORT;
    char *end;
    long port = strtol(text, &end, 10);
    if (*end || port < 0 || port > MAX_PORT) give_up("--port takes 0 to 65535, not \"%s\"", text);
    return (int)port;
}

static bool has_display(void) {
    const char *const names[] = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER"};
    for (size_t i = 0; i < JN_LENGTH(names); i++) {
        const char *value = getenv(names[i]);
        if (value && value[0]) return true;
    }
    return false;
}

int run_game(int count, char **arguments) {
    int own_count = 0;
    while (own_count < count && !equals(arguments[own_count], "--"))
        own_count++;
    char **flags = arguments + own_count + (own_count < count);
    bool web = false;
    bool watching = false;
    const char *port = NULL;
    read_arguments(own_count, arguments,
                   OPTIONS({"--web", .given = &web}, {"--watch", .given = &watching},
                           {"--port", .value = &port}),
                   NULL);
    if (web && *flags) give_up("a page takes its flags from its address, as in ?scene=NAME");
    if (web) play_as_page(watching, read_port(port));
    if (port) give_up("--port needs --web");
    if (!*flags && !has_display()) give_up("there is no display for a window; add --web");
    if (watching) return watch_in_window(flags);
    play_in_window(flags);
}
