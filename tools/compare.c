/// Finds where two builds of a game diverge: first the tick, from their hashes of every tick,
/// and then the field, from their lists of fields at that tick.
#include "commands.h"

#include "adapters/files/files.h"
#include "sim/state/dump.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): POSIX has no header for it.

enum { SAME, DIFFERENT, TROUBLE };
enum { PATH_SIZE = 4096, MAX_OUTPUT_BYTES = 1 << 30 };

typedef struct Comparison {
    const char *replay;
    const char *builds[2];
    char output[PATH_SIZE]; ///< Scratch files for what a build writes, and for its messages.
    char messages[PATH_SIZE];
} Comparison;

static bool make_scratch_file(char *path) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_SIZE, "%s/jounce-XXXXXX", folder && folder[0] ? folder : "/tmp");
    int file = mkstemp(path);
    if (file >= 0) return close(file) == 0;
    perror(path);
    return false;
}

static char *read_whole(const char *path) {
    jn_files_port files = jn_disk_files(&jn_game_bundle);
    jn_file_contents contents = files.read(files.context, JN_ON_DISK, path, MAX_OUTPUT_BYTES);
    if (contents.problem) fprintf(stderr, "%s: %s\n", path, contents.problem);
    return contents.bytes;
}

static bool is_script(const char *build) {
    const char *dot = strrchr(build, '.');
    return dot && strcmp(dot, ".js") == 0;
}

static bool run_to_completion(const Comparison *comparison, const char *const *command,
                              bool prints) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int flags = O_WRONLY | O_TRUNC;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                     prints ? comparison->output : "/dev/null", flags, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, comparison->messages, flags, 0);
    pid_t child;
    int status = 0;
    int failure = posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure && waitpid(child, &status, 0) < 0) failure = errno;
    if (failure) fprintf(stderr, "%s: %s\n", command[0], strerror(failure));
    // Status 1 means that the replay diverged, which is expected here.
    return !failure && WIFEXITED(status) && WEXITSTATUS(status) <= 1;
}

static bool empty_scratch_files(const Comparison *comparison) {
    if (truncate(comparison->output, 0) != 0) return false;
    return truncate(comparison->messages, 0) == 0;
}

/// The build's recording of every tick's hash; or, given a tick, its fields then. NULL on failure.
static char *query_build(const Comparison *comparison, const char *build, const char *tick) {
    const char *const for_hashes[] = {
        "node",         build, "--headless", "--replay",         comparison->replay,
        "--hash-every", "1",   "--record",   comparison->output, NULL};
    const char *const for_fields[] = {
        "node",    build, "--headless", "--replay", comparison->replay,
        "--ticks", tick,  "--fields",   NULL};
    const char *const *command = (tick ? for_fields : for_hashes) + !is_script(build);
    bool ran = false;
    if (empty_scratch_files(comparison)) ran = run_to_completion(comparison, command, tick != NULL);
    char *answer = ran ? read_whole(comparison->output) : NULL;
    if (answer && answer[0]) return answer;
    free(answer);
    char *messages = read_whole(comparison->messages);
    fprintf(stderr, "%s%s could not play the replay\n", messages ? messages : "", build);
    free(messages);
    return NULL;
}

/// The next line's hash, or NULL at the end.
static const char *next_hash(jn_reader *reader) {
    while (jn_read_line(reader)) {
        if (reader->word_count == 3 && strcmp(reader->words[1], "hash") == 0)
            return reader->words[2];
    }
    return NULL;
}

static int explain(const Comparison *comparison, unsigned tick) {
    char number[16];
    snprintf(number, sizeof number, "%u", tick);
    char *first = query_build(comparison, comparison->builds[0], number);
    char *second = first ? query_build(comparison, comparison->builds[1], number) : NULL;
    jn_string difference = {0};
    if (second && !jn_append_difference(&difference, first, second)) {
        jn_append(
            &difference,
            "every field agrees, so they are of different releases or do not repeat; try --check");
    }
    if (second)
        printf("The builds first differ at tick %u: %s\n", tick, jn_string_text(&difference));
    int result = second ? DIFFERENT : TROUBLE;
    jn_string_free(&difference);
    free(first);
    free(second);
    return result;
}

static int compare_hashes(const Comparison *comparison, const char *first, const char *second) {
    jn_reader readers[2] = {{.text = first, .size = strlen(first)},
                            {.text = second, .size = strlen(second)}};
    for (unsigned tick = 0;; tick++) {
        const char *a = next_hash(&readers[0]);
        const char *b = next_hash(&readers[1]);
        if (!a && !b) {
            printf("The builds agree on every tick, from 0 to %u.\n", tick - 1);
            return SAME;
        }
        if (!a || !b) {
            printf("%s stopped with an error before tick %u.\n", comparison->builds[a ? 1 : 0],
                   tick);
            return DIFFERENT;
        }
        if (strcmp(a, b) != 0) return explain(comparison, tick);
    }
}

int compare_builds(const char *replay, const char *first_build, const char *second_build) {
    Comparison comparison = {.replay = replay, .builds = {first_build, second_build}};
    if (!make_scratch_file(comparison.output)) return TROUBLE;
    int result = TROUBLE;
    if (make_scratch_file(comparison.messages)) {
        char *first = query_build(&comparison, first_build, NULL);
        char *second = first ? query_build(&comparison, second_build, NULL) : NULL;
        if (second) result = compare_hashes(&comparison, first, second);
        free(first);
        free(second);
        remove(comparison.messages);
    }
    remove(comparison.output);
    return result;
}
